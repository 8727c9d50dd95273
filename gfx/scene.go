//go:build cgo

package gfx

import "github.com/go-gl/mathgl/mgl32"

// A Scene is all that one frame shows. Colours are linear, and light of 1 shows a surface that faces it
// in about its own colour.
type Scene struct {
	Camera    Camera
	Sun       Sun
	Ambient   mgl32.Vec3 // the light from above; less comes from below
	Sky       mgl32.Vec3 // straight up; it fades to the fog's colour at the horizon
	Fog       Fog
	Lights    []Light      // the 8 that matter most to the camera are used
	Shades    []Shade      // the 4 that are nearest to the camera are used
	Occluders []mgl32.Mat4 // each places a cube from -1 to 1 that nothing is seen through; it is not drawn
	Instances []Instance
	Time      float32 // seconds; it moves materials that flutter
}

// A Camera looks along its own -Z, with +Y up.
type Camera struct {
	Position    mgl32.Vec3
	Orientation mgl32.Quat
	FieldOfView float32 // vertical, degrees
}

// A Sun is the one light that casts shadows.
type Sun struct {
	Direction mgl32.Vec3 // the way that the light travels
	Color     mgl32.Vec3 // colour times intensity
}

// Fog hides what is far away, and what lies deep below Floor.
type Fog struct {
	Color   mgl32.Vec3
	Density float32 // per metre; with 0 there is no fog at any depth
	Floor   float32 // the height of the lowest ground; from 8 m below it, things sink into cloud
}

// A Light shines from a point, falling off as 1/(1+d²), and not at all beyond Range metres.
type Light struct {
	Position, Color mgl32.Vec3
	Range           float32
}

// A Shade is a box that keeps out the sun, the ambient light and the fog. Only the lights inside it shine there.
type Shade struct {
	Position, Size mgl32.Vec3 // its middle and its full extents
	Orientation    mgl32.Quat
	Darkness       float32 // the share that it takes away
	Edge           float32 // metres from its faces in to where it is darkest; more than 0
}

// An Instance is a mesh in a place.
type Instance struct {
	Mesh       *Mesh
	Material   *Material
	Transform  mgl32.Mat4 // it may mirror and stretch
	Tint       mgl32.Vec3 // multiplies a Tintable material; zero is no tint
	Highlight  bool       // brightened, with an outline around all that is highlighted
	ShadowOnly bool
}

// A Material is a kind of surface. Each map may be nil, and multiplies its factor.
type Material struct {
	Color, Emissive                  mgl32.Vec3
	Metallic, Roughness              float32
	ColorMap, NormalMap, EmissiveMap *Texture
	NormalScale                      float32 // the strength of NormalMap; 1 takes it as it is
	AlphaCutoff                      float32 // where the vertex colour times ColorMap is less opaque, nothing is drawn
	Flutter                          float32 // metres by which the surface wavers, as a flame does; such a surface casts no shadow
	DoubleSided, Tintable            bool
}
