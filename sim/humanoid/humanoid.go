// Package humanoid finds a two-legged figure in a skinned model: which joint is which limb, which clip is for what, the
// way that it faces, and the size of each limb. A ragdoll is built from that, so its arithmetic is deterministic.
// It imports geom and jsontree.
package humanoid

import (
	"sync"

	"tumbledown/sim/geom"
)

// Bone is a rigid part of a figure.
type Bone uint8

// The bones. Each comes after its parent, and a limb's three are in a row.
const (
	Hips Bone = iota
	Chest
	Head
	UpperArmL
	LowerArmL
	HandL
	UpperArmR
	LowerArmR
	HandR
	UpperLegL
	LowerLegL
	FootL
	UpperLegR
	LowerLegR
	FootR
	Bones // how many there are
)

// BoneNames are what levels and ragdolls call the bones.
var BoneNames = [Bones]string{
	"hips", "chest", "head", "upper_arm_l", "lower_arm_l", "hand_l", "upper_arm_r", "lower_arm_r", "hand_r",
	"upper_leg_l", "lower_leg_l", "foot_l", "upper_leg_r", "lower_leg_r", "foot_r",
}

// Parents has the bone that each hangs from. The hips are their own.
var Parents = [Bones]Bone{
	Hips, Hips, Chest, Chest, UpperArmL, LowerArmL, Chest, UpperArmR, LowerArmR,
	Hips, UpperLegL, LowerLegL, Hips, UpperLegR, LowerLegR,
}

// Limbs has the first bone of each arm and leg.
var Limbs = [4]Bone{UpperArmL, UpperArmR, UpperLegL, UpperLegR}

// IsTip reports whether a bone is a hand or a foot, which a model may leave out and a ragdoll has not.
func (b Bone) IsTip() bool { return b == HandL || b == HandR || b == FootL || b == FootR }

// State is something that a character does, for which a model may have a clip.
type State uint8

// The states.
const (
	Idle State = iota
	Walk
	Run
	Backward
	Jump
	Fall
	Kick
	Attack
	Cheer
	States // how many there are
)

// StateNames are what levels call the states.
var StateNames = [States]string{"idle", "walk", "run", "backward", "jump", "fall", "kick", "attack", "cheer"}

// None stands for a node or a clip that there is not.
const None = -1

// Model is a skinned model at rest, in the space of its scene.
type Model struct {
	Nodes []Node // parents come before their children
	Skin  []Vertex
	Clips []string

	lock sync.Mutex
	fits map[Options]fitted
}

// Node is a place in a model's tree.
type Node struct {
	Name    string
	Parent  int // or None
	Place   geom.Affine
	IsJoint bool
	HasMesh bool // or a child that has no name has one
}

// Vertex is a point of a skin, and the node that moves it most.
type Vertex struct {
	Position geom.Vec3
	Joint    int32
}

// MostHidden is how many nodes can be hidden by name.
const MostHidden = 32

// Nothing is the name by which an author hides no node, where an empty list would leave that to a guess.
const Nothing = "none"

// Options is what an author says of a model. What is left empty is guessed.
type Options struct {
	Height float32 // m; it must be given
	Facing float32 // the model's yaw in its file, in radians
	Faces  bool    // that is given
	Hide   [MostHidden]string
	Bones  [Bones]string
	Clips  [States]string
}

// Rig is a model as a figure that stands on the origin and faces -Z. Do not change it.
type Rig struct {
	*Model
	Joints   [Bones]int       // the node of each bone, or None
	ClipOf   [States]int      // or None
	Jaw      int              // a node, or None
	BoneOf   []Bone           // that each node moves with
	Hidden   []bool           // by node
	Scene    geom.Affine      // from the model's scene to the figure's space
	Facing   float32          // as in [Options]
	Stature  float32          // its height in its file
	Rest     [Bones]geom.Pose // each bone as it is modelled. An arm's or a leg's runs along its own -Y.
	Skeleton [Bones]geom.Vec3 // each bone's joint when the arms and legs hang straight down
	Bounds   [Bones]geom.Box  // of the skin that each bone moves, in the bone's space; zero for none
}

// Fault is a mistake in [Options], and the keys of the character component that lead to it.
type Fault struct {
	error
	Keys []string
}

type fitted struct {
	rig *Rig
	err error
}

// Fit returns the model as a figure. Any goroutine may call it, and it is quick for options that it has seen.
func (m *Model) Fit(o Options) (*Rig, error) {
	const most = 256 // Dragging a height makes a new one at every frame.
	m.lock.Lock()
	defer m.lock.Unlock()
	fit, known := m.fits[o]
	if !known {
		if m.fits == nil || len(m.fits) == most {
			m.fits = map[Options]fitted{}
		}
		fit.rig, fit.err = m.fit(o)
		m.fits[o] = fit
	}
	return fit.rig, fit.err
}

func (m *Model) fit(o Options) (*Rig, error) {
	r := &Rig{Model: m}
	for _, step := range [...]func(*Options) error{r.matchBones, r.matchClips, r.hide, r.stand} {
		if err := step(&o); err != nil {
			return nil, err
		}
	}
	r.measureLimbs()
	return r, nil
}

// BoneMatches returns the name of the joint of each bone that has one.
func (r *Rig) BoneMatches() map[string]string {
	matches := map[string]string{}
	for b, joint := range r.Joints {
		if joint != None {
			matches[BoneNames[b]] = r.Nodes[joint].Name
		}
	}
	return matches
}

// ClipMatches returns the name of the clip of each state that has one.
func (r *Rig) ClipMatches() map[string]string {
	matches := map[string]string{}
	for state, clip := range r.ClipOf {
		if clip != None {
			matches[StateNames[state]] = r.Clips[clip]
		}
	}
	return matches
}

// InHand reports whether a node is a thing that a hand holds, such as a sword.
func (r *Rig) InHand(node int) bool {
	b := r.BoneOf[node]
	return r.Nodes[node].HasMesh && !r.Nodes[node].IsJoint && b >= UpperArmL && b <= HandR &&
		(b.IsTip() || r.Joints[b+1] == None)
}
