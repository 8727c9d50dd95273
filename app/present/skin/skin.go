// Package skin poses a rigged model as a character. The model's clips do what it has clips for, and a [figure.Figure]
// does the rest: reaching, looking, lying and getting up. It imports figure, gltf and humanoid.
package skin

import (
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/app/present/figure"
	"tumbledown/assets/gltf"
	"tumbledown/sim/geom"
	"tumbledown/sim/humanoid"
)

// Posed is a rigged model at one moment. Its nodes are placed in the world, and not in its scene.
type Posed struct {
	*gltf.Pose
	Model  *gltf.Model
	Hidden []bool // by node

	joints map[*gltf.Skin][]mgl32.Mat4
}

// Joints returns the matrices of one of the model's skins, or nil for none.
func (p *Posed) Joints(skin *gltf.Skin) []mgl32.Mat4 { return p.joints[skin] }

// Skin is one character's rigged model.
type Skin struct {
	Posed
	Rig *humanoid.Rig

	playback
	unturn [figure.Bones]geom.Quat // undoes each joint's turn at rest
	limbs  [figure.Bones]*Posed    // see [Skin.Limb]
}

// New returns the skin of a model that has been fitted.
func New(model *gltf.Model, rig *humanoid.Rig) *Skin {
	s := &Skin{Posed: NewPosed(model), Rig: rig}
	for b, joint := range rig.Joints {
		if joint != humanoid.None {
			s.unturn[b] = rig.Scene.Mul(rig.Nodes[joint].Place).Linear.Rotation().Unit().Inverse()
		}
	}
	s.measureTravel()
	return s
}

// NewPosed returns a model at rest.
func NewPosed(model *gltf.Model) Posed {
	p := Posed{
		Pose: model.NewPose(), Model: model, Hidden: make([]bool, len(model.Nodes)),
		joints: map[*gltf.Skin][]mgl32.Mat4{},
	}
	for _, node := range model.Nodes {
		if node.Skin != nil {
			p.joints[node.Skin] = nil
		}
	}
	return p
}

// Act is what a character does that its figure does not know.
type Act struct {
	Smash   bool    // as in [figure.Motion]
	Mouth   float32 // how far it is open, from 0 to 1
	Speech  float32 // how much of that is its voice
	Seconds float32 // since the last update
}

// Update poses the skin for a figure that has just been posed, and leaves the figure as the skin is drawn.
func (s *Skin) Update(f *figure.Figure, act Act) {
	s.play(f, act)
	s.Blend(s.layers)
	played := s.bonesAsPlayed()
	s.mix(f, &played, act)
	s.move(&s.Posed, corrections(&played, &f.Places, &f.Pose, 1))
	s.openJaw(f.Places[figure.Head].Orientation, act.Mouth)
	for i, hidden := range s.Rig.Hidden { // It puts its weapons away to carry.
		s.Hidden[i] = hidden || f.Hold() > 0.3 && s.Rig.InHand(i)
	}
	s.Rig.HideBelow(s.Hidden)
	s.Bind()
}

// Preview loops one clip as it is in the file, for a character that stands at a place.
func (s *Skin) Preview(clip int, seconds float32, place geom.Pose) {
	s.Play([]int{clip}, float64(seconds))
	var moves [figure.Bones]geom.Affine
	for b := range moves {
		moves[b] = place.Affine()
	}
	s.move(&s.Posed, moves)
	s.Bind()
}

// Limb returns one arm or leg alone, with its bones at some places in a space. The rest shrinks into its socket.
func (s *Skin) Limb(limb figure.Bone, space geom.Affine, places *[figure.Bones]geom.Pose, pose *figure.Pose) *Posed {
	if s.limbs[limb] == nil {
		s.limbs[limb] = new(NewPosed(s.Model))
	}
	p := s.limbs[limb]
	p.Blend(nil)
	s.straighten(limb, places, pose)
	const thickest = 0.2 // m; a thicker limb would fill the screen
	size := s.Rig.Bounds[limb].Size()
	girth := min(1, thickest/max(size.X, size.Z, thickest))
	moves := corrections(&s.Rig.Rest, places, pose, girth)
	for b := range figure.Bones {
		if b < limb || b > limb+2 {
			moves[b] = geom.Affine{Linear: geom.Diagonal(geom.V(1e-3, 1e-3, 1e-3)), Offset: places[limb].Position}
		}
		moves[b] = space.Mul(moves[b])
	}
	s.move(p, moves)
	for i := range s.Rig.Nodes {
		p.Hidden[i] = s.Rig.Hidden[i] || s.Model.Nodes[i].Skin == nil
	}
	p.Bind()
	return p
}

