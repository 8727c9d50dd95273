package presentation

import (
	"errors"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/humanoid"
	"tumbledown/sim/world"
)

// Character dresses an entity in a skinned model. Each key but the model corrects a guess.
type Character struct {
	Model  world.Skinned                   `help:"A glTF file with a skinned figure on two legs. It is drawn in place of the entity's own model."`
	Height ecs.Option[float32]             `valid:"0.3 to 10" range:"0.5 to 3" unit:"m" help:"From sole to crown. Left out, that of its capsule."`
	Facing ecs.Option[float32]             `valid:"-360 to 360" range:"-180 to 180" unit:"°" help:"The way that the model faces in its file: 0 is -Z, 90 is -X, and 180 is +Z. Left out, it is found from the joints."`
	Hide   [humanoid.MostHidden]world.Text `help:"The nodes that are not drawn. Left empty, each hand keeps only one of the things in it. The name none hides nothing."`
	Bones  BoneNames                       `help:"The model's joint for each limb. Those left out are matched by name."`
	Clips  ClipNames                       `help:"The model's animation for each state. Those left out are matched by name."`
}

// BoneNames has a joint's name for each [humanoid.Bone].
type BoneNames struct {
	Hips      world.Text `help:"The joint that carries the legs."`
	Chest     world.Text `help:"The joint that carries the arms."`
	Head      world.Text `help:"The joint that turns with the look."`
	UpperArmL world.Text `help:"The joint at the left shoulder."`
	LowerArmL world.Text `help:"The joint at the left elbow."`
	HandL     world.Text `help:"The joint at the left wrist."`
	UpperArmR world.Text `help:"The joint at the right shoulder."`
	LowerArmR world.Text `help:"The joint at the right elbow."`
	HandR     world.Text `help:"The joint at the right wrist."`
	UpperLegL world.Text `help:"The joint at the left hip."`
	LowerLegL world.Text `help:"The joint at the left knee."`
	FootL     world.Text `help:"The joint at the left ankle."`
	UpperLegR world.Text `help:"The joint at the right hip."`
	LowerLegR world.Text `help:"The joint at the right knee."`
	FootR     world.Text `help:"The joint at the right ankle."`
}

// ClipNames has an animation's name for each [humanoid.State].
type ClipNames struct {
	Idle     world.Text `help:"Standing still."`
	Walk     world.Text `help:"Going slowly."`
	Run      world.Text `help:"Going fast."`
	Backward world.Text `help:"Backing away. With none, it walks or runs in reverse."`
	Jump     world.Text `help:"Rising through the air."`
	Fall     world.Text `help:"Coming down."`
	Kick     world.Text `help:"A player's kick."`
	Attack   world.Text `help:"A monster's blow."`
	Cheer    world.Text `help:"When the objective is complete."`
}

// Characters is the component for a [Character].
var Characters = ecs.NewComponent[Character]("character",
	"Draws it as a rigged model, and fits its ragdoll to that model's bones.")

// UsualHeight is that of a character with no capsule, in metres.
const UsualHeight = 1.8

// Fit returns the character's model as a figure, which has a height unless the character says otherwise.
// With no model, it returns nil.
func (c *Character) Fit(library *world.Library, height float32) (*humanoid.Rig, error) {
	if c.Model == 0 {
		return nil, nil
	}
	model := library.Skinned(c.Model)
	if model == nil {
		return nil, errors.New("its model has no skin")
	}
	o := humanoid.Options{
		Height: geom.Within(c.Height.Or(height), 0.3, 10), Facing: c.Facing.Or(0) * geom.Degree, Faces: c.Facing.Set,
	}
	spell := func(names []string, texts ...world.Text) {
		for i, text := range texts {
			if text != 0 {
				names[i] = library.String(text)
			}
		}
	}
	b, s := &c.Bones, &c.Clips
	spell(o.Hide[:], c.Hide[:]...)
	spell(o.Bones[:], b.Hips, b.Chest, b.Head, b.UpperArmL, b.LowerArmL, b.HandL, b.UpperArmR, b.LowerArmR, b.HandR,
		b.UpperLegL, b.LowerLegL, b.FootL, b.UpperLegR, b.LowerLegR, b.FootR)
	spell(o.Clips[:], s.Idle, s.Walk, s.Run, s.Backward, s.Jump, s.Fall, s.Kick, s.Attack, s.Cheer)
	return model.Fit(o)
}

// RigOf returns the figure that an entity wears, or nil.
func RigOf(f *world.Frame, e ecs.Entity) *humanoid.Rig {
	c := Characters.Get(f, e)
	if c == nil {
		return nil
	}
	height := float32(UsualHeight)
	if collider := world.Colliders.Get(f, e); collider != nil && collider.Shape == world.Capsule {
		height = collider.Height
	}
	rig, _ := c.Fit(f.Library(), height*geom.Abs(world.Nodes.Get(f, e).Scale.Y)) // The check has refused any error.
	return rig
}

func checkCharacter(f *world.Frame, e ecs.Entity) error {
	_, err := Characters.Get(f, e).Fit(f.Library(), UsualHeight)
	return err
}
