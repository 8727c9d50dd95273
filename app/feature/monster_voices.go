package feature

import (
	"cmp"

	"tumbledown/app/present"
	"tumbledown/app/present/figure"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/enemy"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// A breed is how a monster sounds, and how it walks if it has two legs. Any cue may be nil.
type breed struct {
	name     string
	carriage figure.Carriage
	voice    present.Voice

	mutter *present.Cue // now and then, so that it is heard before it is seen
	alert  *present.Cue // as it goes for someone
	gloat  *present.Cue // as it gets hold of someone, or runs off with something
	shrug  *present.Cue // at a blow that leaves it standing
	stir   *present.Cue // as it comes round
}

// cry returns a cue that carries across a level.
func cry(level, rest float32, names ...string) *present.Cue {
	return &present.Cue{Clips: clips(names...), Level: level, Range: 45, Vary: 1.5, Rest: rest}
}

// tread returns one that is heard only nearby.
func tread(level, rest float32, names ...string) *present.Cue {
	return &present.Cue{Clips: clips(names...), Level: level, Range: 30, Vary: 1.5, Rest: rest}
}

// wail returns one that is heard all the way down.
func wail(level float32, name string) *present.Cue {
	return &present.Cue{Clips: clips(name), Level: level, Range: 90, Vary: 0.5, Rest: 3}
}

var (
	huhCue = tread(0.6, 3, "ogre_huh")

	dungeonBreed = breed{
		name: "monster",
		voice: present.Voice{
			Step: tread(0.65, 0.15, "stomp"), Attack: cry(0.9, 0.4, "ogre_roar"), Hurt: cry(0.9, 0.3, "ogre_hurt"),
			GetUp: huhCue, Fall: wail(2, "ogre_fall"),
		},
		alert: cry(0.8, 5, "ogre_growl"), gloat: cry(0.8, 2, "ogre_laugh"), stir: huhCue,
	}
	ogreBreed = breed{
		name: "ogre", carriage: figure.Waddle,
		voice: present.Voice{
			Step: tread(0.6, 0.15, "ogre_step"), Attack: cry(0.9, 0.4, "ogre_heave"), Hurt: cry(0.9, 0.3, "ogre_gong"),
			GetUp: cry(0.8, 1, "ogre_roar"), Fall: dungeonBreed.voice.Fall,
		},
		mutter: tread(0.25, 5, "ogre_growl"), alert: dungeonBreed.alert, gloat: dungeonBreed.gloat,
		shrug: tread(0.7, 1, "ogre_huh"), stir: cry(0.8, 3, "ogre_growl"),
	}
	impBreed = breed{
		name: "imp", carriage: figure.Scurry,
		voice: present.Voice{
			Step: tread(0.22, 0.2, "imp_step"), Attack: cry(0.35, 0.4, "imp_giggle_2"),
			Hurt: cry(0.45, 0.3, "imp_squeak"), GetUp: tread(0.3, 1, "imp_giggle_2"), Fall: wail(0.8, "imp_fall"),
		},
		mutter: tread(0.2, 2, "imp_giggle", "imp_giggle_2"), alert: cry(0.35, 4, "imp_giggle"),
		gloat: cry(0.45, 1, "imp_giggle", "imp_giggle_2"), stir: tread(0.35, 3, "imp_grumble"),
	}
	ramBreed = breed{
		name: "ram",
		voice: present.Voice{
			Step: tread(0.45, 0.1, "ram_step", "ram_step_2"), Attack: snortCue, Hurt: cry(0.7, 1, "ram_dazed"),
			GetUp: snortCue, Fall: wail(1.6, "ram_dazed"),
		},
		mutter: tread(0.35, 5, "ram_bleat"), alert: cry(0.6, 5, "ram_bleat"), shrug: snortCue, stir: snortCue,
	}
	knightBreed = breed{
		name: "knight", carriage: figure.Teeter,
		voice: present.Voice{
			Step: tread(0.6, 0.15, "knight_step", "knight_step_2"), Attack: cry(0.7, 0.4, "knight_ha"),
			Hurt: cry(0.8, 0.5, "knight_whoa"), GetUp: cry(0.6, 1, "knight_ha"), Fall: wail(1.6, "knight_whoa"),
		},
		mutter: tread(0.2, 5, "knight_bugle"), alert: cry(0.55, 6, "knight_bugle"),
		shrug: cry(0.7, 0.6, "knight_scoff"), stir: tread(0.55, 3, "knight_groan"),
	}
	gluttonBreed = breed{
		name: "glutton", carriage: figure.Waddle,
		voice: present.Voice{
			Step: tread(0.35, 0.12, "glutton_step"), Attack: gapeCue, Hurt: burpCue, GetUp: gurgleCue,
			Fall: wail(1.6, "glutton_fall"),
		},
		mutter: gurgleCue, alert: cry(0.65, 5, "glutton_yum"), shrug: gurgleCue, stir: tread(0.6, 3, "glutton_yum"),
	}

	// The sounds of what a part does are the same for whichever monster has it.
	snortCue   = cry(1, 0.4, "ram_snort")
	pawCue     = cry(0.6, 0.1, "ram_paw")
	rammedCue  = cry(1, 0.25, "ram_crash")
	cackleCue  = cry(0.65, 1, "imp_cackle")
	clatterCue = cry(0.9, 1, "knight_clatter")
	gapeCue    = cry(0.8, 0.4, "glutton_gape")
	gulpCue    = cry(0.9, 0.3, "glutton_gulp")
	burpCue    = cry(0.8, 0.8, "glutton_burp")
	gurgleCue  = tread(0.35, 0.8, "glutton_gurgle")
	stateCues  = map[monster.State]*present.Cue{
		monster.Paw:    snortCue,
		monster.Charge: cry(0.9, 0.5, "ram_bellow"),
		monster.Skid:   cry(0.7, 0.5, "ram_paw"),
		monster.Reach:  cry(0.5, 1, "imp_giggle"),
		monster.Gape:   gapeCue,
		monster.Gulp:   cry(0.8, 0.3, "glutton_chomp"),
		monster.Full:   tread(0.6, 2, "glutton_burp"),
	}
)

// breedOf goes by the part that says most about how a monster is beaten.
func breedOf(f *world.Frame, e ecs.Entity) *breed {
	switch status := monster.Monsters.Get(f, e); {
	case status == nil || enemy.Enemies.Has(f, e):
		return &dungeonBreed
	case status.Has.Swallow:
		return &gluttonBreed
	case status.Has.Charge:
		return &ramBreed
	case status.Has.Trip:
		return &knightBreed
	case status.Has.Steal:
		return &impBreed
	}
	return &ogreBreed
}

// entering returns what it cries as it enters a state.
func (b *breed) entering(state monster.State) *present.Cue {
	switch state {
	case monster.Chase, monster.Raid:
		return b.alert
	case monster.Hold:
		return b.gloat
	case monster.Stunned, monster.Dazed, monster.Held, monster.Thrown:
		return b.voice.Hurt
	case monster.Return:
		if b == &dungeonBreed {
			return huhCue
		}
	}
	return stateCues[state]
}

func describeMonster(f *world.Frame, e ecs.Entity, traits present.Traits) present.Traits {
	if monster.Monsters.Has(f, e) {
		traits.Voice = breedOf(f, e).voice
	}
	return traits
}

func playMonsters(v *present.View) {
	for e, status := range monster.Monsters.All(v.Frame) {
		a, b := present.State[monsterMemory](v, e), breedOf(v.Frame, e)
		if status.State != a.heard && !v.Cut {
			playIfAny(v, b.entering(status.State), e)
		}
		a.heard = status.State
		stirs := rousing(v, e) > 0.1
		if stirs && !a.stirred {
			playIfAny(v, b.stir, e)
		}
		a.stirred = stirs
		if a.stepped {
			v.PlayOn(b.voice.Step, e, geom.Clamp(0.4+a.speed/5, 0, 1.6))
		}
		cue, rate := b.repeats(status.State, e)
		if beats(v, status.Since, rate) && (v.Since(status.Since) > 0.5 || status.State == monster.Paw) {
			playIfAny(v, cue, e)
		}
	}
}

// repeats returns what it does over and over in a state, and how many times a second.
func (b *breed) repeats(state monster.State, e ecs.Entity) (*present.Cue, float32) {
	switch state {
	case monster.Idle, monster.Return, monster.Full:
		return b.mutter, 1 / (6 + 6*fraction(present.Phase(e)))
	case monster.Paw:
		return pawCue, pawRate
	case monster.Flee:
		return cmp.Or(b.gloat, b.alert), 0.8
	}
	return nil, 0
}

func playIfAny(v *present.View, cue *present.Cue, e ecs.Entity) {
	if cue != nil {
		v.PlayOn(cue, e, 1)
	}
}
