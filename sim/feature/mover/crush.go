package mover

import (
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Nothing can stop a kinematic body, so it would press a character into a wall. Like a lift's door, it turns back.

// pinch is the overlap, in m, that no ordinary push reaches.
const pinch = 0.02

// crushes reports whether a body is driving a standing character against something that will not give.
func crushes(f *world.Frame, body physics.BodyID) bool {
	var own, others [16]physics.Touch
	for _, touch := range f.Physics.Touches(body, own[:0]) {
		if touch.Separation > -pinch || touch.Normal.Dot(f.Physics.Velocity(body)) >= 0 {
			continue
		}
		if victim := world.Bodies.Get(f, f.Owner(touch.Other)); victim == nil || !victim.Upright {
			continue
		}
		if slices.ContainsFunc(f.Physics.Touches(touch.Other, others[:0]), func(behind physics.Touch) bool {
			return behind.Separation < -pinch && behind.Normal.Dot(touch.Normal) > 0 &&
				f.Physics.Motion(behind.Other) != physics.Dynamic
		}) {
			return true
		}
	}
	return false
}

// turnBack moves the phase to where the round trip passes the same place the other way.
func (m *Mover) turnBack() {
	leg := m.Time + m.Pause
	m.Phase = (leg+m.Time)/(leg+leg) - m.Phase
	m.Phase -= geom.Floor(m.Phase)
}
