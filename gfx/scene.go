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
	Lights    []Light      // those that matter most to the camera are used
	Shades    []Shade      // the 4 that are nearest to the camera are used
	Occluders []mgl32.Mat4 // each places a cube from -1 to 1 that nothing is seen through; it is not drawn
	Instances []Instance
	Ahead     []Instance // are not seen, but have the shaders compiled that would hold up a later frame
	Particles []Particle
	Lines     []Line
	Time      float32 // seconds; it moves materials that flutter
}

// A Camera looks along its own -Z, with +Y up.
type Camera struct {
	Position    mgl32.Vec3
	Orientation mgl32.Quat
	FieldOfView float32 // vertical, degrees
}

// A Sun shines on everything from one direction.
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
// What glows, flutters or is within 0.25 m of it casts no shadow from it, so that a lamp does not hide its own light.
type Light struct {
	Position, Color mgl32.Vec3
	Range           float32
	Direction       mgl32.Vec3 // a spot's axis; zero shines every way
	Inner, Outer    float32    // degrees from the axis: it is full inside Inner, and dark past Outer
	NoShadow        bool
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
	Mesh                 *Mesh
	Material             *Material
	Transform            mgl32.Mat4 // it may mirror and stretch
	Tint                 mgl32.Vec3 // multiplies a Tintable material; zero is no tint
	Flash                float32    // from 0 to 1: how far it is washed toward white
	Highlight            bool       // brightened, with an outline around all that is highlighted
	ShadowOnly, NoShadow bool

	// The pose of a mesh that has a [Rig].
	// Joints that are left out do not move, and morphs that are left out weigh nothing.
	Joints []mgl32.Mat4 // each joint's matrix times its inverse bind matrix; Transform comes after
	Morphs []float32
}

// A Material is glTF's metallic-roughness surface. Each map may be nil, and multiplies its factor.
type Material struct {
	Color, Emissive                  mgl32.Vec3
	Metallic, Roughness              float32
	ColorMap, NormalMap, EmissiveMap *Texture
	RoughMetalMap                    *Texture // roughness in green, and metalness in blue
	OcclusionMap                     *Texture // in red, the share of the ambient light that arrives
	NormalScale, OcclusionStrength   float32  // 1 takes the map as it is

	// A surface's opacity is 1 - Transparency, times the alpha of the vertex colour and of ColorMap.
	// It is ignored unless there is a cut-off or Blend.
	Transparency float32
	AlphaCutoff  float32 // what is less opaque is not drawn
	Blend        bool

	Flutter               float32 // metres by which the surface wavers, as a flame does; such a surface casts no shadow
	DoubleSided, Tintable bool
	Unlit                 bool // it shows its colour whatever the light
}

// A Particle is a round spot that faces the camera.
type Particle struct {
	Position mgl32.Vec3
	Radius   float32
	Streak   mgl32.Vec3 // it is stretched this far to each side of Position
	Hardness float32    // from 0, which fades from the middle, to 1, a crisp disc
	Color    mgl32.Vec3
	Opacity  float32
	Glow     bool // it adds its own light, as a spark does; without that it is lit, and covers, as dust does
}

// A Line is one pixel wide, and is drawn over the finished picture where nothing solid is before it.
type Line struct {
	From, To mgl32.Vec3
	Color    mgl32.Vec4 // sRGB, and alpha
}
