//go:build cgo

package view

import (
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/kcc"
)

// glide lets the eyes follow the feet a little late, so that stairs feel like a ramp.
type glide struct {
	lag    float32 // m by which the eyes are lower than the feet would have them
	feet   float32 // their height in the last update
	walked bool    // they were then on ground that neither rose nor sank
}

func (v *View) updateGlide() {
	if v.Avatar == 0 {
		return
	}
	const rate, furthest, fastestClimb = 9, 0.6, 10 // 1/s, m, m/s
	g, feet := &v.glide, v.pose(v.Avatar).Position
	// Jumps, falls, lifts and teleports are felt as they are.
	var walks bool
	if tracker := ground.Trackers.Get(v.Frame, v.Avatar); tracker != nil && !ragdoll.Owners.Has(v.Frame, v.Avatar) {
		_, velocity := tracker.Surface()
		walks = tracker.Touching() && velocity.Y == 0
	}
	if rise := feet.Y - g.feet; walks && g.walked && geom.Abs(rise) < furthest+fastestClimb*v.Elapsed {
		g.lag += rise
	}
	g.lag = geom.Clamp(g.lag*(1-v.ease(rate)), -furthest, furthest)
	g.feet = feet.Y
	g.walked = walks
	if g.lag < 0 { // Going down stairs, the eyes must not be left behind in a low ceiling.
		eyes := v.gaze().Position.Add(geom.Up(g.lag))
		g.lag = eyes.Y - v.sweep(eyes, geom.Up(-g.lag)).Y
	}
}

// A probe is green where it passed, and red where it hit.
var probeLooks = map[bool]*gfx.Material{
	false: {Emissive: mgl32.Vec3{0.1, 1.2, 0.2}, Roughness: 1},
	true:  {Emissive: mgl32.Vec3{1.6, 0.08, 0.05}, Roughness: 1},
}

func (v *View) addRod(from, to geom.Vec3, radius float32, material *gfx.Material) {
	piece := v.meshes.Capsule(radius, 1, "wood")
	piece.Material = material
	v.addAlong(piece, from, to, 1)
}

// addProbes draws the selected KCC's probes, each as a line to a ring where the foot of the capsule stopped.
func (v *View) addProbes() {
	const sides, radius = 16, 0.35
	c := kcc.Controllers.Get(v.Frame, v.Selected)
	if c == nil {
		return
	}
	rim := func(i int) geom.Vec3 {
		return geom.AxisAngle(geom.Up(1), 2*geom.Pi*float32(i)/sides).Forward().Scale(radius)
	}
	for _, probe := range c.Probes() {
		v.addRod(probe.From, probe.To, 0.012, probeLooks[probe.Hit])
		for i := range sides {
			v.addRod(probe.To.Add(rim(i)), probe.To.Add(rim(i+1)), 0.008, probeLooks[probe.Hit])
		}
	}
}
