package feature

import (
	"cmp"

	"tumbledown/app/present"
	"tumbledown/app/present/particle"
	"tumbledown/editor/debugdraw"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

var groundPresenter = present.Presenter{
	Animate:  standCharacters,
	Event:    answerLanding,
	Describe: describeFooting,
	Overlays: []debugdraw.Overlay{
		{Name: "Safe spots", Help: "Where each thing comes back after a fall.", Draw: drawSafeSpots},
	},
}

var (
	landingDust = []particle.Spray{particle.Puffs(12, 3.2, 0.11).InRing()}

	landCue  = &present.Cue{Clips: clips("land"), Level: 0.6, Range: 28, Vary: 2, Rest: 0.2}
	creakCue = &present.Cue{Clips: clips("rope", "rope_2"), Level: 0.3, Range: 22, Vary: 3, Rest: 0.6}
	softStep = &present.Cue{Clips: clips("step_soft"), Level: 0.12, Range: 14, Vary: 2.5, Rest: 0.12}

	stepCues = map[string]*present.Cue{
		"stone": {
			Clips: clips("step_stone", "step_stone_2", "step_stone_3"), Level: 0.2, Range: 20, Vary: 2, Rest: 0.12,
		},
		"wood":   {Clips: clips("step_wood", "step_wood_2"), Level: 0.22, Range: 22, Vary: 2, Rest: 0.12},
		"metal":  {Clips: clips("step_metal"), Level: 0.2, Range: 24, Vary: 2, Rest: 0.12},
		"ice":    {Clips: clips("ice"), Level: 0.1, Range: 20, Vary: 3, Rest: 0.12},
		"flesh":  softStep,
		"rubber": softStep,
	}
)

// standCharacters animates whatever tracks the ground, is on its feet, and has a figure's parts.
func standCharacters(v *present.View) {
	const settling = 3 // ticks until a new level's contacts are known
	f := v.Frame
	for e, tracker := range ground.Trackers.All(f) {
		if ragdoll.Owners.Has(f, e) {
			continue
		}
		c := v.Animate(e)
		if c == nil {
			continue
		}
		m := &c.Motion
		normal, floor := tracker.Surface()
		m.Normal = cmp.Or(normal, up)
		m.Floor = floor
		m.Velocity = f.Physics.Velocity(f.Body(e)).Sub(floor)
		m.Grounded = tracker.Grounded() || f.Tick < settling
		// A tick ago its origin was its hips, and it has yet to touch the floor that it was put on.
		if ragdoll.Owners.Has(v.Previous, e) {
			m.Body = f.Pose(e)
			m.Grounded = m.Grounded || m.Velocity.Y > -1
		}
	}
}

// answerLanding leaves out props, whose landing is an impact too.
func answerLanding(v *present.View, event *world.Event) {
	const hard = 4 // m/s
	e := event.Entity
	if event.Kind != ground.Landed {
		return
	}
	if e == v.Avatar && event.Speed > hard {
		v.Nod(min(0.3*event.Speed, 4))
	}
	if ragdoll.Ragdollables.Has(v.Frame, e) {
		v.Emit(landingDust, event.Position, up, geom.Clamp(event.Speed/8, 0, 1.4))
		v.PlayOn(landCue, e, geom.Clamp(event.Speed/10, 0.15, 1))
		playFootstep(v, e, 1.3)
	}
}

// playFootstep sounds what a character stands on. What hangs on joints, as a bridge does, creaks.
func playFootstep(v *present.View, e ecs.Entity, level float32) {
	f := v.Frame
	// A ball, so that it finds a plank even over the gap between two.
	hit, _ := f.Physics.Cast(physics.Sphere(0.2), geom.At(f.Pose(e).Position.Add(geom.Up(0.5))),
		geom.Up(-0.8), physics.Filter{Except: f.Body(e)})
	material := present.MaterialOf(f, ecs.Entity(hit.Owner))
	v.PlayOn(cmp.Or(v.Traits(e).Voice.Step, stepCues[material], stepCues["stone"]), e, level)
	if floor := f.Owner(hit.Body); hit.Body != 0 && len(world.Joints.Of(f, floor)) > 0 && !ragdoll.Limbs.Has(f, floor) {
		v.PlayAt(creakCue, e, hit.Position)
	}
}

func describeFooting(f *world.Frame, e ecs.Entity, traits present.Traits) present.Traits {
	if tracker := ground.Trackers.Get(f, e); tracker != nil {
		traits.Footing = ecs.Some(tracker.SafeSpot())
	}
	return traits
}

func drawSafeSpots(c *debugdraw.Canvas) {
	f, pen := c.Frame, c.Pen(debugdraw.Green)
	for e, tracker := range ground.Trackers.All(f) {
		if !c.Shows(e) {
			continue
		}
		spot, text := tracker.SafeSpot(), ""
		if c.On {
			text = f.Name(e)
		}
		pen.Circle(spot, up, ground.Configs.Of(f, tracker.Config).SafeRadius)
		pen.Line(spot, f.Pose(e).Position)
		pen.Label(spot, text)
	}
}
