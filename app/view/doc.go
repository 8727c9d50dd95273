// Package view turns frames into what the renderer draws: the entities, the lights and the sky, and whatever the
// presenters add. It only ever reads frames.
//
// For each drawn frame, hand a [View] the moment with [View.Update]. Then [View.Scene] gives what to draw.
// The package needs cgo. It imports present, assets, gfx and sim, but no feature.
package view
