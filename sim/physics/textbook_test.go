package physics

import (
	"fmt"
	"math"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/store"
)

func TestFreeFall(t *testing.T) {
	l := newLab(t)
	ball := l.drop(Sphere(0.5), v(0, 0, 0), 3)
	slow := l.add(cube(1), geom.At(v(5, 0, 0)), BodyDef{Motion: Dynamic, GravityScale: 0.25})
	held := l.drop(cube(1), v(10, 0, 0), 3)
	l.SetWeightless(held, true)
	l.run(120)
	l.near("speed", l.Velocity(ball).Y, -2*g, 1e-3)
	l.near("height", l.at(ball).Y, -g*2*2/2, 0.045) // Euler's method leads by half a substep.
	l.near("speed at a quarter gravity", l.Velocity(slow).Y, -2*g/4, 1e-3)
	l.nearVec("a weightless body", l.at(held), v(10, 0, 0), 0)
}

// period returns the mean time between a measure's rises through zero.
func (l *lab) period(ticks int, measure func() float32) float32 {
	var rises []float32
	for tick, before := 0, measure(); tick < ticks; tick++ {
		l.run(1)
		now := measure()
		if before < 0 && now >= 0 {
			rises = append(rises, (float32(tick)+before/(before-now))*Dt)
		}
		before = now
	}
	if len(rises) < 3 {
		l.tb.Fatalf("it swung %d times", len(rises))
	}
	return (rises[len(rises)-1] - rises[0]) / float32(len(rises)-1)
}

func TestAPendulumKeepsItsPeriodAndSwing(t *testing.T) {
	const length, radius, angle = 2, 0.05, 0.1
	for name, def := range map[string]JointDef{
		"hinge": {Kind: Hinge}, "socket": {Kind: Character, Swing: geom.Pi}, "rod": {
			Kind: Distance, Min: length, Max: length,
		},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			def.B = l.drop(Sphere(radius), aboutZ(angle).Rotate(v(0, -length, 0)), 1)
			if def.Kind == Distance {
				l.AddJoint(def)
			} else {
				l.join(def, v(0, 0, 0), xTo(v(0, 0, 1)))
			}
			x := func() float32 { return l.at(def.B).X }
			l.near("period", l.period(900, x), 2*geom.Pi*geom.Sqrt(length/g)*(1+angle*angle/16), 0.003)
			l.near("swing after 15 s", l.greatest(180, x), length*angle, 0.004)
		})
	}
}

func TestTheFrictionAngleIsTheSameInEveryDirection(t *testing.T) {
	const friction = 0.6 // the geometric mean of 0.9 and 0.4
	for heading := float32(0); heading < 360; heading += 22.5 {
		for _, beyond := range []float32{-0.5, 2} {
			l := newLab(t)
			l.material.Friction = 0.9
			l.floor()
			l.material.Friction = 0.4
			box := l.drop(Box(v(2, 0.3, 0.7)), v(0, 0.15, 0), 10)
			l.run(10)
			sin, cos := geom.SinCos(geom.Atan2(friction, 1) + beyond*geom.Degree)
			downhill := geom.AxisAngle(geom.Up(1), heading*geom.Degree).Forward()
			l.Gravity = downhill.Scale(g * sin).Add(geom.Up(-g * cos))
			l.run(120)
			want := downhill.Scale(2 * max(0, g*(sin-friction*cos)))
			l.nearVec(fmt.Sprintf("velocity toward %v°, %v° past the angle,", heading, beyond),
				l.Velocity(box), want, 0.001+want.Length()*0.03)
		}
	}
}

func TestASlidingBallRollsAtFiveSevenths(t *testing.T) {
	l := newLab(t)
	l.floor()
	ball := l.drop(Sphere(0.3), v(0, 0.3, 0), 2)
	l.SetVelocity(ball, v(4.2, 0, 5.6))
	l.run(240)
	l.nearVec("velocity", l.Velocity(ball), v(3, 0, 4), 0.01)
	l.nearVec("the speed of its lowest point", l.VelocityAt(ball, l.at(ball).Flat()), geom.Vec3{}, 0.01)
}

func TestASpinningBoxIsStoppedByFriction(t *testing.T) {
	l := newLab(t)
	l.floor()
	box := l.drop(cube(1), v(0, 0.5, 0), 10)
	l.SetAngularVelocity(box, geom.Up(10))
	l.run(12)
	// Its weight is on its corners: the torque is μ·m·g/√2, and the inertia m/6.
	l.near("spin", l.AngularVelocity(box).Y, 10-0.2*6*0.6*g/math.Sqrt2, 0.2)
}

