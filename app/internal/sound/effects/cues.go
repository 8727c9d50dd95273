package effects

import (
	"maps"
	"math"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// cue is a built-in sound as the game uses it.
type cue struct {
	clips []string // one is drawn
	level float32
	reach float32 // m; zero for a sound that is everywhere
	vary  float32 // semitones up or down, at most
	// rest is the seconds before the same entity makes it again. It also hides
	// the twin that a rollback makes, when it moves an event to another tick.
	rest float64
}

func clips(names ...string) []string { return names }

var (
	jump      = &cue{clips("jump"), 0.2, 20, 1.5, 0.2}
	land      = &cue{clips("land"), 0.6, 28, 2, 0.2}
	grabbed   = &cue{clips("grab"), 0.35, 18, 2, 0.15}
	dropped   = &cue{clips("drop"), 0.2, 14, 2, 0.15}
	swing     = &cue{clips("swing"), 0.4, 18, 2, 0.3}
	kick      = &cue{clips("kick"), 0.95, 45, 2, 0.3}
	bonk      = &cue{clips("bonk"), 0.55, 35, 3, 0.3}
	oof       = &cue{clips("oof", "oof_2"), 0.5, 35, 2.5, 0.3}
	getUp     = &cue{clips("get_up"), 0.1, 18, 2, 0.3}
	plummet   = &cue{clips("plummet"), 0.16, 70, 1.5, 2}
	respawn   = &cue{clips("respawn"), 0.4, 30, 1, 0.3}
	unlock    = &cue{clips("unlock"), 1, 50, 0.5, 0.3}
	pad       = &cue{clips("pad"), 0.8, 45, 1.5, 0.25}
	slash     = &cue{clips("slash"), 0.85, 40, 2, 0.2}
	rope      = &cue{clips("rope", "rope_2"), 0.3, 22, 3, 0.6}
	drip      = &cue{clips("drip"), 0.12, 20, 5, 0}
	chime     = &cue{clips("chime"), 0.25, 0, 0, 0.5}
	victory   = &cue{clips("victory"), 0.8, 0, 0, 0}
	stomp     = &cue{clips("stomp"), 0.6, 35, 1.5, 0.15}
	growl     = &cue{clips("ogre_growl"), 0.8, 45, 1.5, 5}
	roar      = &cue{clips("ogre_roar"), 0.9, 45, 1.5, 0.4}
	laugh     = &cue{clips("ogre_laugh"), 0.8, 45, 1, 2}
	puzzled   = &cue{clips("ogre_huh"), 0.6, 35, 1.5, 3}
	ogreHurt  = &cue{clips("ogre_hurt"), 0.9, 45, 1.5, 0.3}
	ogreFalls = &cue{clips("ogre_fall"), 2, 90, 0.5, 3}
)

// surface is how a material sounds.
type surface struct{ hit, step *cue }

var (
	stoneStep = &cue{clips("step_stone", "step_stone_2", "step_stone_3"), 0.2, 20, 2, 0.12}
	softStep  = &cue{clips("step_soft"), 0.12, 14, 2.5, 0.12}

	surfaces = map[string]surface{
		"stone": {&cue{clips("stone", "stone_2"), 1, 45, 2, 0.12}, stoneStep},
		"wood": {
			&cue{clips("wood", "wood_2"), 0.9, 45, 2, 0.12}, &cue{clips("step_wood", "step_wood_2"), 0.22, 22, 2, 0.12},
		},
		"metal":  {&cue{clips("metal"), 0.9, 55, 1.5, 0.12}, &cue{clips("step_metal"), 0.2, 24, 2, 0.12}},
		"flesh":  {&cue{clips("flesh", "flesh_2"), 0.85, 35, 2.5, 0.15}, softStep},
		"rubber": {&cue{clips("rubber"), 0.8, 35, 2.5, 0.12}, softStep},
		"ice":    {&cue{clips("ice"), 0.8, 40, 2.5, 0.12}, &cue{clips("ice"), 0.1, 20, 3, 0.12}},
	}
)

// cueing is a cue and who made it.
type cueing struct {
	cue    *cue
	entity ecs.Entity
}

func (x *Effects) forgetCues() {
	maps.DeleteFunc(x.cued, func(_ cueing, until float64) bool { return until <= x.time })
}

// take returns an entity's next playing of a cue, which has no level if that is resting.
func (x *Effects) take(c *cue, e ecs.Entity, position geom.Vec3) playing {
	if _, resting := x.cued[cueing{c, e}]; resting {
		return playing{}
	}
	x.cued[cueing{c, e}] = x.time + c.rest
	return playing{
		clip: c.clips[x.random.Below(len(c.clips))], position: position, reach: c.reach,
		level: c.level * x.random.Between(0.85, 1),
		speed: float32(math.Exp2(float64(x.random.Between(-c.vary, c.vary)) / 12)),
	}
}

// playAt plays a cue that stays where it was made.
func (x *Effects) playAt(c *cue, e ecs.Entity, position geom.Vec3) { x.shoot(x.take(c, e, position)) }

// playOn plays a cue that goes with an entity, at a share of its level.
func (x *Effects) playOn(c *cue, e ecs.Entity, share float32) {
	if x.ears.Frame.Stores().Alive(e) {
		p := x.take(c, e, middle(x.ears.Frame, e))
		p.entity = e
		p.level = p.level * share
		x.shoot(p)
	}
}

// middle is where an entity's sounds come from.
func middle(f *world.Frame, e ecs.Entity) geom.Vec3 { return ragdoll.Center(f, e) }
