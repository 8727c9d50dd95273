package present

import (
	"slices"

	"tumbledown/app/present/figure"
	"tumbledown/app/present/skin"
	"tumbledown/assets/gltf"
	"tumbledown/sim/ecs"
	"tumbledown/sim/humanoid"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// wearing returns an entity as a character in the rigged model that it has been given.
func (v *View) wearing(e ecs.Entity, worn *humanoid.Rig) *Character {
	c := v.characters.of[e]
	if c != nil && c.Skin != nil && c.Skin.Rig == worn {
		return c
	}
	file := v.Frame.Library().String(world.Text(presentation.Characters.Get(v.Frame, e).Model))
	c = newCharacter(e, &rig{Skeleton: worn.Skeleton})
	c.Skin = skin.New(gltf.Of(v.Level, file), worn)
	return c
}

func (v *View) poseSkin(c *Character) {
	c.Skin.Update(&c.Figure, skin.Act{Smash: c.Motion.Smash, Mouth: c.Face.Open, Speech: c.Speech, Seconds: v.Played})
	if c.HideArms { // A skin is of one piece, so all of it goes.
		for i := range c.Skin.Rig.Nodes {
			c.Skin.Hidden[i] = true
		}
	}
	if clip := slices.Index(c.Skin.Rig.Clips, v.Preview); clip >= 0 && c.Entity == v.PreviewOn {
		c.Skin.Preview(clip, v.Time, v.Pose(c.Entity))
	}
}

// Landed is [figure.Figure.Landed], but goes by the clips while they do the walking.
func (c *Character) Landed(side int) bool {
	if c.Skin != nil {
		if landed, known := c.Skin.Landed(side); known {
			return landed
		}
	}
	return c.Figure.Landed(side)
}

// HeadSize returns how far a rigged model's head reaches above its neck, and 0 for any other.
func (c *Character) HeadSize() float32 {
	if c.Skin == nil {
		return 0
	}
	return c.Skin.Rig.Bounds[figure.Head].Max.Y
}

// ownSkinnedLimb stretches a limb less, as a skin shows that more, and so brings a short leg's hip forward.
func (c *Character) ownSkinnedLimb(l OwnLimb) OwnLimb {
	l.Reach.Elastic = 0.6
	if l.Limb >= figure.UpperLegL {
		reach := l.Scale * (1 + l.Reach.Elastic) * c.Length(l.Limb)
		shortfall := l.Reach.Way.Sub(l.Reach.Way.Limit(reach))
		l.Socket = l.Socket.AddScaled(shortfall, 0.5)
	}
	return l
}
