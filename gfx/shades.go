//go:build cgo

package gfx

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx/internal/cull"
)

// pickShades keeps, of the shades in view, those that are nearest to the camera.
func (f *frame) pickShades(shades []Shade, view *cull.Frustum) {
	var priority [maxShades]float32
	f.shades = 0
	clear(f.shadeSize[:]) // Shaders read those that are not in use too.
	for _, shade := range shades {
		place, half := shade.Position.Sub(f.eye), shade.Size.Mul(0.5)
		toWorld := mgl32.Translate3D(place.Elem()).Mul4(shade.Orientation.Normalize().Mat4())
		if !view.Intersects(cull.Box{Half: half}.Transformed(&toWorld)) {
			continue
		}
		slot := slices.Index(priority[:], slices.Min(priority[:]))
		if value := 1 / (1 + max(0, place.Len()-half.Len())); value > priority[slot] {
			priority[slot] = value
			f.shades = max(f.shades, int32(slot)+1)
			f.toShade[slot] = mgl32.Scale3D(1/shade.Edge, 1/shade.Edge, 1/shade.Edge).Mul4(toWorld.Inv())
			f.shadeSize[slot] = half.Mul(1 / shade.Edge).Vec4(shade.Darkness)
		}
	}
}

// shaded returns 0 for a place outside every shade, and 1 for one past a shade's edge.
func (f *frame) shaded(place mgl32.Vec3) (most float32) {
	for i := range f.shades {
		p, half := f.toShade[i].Mul4x1(place.Vec4(1)), f.shadeSize[i]
		most = max(most, min(half[0]-mgl32.Abs(p[0]), half[1]-mgl32.Abs(p[1]), half[2]-mgl32.Abs(p[2]), 1))
	}
	return most
}

// shadesOn returns a bit for each shade that a box may be partly inside.
func (f *frame) shadesOn(box cull.Box) (bits uint32) {
	for i := range f.shades {
		inside := box.Transformed(&f.toShade[i])
		if inside.MinkowskiSum(cull.Box{Half: f.shadeSize[i].Vec3()}).Distance() == 0 {
			bits |= 1 << i
		}
	}
	return bits
}
