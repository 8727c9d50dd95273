//go:build cgo

package view

import (
	"tumbledown/app/view/internal/figure"
	"tumbledown/app/view/internal/particles"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/door"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// addKeys makes each key that waits to be picked up twinkle, and from afar shine.
func (v *View) addKeys() {
	for e := range door.Keys.All(v.Frame) {
		if v.Frame.Physics.Motion(v.Frame.Body(e)) != physics.Dynamic || v.loadOf(e) != nil {
			continue
		}
		at := v.middle(e)
		distance := at.Distance(v.camera.Position)
		v.scene.Particles = particles.Twinkle(v.scene.Particles, at, v.camera.Orientation,
			min(0.07+0.008*distance, 0.3), v.time)
		v.scene.Particles = particles.Beacon(v.scene.Particles, at, figure.Ramp(3, 9, distance))
	}
}

// placeOf returns where a part is in its entity's space. An open lock's shackle has sprung up and aside.
func (v *View) placeOf(e ecs.Entity, part *world.Part) geom.Affine {
	if part.Node == "shackle" {
		if lock := door.Locks.Get(v.Frame, e); lock != nil && lock.Open() {
			return part.Transform.Mul(geom.Pose{Position: geom.Up(0.17),
				Orientation: geom.AxisAngle(geom.Up(1), 2.3)}.Affine())
		}
	}
	return part.Transform
}
