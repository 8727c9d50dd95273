//go:build cgo

package view

import (
	"tumbledown/app/present"
	"tumbledown/sim/geom"
)

// Rehearse adds to the scene, unseen, what would hold up a later frame: first all of the present level, and then at
// each call one that may come next. That uploads their meshes and compiles their shaders. Call it after [View.Scene].
func (v *View) Rehearse() error {
	if level := v.Frame.Library(); !v.rehearsed[level] {
		v.rehearsed[level] = true
		v.scene.Ahead = v.scene.Instances
		return nil
	}
	for _, start := range v.Upcoming {
		if v.rehearsed[start.Library()] {
			continue
		}
		v.rehearsed[start.Library()] = true
		stage, f := New(v.presenters), start.Clone() // That one is shared, and a query would write to it.
		stage.meshes = v.meshes
		stage.meshesOf = v.Level
		origin := geom.At(geom.Vec3{})
		stage.Update(present.Context{Level: v.Level, Previous: f, Frame: f, FreeCamera: &origin, Paused: true})
		scene, err := stage.Scene()
		v.scene.Ahead = scene.Instances
		return err
	}
	return nil
}
