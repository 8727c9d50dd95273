package feature

import (
	"tumbledown/app/present"
	"tumbledown/app/present/particle"
	"tumbledown/sim/feature/obstacle"
	"tumbledown/sim/geom"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

var obstaclePresenter = present.Presenter{
	Sound: playBlades,
	Event: func(v *present.View, event *world.Event) {
		if event.Kind == obstacle.Hit {
			v.Emit(slashSparks, event.Position, up, 1)
			v.Flash(event.Other)
			v.PlayAt(slashCue, event.Other, event.Position)
		}
	},
	Draw: drawGrinding,
}

var (
	slashSparks = []particle.Spray{particle.Sparks(30, 6)}
	slashCue    = &present.Cue{Clips: clips("slash"), Level: 0.85, Range: 40, Vary: 2, Rest: 0.2}
)

// playBlades has each blade whirr as fast as it turns, unless it has a loop of its own.
func playBlades(v *present.View) {
	const recorded = 240 * geom.Degree // the blades' spin in their recording, a second
	f := v.Frame
	for e, blade := range obstacle.Obstacles.All(f) {
		spin := f.Physics.AngularVelocity(f.Body(e)).Length() / recorded
		if own := presentation.Sounds.Get(f, e); !blade.Harmless && (own == nil || own.Loop == 0) {
			v.PlayLoop(present.Loop{
				Clip: "builtin:blades", Entity: e,
				Level: 0.45 * min(spin, 1), Speed: geom.Clamp(spin, 0.4, 2), Range: 22,
			})
		}
	}
}

// drawGrinding leaves sparks behind each blade as it scrapes along.
func drawGrinding(s *present.Scene) {
	const count, life = 9, 0.4
	for e, blade := range obstacle.Obstacles.All(s.Frame) {
		at, velocity := s.Pose(e).Position, s.Frame.Physics.Velocity(s.Frame.Body(e)).Flat()
		if blade.Harmless || !s.Near(at) {
			continue
		}
		for i := range count {
			t, scatter := particle.Cycle(s.Time+present.Phase(e), life, i, count)
			thrown := scatter.Flat().Scale(1.3).AddScaled(velocity, -1.4).Add(geom.Up(1.6 + 0.5*scatter.Y - 4*t*life))
			s.Particles.Add(particle.Sprite{
				Position: at.AddScaled(velocity.Unit(), -0.35).AddScaled(thrown, t*life),
				Radius:   0.014, Streak: thrown.Scale(0.016), Color: particle.Hot[i%len(particle.Hot)],
				Opacity: (1 - t) * min(velocity.Length(), 1), Hardness: 0.4, Glow: true,
			})
		}
	}
}
