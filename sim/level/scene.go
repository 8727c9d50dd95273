package level

import (
	"cmp"
	"strconv"

	"tumbledown/sim/geom"
	"tumbledown/sim/humanoid"
	"tumbledown/sim/world"
)

// Scenes gives a level the files of its prefabs and sounds.
type Scenes interface {
	// Origin says whose the files in a [Scene.Folder] are. The level's own folder is "".
	Origin(folder string) world.Origin
	// BuiltIn returns the names of the built-in prefabs, those of other modules included.
	BuiltIn() []string
	// Scene reads a built-in prefab by name, or a glTF file by its path from the level's folder.
	Scene(file string) (*Scene, error)
	// BuiltInScene reads a built-in prefab for a level that is in play. Any goroutine may call it.
	BuiltInScene(name string) (*Scene, error)
	// BuiltInSounds returns the names of the built-in recordings.
	BuiltInSounds() []string
	// LoadSound reads a WAV file that a level or prefab in a folder names. Both paths are from the level's folder.
	// The simulation needs only to know that it can be played.
	LoadSound(file, namedIn string) error
	// NextLevel reads the built-in level that has a name, or else the file that a level in a folder means by that.
	NextLevel(name, file, namedIn string) (Next, error)
}

// Scene is the default scene of a glTF file, with its numbers untouched.
type Scene struct {
	Name   string // what to call it in messages
	Folder string // where the paths in its extras start, from the level's folder
	Nodes  []Node // parents come before their children
	Meshes []world.Triangles
	Clips  []string   // the names of its animations
	Sun    *world.Sun // its first directional light, or nil

	Skinned *humanoid.Model // nil if it has no skin
}

// NodeNames returns what a prefab calls its nodes. In glTF they may have no name, or the same.
func (s *Scene) NodeNames() []string {
	names, taken := make([]string, len(s.Nodes)), map[string]bool{"": true}
	for i := range s.Nodes {
		name := s.Nodes[i].Name
		for taken[name] {
			name = cmp.Or(name, "node") + "_" + strconv.Itoa(i)
		}
		names[i] = name
		taken[name] = true
	}
	return names
}

// Node is a node of a [Scene].
type Node struct {
	Name               string
	Parent, Mesh       int // −1 for none
	Translation, Scale [3]float32
	Rotation           [4]float32
	Matrix             *[16]float32 // by columns; if set, it stands in place of the three above
	Extras             []byte       // JSON, or nil
	Line               int          // on which the extras begin; 0 if the file has no lines

	// an object of the components that glTF's extensions stand for, or nil; the extras are merged over it
	Implied []byte
	Bent    *world.Triangles // in the scene's space: the mesh as its skin and morph targets leave it, or nil
	Hidden  bool             // its mesh is only for colliding with

	Instances []Instance // if there are any, its mesh stands at each, and Bent is in the mesh's own space
}

// Instance is one of the places at which a node's mesh stands.
type Instance struct {
	Index     int         // its [world.Part]'s
	Transform geom.Affine // into the node's space
}

// Transform returns the node's place in its parent's space.
func (n *Node) Transform() geom.Affine {
	if m := n.Matrix; m != nil {
		column := func(i int) geom.Vec3 { return geom.V(m[4*i], m[4*i+1], m[4*i+2]) }
		return geom.Affine{Linear: geom.Mat3{X: column(0), Y: column(1), Z: column(2)}, Offset: column(3)}
	}
	turn := geom.Quat{X: n.Rotation[0], Y: n.Rotation[1], Z: n.Rotation[2], W: n.Rotation[3]}.Unit()
	return geom.Affine{Linear: turn.Matrix().Mul(geom.Diagonal(vector(n.Scale))), Offset: vector(n.Translation)}
}

func vector(v [3]float32) geom.Vec3 { return geom.V(v[0], v[1], v[2]) }

func identity() geom.Affine { return geom.Affine{Linear: geom.Diagonal(geom.V(1, 1, 1))} }
