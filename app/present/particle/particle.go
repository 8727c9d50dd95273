// Package particle moves dust, sparks and the like. It imports only geom, and knows nothing of the game.
package particle

import (
	"slices"

	"tumbledown/sim/geom"
)

// Limit is the most that live at once. Past it, new ones are left out.
const Limit = 700

// Color is linear red, green and blue. What glows may go over 1.
type Color [3]float32

// Scale returns a colour that is so many times as bright.
func (c Color) Scale(factor float32) Color { return Color{c[0] * factor, c[1] * factor, c[2] * factor} }

// A Spray is a number of like particles, thrown from one place.
type Spray struct {
	Count          int
	Speed, Scatter float32 // m/s, along the spray's direction and in any other
	Ring           bool    // they scatter only across the direction, as from a landing
	Gravity, Drag  float32 // m/s², 1/s
	Life           float32 // s, about
	Radius, Growth float32 // m, and the share of that gained in its life
	Streak         float32 // s of its path along which it is drawn out
	Colors         []Color
	Opacity        float32
	Hardness       float32
	Glow           bool
}

type particle struct {
	*Spray
	position, velocity geom.Vec3
	color              Color
	age, life, radius  float32
}

// System is all that are in the air. The zero value is ready.
type System struct {
	live   []particle
	random geom.Random
}

// Clear removes them all.
func (s *System) Clear() { s.live = s.live[:0] }

// Emit throws sprays along a unit vector. A force of 1 is as they are given; less makes fewer, smaller and slower.
func (s *System) Emit(sprays []Spray, at, direction geom.Vec3, force float32) {
	s.live = slices.Grow(s.live, Limit-len(s.live))
	size := geom.Sqrt(force)
	for i := range sprays {
		spray := &sprays[i]
		for range min(int(float32(spray.Count)*force+s.random.Between(0, 1)), Limit-len(s.live)) {
			scatter := geom.V(s.random.Between(-1, 1), s.random.Between(-1, 1), s.random.Between(-1, 1))
			if spray.Ring {
				scatter = scatter.Reject(direction)
			}
			velocity := direction.Scale(spray.Speed*s.random.Between(0.4, 1)).
				AddScaled(scatter.Unit(), spray.Scatter*s.random.Between(0.55, 1))
			s.live = append(s.live, particle{
				Spray: spray, position: at, velocity: velocity.Scale(size),
				color:  spray.Colors[s.random.Below(len(spray.Colors))],
				life:   spray.Life * s.random.Between(0.7, 1.3),
				radius: spray.Radius * size * s.random.Between(0.65, 1.3),
			})
		}
	}
}

// Advance moves them on by some seconds.
func (s *System) Advance(seconds float32) {
	for i := range s.live {
		p := &s.live[i]
		p.velocity = p.velocity.Add(geom.Up(-p.Gravity * seconds)).Scale(geom.Exp(-p.Drag * seconds))
		p.position = p.position.AddScaled(p.velocity, seconds)
		p.age += seconds
	}
	s.live = slices.DeleteFunc(s.live, func(p particle) bool { return p.age >= p.life })
}

// Append appends them as they are drawn. As in a cartoon, they shrink away more than they fade.
func (s *System) Append(all Sprites) Sprites {
	for i := range s.live {
		p := &s.live[i]
		t := p.age / p.life
		left := 1 - t*t*t
		all.Add(Sprite{
			Position: p.position, Radius: p.radius * (1 + p.Growth*geom.Sqrt(t)) * left,
			Streak: p.velocity.Scale(p.Streak),
			Color:  p.color, Opacity: p.Opacity * min(1.5*left, 1), Hardness: p.Hardness, Glow: p.Glow,
		})
	}
	return all
}
