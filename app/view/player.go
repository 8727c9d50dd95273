//go:build cgo

package view

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/app/view/internal/figure"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// playerColors keep the monster's green from the first few.
var playerColors = [world.MaxPlayers]world.Color{
	{0.92, 0.26, 0.2}, {0.22, 0.52, 0.95}, {0.98, 0.78, 0.2}, {0.68, 0.38, 0.9},
	{0.25, 0.82, 0.82}, {0.98, 0.55, 0.18}, {0.96, 0.5, 0.72}, {0.3, 0.75, 0.35},
	{0.95, 0.95, 0.92}, {0.24, 0.24, 0.3}, {0.74, 0.92, 0.25}, {0.85, 0.15, 0.62},
	{0.2, 0.24, 0.68}, {0.6, 0.8, 1}, {0.1, 0.48, 0.42}, {0.56, 0.14, 0.2},
}

// PlayerColor returns the colour that a player wears. The number is from 0, and below [world.MaxPlayers].
func PlayerColor(number int) world.Color { return playerColors[number] }

func (v *View) tint(e ecs.Entity) mgl32.Vec3 {
	if p := player.Players.Get(v.Frame, ragdoll.Whole(v.Frame, e)); p != nil && p.Number() >= 0 {
		return linear(PlayerColor(p.Number()))
	}
	return mgl32.Vec3{}
}

func (v *View) fieldOfView() float32 { return cmp.Or(v.FieldOfView, usualFieldOfView) + v.shake.rush }

func (v *View) look() geom.Quat { return geom.Euler(geom.V(v.Pitch, v.Yaw, 0).Scale(geom.Degree)) }

// gaze is the local avatar's eyes: between the ticks, but turned as the mouse has them right now.
func (v *View) gaze() geom.Pose {
	eyes := geom.Up(player.AllControls.Get(v.Frame, v.Avatar).EyeHeight - v.glide.lag)
	return geom.Pose{Position: v.pose(v.Avatar).Position.Add(eyes), Orientation: v.look()}
}

func (v *View) updateCamera() {
	if v.Avatar == 0 { // With nobody to follow, it looks on from where it was, or from behind the origin.
		v.shake = (shake{})
		if v.camera == (geom.Pose{}) {
			v.camera = geom.Pose{Position: geom.V(0, 5, 9), Orientation: geom.Euler(geom.V(-0.4, 0, 0))}
		}
		return
	}
	v.camera = v.updateOrbit(v.gaze())
	v.updateShake()
}

// Camera returns the camera's pose, and its vertical field of view in degrees.
func (v *View) Camera() (geom.Pose, float32) { return v.camera, v.fieldOfView() }

// Overhead returns where a character's nameplate hangs.
func (v *View) Overhead(character ecs.Entity) geom.Vec3 {
	const overHips, overEyes = 0.9, 0.5 // m
	origin := v.pose(character).Position
	switch a, down := v.actors[character], ragdoll.Owners.Has(v.Frame, character); {
	case a != nil && down == a.lies: // It sinks and rises with the head, but does not bob with their step.
		neck := a.Skeleton[figure.Head].Y
		height := max(a.Places[figure.Head].Position.Y, a.Pose.Hips.Y) - origin.Y
		if !down {
			height = min(neck, height*1.2)
		}
		return origin.Add(geom.Up(height + 0.55*neck))
	case down:
		return origin.Add(geom.Up(overHips))
	}
	return origin.Add(player.Gaze(v.Frame, character).Position.Sub(v.Frame.Pose(character).Position)).
		Add(geom.Up(overEyes))
}
