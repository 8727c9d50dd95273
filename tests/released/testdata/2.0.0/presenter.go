package main

import (
	"tumbledown/app/present"
	"tumbledown/app/present/canvas"
	"tumbledown/app/present/particle"
	"tumbledown/editor/debugdraw"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

var presenter = present.Presenter{
	Animate: gripRopes,
	Update: func(v *present.View) {
		if ring := aimedRing(v); ring != 0 {
			v.Restyle(ring).Highlighted = true
		}
	},
	Event: answer,
	Draw:  drawRopes,
	HUD:   markAimedRing,
	Hints: []present.Hint{
		{Text: "Let go as you swing up", Priority: 60, Due: hangs},
		{Action: "hook", Text: "Look at a ring, and hold to swing", Priority: 35, Due: hasRings, Doing: hangs},
	},
	Overlays: []debugdraw.Overlay{{Name: "Hook reach", Help: "From where each ring can be hooked.", Draw: drawReach}},
}

var (
	catchCue    = &present.Cue{Clips: []string{"hook_catch"}, Level: 0.8, Range: 40, Vary: 1, Rest: 0.15}
	releaseCue  = &present.Cue{Clips: present.BuiltIn("swing"), Level: 0.4, Range: 15, Vary: 2, Rest: 0.15}
	catchSparks = []particle.Spray{particle.Sparks(24, 4)}
)

func hasRings(v *present.View) bool { return rings.Len(v.Frame) > 0 }

func hangs(v *present.View) bool { return ropes.Has(v.Frame, v.Avatar) }

// aimedRing returns the ring that the local player would hook now, or zero.
func aimedRing(v *present.View) ecs.Entity {
	if v.Avatar == 0 || hangs(v) {
		return 0
	}
	return target(v.Frame, geom.Pose{Position: player.Gaze(v.Frame, v.Avatar).Position, Orientation: v.Aim()})
}

// grip returns where a character holds its rope: before its chest, and to the right.
func grip(v *present.View, e ecs.Entity) geom.Vec3 { return v.Pose(e).Apply(geom.V(0.15, 1.4, -0.45)) }

func gripRopes(v *present.View) {
	for e, rope := range ropes.All(v.Frame) {
		if c := v.Character(e); c != nil {
			lower := grip(v, e)
			upper := lower.AddScaled(v.Center(rope.ring).Sub(lower).Unit(), 0.2)
			c.Motion.Holds = true
			c.Motion.Grips = [2]geom.Vec3{upper, lower}
		}
	}
}

func drawRopes(s *present.Scene) {
	for e, rope := range ropes.All(s.Frame) {
		s.Ropes = append(s.Ropes, present.Rope{From: grip(s.View, e), To: s.Center(rope.ring), Radius: 0.02})
	}
}

func answer(v *present.View, event *world.Event) {
	switch event.Kind {
	case hooked:
		v.Emit(catchSparks, event.Position, geom.Up(-1), 1)
		v.PlayAt(catchCue, event.Entity, event.Position)
	case unhooked:
		v.PlayOn(releaseCue, event.Entity, 1)
	}
}

func markAimedRing(h *present.HUD) {
	ring := aimedRing(h.View)
	if ring == 0 || !h.Aiming() {
		return
	}
	at, _ := h.Project(h.Center(ring))
	h.Arc(at.X, at.Y, 34, 0, 2*geom.Pi, 3, canvas.Gold)
	h.Prompt("hook", "Hook")
}

func drawReach(c *debugdraw.Canvas) {
	for ring := range rings.All(c.Frame) {
		if c.Shows(ring) {
			c.Pen(debugdraw.Gold).Circle(c.Frame.Center(ring), geom.V(1, 0, 0), configs.Main(c.Frame).Reach)
			c.Pen(debugdraw.Gold).Circle(c.Frame.Center(ring), geom.Up(1), configs.Main(c.Frame).Reach)
		}
	}
}