func TestBounceHeight(t *testing.T) {
	for _, restitution := range []float32{0, 0.5, 0.8, 1} {
		for name, form := range map[string]Geometry{"ball": Sphere(0.25), "box": cube(0.5)} {
			for height := float32(2); height < 2.2; height += 0.023 { // It lands at every phase of a tick.
				l := newLab(t)
				l.floor()
				l.material.Restitution = restitution
				id := l.drop(form, v(0, height+0.25, 0), 1)
				l.run(42)
				peak := l.greatest(60, func() float32 { return l.at(id).Y - 0.25 })
				l.near(fmt.Sprintf("a %s's bounce from %v at %v", name, height, restitution),
					peak, restitution*restitution*height, 0.04)
				l.near("its spin", l.AngularVelocity(id).Length(), 0, 0.05)
			}
		}
	}
}

// momenta returns the sums of momentum, of angular momentum about the origin, and of kinetic energy.
func (l *lab) momenta() (linear, angular geom.Vec3, energy float32) {
	for _, b := range store.All(&l.bodies) {
		if !b.dynamic() {
			continue
		}
		axes, i := b.pose.Orientation.Mul(b.axes), b.inverseInertia
		own := axes.Rotate(axes.Unrotate(b.spin).Mul(v(1/i.X, 1/i.Y, 1/i.Z)))
		p := b.velocity.Scale(b.mass)
		linear = linear.Add(p)
		angular = angular.Add(own).Add(b.pose.Position.Add(b.centreOffset()).Cross(p))
		energy += (p.Dot(b.velocity) + own.Dot(b.spin)) / 2
	}
	return linear, angular, energy
}

func TestCollisionsKeepMomentumAndAddNoEnergy(t *testing.T) {
	for seed := range geom.Random(100) {
		r, l := seed, newLab(t)
		l.Gravity = geom.Vec3{}
		forms := []Geometry{Sphere(0.5), cube(0.8), Capsule(0.3, 1.2), rock(t, &r, 0.7)}
		for _, side := range []float32{-1, 1} {
			id := l.add(forms[r.Below(4)],
				geom.Pose{Position: v(2*side, r.Between(-0.2, 0.2), 0), Orientation: randomTurn(&r)},
				dynamic(r.Between(1, 10)))
			l.SetVelocity(id, v(-side*r.Between(2, 8), 0, 0))
		}
		linear, angular, energy := l.momenta()
		l.run(60)
		linearAfter, angularAfter, energyAfter := l.momenta()
		l.nearVec(fmt.Sprint("momentum, seed ", seed), linearAfter, linear, 1e-3)
		l.nearVec(fmt.Sprint("angular momentum, seed ", seed), angularAfter, angular, 0.04*geom.Sqrt(energy))
		l.want(fmt.Sprint("a loss of energy, seed ", seed), energyAfter < 0.999*energy)
	}
}

func TestEqualElasticBallsSwapVelocities(t *testing.T) {
	l := newLab(t)
	l.Gravity = geom.Vec3{}
	l.material.Restitution = 1
	a, b := l.drop(Sphere(0.5), v(0, 0, 0), 1), l.drop(Sphere(0.5), v(3, 0, 0), 1)
	l.SetVelocity(a, v(7, 0, 0))
	l.run(60)
	l.nearVec("the striker", l.Velocity(a), v(0, 0, 0), 1e-3)
	l.nearVec("the struck", l.Velocity(b), v(7, 0, 0), 1e-3)
}

func TestASpringHasItsFrequencyAndDamping(t *testing.T) {
	for _, c := range []struct{ hertz, damping float32 }{{0.5, 0}, {2, 0}, {2, 0.05}, {6, 0}} {
		l := newLab(t)
		l.Gravity = geom.Vec3{}
		a, b := l.drop(Sphere(0.1), v(0, 0, 0), 2), l.drop(Sphere(0.1), v(2.5, 0, 0), 7)
		l.AddJoint(JointDef{Kind: Spring, A: a, B: b, Length: 2, Frequency: c.hertz, Damping: c.damping})
		stretch := func() float32 { return l.at(b).X - l.at(a).X - 2 }
		cycle := int(TickRate / c.hertz)
		l.near(fmt.Sprint("frequency of ", c), 1/l.period(4*cycle-2, stretch), c.hertz, c.hertz*0.01)
		l.near(fmt.Sprint("stretch after four cycles of ", c), l.greatest(4, stretch),
			0.5*geom.Exp(-4*2*geom.Pi*c.damping), 0.025)
	}
}

