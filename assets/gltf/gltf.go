// Package gltf reads glTF 2.0 files (.gltf and .glb) into plain data.
//
// Positions and node transforms are handed over as the file stores them, so that the simulation can
// build the same colliders from them on every CPU. Cameras, points and lines
// are ignored. Of the project it imports only cursor, geom and what is in internal, and it touches no file or
// network itself.
package gltf

// MaxBytes is the size of the largest model, side files included.
const MaxBytes = 256 << 20

// The other limits on one model.
const (
	maxTriangles   = 5_000_000
	maxVertices    = 3 * maxTriangles
	maxTextureSide = 8192
	maxMorphs      = 1024          // of one mesh
	maxConverted   = 1_000_000_000 // pixels
	maxInstances   = 1_000_000
)

// None stands for an absent parent, mesh or material.
const None = -1

// A Model is the default scene of a glTF file, with only what that scene uses.
type Model struct {
	Name      string // for messages
	Generator string // the program that wrote it
	Nodes     []Node // parents come before their children, and instances last
	Meshes    []Mesh
	Materials []Material
	Images    []Image
	Clips     []Clip
	Omissions []Omission
}

// A Node is a place in the scene's tree.
type Node struct {
	Name               string
	Parent             int // None on top
	Translation, Scale [3]float32
	Rotation           [4]float32   // x y z w
	Matrix             *[16]float32 // column-major; when set, it stands instead of the three above
	Mesh               int          // or None
	Skin               *Skin        // or nil
	Weights            []float32    // one for each of the mesh's morph targets
	Extras             []byte       // raw JSON, or nil
	Line               int          // on which the extras begin; 0 if the file has no lines
	IsInstance         bool         // it is only one of the places at which its parent's mesh stands

	Light     *Light  // or nil
	Motion    *Motion // or nil
	Joint     *Joint  // or nil
	Colliders []Collider
}

// A Mesh is a list of primitives that move as one.
type Mesh struct {
	Primitives []Primitive
	Weights    []float32 // of its morph targets, where a node gives none
}

// A Primitive is a list of triangles of one material. Primitives may share slices.
type Primitive struct {
	Positions  [][3]float32
	Normals    [][3]float32 // nil asks for flat shading
	UVs, UVs2  [][2]float32 // nil, or the first two sets that the material uses
	Colors     [][4]float32 // nil, or linear RGBA
	Indices    []uint32     // three to a triangle, anticlockwise seen from the front
	Material   int          // or None
	Influences []Influence  // nil, or how a skin moves each vertex
	Morphs     []Morph      // nil, or one for each of the mesh's weights
}

// A Material is glTF's metallic-roughness material. Colours are linear.
type Material struct {
	Name                                                          string
	Color                                                         [4]float32
	Emissive                                                      [3]float32
	Metallic, Roughness, NormalScale, OcclusionStrength           float32
	ColorMap, NormalMap, EmissiveMap, RoughMetalMap, OcclusionMap *Texture // each may be nil
	// what is less opaque is not drawn; 0 unless the material is a mask
	AlphaCutoff               float32
	Blend, DoubleSided, Unlit bool
}

// A Texture is an image and the way to sample it.
type Texture struct {
	Image        int
	WrapU, WrapV Wrap
	Nearest      bool           // magnified without smoothing
	NoMipmaps    bool           // shrunk without smoothing
	Second       bool           // it is read at a primitive's UVs2
	Transform    *[2][3]float32 // nil, or the rows that take (u, v, 1) to the place that is read
}

// Wrap says what lies outside a texture's unit square.
type Wrap uint8

// The ways to wrap.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)
