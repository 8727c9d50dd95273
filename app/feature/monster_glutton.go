package feature

import (
	"math"

	"tumbledown/app/present"
	"tumbledown/app/present/figure"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// maw is how a puppet that is all mouth stands.
type maw struct {
	posture
	radius, swelling float32   // m, and m/s: it is sprung, so that a mouthful sets it wobbling
	round            float32   // from 0 on its feet to 1 as a ball
	stood, rolled    geom.Pose // when it was last each: of its feet, and of its middle
	lips             geom.Pose // of the middle of its mouth, which faces -Z
	captives         int       // whose legs are drawn in this update
}

func mawGoal(p puppet, s *stride) posture {
	progress, stir := progressOf(p.View, p.status), p.stir
	switch p.status.State {
	case monster.Gape, monster.Attack, monster.Paw:
		wide := figure.Ramp(0, 0.55, progress)
		return posture{sink: -0.12 * wide, back: 0.3 * progress, pitch: -0.1, mouth: 0.3 + wide + 0.05*p.wave(40)}
	case monster.Gulp:
		if p.Since(p.status.Since) < 0.18 {
			return posture{sink: 0.15, back: -0.45 * p.status.Range, pitch: -0.35, eyes: -0.8}
		}
		return posture{sink: 0.04 * p.wave(22), mouth: 0.06 + 0.06*p.wave(22), eyes: -0.5}
	case monster.Full:
		return posture{mouth: 0.03 + 0.03*p.wave(2) + 0.15*stir*(1+p.wave(14)), eyes: stir - 0.8}
	case monster.Dazed, monster.Stunned:
		return posture{sink: 0.33 * (1 - stir), pitch: 0.2, mouth: 0.3, sprawl: 1 - stir}
	case monster.Chase:
		return posture{pitch: -0.15, mouth: 0.35 + 0.22*s.beat(2), eyes: 0.15}
	}
	return posture{sink: 0.015 * p.wave(3), mouth: 0.12 + 0.08*p.wave(3) + 0.06*s.beat(2)}
}

// swell springs its radius toward that of its mass, or of its collider once that is a ball.
func (m *maw) swell(p puppet, empty float32) {
	const stiffness, damping, longestStep = 260, 9, 0.04 // 1/s², 1/s, s
	mass := p.Frame.Mass(p.entity)
	goal := empty * float32(math.Cbrt(float64(max(mass, 1)/max(mass-p.status.Eaten, 1))))
	if collider := world.Colliders.Get(p.Frame, p.entity); p.status.Round && collider != nil {
		goal = collider.Radius
	}
	if m.radius == 0 {
		m.radius = goal
	}
	seconds := min(p.Played, longestStep)
	m.swelling += (stiffness*(goal-m.radius) - damping*m.swelling) * seconds
	m.radius += m.swelling * seconds
}

// poseMaw has it waddle on its legs, or roll with them in the air.
func poseMaw(p puppet, s *stride) {
	m := present.State[maw](p.View, p.entity)
	middle := p.origin("belly")
	empty := max(middle.Distance(p.origin("lid")), 0.01)
	m.ease(mawGoal(p, s), p.ease(22))
	m.swell(p, empty)
	pose := p.Pose(p.entity)
	if p.status.Round || m.rolled == (geom.Pose{}) {
		m.rolled = geom.Pose{Position: p.Center(p.entity), Orientation: pose.Orientation}
	}
	m.stood = geom.Pose{Position: pose.Position, Orientation: pose.Orientation.Heading()}
	if p.status.Round {
		m.stood.Position = m.rolled.Position.Sub(geom.Up(m.radius))
	}
	m.round = geom.Lerp(m.round, weight(p.status.Round), p.ease(12))

	size := m.radius / empty
	squash := geom.Clamp(0.07*m.swelling, -0.2, 0.2) + (1-m.round)*(0.08+0.04*s.beat(2)-0.1*m.mouth)
	ball := m.stood.Mul(geom.Pose{
		Position:    geom.V(0.07*s.beat(1), middle.Y-empty+m.radius*(1-squash)-m.sink-0.04*s.beat(2), m.back),
		Orientation: geom.Euler(geom.V(m.pitch, 0.1*s.beat(1), 0.2*m.sprawl*p.wave(4)-0.16*s.beat(1))),
	}).Lerp(m.rolled, m.round)
	space := ball.Affine().
		Mul(geom.Affine{Linear: geom.Diagonal(geom.V(1+squash, 1-squash, 1+squash).Scale(size))}).
		Mul(geom.At(middle.Scale(-1)).Affine())

	open := max(m.mouth, muffledSpeech(p.View, p.entity))
	belly := p.hang("belly", space, turned(-0.2*open, 0, 0))
	lid := p.hang("lid", belly, turned(1.05*open, 0, 0))
	p.look(lid, 1+m.eyes)
	loll := figure.Ramp(0.1, 0.4, m.mouth)
	p.hang("tongue", belly, turned(loll*(0.2+0.1*open*p.wave(19)), 0.3*loll*p.wave(7), 0).Scale(0.8+0.55*loll))
	m.poseLimbs(p, s, belly, ball.Orientation)

	m.lips = geom.Pose{Position: belly.Apply(middle.Add(geom.V(0, 0.1*empty, -empty))), Orientation: ball.Orientation}
	m.captives = 0
	present.State[monsterMemory](p.View, p.entity).head = ball.Position.Add(geom.Up(m.radius))
}

var mawLimbs = [2]struct{ arm, leg, foot string }{{"arm_l", "leg_l", "foot_l"}, {"arm_r", "leg_r", "foot_r"}}

func (m *maw) poseLimbs(p puppet, s *stride, belly geom.Affine, turn geom.Quat) {
	fuss := 0.15 + p.stir // It kicks before it is up again.
	for i, limb := range mawLimbs {
		side := figure.Sides[i]
		kick := fuss * side * p.wave(15)
		p.hang(limb.arm, belly, turned(0.6*side*s.beat(1)+0.6*kick*m.round, 0, -side*(0.25*m.mouth+m.sprawl)))

		rest, ankle := p.origin(limb.leg), p.origin(limb.foot)
		hip := belly.Apply(rest)
		standing := ankle.Add(s.foot(0.5*float32(i), 0.22)).Add(geom.V(0.3*side*(m.radius-0.6), 0, 0)).
			AddScaled(geom.V(0.25*side, 0.05, -0.65), m.sprawl)
		waving := hip.Add(turn.Rotate(geom.V(0.1*side, -0.2, 0.25*kick-0.1)))
		foot := m.stood.Apply(standing).Lerp(waving, m.round)
		facing := m.stood.Orientation.Lerp(turn, m.round)
		p.reach(limb.leg, rest.Y-ankle.Y, hip, foot, facing)
		p.pin(limb.foot, foot, facing.Matrix().Mul(turned(2.2*(standing.Y-ankle.Y)+1.2*m.sprawl, -0.3*side, 0)))
	}
}

// muffledSpeech returns how far the talk of those inside a monster opens its mouth. It is never shut on their legs.
func muffledSpeech(v *present.View, eater ecs.Entity) (open float32) {
	for e, meal := range monster.Meals.All(v.Frame) {
		if meal.By == eater && player.AllControls.Has(v.Frame, e) {
			open = max(open, 0.22)
		}
		if meal.By == eater && player.IsPlayer(v.Frame, e) {
			open = max(open, 0.22+0.4*v.Players[player.Players.Get(v.Frame, e).Number()].Mouth)
		}
	}
	return open
}

// showMeals hides what has been swallowed, but for a friend's legs, which kick from between the lips.
func showMeals(v *present.View) {
	for e, meal := range monster.Meals.All(v.Frame) {
		m, c := present.State[maw](v, meal.By), v.Character(e)
		if c == nil || m.radius == 0 {
			v.Restyle(e).Hidden = true
			continue
		}
		aside := geom.AxisAngle(up, 0.65*float32((m.captives+1)/2)*figure.Sides[m.captives%2])
		m.captives++
		out := geom.V(0, 0, -m.radius)
		sprawl := figure.Sprawl{Hips: m.lips.Apply(aside.Rotate(out.Scale(0.9)).Sub(out)), Flails: true}
		headFirst := m.lips.Orientation.Mul(aside).Mul(geom.Euler(geom.V(geom.Pi/2, 0, 0)))
		for bone := range sprawl.Limbs {
			sprawl.Limbs[bone] = headFirst
		}
		c.Lies = true
		c.Scared = true
		c.HideArms = true
		c.Lie(&sprawl, v.Played)
	}
}

func drawEscape(h *present.HUD) {
	if meal := monster.Meals.Get(h.Frame, h.Avatar); meal != nil {
		drawRecovery(h, "Swallowed!", meal.Struggle, "Keep tapping to wriggle out")
	}
}
