package physics

import (
	"fmt"
	"testing"

	"tumbledown/sim/geom"
)

// twist follows a body's turn about the X axis through any number of revolutions.
func (l *lab) twist(id BodyID) func() float32 {
	var angle float32
	return func() float32 {
		q := l.Pose(id).Orientation
		angle += geom.WrapAngle(2*geom.Atan2(q.X, q.W) - angle)
		return angle
	}
}

func TestAJointDoesNotFlipPastItsLimit(t *testing.T) {
	for _, kind := range []JointKind{Hinge, Character} {
		for _, limits := range [][2]float32{{-0.5, 1}, {0, 0}, {0, 3.1}, {-geom.Pi, geom.Pi}} {
			for _, spin := range []float32{-maxSpin, -10, 3, 40} {
				l := newLab(t)
				l.Gravity = geom.Vec3{}
				ball := l.drop(Sphere(0.05), v(0, 1, 0), 5) // Small, on a long arm.
				l.join(JointDef{Kind: kind, B: ball, Limited: true, Min: limits[0], Max: limits[1], Swing: 0.5},
					v(0, 0, 0), geom.NoTurn())
				angle := l.twist(ball)
				past := l.greatest(120, func() float32 {
					l.SetAngularVelocity(ball, v(spin, 0, 0))
					l.SetVelocity(ball, v(spin, 0, 0).Cross(l.at(ball)))
					return max(limits[0]-angle(), angle()-limits[1])
				})
				l.near(fmt.Sprintf("how far kind %d, driven at %v, passes %v", kind, spin, limits),
					past, 0, 0.02+geom.Abs(spin)*Dt/40)
			}
		}
	}
}

func TestAHingeTurnsAboutItsAxisAlone(t *testing.T) {
	l := newLab(t)
	door := l.drop(Box(v(2, 3, 0.1)), v(1, 1.5, 0), 60)
	l.join(JointDef{Kind: Hinge, B: door}, v(0, 0, 0), xTo(geom.Up(1)))
	l.SetVelocity(door, v(1, 5, -2))
	l.SetAngularVelocity(door, v(7, 2, 0))
	l.run(6)
	l.nearVec("its spin", l.AngularVelocity(door), geom.Up(2), 0.02) // Its angular momentum about the hinge is kept.
	l.under("its tilt",
		l.greatest(120, func() float32 { return l.Pose(door).Orientation.Rotate(geom.Up(1)).Flat().Length() }), 0.003)
	l.under("the gap", l.worstGap(), 0.001)
}

func TestASwingStaysInItsCone(t *testing.T) {
	for _, cone := range []float32{0, 0.1, 0.8, 2.5} {
		r, l := geom.Random(1), newLab(t)
		limb := l.drop(Capsule(0.05, 0.6), v(0, 0.3, 0), 3)
		l.join(JointDef{Kind: Character, B: limb, Swing: cone, Limited: true, Min: -0.3, Max: 0.3},
			v(0, 0, 0), xTo(geom.Up(1)))
		var widest float32
		for range 20 {
			l.SetVelocity(limb, randomVec(&r, 6))
			widest = max(widest, l.greatest(30, func() float32 {
				axis := l.Pose(limb).Orientation.Rotate(geom.Up(1))
				return geom.Atan2(axis.Flat().Length(), axis.Y)
			}))
		}
		l.near("the widest swing", widest, cone, 0.015)
	}
}

func TestJointFrictionHoldsUpToItsTorque(t *testing.T) {
	for _, kind := range []JointKind{Hinge, Character} {
		for _, share := range []float32{1.1, 0.5} {
			l := newLab(t)
			arm := l.drop(Box(v(1, 0.1, 0.1)), v(0.5, 0, 0), 2)
			l.join(JointDef{Kind: kind, B: arm, Swing: geom.Pi, Friction: share * g}, v(0, 0, 0), xTo(v(0, 0, 1)))
			l.run(12)
			const inertia = 2 * (1.01/12 + 0.25)
			l.near(fmt.Sprintf("the spin of kind %d at %v of its weight's torque", kind, share),
				-l.AngularVelocity(arm).Z, max(0, 1-share)*g/inertia*0.2, 0.03)
		}
	}
}

