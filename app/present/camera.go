package present

import (
	"tumbledown/app/present/figure"
	"tumbledown/sim/geom"
)

// Camera is where the picture is seen from. With no avatar to follow, it stays where it was.
type Camera struct {
	geom.Pose
	FieldOfView float32 // from top to bottom, in degrees; each update starts from the context's
	Outside     bool    // it is far enough from the avatar's eyes for the avatar to be drawn
}

// Aim returns the way that the local player looks at this very moment.
func (v *View) Aim() geom.Quat { return geom.Euler(geom.V(v.Pitch, v.Yaw, 0).Scale(geom.Degree)) }

func (v *View) resetCamera() {
	v.Camera.FieldOfView = v.FieldOfView
	v.Camera.Outside = false
	switch {
	case v.FreeCamera != nil:
		v.Avatar = 0
		v.Camera.Pose = *v.FreeCamera
	case v.Camera.Pose == geom.Pose{}:
		v.Camera.Pose = geom.Pose{Position: geom.V(0, 5, 9), Orientation: geom.Euler(geom.V(-0.4, 0, 0))}
	}
}

// shake is what the camera feels. It only ever turns the camera.
type shake struct {
	tremor float32 // degrees
	nod    float32 // degrees down, at the deepest
	nodAge float32 // s
}

// Shake makes the camera tremble by some degrees, for a moment.
func (v *View) Shake(degrees float32) { v.shake.tremor = max(v.shake.tremor, degrees) }

// ShakeAt is [View.Shake] for something that happens at a place. From 9 m away it is not felt.
func (v *View) ShakeAt(at geom.Vec3, degrees float32) {
	const felt = 9 // m
	v.Shake(degrees * (1 - at.Distance(v.Camera.Position)/felt))
}

// Nod dips the camera by some degrees, once.
func (v *View) Nod(degrees float32) {
	v.shake.nod = degrees
	v.shake.nodAge = 0
}

func (v *View) shakeCamera() {
	const nodSeconds = 0.08
	s := &v.shake
	if v.NoShake || v.Avatar == 0 {
		*s = shake{}
		v.Camera.FieldOfView = v.FieldOfView
		return
	}
	s.tremor *= 1 - v.Ease(9)
	s.nodAge += v.Elapsed
	turn := geom.V(figure.Sin(61*v.Time), figure.Sin(47*v.Time+1), figure.Sin(53*v.Time+2)).Scale(s.tremor)
	turn.X -= s.nod * s.nodAge / nodSeconds * geom.Exp(1-s.nodAge/nodSeconds)
	v.Camera.Orientation = v.Camera.Orientation.Mul(geom.Euler(turn.Scale(geom.Degree)))
}
