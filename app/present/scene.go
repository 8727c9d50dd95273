package present

import (
	"tumbledown/app/present/figure"
	"tumbledown/app/present/particle"
	"tumbledown/app/present/skin"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Scene is what presenters add to the picture of the entities. They append to its lists.
type Scene struct {
	*View
	Particles particle.Sprites
	Ropes     []Rope
	Rods      []Rod
	Parts     []Part
	Texts     []Text
	Lamps     []Lamp
	Limbs     []*skin.Posed // of the local avatar's rigged model
}

// Rope is a straight length of twisted rope.
type Rope struct {
	From, To geom.Vec3
	Radius   float32
}

// Rod is a round bar that gives its own light, such as a beam or a wire.
type Rod struct {
	From, To geom.Vec3
	Radius   float32
	Color    particle.Color
}

// Lamp is a light that shines every way, and casts no shadow.
type Lamp struct {
	Position geom.Vec3
	Color    particle.Color // times its intensity
	Range    float32
}

// Part is a part of a model that the level has loaded, at any place.
type Part struct {
	*world.Part
	Place    geom.Affine
	Tint     world.Color
	NoShadow bool
}

// Text is writing in chalk, as large as fits a flat panel of 16 by 9. That is read from its +Z side.
type Text struct {
	Text  string
	Place geom.Affine // of the panel's middle; it is 1 wide
}

// Draw runs the presenters' Draw stage for the last update. The result is good until the next call.
func (v *View) Draw() *Scene {
	s := &v.scene
	*s = Scene{
		v, v.particles.Append(s.Particles[:0]), s.Ropes[:0], s.Rods[:0], s.Parts[:0], s.Texts[:0], s.Lamps[:0],
		s.Limbs[:0],
	}
	call(v.presenters, func(p *Presenter) func(*Scene) { return p.Draw }, s)
	return s
}

// AddPrefab draws the model at the root of a prefab that a component or config names.
func (s *Scene) AddPrefab(prefab world.Prefab, place geom.Affine) {
	if prefab == 0 {
		return
	}
	library := s.Frame.Library()
	if model := library.Model(world.Nodes.Get(library.Template(prefab)).Model); model != nil {
		for i := range model.Parts {
			s.Parts = append(s.Parts, Part{Part: &model.Parts[i], Place: place.Mul(model.Parts[i].Transform)})
		}
	}
}

// OwnLimb is an arm or a leg of the local avatar, as its player sees it. The real one would be below the screen.
// Its places are in the camera's space.
type OwnLimb struct {
	Limb   figure.Bone // its first bone
	Socket geom.Vec3
	Reach  figure.Reach
	Tip    geom.Quat // the turn of the hand or foot
	Scale  float32
}

// AddOwnLimb draws a limb before the camera, unless that is outside the avatar.
func (s *Scene) AddOwnLimb(l OwnLimb) {
	c := s.Character(s.Avatar)
	if c == nil || s.Camera.Outside {
		return
	}
	if c.Skin != nil {
		l = c.ownSkinnedLimb(l)
	}
	pose := figure.Pose{Hips: c.Skeleton[figure.Hips].Sub(c.Skeleton[l.Limb])}
	for b := range figure.Bones {
		pose.Turns[b] = geom.NoTurn()
	}
	l.Reach.Way = l.Reach.Way.Scale(1 / l.Scale)
	c.Bend(&pose, l.Limb, l.Reach)
	pose.Turns[l.Limb+2] = l.Tip
	places := c.Place(&pose)
	space := geom.Affine{Linear: s.Camera.Orientation.Matrix().Scale(l.Scale), Offset: s.Camera.Apply(l.Socket)}
	if c.Skin != nil {
		s.Limbs = append(s.Limbs, c.Skin.Limb(l.Limb, space, &places, &pose))
	}
	for i := range c.rig.parts {
		if part := &c.rig.parts[i]; part.bone >= l.Limb && part.bone <= l.Limb+2 {
			place := space.Mul(part.on(places[part.bone], pose.Stretch[part.bone]))
			s.Parts = append(s.Parts, Part{Part: part.Part, Place: place, Tint: s.Style(s.Avatar).Tint, NoShadow: true})
		}
	}
}
