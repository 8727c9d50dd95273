package feature

import (
	"path"
	"slices"

	"tumbledown/app/present"
	"tumbledown/app/present/canvas"
	"tumbledown/app/present/particle"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/wiring"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

var wiringPresenter = present.Presenter{
	Update: func(v *present.View) {
		throwHandles(v)
		sinkSlabs(v)
		aimAtSwitch(v)
	},
	Event: func(v *present.View, event *world.Event) {
		switch event.Kind {
		case wiring.Flipped:
			v.PlayAt(leverCue, event.Entity, event.Position)
		case wiring.Spawned:
			v.Emit(dispensePuffs, event.Position, up, 1)
			v.PlayAt(dispenseCue, event.Other, event.Position)
		}
	},
	HUD: promptSwitch,
}

var (
	dispensePuffs = []particle.Spray{particle.Puffs(9, 2.2, 0.16)}

	leverCue     = &present.Cue{Clips: clips("lever"), Level: 0.8, Range: 30, Vary: 1, Rest: 0.1}
	plateDownCue = &present.Cue{Clips: clips("plate_down"), Level: 0.7, Range: 26, Vary: 1, Rest: 0.15}
	plateUpCue   = &present.Cue{Clips: clips("plate_up"), Level: 0.55, Range: 26, Vary: 1, Rest: 0.15}
	dispenseCue  = &present.Cue{Clips: clips("dispense"), Level: 0.7, Range: 30, Vary: 1.5, Rest: 0.2}
)

// travel is how far a part of a model has gone from where it is while off, at 0, to where it is while on, at 1.
type travel struct {
	at       float32
	on, seen bool
}

// follow closes in on a state, at a rate per second, and reports whether that has changed.
func (t *travel) follow(v *present.View, on bool, rate float32) (changed bool) {
	goal := weight(on)
	if !t.seen {
		*t = travel{goal, on, true}
	}
	changed = t.on != on
	t.on = on
	t.at = geom.Lerp(t.at, goal, v.Ease(rate))
	return changed
}

// What the view remembers of each kind of part.
type (
	handle struct{ travel }
	slab   struct{ travel }
	flag   struct{ travel }
)

// withPart returns the entity, at or below one, whose model has a part of some name, or zero.
func withPart(v *present.View, e ecs.Entity, node string) ecs.Entity {
	for member := range v.Frame.Family(e) {
		model := v.Model(member)
		if model != nil && slices.ContainsFunc(model.Parts, func(p world.Part) bool { return isPart(p, node) }) {
			return member
		}
	}
	return 0
}

func movePart(v *present.View, e ecs.Entity, node string, pose geom.Pose) {
	style := v.Restyle(e)
	for _, part := range v.Model(e).Parts {
		if isPart(part, node) {
			style.Moved = append(style.Moved, present.MovedPart{Node: part.Node, Pose: pose})
			return
		}
	}
}

// isPart also knows the part in a prefab that is nested in another, as NODE/PART.
func isPart(part world.Part, node string) bool { return path.Base(part.Node) == node }

func throwHandles(v *present.View) {
	const throw = 35 * geom.Degree
	for e, lever := range wiring.Switches.All(v.Frame) {
		if owner := withPart(v, e, "handle"); owner != 0 {
			h := present.State[handle](v, e)
			h.follow(v, lever.On, 16)
			movePart(v, owner, "handle", geom.Pose{Orientation: geom.AxisAngle(geom.V(1, 0, 0), throw*(1-2*h.at))})
		}
	}
}

// sinkSlabs goes by the frame and not by events, so that a guest hears their own step at once.
func sinkSlabs(v *present.View) {
	const depth = 0.04 // m
	for e, sensor := range wiring.Sensors.All(v.Frame) {
		owner := withPart(v, e, "slab")
		if owner == 0 {
			continue
		}
		s := present.State[slab](v, e)
		switch changed := s.follow(v, sensor.On(), 22); {
		case changed && s.on:
			v.PlayOn(plateDownCue, e, 1)
		case changed:
			v.PlayOn(plateUpCue, e, 1)
		}
		if s.at > 0.001 {
			movePart(v, owner, "slab", geom.At(geom.Up(-depth*s.at)))
		}
	}
}

// aimedSwitch is what the local avatar's grab would flip now.
type aimedSwitch struct{ entity ecs.Entity }

func aimAtSwitch(v *present.View) {
	aimed := wiring.AimedSwitch(v.Frame, v.Avatar, avatarGaze(v))
	present.State[aimedSwitch](v, 0).entity = aimed
	for member := range v.Frame.Family(aimed) {
		v.Restyle(member).Highlighted = true
	}
}

func promptSwitch(h *present.HUD) {
	lever := wiring.Switches.Get(h.Frame, present.State[aimedSwitch](h.View, 0).entity)
	if lever == nil || !h.Aiming() {
		return
	}
	h.Arc(h.Width/2, h.Height/2, 12, 0, 2*geom.Pi, 2.5, canvas.Gold)
	if lever.On {
		h.Prompt("grab", "Switch off")
	} else {
		h.Prompt("grab", "Switch on")
	}
}
