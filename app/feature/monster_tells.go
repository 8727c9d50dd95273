package feature

import (
	"tumbledown/app/present"
	"tumbledown/app/present/canvas"
	"tumbledown/app/present/figure"
	"tumbledown/app/present/particle"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Red on the floor always means: do not stand here.
var (
	dangerRed   = particle.Color{2.2, 0.06, 0.03}
	dangerAmber = particle.Color{2, 0.7, 0.05}
)

func drawTells(s *present.Scene) {
	for e, status := range monster.Monsters.All(s.Frame) {
		head := present.State[monsterMemory](s.View, e).head
		if !s.Near(head) {
			continue
		}
		switch status.State {
		case monster.Attack:
			drawRing(s, e, status)
		case monster.Gape:
			drawRing(s, e, status)
			drawBreath(s, e, status)
		case monster.Paw, monster.Charge:
			drawLane(s, e, status)
		case monster.Reach, monster.Flee:
			drawTheft(s, e, status)
		case monster.Stunned, monster.Dazed:
			drawHalo(s, head.Add(geom.Up(0.55)), 1.5*(1-rousing(s.View, e)), s.Since(0))
		}
		if c := s.Character(e); c != nil && c.Blow() > 0 {
			drawGlow(s, c)
		}
	}
}

// slamArea returns the patch of floor under a monster's blow or bite.
func slamArea(v *present.View, e ecs.Entity, status *monster.Status) (center geom.Vec3, radius float32) {
	radius = status.Range / 2
	return v.Pose(e).Apply(geom.V(0, 0.06, -1.25*radius)), radius
}

// drawRing closes a ring of dashes on where a blow or a bite will land.
func drawRing(s *present.Scene, e ecs.Entity, status *monster.Status) {
	const dashes = 14
	progress := progressOf(s.View, status)
	center, radius := slamArea(s.View, e, status)
	radius *= 1.7 - 0.7*progress
	at := func(dash float32) geom.Vec3 {
		sin, cos := geom.SinCos(progress + 2*geom.Pi*dash/dashes)
		return center.AddScaled(geom.V(cos, 0, sin), radius)
	}
	for i := range dashes {
		s.Rods = append(s.Rods, present.Rod{
			From: at(float32(i)), To: at(float32(i) + 0.3 + 0.7*progress), Radius: 0.035, Color: dangerRed,
		})
	}
}

// drawGlow lights up what a figure strikes with.
func drawGlow(s *present.Scene, c *present.Character) {
	glow := particle.Color{1.6, 0.1, 0.02}.Scale(figure.Ramp(0, 0.3, c.Blow()) * (1 - figure.Ramp(1, 1.4, c.Blow())))
	if !c.Motion.Smash {
		s.Particles.Halo(c.Places[figure.FootR].Position, 0.5, glow)
		return
	}
	size := min(c.Length(figure.UpperArmR), 0.8) * 0.625
	for _, arm := range figure.Arms {
		s.Particles.Halo(c.Places[arm+2].Apply(geom.Up(-0.3*size)), size, glow)
	}
}

// drawBreath draws the air that a gaping mouth sucks in.
func drawBreath(s *present.Scene, e ecs.Entity, status *monster.Status) {
	const wisps = 14
	mouth, facing := s.Center(e).Add(geom.Up(0.4)), s.Pose(e).Orientation
	for i := range wisps {
		age, scatter := particle.Cycle(s.Since(0), 0.4, i, wisps)
		from := facing.Rotate(geom.V(0.6*scatter.X, 0.4*scatter.Y, -1).Scale(1.3 * status.Range))
		s.Particles.Add(particle.Sprite{
			Position: mouth.AddScaled(from, 1-0.85*age*age), Radius: 0.018, Streak: from.Scale(0.1 * age),
			Color: particle.Cloud[0], Opacity: min(3*age, 1), Hardness: 0.6, Glow: true,
		})
	}
}

// drawTheft makes loot glitter, and lets down the line with which a thief fishes for it.
func drawTheft(s *present.Scene, e ecs.Entity, status *monster.Status) {
	if !s.Frame.Stores().Alive(status.Target) {
		return
	}
	loot, hand := s.Center(status.Target), s.Center(e)
	s.Particles.Twinkle(loot.Add(geom.Up(0.3)), s.Camera.Orientation, 0.16, s.Time)
	if c := s.Character(e); c != nil {
		hand = c.Places[figure.HandR].Position
	}
	if status.State == monster.Reach {
		s.Ropes = append(s.Ropes,
			present.Rope{From: hand, To: hand.Lerp(loot, progressOf(s.View, status)), Radius: 0.015})
	}
}

// drawLane lays chevrons along the line of a charge, as far as there is floor. They turn red one by one as it comes.
func drawLane(s *present.Scene, e ecs.Entity, status *monster.Status) {
	const spacing, halfWidth, most = 1.1, 0.7, 32 // m, m
	type lane struct{ start geom.Vec3 }
	f, l, feet := s.Frame, present.State[lane](s.View, e), s.Pose(e).Position
	progress := float32(1)
	if status.State == monster.Paw || l.start == (geom.Vec3{}) {
		l.start = feet
		progress = progressOf(s.View, status)
	}
	count := min(status.Range/spacing, most)
	at, across := l.start, status.Way.Cross(up).Scale(halfWidth)
	for i := float32(1); i <= count*min(5*progress, 1); i++ {
		over := at.Add(geom.Up(0.8))
		next := over.AddScaled(status.Way, spacing)
		floor, found := f.Physics.Ray(next, geom.Up(-1.8), physics.Filter{StaticOnly: true})
		if !found || f.Blocked(over, next) {
			return
		}
		tip := floor.Position.Add(geom.Up(0.05))
		tail := tip.Lerp(at.Add(geom.Up(0.05)), 0.45)
		at = floor.Position
		if tip.Sub(feet).Dot(status.Way) < spacing {
			continue
		}
		rod := present.Rod{To: tip, Radius: 0.03, Color: dangerAmber}
		if i <= count*progress {
			rod.Radius = 0.055
			rod.Color = dangerRed
		}
		for _, side := range figure.Sides {
			rod.From = tail.AddScaled(across, side)
			s.Rods = append(s.Rods, rod)
		}
	}
}

// markMonsters shows that one has noticed something, is stealing or is about to wake, and a threat that comes from out
// of sight.
func markMonsters(h *present.HUD) {
	const alarm = 0.9 // s
	for e, status := range monster.Monsters.All(h.Frame) {
		age, center := float32(h.Frame.Tick-status.Since)*world.Dt, ragdoll.Center(h.Frame, e)
		if threatens(status, h.Camera.Position.Sub(center)) && !h.Faces(center) {
			h.Bearing(center, canvas.Red)
		}
		stir := rousing(h.View, e)
		tone, opacity := canvas.Red, 4*(alarm-age)
		switch status.State {
		case monster.Chase, monster.Paw:
		case monster.Reach:
			tone, opacity = canvas.Gold, 1
		default:
			_, _, kept := climb.Inmate(h.Frame, e) // The bucket has a warning of its own.
			tone, opacity = canvas.Gold, 4*stir*weight(status.State != monster.Full && !kept)
		}
		if opacity <= 0 {
			continue
		}
		if at, shown := overheadOnScreen(h, e); shown {
			c, y := h.Faded(opacity), at.Y-(22-18*geom.Exp(-10*age))
			c.Faded(0.8).Disc(at.X, y, 19, canvas.Ink)
			c.Disc(at.X, y, 16, tone)
			c.Exclamation(at.X, y, 10, canvas.Parchment)
			if stir > 0 {
				c.Arc(at.X, y, 23, -geom.Pi/2, (2*stir-0.5)*geom.Pi, 4, canvas.Red)
			}
		}
	}
}

// threatens reports whether what a monster is about to do may reach a place, given from its middle.
func threatens(status *monster.Status, place geom.Vec3) bool {
	const near, beside = 4, 2 // m
	switch status.State {
	case monster.Attack, monster.Gape:
		return place.Length() < near
	case monster.Paw, monster.Charge:
		ahead := place.Dot(status.Way)
		return ahead > 0 && ahead < status.Range && place.Reject(status.Way).Length() < beside
	}
	return false
}
