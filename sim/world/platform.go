package world

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
)

// PlatformUnder reports whether a body is kinematic and is the first of the level under a point, and returns the
// level velocity that would keep the point over the same part of it for a tick. A jump rides a platform by it.
func (f *Frame) PlatformUnder(point geom.Vec3, platform physics.BodyID) (velocity geom.Vec3, under bool) {
	const highestJump = 20 // m
	if f.Physics.Motion(platform) != physics.Kinematic {
		return velocity, false
	}
	hit, found := f.LevelRay(point, geom.Up(-highestJump))
	if !found || hit.Body != platform {
		return velocity, false
	}
	// Half a tick on, a turntable's velocity is along the chord.
	velocity = f.Physics.VelocityAt(platform, hit.Position)
	return velocity.AddScaled(f.Physics.AngularVelocity(platform).Cross(velocity), Dt/2).Flat(), true
}
