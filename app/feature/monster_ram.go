package feature

import (
	"tumbledown/app/present"
	"tumbledown/app/present/figure"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/geom"
)

// quadruped is how a four-legged puppet stands.
type quadruped struct {
	posture
	nod, pawing float32 // rad, of its head; from 0 to 1
}

var quadrupedLegs = [...]struct {
	node         string
	trot, gallop float32 // how early in a stride it lands
	splay        geom.Vec3
}{
	{"foreleg_l", 0, 0, geom.V(-0.45, 0, -0.3)},
	{"foreleg_r", 0.5, 0.12, geom.V(0.45, 0, -0.3)},
	{"hind_leg_l", 0.5, 0.5, geom.V(-0.45, 0, 0.4)},
	{"hind_leg_r", 0, 0.62, geom.V(0.45, 0, 0.4)},
}

// quadrupedGoal returns the posture and the nod of a state.
func quadrupedGoal(p puppet) (posture, float32) {
	progress := progressOf(p.View, p.status)
	switch p.status.State {
	case monster.Paw, monster.Attack, monster.Gape: // It starts, digs in with its rump high, and rears to be off.
		if progress < 0.15 {
			return posture{sink: -0.12, pitch: 0.15, eyes: 0.35, mouth: 0.5}, 0.35
		}
		if progress > 0.84 {
			return posture{sink: -0.15, back: 0.35, pitch: 0.6, eyes: 0.2, mouth: 1}, -0.3
		}
		return posture{sink: 0.1, back: 0.3 * progress, pitch: -0.24, eyes: -0.25}, -0.05
	case monster.Charge:
		return posture{sink: 0.04, back: 0.2, pitch: -0.1, eyes: -0.3, mouth: 0.6}, -0.45
	case monster.Skid:
		return posture{sink: 0.18, back: 0.35, pitch: 0.4, eyes: 0.45, mouth: 1}, -0.25
	case monster.Dazed, monster.Stunned:
		limp := 1 - p.stir
		return posture{sink: 0.42 * limp, back: 0.7, mouth: 0.8 * limp, sprawl: limp}, 0
	}
	return posture{mouth: 0.15 + 0.15*p.wave(9)}, 0.08 * p.wave(0.8) // It chews the cud.
}

// poseQuadruped has it trot, and gallop when it is fast.
func poseQuadruped(p puppet, s *stride) {
	q := present.State[quadruped](p.View, p.entity)
	goal, nod := quadrupedGoal(p)
	q.ease(goal, p.ease(14))
	q.nod = geom.Lerp(q.nod, nod, p.ease(12))
	q.pawing = geom.Lerp(q.pawing, weight(p.status.State == monster.Paw && goal.pitch < 0), p.ease(20))

	pose, gallop := p.Pose(p.entity), figure.Ramp(3.5, 6, s.speed)
	bounce := geom.Lerp(0.035*s.beat(2), 0.1*(1+s.beat(1)), gallop)
	breath := 0.015*p.wave(2.4) + 0.03*q.pawing*p.wave(25)
	body := pose.Mul(geom.At(geom.V(0, bounce-q.sink, q.back))).Affine()
	trunk := p.hang("trunk", body, turned(q.pitch+0.18*gallop*s.beat(1), 0, 0.06*(1-gallop)*s.beat(1)).
		Mul(geom.Diagonal(geom.V(1+breath, 1+breath-0.1*q.sprawl, 1+0.1*gallop))))
	p.hang("tail", trunk, turned(0, 0.5*p.wave(17)*max(q.pawing, s.walking()), 0))
	p.hang("bell", trunk, turned(0.5*s.beat(2)-q.pitch+q.sprawl, 0, 0.4*s.beat(1)))

	shake := 0.5 * p.stir * p.wave(16)
	head := p.hang("head", trunk,
		turned(q.nod-0.06*s.beat(2)+0.12*q.sprawl*p.wave(3.1), shake, 0.3*q.sprawl*p.wave(4)))
	p.hang("jaw", head, turned(-0.5*q.mouth, 0.1*p.wave(4.5), 0))
	p.look(head, 1+q.eyes)
	for i, ear := range [...]string{"ear_l", "ear_r"} { // They search for a noise, and go back when it has one.
		search := 0.55 * figure.Sin(2.3*p.clock+2*float32(i))
		p.hang(ear, head, turned(-2*min(q.eyes, 0), search*(1-gallop), figure.Sides[i]*(q.eyes-0.9*q.sprawl)).
			Scale(1+max(q.eyes, 0)))
	}

	for i, leg := range quadrupedLegs {
		hip := p.origin(leg.node)
		foot := hip.Flat().Add(s.foot(geom.Lerp(leg.trot, leg.gallop, gallop), 0.16+0.2*gallop)).
			AddScaled(leg.splay, q.sprawl).Add(geom.V(0, 0, 0.8*q.back))
		if hip.Z < 0 { // Its forelegs come up as it rears.
			foot = foot.AddScaled(geom.V(0, 0.6, -0.15), figure.Ramp(0.4, 0.6, q.pitch))
		}
		if i == 1 {
			sin, cos := geom.SinCos(2 * geom.Pi * pawRate * p.Since(p.status.Since))
			foot = foot.AddScaled(geom.V(0.08, 0.25*max(-sin, 0), 0.1-0.42*cos), q.pawing)
		}
		p.reach(leg.node, hip.Y, trunk.Apply(hip), pose.Apply(foot), pose.Orientation)
	}
	present.State[monsterMemory](p.View, p.entity).head = head.Apply(p.origin("eyes"))
}

func weight(on bool) float32 {
	if on {
		return 1
	}
	return 0
}
