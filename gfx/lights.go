//go:build cgo

package gfx

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx/internal/cull"
)

// A lamp is a Light as shaders/frame.glsl takes it.
type lamp struct {
	place      mgl32.Vec3
	reach      float32 // 1/range²
	color      mgl32.Vec3
	shaded     float32    // how far it is inside a shade
	cone       mgl32.Vec4 // times (the way that the light goes, 1): from 0 at a spot's outer angle to 1 at its inner
	shadowRow  float32    // of the lamps' shadow map
	shadow     float32    // its strength; 0 if it has none
	depthScale float32    // range/(range - lampNear)
	_          float32
}

type rankedLight struct {
	*Light
	priority float32
	index    int
}

// pickLights keeps, of the lights that reach into view, those that are brightest at the camera. One that
// is about to lose its place fades out first, so that none pops.
func (r *Renderer) pickLights(lights []Light) {
	f := &r.frame[0]
	view := cull.NewFrustum(f.toClip)
	r.lights = r.lights[:0]
	inShade := f.shaded(mgl32.Vec3{})
	for i := range lights {
		light := &lights[i]
		place := light.Position.Sub(f.eye)
		inView := mgl32.Clamp(1+view.Depth(place)/light.Range, 0, 1)
		// One on the other side of a shade's edge from the camera is mostly behind a wall.
		inView *= inView * (1 - 0.95*mgl32.Abs(f.shaded(place)-inShade))
		if priority := inView * light.Color.Len() / (1 + place.Dot(place)); priority > 0 && light.Range > 0 {
			r.lights = append(r.lights, rankedLight{light, priority, i})
		}
	}
	slices.SortFunc(r.lights, func(a, b rankedLight) int {
		return cmp.Or(cmp.Compare(b.priority, a.priority), a.index-b.index)
	})
	var leftOut float32
	if most := r.targets.lights; len(r.lights) > most {
		leftOut = r.lights[most].priority
		r.lights = r.lights[:most]
	}
	clear(f.lamp[:])
	f.lamps = int32(len(r.lights))
	r.spots = 0
	for i, light := range r.lights {
		place := light.Position.Sub(f.eye)
		if light.Direction != (mgl32.Vec3{}) {
			r.spots |= 1 << i
		}
		f.lamp[i] = lamp{
			place: place, reach: 1 / (light.Range * light.Range), color: light.Color.Mul(fade(light.priority, leftOut)),
			shaded: f.shaded(place), cone: light.cone(),
		}
	}
	r.pickShadowed()
}

// fade falls from 1 to 0 as a light's priority comes down to that of the best one that is left out.
func fade(priority, leftOut float32) float32 {
	const from = 1.5
	return min((priority/leftOut-1)/(from-1), 1)
}

// cone is the scale and offset that KHR_lights_punctual gives for a spot.
func (l *Light) cone() mgl32.Vec4 {
	if l.Direction == (mgl32.Vec3{}) {
		return mgl32.Vec4{3: 1}
	}
	cos := func(degrees float32) float32 { return float32(math.Cos(float64(mgl32.DegToRad(degrees)))) }
	return l.Direction.Normalize().Vec4(-cos(l.Outer)).Mul(1 / max(cos(l.Inner)-cos(l.Outer), 0.001))
}

// lampsOn returns a bit for each of the frame's lamps that reaches a box.
func (r *Renderer) lampsOn(box *cull.Box) (bits uint32) {
	for i, light := range r.lights {
		if box.IsWithin(&r.frame[0].lamp[i].place, light.Range) {
			bits |= 1 << i
		}
	}
	return bits
}
