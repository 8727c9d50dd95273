//go:build cgo

package view

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// playerColors repeat from the ninth player on.
var playerColors = [...]world.Color{
	{0.92, 0.26, 0.2}, {0.22, 0.52, 0.95}, {0.98, 0.78, 0.2}, {0.3, 0.75, 0.35},
	{0.68, 0.38, 0.9}, {0.98, 0.55, 0.18}, {0.25, 0.82, 0.82}, {0.96, 0.5, 0.72},
}

// PlayerColor returns the colour that a player wears.
func PlayerColor(number int) world.Color { return playerColors[number%len(playerColors)] }

func (v *View) tint(e ecs.Entity) mgl32.Vec3 {
	if p := player.Players.Get(v.Frame, ragdoll.Whole(v.Frame, e)); p != nil && p.Number() >= 0 {
		return linear(PlayerColor(p.Number()))
	}
	return mgl32.Vec3{}
}

func (v *View) fieldOfView() float32 { return cmp.Or(v.FieldOfView, DefaultFieldOfView) }

func (v *View) look() geom.Quat { return geom.Euler(geom.V(v.Pitch, v.Yaw, 0).Scale(geom.Degree)) }

// gaze is the local avatar's eyes: between the ticks, but turned as the mouse has them right now.
func (v *View) gaze() geom.Pose {
	eyes := geom.Up(player.AllControls.Get(v.Frame, v.Avatar).EyeHeight - v.glide.lag)
	return geom.Pose{Position: v.pose(v.Avatar).Position.Add(eyes), Orientation: v.look()}
}

func (v *View) updateCamera() {
	if v.Avatar == 0 { // With nobody to follow, it looks on from where it was, or from behind the origin.
		if v.camera == (geom.Pose{}) {
			v.camera = geom.Pose{Position: geom.V(0, 5, 9), Orientation: geom.Euler(geom.V(-0.4, 0, 0))}
		}
		return
	}
	v.updateGlide()
	v.camera = v.updateOrbit(v.gaze())
	if v.shake *= 1 - v.ease(9); v.NoShake {
		return
	}
	wobble := geom.V(sin(61*v.time), sin(47*v.time+1), sin(53*v.time+2)).Scale(v.shake * geom.Degree)
	v.camera.Orientation = v.camera.Orientation.Mul(geom.Euler(wobble))
}
