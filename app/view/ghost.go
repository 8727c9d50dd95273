//go:build cgo

package view

import (
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/app/present"
	"tumbledown/gfx"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

var ghostly = &gfx.Material{
	Color: mgl32.Vec3{0.1, 0.45, 0.8}, Emissive: mgl32.Vec3{0.05, 0.3, 0.55},
	Roughness: 1, Transparency: 0.5, Blend: true,
}

// updateGhosts moves a second view through the other run, so that its characters walk as they did.
func (v *View) updateGhosts() {
	if v.Ghost == nil {
		v.ghosts = nil
		return
	}
	if v.ghosts == nil {
		v.ghosts = New(v.presenters)
		v.ghosts.meshes = v.meshes
	}
	v.ghosts.Update(present.Context{
		Level: v.Level, Epoch: v.Epoch, Previous: v.GhostPrevious, Frame: v.Ghost,
		Blend: v.Blend, Elapsed: v.Elapsed, FreeCamera: &v.Camera.Pose, Paused: true,
	})
}

// addGhosts draws what the other run has somewhere else, or has alone.
func (v *View) addGhosts() {
	g := v.ghosts
	if g == nil {
		return
	}
	g.scene.Instances = g.scene.Instances[:0]
	for e, node := range world.Nodes.All(g.Frame) {
		if v.ghostDiffers(e) {
			g.addEntity(e, node)
		}
	}
	for _, ghost := range g.scene.Instances {
		ghost.Material = ghostly
		ghost.NoShadow = true
		v.scene.Instances = append(v.scene.Instances, ghost)
	}
}

func (v *View) ghostDiffers(e ecs.Entity) bool {
	const apart, turned, inTheWay = 0.02, 0.9995, 0.7 // m, a cosine, m
	there, twin := v.Ghost.Pose(e), e
	if v.Frame.NameOf(e) != v.Ghost.NameOf(e) { // What was made in play may have another slot.
		twin = v.Frame.Find(v.Ghost.Name(e))
	}
	here := v.Frame.Pose(twin)
	if twin == v.Avatar && twin != 0 && here.Position.Distance(there.Position) < inTheWay {
		return false // The camera would be inside its head.
	}
	return twin == 0 || here.Position.Distance(there.Position) > apart ||
		geom.Abs(here.Orientation.Dot(there.Orientation)) < turned
}
