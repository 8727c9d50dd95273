// Package present is what a feature needs to be seen and heard.
//
// A feature gives one [Presenter]. For every drawn frame a [View] calls the presenters, which read the frame and its
// events, and ask for particles, sounds and the like. The view only collects what they ask for: the renderer, the
// mixer and the HUD take it from there. So a test can run a presenter with no window and no sound device:
//
//	v := present.NewView(presenters)
//	v.Update(present.Context{Previous: before, Frame: f, Events: f.Events(), Blend: 1})
//	heard, seen := v.Output().Shots, v.Draw().Ropes
//
// A presenter never changes a frame. The package needs no cgo. It imports sim but no feature, assets and debugdraw.
package present
