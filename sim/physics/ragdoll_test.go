package physics

import (
	"fmt"
	"testing"

	"tumbledown/sim/geom"
)

// limb is a part of a standing figure, and the joint from its parent.
type limb struct {
	form      Geometry
	at, pivot geom.Vec3
	mass      float32
	parent    int
	axis      geom.Vec3
	joint     JointDef
}

const hips, head, forearm = 0, 2, 4

func figure() []limb {
	socket := func(spinReach, twist, friction float32) JointDef {
		return JointDef{Kind: Character, Swing: spinReach, Limited: true, Min: -twist, Max: twist, Friction: friction}
	}
	bend := JointDef{Kind: Hinge, Limited: true, Max: 2.4, Friction: 1}
	up, down := geom.Up(1), geom.Up(-1)
	limbs := []limb{
		{form: Box(v(0.34, 0.2, 0.22)), at: v(0, 1, 0), mass: 12},
		{Box(v(0.38, 0.4, 0.22)), v(0, 1.32, 0), v(0, 1.1, 0), 20, 0, up, socket(0.5, 0.4, 4)},
		{Sphere(0.12), v(0, 1.68, 0), v(0, 1.54, 0), 5, 1, up, socket(0.6, 0.8, 1)},
	}
	for _, side := range []float32{-1, 1} {
		arm, leg, n := 0.27*side, 0.1*side, len(limbs)
		limbs = append(limbs,
			limb{Capsule(0.055, 0.32), v(arm, 1.33, 0), v(arm, 1.48, 0), 3, 1, down, socket(1.8, 0.8, 1)},
			limb{Capsule(0.05, 0.36), v(arm, 1, 0), v(arm, 1.18, 0), 3, n, v(1, 0, 0), bend},
			limb{Capsule(0.08, 0.44), v(leg, 0.69, 0), v(leg, 0.9, 0), 7, 0, down, socket(1.1, 0.3, 3)},
			limb{Capsule(0.06, 0.48), v(leg, 0.24, 0), v(leg, 0.48, 0), 4, n + 2, v(-1, 0, 0), bend},
		)
	}
	return limbs
}

func (l *lab) ragdoll(limbs []limb, at, velocity geom.Vec3) (ids [11]BodyID) {
	for i, part := range limbs {
		ids[i] = l.drop(part.form, at.Add(part.at), part.mass)
		l.SetVelocity(ids[i], velocity)
		if i > 0 {
			part.joint.A, part.joint.B = ids[part.parent], ids[i]
			l.join(part.joint, at.Add(part.pivot), xTo(part.axis))
		}
	}
	return ids
}

func (l *lab) ticksToSleep(limit int) int {
	for tick := range limit {
		l.run(1)
		if l.Counts().Awake == 0 {
			return tick
		}
	}
	return limit
}

func TestAKickedRagdollFallsHoldsTogetherAndSleeps(t *testing.T) {
	var flying, resting, slowest float32
	for seed := range geom.Random(40) {
		r, l := seed, newLab(t)
		l.Sleep = true
		if seed%2 == 0 {
			l.floor()
		} else {
			l.fix(grid(t, 40, 1), v(0, 0, 0))
		}
		l.fix(Box(v(20, 4, 0.2)), v(0, 2, -3))
		kick := randomVec(&r, 1).Flat().Unit().Add(geom.Up(0.3)).Unit().Scale(10)
		ids := l.ragdoll(figure(), v(0, 0.01, 0), kick)
		l.SetVelocity(ids[r.Below(len(ids))], kick.Add(randomVec(&r, 6)))
		flying = max(flying, l.greatest(90, l.worstGap))
		slowest = max(slowest, float32(90+l.ticksToSleep(900))*Dt)
		resting = max(resting, l.worstGap())
		l.want(fmt.Sprint("it down, seed ", seed), l.at(ids[hips]).Y < 0.7 && l.at(ids[head]).Y > 0.1)
	}
	l := newLab(t)
	l.under("the worst gap in flight", flying, 0.05)
	l.under("the worst gap at rest", resting, 0.005)
	l.under("the longest wait for sleep", slowest, 7)
}

func TestARagdollCanBeDraggedByAForearm(t *testing.T) {
	l := newLab(t)
	l.Sleep = true
	l.floor()
	ids := l.ragdoll(figure(), v(0, 0.01, 0), v(1, 0, 1))
	l.run(120)
	l.SetWeightless(ids[forearm], true)
	carrier := l.character(l.at(ids[forearm]).Flat().Add(v(1.2, 0, 0)))
	l.AddJoint(JointDef{Kind: Distance, A: carrier, B: ids[forearm], Max: 2})
	tick := float32(0)
	l.under("the worst gap", l.greatest(360, func() float32 {
		tick++
		heading := geom.AxisAngle(geom.Up(1), tick*Dt/2).Rotate(v(1, 0, 0))
		l.SetVelocity(carrier, heading.Scale(4).Add(geom.Up(l.Velocity(carrier).Y)))
		worker := l.at(carrier).Add(geom.Up(0.4)).AddScaled(heading, -1.2)
		l.SetVelocity(ids[forearm], worker.Sub(l.at(ids[forearm])).Scale(20).Limit(12))
		return l.worstGap()
	}), 0.03)
	l.under("how far its hips trail", l.at(ids[hips]).Distance(l.at(carrier)), 3.2)
	l.want("it moved", l.at(ids[hips]).Length() > 5)
	l.RemoveBody(carrier)
	l.SetWeightless(ids[forearm], false)
	l.under("the seconds to sleep", float32(l.ticksToSleep(900))*Dt, 6)
}

func TestRagdollsComeAndGoWithoutAllocation(t *testing.T) {
	l, limbs := newLab(t), figure()
	l.floor()
	life := func() {
		l.ties = l.ties[:0]
		ids := l.ragdoll(limbs, v(0, 0.01, 0), v(3, 0, 0))
		l.run(60)
		for _, id := range ids {
			l.RemoveBody(id)
		}
	}
	life()
	life()
	l.near("allocations", float32(testing.AllocsPerRun(5, life)), 0, 0)
	l.want("nothing left but the floor", l.Counts() == Counts{Bodies: 1, Shapes: 1})
}

func BenchmarkThreeRagdolls(b *testing.B) {
	l := newLab(b)
	for i := range 100 {
		l.fix(Box(v(2, 1, 2)), v(float32(i%10)*2-9, -0.5, float32(i/10)*2-9))
	}
	for i := range 3 {
		l.ragdoll(figure(), v(float32(3*i-3), 0.01, 0), v(1, 2, 4))
	}
	benchTicks(b, l, 180)
}