// bonesAsPlayed returns where the clips have each bone, in the figure's space.
func (s *Skin) bonesAsPlayed() (played [figure.Bones]geom.Pose) {
	rest := &s.Rig.Rest
	for b, joint := range s.Rig.Joints {
		if parent := humanoid.Parents[b]; joint == humanoid.None {
			played[b] = played[parent].Mul(rest[parent].Relative(rest[b]))
			continue
		}
		now := s.Rig.Scene.Mul(affine(s.World[joint]))
		turn := now.Linear.Rotation().Unit().Mul(s.unturn[b])
		fromJoint := rest[b].Position.Sub(s.Rig.Scene.Apply(s.Rig.Nodes[joint].Place.Offset))
		played[b] = geom.Pose{
			Position: now.Offset.Add(turn.Rotate(fromJoint)), Orientation: turn.Mul(rest[b].Orientation),
		}
	}
	return played
}

// corrections returns what takes each bone from one place to another, and stretches it.
func corrections(from, to *[figure.Bones]geom.Pose, pose *figure.Pose, girth float32) (all [figure.Bones]geom.Affine) {
	for b := range figure.Bones {
		place := to[b].Affine().Mul(geom.Affine{Linear: geom.Diagonal(geom.V(girth, 1+pose.Stretch[b], girth))})
		all[b] = place.Mul(from[b].Relative(geom.At(geom.Vec3{})).Affine())
	}
	return all
}

// move takes each node from the model's scene into the world, along with its bone.
func (s *Skin) move(p *Posed, moves [figure.Bones]geom.Affine) {
	var matrices [figure.Bones]mgl32.Mat4
	for b, move := range moves {
		matrices[b] = Matrix(move.Mul(s.Rig.Scene))
	}
	for i, b := range s.Rig.BoneOf {
		p.World[i] = matrices[b].Mul4(p.World[i])
	}
}

// openJaw turns the jaw, if there is one, and all below it.
func (s *Skin) openJaw(head geom.Quat, open float32) {
	jaw := s.Rig.Jaw
	if jaw == humanoid.None {
		return
	}
	hinge, turn := affine(s.World[jaw]).Offset, geom.AxisAngle(head.Rotate(geom.V(1, 0, 0)), -0.3*open)
	opening := Matrix(geom.Pose{Position: hinge.Sub(turn.Rotate(hinge)), Orientation: turn}.Affine())
	for i := jaw; i < len(s.Rig.Nodes); i++ {
		above := i
		for above > jaw {
			above = s.Rig.Nodes[above].Parent
		}
		if above == jaw {
			s.World[i] = opening.Mul4(s.World[i])
		}
	}
}

// Bind works out the joints anew, after the pose has changed.
func (p *Posed) Bind() {
	for skin, joints := range p.joints {
		p.joints[skin] = p.AppendJoints(joints[:0], skin)
	}
}

func affine(m mgl32.Mat4) geom.Affine {
	column := func(i int) geom.Vec3 { return geom.V(m[4*i], m[4*i+1], m[4*i+2]) }
	return geom.Affine{Linear: geom.Mat3{X: column(0), Y: column(1), Z: column(2)}, Offset: column(3)}
}

// Matrix returns a transform as the renderer takes it.
func Matrix(a geom.Affine) mgl32.Mat4 {
	x, y, z, at := a.Linear.X, a.Linear.Y, a.Linear.Z, a.Offset
	return mgl32.Mat4{x.X, x.Y, x.Z, 0, y.X, y.Y, y.Z, 0, z.X, z.Y, z.Z, 0, at.X, at.Y, at.Z, 1}
}
