package feature

import (
	"tumbledown/app/present"
	"tumbledown/app/present/figure"
	"tumbledown/app/present/particle"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/geom"
)

// weather is how a condition is told, and what drifts in its air.
type weather struct {
	name, advice string

	count  int
	drift  geom.Vec3 // m/s
	sprite particle.Sprite
}

var weathers = [...]weather{
	climb.Clear: {},
	climb.Ice: {
		"Ice", "you slide, and monsters do not", 380, geom.V(0.5, -1.1, 0.2),
		particle.Sprite{Radius: 0.028, Hardness: 0.6, Color: particle.Color{1.6, 1.7, 1.9}},
	},
	climb.Darkness: {
		"Darkness", "mind the edge", 70, geom.V(0.1, 0.05, 0),
		particle.Sprite{Radius: 0.035, Hardness: 0.2, Color: particle.Color{2.2, 3, 0.4}, Glow: true},
	},
	climb.LowGravity: {
		"Low gravity", "jumps and throws go far", 260, geom.V(0, 0.55, 0),
		particle.Sprite{
			Radius: 0.035, Streak: geom.Up(0.04), Hardness: 0.3, Color: particle.Color{0.9, 0.15, 2}, Glow: true,
		},
	},
	climb.SwingingBucket: {
		"Swinging bucket", "time your throw", 45, geom.V(7, 0.2, 2),
		particle.Sprite{Radius: 0.009, Streak: geom.V(0.5, 0.01, 0.14), Hardness: 0.3, Color: particle.Color{1, 1, 1}},
	},
}

func (c *climbing) setWeather(v *present.View) {
	v.Frost = c.Plan.Condition == climb.Ice
	v.CloudsLifted = c.fallY - v.Frame.Settings().FallY
}

func (c *climbing) drawWeather(s *present.Scene) {
	weathers[c.Plan.Condition].drawAir(s)
	if c.Plan.Condition != climb.Darkness {
		return
	}
	lantern := particle.Color{22, 13, 5}
	for _, place := range [...]geom.Vec3{c.bucketMouth(s.View), s.Pose(c.Lift).Position} {
		s.Lamps = append(s.Lamps, present.Lamp{Position: place.Add(geom.Up(3.4)), Color: lantern, Range: 12})
	}
	for e := range monster.Monsters.All(s.Frame) { // Each is to be seen coming.
		s.Lamps = append(s.Lamps, present.Lamp{
			Position: overhead(s.View, e).Add(s.Camera.Position.Sub(s.Center(e)).Limit(1.2)),
			Color:    particle.Color{3, 0.7, 0.4}, Range: 4.5,
		})
	}
}

// drawAir fills a box about the camera. What leaves it at one side comes in at the other.
func (w *weather) drawAir(s *present.Scene) {
	const side = 18 // m
	wrap := func(x float32) float32 { return x - side*geom.Floor(x/side+0.5) }
	random := geom.Random(1)
	for range w.count {
		home := geom.V(random.Between(0, side), random.Between(0, side), random.Between(0, side))
		sway := geom.V(figure.Sin(0.9*s.Time+home.Y), figure.Sin(0.7*s.Time+home.Z), figure.Sin(1.1*s.Time+home.X))
		way := home.AddScaled(w.drift, s.Time*random.Between(0.7, 1.3)).AddScaled(sway, 0.3).Sub(s.Camera.Position)
		way = geom.V(wrap(way.X), wrap(2*way.Y)/2, wrap(way.Z))
		sprite := w.sprite
		sprite.Position = s.Camera.Position.Add(way)
		sprite.Opacity = figure.Ramp(0.6, 1.5, way.Length()) * (1 - figure.Ramp(0.4*side, 0.5*side, way.Length()))
		s.Particles.Add(sprite)
	}
}
