package present

import (
	"maps"

	"tumbledown/app/present/figure"
	"tumbledown/app/present/skin"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// Character is an entity whose model is posed as a two-legged figure.
type Character struct {
	figure.Figure
	Acting

	Entity ecs.Entity
	Face   Face
	Skin   *skin.Skin // the rigged model that it wears in place of its parts, or nil
	Struck bool       // its blow landed in this update

	rig      *rig
	animated bool       // in this update
	tick     world.Tick // at which it last stood
	body     geom.Pose  // in that frame
}

// Acting is what presenters say of a character. It starts afresh in every update.
type Acting struct {
	Motion   figure.Motion
	Lies     bool    // a presenter has posed it by [figure.Figure.Lie], so its motion is ignored
	Heavy    bool    // its steps raise dust, and shake the camera
	Scared   bool    // its eyes and mouth go wide
	Stirs    bool    // it lies, but is no longer dazed
	Snarl    float32 // how far its mouth eases open, from 0 to 1
	Speech   float32 // how far it is open at once
	HideArms bool
	NoHelmet bool // its part "helmet" is left off
}

type characters struct {
	of       map[ecs.Entity]*Character
	animated []*Character // in this update
	rigs     map[*world.Model]*rig
}

func (all *characters) reset() {
	for _, c := range all.animated {
		c.Acting = Acting{}
		c.Struck = false
		c.animated = false
	}
	all.animated = all.animated[:0]
}

// Animate makes an entity a character for this update, and returns it. Until it is told otherwise, it stands still on
// level ground. The result is nil if the entity wears no rigged model, and its own lacks a figure's parts.
func (v *View) Animate(e ecs.Entity) *Character {
	all := &v.characters
	c := all.of[e]
	if worn := presentation.RigOf(v.Frame, e); worn != nil {
		c = v.wearing(e, worn)
	} else if r := v.rigOf(v.Model(e)); r == nil {
		return nil
	} else if c == nil || c.rig != r {
		c = newCharacter(e, r)
	}
	all.of[e] = c
	if !c.animated {
		c.animated = true
		c.Motion = figure.Motion{Body: v.Pose(e), Normal: geom.Up(1), Grounded: true}
		all.animated = append(all.animated, c)
	}
	return c
}

func newCharacter(e ecs.Entity, r *rig) *Character {
	return &Character{Figure: figure.Figure{Skeleton: &r.Skeleton, Time: Phase(e)}, Entity: e, rig: r}
}

// Character returns an entity as it is animated, or nil.
func (v *View) Character(e ecs.Entity) *Character { return v.characters.of[e] }

// Characters returns all that are animated in this update. Do not change the list.
func (v *View) Characters() []*Character { return v.characters.animated }

// Model returns an entity's model, or nil.
func (v *View) Model(e ecs.Entity) *world.Model {
	if node := world.Nodes.Get(v.Frame, e); node != nil {
		return v.Frame.Library().Model(node.Model)
	}
	return nil
}

func (v *View) poseCharacters() {
	maps.DeleteFunc(v.characters.of, func(_ ecs.Entity, c *Character) bool { return !c.animated })
	for _, c := range v.characters.animated {
		if !c.Lies {
			v.stand(c)
		}
		c.updateFace(v.Played)
		if c.Skin != nil {
			v.poseSkin(c)
		}
		v.Restyle(c.Entity) // so that the last frame's picture of it is not used again
	}
}

func (v *View) stand(c *Character) {
	body := v.Frame.Pose(c.Entity)
	// An edit moves it while no time passes, in which its feet could not follow.
	if v.Played == 0 && v.tick == c.tick && body != c.body {
		c.Figure = figure.Figure{Skeleton: c.Skeleton, Time: c.Time}
	}
	c.tick = v.tick
	c.body = body
	before := c.Blow()
	c.Stand(&c.Motion, v.Played)
	c.Struck = before < 1 && c.Blow() >= 1
}

// Windup returns a [figure.Motion]'s Windup for a blow that began at a tick, and hits some seconds later.
func (v *View) Windup(began world.Tick, delay float32) float32 {
	const held = 0.08 // s for which the hit's pose stays, so that it is seen
	since := (float32(v.Frame.Tick-began) + v.Blend) * world.Dt
	if since > delay+held {
		return 0
	}
	return geom.Clamp(since/max(delay, world.Dt), 0.001, 1)
}

// Parts yields each part of its model that shows, and where that is in the world.
func (c *Character) Parts(yield func(*world.Part, geom.Affine) bool) {
	for i := range c.rig.parts {
		part := &c.rig.parts[i]
		shape, shown := c.Face.shape(part.facial)
		shown = shown && (part.facial != helmet || !c.NoHelmet)
		if !shown || c.HideArms && part.bone >= figure.UpperArmL && part.bone <= figure.HandR {
			continue
		}
		if !yield(part.Part, part.on(c.Places[part.bone], c.Pose.Stretch[part.bone]).Mul(geom.Affine{Linear: shape})) {
			return
		}
	}
}