func TestADistanceJointKeepsWithinItsLimits(t *testing.T) {
	l := newLab(t)
	roped, propped := l.drop(Sphere(0.1), v(0, 1, 0), 5), l.drop(Sphere(0.1), v(5, 2, 0), 5)
	rope := l.AddJoint(JointDef{Kind: Distance, B: roped, Max: 2})
	l.AddJoint(JointDef{Kind: Distance, B: propped, FrameA: geom.At(v(5, 0, 0)), Min: 1, Max: 3})
	l.run(40)
	l.near("speed while the rope is slack, through its anchor", l.Velocity(roped).Y, -g*40*Dt, 1e-3)
	l.under("the rope's stretch", l.greatest(60, func() float32 { return l.JointGap(rope) }), 0.002)
	l.nearVec("the roped ball", l.at(roped), v(0, -2, 0), 0.002)
	l.nearVec("the propped ball", l.at(propped), v(5, 1, 0), 0.002)
	l.SetPose(roped, geom.At(v(0, -2.5, 0)))
	l.near("the gap once pulled", l.JointGap(rope), 0.5, 1e-6)
}

func TestJoinedBodiesDoNotCollideUntilTheyAreParted(t *testing.T) {
	l := newLab(t)
	l.Sleep = true
	l.floor()
	lower, upper := l.drop(cube(1), v(0, 0.5, 0), 10), l.drop(cube(1), v(0, 1.5, 0), 10)
	l.run(60)
	rope := l.AddJoint(JointDef{Kind: Distance, A: lower, B: upper, Max: 5})
	l.run(90)
	l.near("its height while joined", l.at(upper).Y, 0.5, 0.01)
	l.want("them asleep", l.Asleep(upper))
	l.RemoveJoint(rope)
	l.run(90)
	l.want("them apart", l.at(upper).Distance(l.at(lower)) > 0.99)
}

func TestAJointToAStaticBodyUsesItsFrame(t *testing.T) {
	l := newLab(t)
	post := l.add(cube(0.2), geom.Pose{Position: v(3, 2, 1), Orientation: geom.Euler(v(1, 2, 3))}, BodyDef{})
	for _, postFirst := range []bool{true, false} {
		arm := l.drop(Box(v(1, 0.1, 0.1)), v(4, 2, 1), 2)
		def := JointDef{Kind: Hinge, A: post, B: arm, Limited: true}
		if !postFirst {
			def.A, def.B = arm, post
		}
		l.join(def, v(3.5, 2, 1), xTo(v(0, 0, 1)))
		l.run(60)
		l.nearVec("the arm", l.at(arm), v(4, 2, 1), 0.002)
		l.RemoveBody(arm)
	}
}

func TestSenselessJointsAreRefused(t *testing.T) {
	l := newLab(t)
	a, gone := l.drop(cube(1), v(0, 0, 0), 1), l.drop(cube(1), v(2, 0, 0), 1)
	l.RemoveBody(gone)
	for _, def := range []JointDef{{A: a, B: a}, {A: gone, B: a}, {A: a, B: gone}, {A: a}, {B: a, Kind: 99}} {
		l.want(fmt.Sprintf("no joint for %+v", def), l.AddJoint(def) == 0)
	}
}

// Kinds are solved in batches of their own, which must still take turns with a body that they share.
func TestJointsOfEveryKindHoldTheWeightBelowThemInOneChain(t *testing.T) {
	const mass, links = 3, 12
	kinds := []JointDef{
		{Kind: Hinge},
		{Kind: Character, Swing: 1},
		{Kind: Distance, Max: 0.5},
		{Kind: Spring, Length: 0.5, Frequency: 10, Damping: 1},
		{Kind: Character}, // It has no cone, and so is solved as a hinge.
	}
	l := newLab(t)
	var above BodyID
	for i := range links {
		def := kinds[i%len(kinds)]
		def.A = above
		def.B = l.drop(Sphere(0.1), geom.Up(-float32(i+1)), mass)
		def.FrameA = geom.At(geom.Up(-0.5))
		def.FrameB = geom.At(geom.Up(0.5 - def.Max - def.Length))
		l.ties = append(l.ties, l.AddJoint(def))
		above = def.B
	}
	l.run(300)
	for i, id := range l.ties {
		state, _ := l.JointState(id)
		weight := mass * g * float32(links-i)
		l.want(fmt.Sprintf("joint %d to keep its kind", i), state.Kind == kinds[i%len(kinds)].Kind)
		l.near(fmt.Sprintf("the force of joint %d", i), state.Force, weight, weight/100)
	}
	l.under("the gap", l.worstGap(), 0.005)
}

func TestAJointsStateSaysWhetherItCollides(t *testing.T) {
	l := newLab(t)
	a, b := l.drop(cube(1), v(0, 0, 0), 1), l.drop(cube(1), v(1, 0, 0), 1)
	for _, collides := range []bool{false, true} {
		state, _ := l.JointState(l.AddJoint(JointDef{A: a, B: b, Collides: collides}))
		l.want("what it was given", state.Collides == collides)
	}
}
