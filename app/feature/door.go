package feature

import (
	"tumbledown/app/present"
	"tumbledown/app/present/canvas"
	"tumbledown/app/present/figure"
	"tumbledown/app/present/particle"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/door"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

var doorPresenter = present.Presenter{
	Update: openShackles,
	Event: func(v *present.View, event *world.Event) {
		if event.Kind == door.Changed {
			v.Emit(unlockGlints, v.Frame.Center(event.Other), up, 1)
			v.PlayAt(unlockCue, event.Entity, event.Position)
			v.PlayAt(chimeCue, 0, event.Position)
		}
	},
	Draw:  drawKeyLights,
	Marks: pointToLock,
	Hints: []present.Hint{
		{Text: "Carry the key to the lock", Priority: 80, Due: carriesWantedKey},
		{Text: "Throw something at the key, or climb up to it", Priority: 45, Due: isUnderKey},
		{Text: "It is locked. Find the key", Priority: 40, Due: isAtLock},
	},
}

var (
	unlockGlints = []particle.Spray{particle.Glints(40, 1.5, 4, particle.Golden)}

	unlockCue = &present.Cue{Clips: clips("unlock"), Level: 1, Range: 50, Vary: 0.5, Rest: 0.3}
	chimeCue  = &present.Cue{Clips: clips("chime"), Level: 0.25, Rest: 0.5}
)

// openShackles springs each open lock's up and aside.
func openShackles(v *present.View) {
	sprung := geom.Pose{Position: geom.Up(0.17), Orientation: geom.AxisAngle(up, 2.3)}
	for e, lock := range door.Locks.All(v.Frame) {
		if lock.Open() {
			style := v.Restyle(e)
			style.Moved = append(style.Moved, present.MovedPart{Node: "shackle", Pose: sprung})
		}
	}
}

// drawKeyLights makes each key that waits to be picked up twinkle, and from afar stands a shaft of light on it.
func drawKeyLights(s *present.Scene) {
	const half = 2.2 // m of the shaft
	for e := range door.Keys.All(s.Frame) {
		if s.Frame.Physics.Motion(s.Frame.Body(e)) != physics.Dynamic || s.Displaced(e) {
			continue
		}
		at := s.Center(e)
		distance := at.Distance(s.Camera.Position)
		gold := particle.Golden[0].Scale(0.3 * figure.Ramp(3, 9, distance))
		s.Particles.Twinkle(at, s.Camera.Orientation, min(0.07+0.008*distance, 0.3), s.Time)
		s.Particles.Add(particle.Sprite{
			Position: at.Add(geom.Up(half - 0.3)), Radius: 0.22, Streak: geom.Up(half), Color: gold, Opacity: 1,
			Glow: true,
		})
		s.Particles.Halo(at, 1, gold)
	}
}

func pointToLock(h *present.HUD) {
	if !h.NoHints && carriesWantedKey(h.View) {
		over := geom.Up(1.1 + 0.08*figure.Sin(5*h.Time))
		h.PointAt(h.Frame.Center(nearestShutLock(h.View)).Add(over), canvas.Gold)
	}
}

// nearestShutLock returns zero if no lock still wants a key.
func nearestShutLock(v *present.View) (nearest ecs.Entity) {
	distance := func(e ecs.Entity) float32 { return v.Frame.Center(e).Distance(v.Camera.Position) }
	for e, lock := range door.Locks.All(v.Frame) {
		if !lock.Open() && (nearest == 0 || distance(e) < distance(nearest)) {
			nearest = e
		}
	}
	return nearest
}

func carriesWantedKey(v *present.View) bool {
	return door.Keys.Has(v.Frame, avatarLoad(v)) && nearestShutLock(v) != 0
}

func isUnderKey(v *present.View) bool {
	const outOfReach, near = 4.5, 9 // m
	for e := range door.Keys.All(v.Frame) {
		offset := v.Frame.Center(e).Sub(v.Frame.Pose(v.Avatar).Position)
		if offset.Y > outOfReach && offset.Flat().Length() < near && nearestShutLock(v) != 0 {
			return true
		}
	}
	return false
}

func isAtLock(v *present.View) bool {
	lock := nearestShutLock(v)
	return lock != 0 && sees(v, lock, 4)
}
