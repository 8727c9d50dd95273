//go:build cgo

package view

import (
	"tumbledown/app/present"
	"tumbledown/gfx"
	"tumbledown/sim/geom"
)

// Rehearsal returns a scene of a level that may come next and has had none, or nil. Drawn and then covered, it has the
// meshes uploaded and the shaders compiled that would hold up the first frame there. Call it after [View.Scene].
func (v *View) Rehearsal() (*gfx.Scene, error) {
	for _, start := range v.Upcoming {
		if v.rehearsed[start] {
			continue
		}
		v.rehearsed[start] = true
		stage, f := New(v.presenters), start.Clone() // That one is shared, and a query would write to it.
		stage.meshes = v.meshes
		stage.meshesOf = v.Level
		above := geom.Pose{Position: geom.V(0, 16, 24), Orientation: geom.Euler(geom.V(-0.6, 0, 0))}
		stage.Update(present.Context{
			Level: v.Level, Previous: f, Frame: f, FreeCamera: &above, FieldOfView: 90, Paused: true,
		})
		scene, err := stage.Scene()
		scene.Occluders = nil
		// Another sky would have to be painted, and then this one again.
		scene.Sun = v.scene.Sun
		scene.Ambient = v.scene.Ambient
		scene.Sky = v.scene.Sky
		scene.Fog = v.scene.Fog
		return scene, err
	}
	return nil, nil
}
