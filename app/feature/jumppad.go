package feature

import (
	"fmt"

	"tumbledown/app/present"
	"tumbledown/app/present/particle"
	"tumbledown/editor/debugdraw"
	"tumbledown/sim/feature/jumppad"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

var jumpPadPresenter = present.Presenter{
	Event:    answerLaunch,
	Draw:     drawUpdraughts,
	Overlays: []debugdraw.Overlay{{Name: "Pad arcs", Help: "The flight from each jump pad.", Draw: drawPadArcs}},
	Gizmos:   []debugdraw.Gizmo{{Kind: jumppad.Pads, Always: true, Draw: drawPadGizmo}},
}

var (
	padColors   = []particle.Color{{0.2, 2.4, 3.2}, {1.2, 3, 3.4}}
	launchSpray = []particle.Spray{
		particle.Glints(22, 11, 2.2, padColors), particle.Glints(18, 0.5, 5, padColors).InRing(),
	}

	launchCue = &present.Cue{Clips: clips("pad"), Level: 0.8, Range: 45, Vary: 1.5, Rest: 0.25}
)

func answerLaunch(v *present.View, event *world.Event) {
	if event.Kind != jumppad.Launched {
		return
	}
	v.Emit(launchSpray, v.Frame.Pose(event.Other).Position, up, 1)
	v.PlayAt(launchCue, event.Other, event.Position)
	if event.Entity == v.Avatar {
		v.Shake(1)
	}
}

// drawUpdraughts streams sparks from each pad, as its arc sets off.
func drawUpdraughts(s *present.Scene) {
	const count = 12
	for e, pad := range jumppad.Pads.All(s.Frame) {
		pose := s.Pose(e)
		if !s.Near(pose.Position) || !s.Frame.Powered(pad.When) {
			continue
		}
		start := pose.Orientation.Forward().Flat().Unit().Scale(pad.Distance).Add(geom.Up(4 * pad.Apex))
		velocity := start.Unit().Scale(2.2)
		for i := range count {
			t, scatter := particle.Cycle(s.Time, 1.1, i, count)
			s.Particles.Add(particle.Sprite{
				Position: pose.Position.AddScaled(scatter.Flat(), 0.8).AddScaled(velocity, t),
				Radius:   0.022, Streak: velocity.Scale(0.06),
				Color: padColors[i%2], Opacity: min(8*t, 1) * (1 - t), Hardness: 0.3, Glow: true,
			})
		}
	}
}

func drawPadArcs(c *debugdraw.Canvas) {
	pen := c.Bold(debugdraw.Blue)
	for e, pad := range jumppad.Pads.All(c.Frame) {
		if arc := jumppad.Arc(c.Frame, e); len(arc) > 0 && c.Shows(e) {
			pen.Path(arc...)
			pen.Circle(arc[len(arc)-1], up, 0.5)
			pen.Label(arc[len(arc)/2], fmt.Sprintf("%g m up, %g m on", pad.Apex, pad.Distance))
		}
	}
}

func drawPadGizmo(c debugdraw.GizmoCanvas) {
	if arc := jumppad.Arc(c.Frame, c.Entity); len(arc) > 0 {
		c.Pen.Path(arc...)
		c.Pen.Circle(arc[len(arc)-1].Add(geom.Up(0.03)), geom.Up(1), 0.5)
	}
}