func TestAVeryStiffSpringIsStable(t *testing.T) {
	l := newLab(t)
	box := l.drop(cube(0.2), v(0, -1.5, 0), 1)
	l.AddJoint(JointDef{Kind: Spring, B: box, FrameB: geom.At(v(0, 0.1, 0)), Length: 1, Frequency: 500})
	l.run(60)
	l.nearVec("position", l.at(box), v(0, -1.1, 0), 1e-3)
}

func TestDragIsExponential(t *testing.T) {
	l := newLab(t)
	id := l.add(Sphere(1), geom.Pose{}, BodyDef{Motion: Dynamic, LinearDrag: 0.7, AngularDrag: 2})
	l.SetVelocity(id, v(10, 0, 0))
	l.SetAngularVelocity(id, v(0, 5, 0))
	l.run(120)
	l.near("speed", l.Velocity(id).X, 10*geom.Exp(-0.7*2), 1e-3)
	l.near("spin", l.AngularVelocity(id).Y, 5*geom.Exp(-2*2), 1e-4)
}

func TestATumblingBodyKeepsItsAngularMomentumAndFlips(t *testing.T) {
	l := newLab(t)
	l.Gravity = geom.Vec3{}
	book := l.drop(Box(v(0.2, 0.6, 1)), v(0, 0, 0), 1)
	l.SetAngularVelocity(book, v(0.05, 6, 0)) // About the middle axis, which is unstable.
	_, before, energy := l.momenta()
	flip := l.greatest(600, func() float32 { return -l.Pose(book).Orientation.Rotate(geom.Up(1)).Y })
	_, after, energyAfter := l.momenta()
	l.nearVec("angular momentum", after, before, before.Length()*0.02)
	l.near("energy", energyAfter, energy*0.9951, energy*0.005)
	l.near("how far it flips", flip, 1, 0.01)
}

func TestMassAndInertiaComeFromTheShapes(t *testing.T) {
	l := newLab(t)
	// Two halves, set out obliquely in their body's space, are one 1×2×3 box.
	whole := geom.Pose{Position: v(3, -1, 2), Orientation: geom.Euler(v(0.3, 1, -0.7))}
	id := l.AddBody(1, geom.Pose{}, dynamic(0))
	l.near("a bare body's mass", l.Mass(id), 1, 0)
	l.AddShape(id, 1, ShapeDef{Geometry: Box(v(1, 2, 1)), Pose: whole.Mul(geom.At(v(0, 0, -1)))})
	part := l.AddShape(id, 1, ShapeDef{Geometry: Box(v(1, 2, 2)), Pose: whole.Mul(geom.At(v(0, 0, 0.5)))})
	l.AddShape(id, 1, ShapeDef{Geometry: Sphere(5), Trigger: true})
	l.near("mass", l.Mass(id), 3000, 0.01)
	l.nearVec("centre", l.Center(id), whole.Position, 1e-5)
	wantMoments := func(turn geom.Quat, moments geom.Vec3) {
		l.SetAngularVelocity(id, turn.Rotate(v(1, 1, 1)))
		_, angular, _ := l.momenta()
		l.nearVec("moments", turn.Unrotate(angular), moments, moments.Length()*1e-4)
	}
	wantMoments(whole.Orientation, v(13, 10, 5).Scale(3000.0/12))

	l.SetBody(id, BodyDef{Motion: Dynamic, Mass: 12, InertiaBox: v(2, 3, 4)})
	wantMoments(geom.NoTurn(), v(25, 20, 13))
	l.SetBody(id, dynamic(0))
	l.RemoveShape(part)
	l.near("mass without a part", l.Mass(id), 1000, 0.01)
}

func TestABodySpinsAboutItsCentreOfMass(t *testing.T) {
	l := newLab(t)
	l.Gravity = geom.Vec3{}
	l.material.Pose = geom.At(v(2, 0, 0))
	id := l.drop(cube(1), v(0, 0, 0), 1)
	l.SetAngularVelocity(id, geom.Up(geom.Pi))
	l.run(60)
	l.nearVec("centre", l.Center(id), v(2, 0, 0), 1e-4)
	l.nearVec("origin after half a turn", l.at(id), v(4, 0, 0), 1e-3)
}
