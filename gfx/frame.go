//go:build cgo

package gfx

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx/internal/cull"
)

const (
	nearPlane, farPlane = 0.06, 2000 // metres
	cloudClearance      = 8          // metres from the fog's floor, or a camera below that, down to the clouds
	noClouds            = -1e9       // a height for their top that nothing reaches
	maxLights           = 32         // an instance has a bit for each
	maxShades           = 4
)

// frame is the uniform block of shaders/frame.glsl, in its std140 layout. Positions in it, as in all
// that the shaders see, are relative to the camera, which keeps them exact far from the origin.
type frame struct {
	toClip, toSun, toWorld mgl32.Mat4
	skyParams
	lens                 mgl32.Vec4 // the tangents of half the view's width and height, and the near and far planes
	eye                  mgl32.Vec3
	time                 float32
	fogDensity, cloudTop float32
	// metres by which a point is lifted off its surface, so that it does not shadow itself
	shadowBias float32
	shades     int32      // how many are in use
	lampTile   mgl32.Vec2 // the share of the lamps' shadow map that one face takes
	lampTexel  float32    // the size of one of its texels, seen from 1 m
	lamps      int32      // how many are in use
	lamp       [maxLights]lamp
	toShade    [maxShades]mgl32.Mat4 // into a shade's space, where its edge is 1 wide
	shadeSize  [maxShades]mgl32.Vec4 // half its extents there, and its darkness
}

func (f *frame) set(s *Scene, t *targets) {
	aspect := float32(t.screen.Width) / float32(t.screen.Height)
	fieldOfView := mgl32.DegToRad(s.Camera.FieldOfView)
	tangent := float32(math.Tan(float64(fieldOfView) / 2))
	f.toWorld = s.Camera.Orientation.Normalize().Mat4()
	f.toClip = mgl32.Perspective(fieldOfView, aspect, nearPlane, farPlane).Mul4(f.toWorld.Transpose())
	f.lens = mgl32.Vec4{tangent * aspect, tangent, nearPlane, farPlane}
	f.eye = s.Camera.Position
	f.time = s.Time
	f.fogDensity = s.Fog.Density
	f.cloudTop = noClouds
	if s.Fog.Density > 0 {
		f.cloudTop = min(s.Fog.Floor-f.eye.Y(), 0) - cloudClearance
	}

	sunward := mgl32.Vec3{0, 1, 0}
	if s.Sun.Direction.Len() > 0 {
		sunward = s.Sun.Direction.Normalize().Mul(-1)
	}
	f.skyParams = skyParams{sunward.Vec4(0), s.Sun.Color.Vec4(0), s.Ambient.Vec4(0), s.Sky.Vec4(0), s.Fog.Color.Vec4(0)}
	f.aimShadows(t)
	view := cull.NewFrustum(f.toClip)
	f.pickShades(s.Shades, &view)
}

// mayBeShadowed reports whether any of a box is in the sun's shadow map.
func (f *frame) mayBeShadowed(box cull.Box) bool {
	return box.Transformed(&f.toSun).MinkowskiSum(cull.Cube).Distance() == 0
}

// aimShadows centres the shadow map ahead of the camera. It moves by whole texels, so that the edges of
// shadows do not crawl.
func (f *frame) aimShadows(t *targets) {
	r, texel := t.sunReach, t.sunTexel()
	up := mgl32.Vec3{0, 1, 0}
	if mgl32.Abs(f.sunward.Y()) > 0.99 {
		up = mgl32.Vec3{0, 0, 1}
	}
	turn := mgl32.LookAtV(mgl32.Vec3{}, f.sunward.Vec3().Mul(-1), up)
	eye, centre := turn.Mul4x1(f.eye.Vec4(0)), turn.Mul4x1(f.toWorld.Col(2).Mul(-r/2))
	f.shadowBias = t.texelTolerance / 2 * texel
	for i := range 2 {
		centre[i] -= float32(math.Mod(float64(eye[i])+float64(centre[i]), float64(texel)))
	}
	f.toSun = mgl32.Ortho(-r, r, -r, r, -2*r, 2*r).Mul4(mgl32.Translate3D(-centre[0], -centre[1], -centre[2])).
		Mul4(turn)
}
