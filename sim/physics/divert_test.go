package physics

import (
	"flag"
	"testing"

	"tumbledown/sim/geom"
)

var soak = flag.Int("soak", 1, "run this many times as many random cases")

func anyForm(t *testing.T, r *geom.Random, size float32) Geometry {
	t.Helper()
	return []Geometry{Sphere(size / 2), cube(size), Capsule(size/3, size*1.5), rock(t, r, size*0.6)}[r.Below(4)]
}

// diversions each set a body going up the Y axis at about a speed, from the origin and within a tick.
var diversions = map[string]func(l *lab, r *geom.Random, id BodyID, size, speed float32){
	"struck": func(l *lab, r *geom.Random, id BodyID, size, speed float32) {
		striker := l.drop(Sphere(size), geom.Up(-2*size-r.Between(0, 3)), l.Mass(id)*geom.Exp(r.Between(0, 6)))
		l.SetVelocity(striker, geom.Up(speed))
	},
	"turned by a slope": func(l *lab, r *geom.Random, id BodyID, size, speed float32) {
		slope := geom.Pose{Position: v(size, -size, 0), Orientation: aboutZ(geom.Pi / 4)}
		l.add(Box(v(6*size, size, 6*size)), slope, BodyDef{})
		l.SetPose(id, geom.Pose{Position: v(-3*size-r.Between(0, 3), 0, 0), Orientation: l.Pose(id).Orientation})
		l.SetVelocity(id, v(speed, 0, 0))
	},
	"jerked by a rod": func(l *lab, _ *geom.Random, id BodyID, size, speed float32) {
		weight := l.drop(Sphere(size), geom.Up(-5), l.Mass(id))
		l.AddJoint(JointDef{Kind: Distance, A: weight, B: id, Min: 5, Max: 5})
		l.SetVelocity(weight, geom.Up(speed))
	},
}

// wentThrough runs some ticks, and reports whether a body's centre crosses the middle of a plate, along its Y axis.
func (l *lab) wentThrough(id, plate BodyID, half float32, ticks int) bool {
	before := l.Pose(plate).Unapply(l.Center(id))
	for range ticks {
		l.run(1)
		now := l.Pose(plate).Unapply(l.Center(id))
		if now.Y*before.Y < 0 && before.Lerp(now, before.Y/(before.Y-now.Y)).Length() < half {
			return true
		}
		before = now
	}
	return false
}

func TestADivertedBodyDoesNotGoThroughAThinOne(t *testing.T) {
	for name, divert := range diversions {
		t.Run(name, func(t *testing.T) {
			for seed := range geom.Random(150 * *soak) {
				r, l := seed, newLab(t)
				l.Gravity = geom.Vec3{}
				l.material.Restitution = float32(r.Below(2)) / 2
				size, speed := geom.Exp(r.Between(-3.5, -0.5)), geom.Exp(r.Between(2.5, 5.5))
				id := l.add(anyForm(t, &r, size), geom.Pose{Orientation: randomTurn(&r)}, dynamic(1))
				divert(l, &r, id, size, speed)
				form := Box(v(12, geom.Exp(r.Between(-5, -2.5)), 12))
				def := dynamic(geom.Exp(r.Between(-2, 6)))
				if r.Below(2) == 0 {
					def.Motion = Kinematic
					form = []Geometry{form, grid(t, 4, 3)}[r.Below(2)]
				}
				plate := l.add(form, geom.At(geom.Up(2.5*size+0.1+r.Between(0, speed*Dt))), def)
				l.SetVelocity(plate, randomVec(&r, 2).Flat().Add(geom.Up(r.Between(0, 1))))
				if l.wentThrough(id, plate, 5, 12) {
					t.Errorf("seed %d: %v m at %v m/s went through", seed, size, speed)
				}
			}
		})
	}
}

func TestADivertedPlateDoesNotGoThroughASmallBody(t *testing.T) {
	for seed := range geom.Random(200 * *soak) {
		r, l := seed, newLab(t)
		l.Gravity = geom.Vec3{}
		size, speed := geom.Exp(r.Between(-3.5, -1.5)), geom.Exp(r.Between(2.5, 5))
		plate := l.drop(Box(v(3, geom.Exp(r.Between(-5, -3)), 3)), geom.Vec3{}, 5)
		// An impact off its middle sets it spinning too.
		from := v(r.Between(0, 1.2)*float32(seed%2), -r.Between(0.3, 3), 0)
		striker := l.drop(Sphere(0.2), from, geom.Exp(r.Between(1, 6)))
		l.SetVelocity(striker, geom.Up(speed))
		at := v(r.Between(-1, 1), size+0.1+r.Between(0, speed*Dt/2), r.Between(0.5, 1))
		def := []BodyDef{dynamic(geom.Exp(r.Between(-3, 5))), {}}[r.Below(4)/3]
		id := l.add(anyForm(t, &r, size), geom.Pose{Position: at, Orientation: randomTurn(&r)}, def)
		if l.wentThrough(id, plate, 1.3, 4) {
			t.Errorf("seed %d: at %v m/s it went through %v m", seed, speed, size)
		}
	}
}

func TestABodyThatIsStoppedIsNotRunThroughFromBehind(t *testing.T) {
	for seed := range geom.Random(100 * *soak) {
		r, l := seed, newLab(t)
		l.Gravity = geom.Vec3{}
		size, velocity := geom.Exp(r.Between(-3, -1)), geom.Up(r.Between(20, 100))
		id := l.drop(Sphere(size), geom.Vec3{}, 1)
		def := []BodyDef{dynamic(geom.Exp(r.Between(-2, 6))), {Motion: Kinematic}}[seed%2]
		plate := l.add(Box(v(4, 0.02, 4)), geom.At(geom.Up(-size-r.Between(0.05, 0.3))), def)
		l.SetVelocity(id, velocity)
		l.SetVelocity(plate, velocity)
		l.SetVelocity(l.drop(Sphere(size), geom.Up(r.Between(2, 6)), 1), velocity.Neg())
		if l.wentThrough(id, plate, 1.8, 10) {
			t.Errorf("seed %d: %v m at %v was run through", seed, size, velocity)
		}
	}
}

func TestADivertedBodyVisitsAThinTrigger(t *testing.T) {
	for name, divert := range diversions {
		for seed := range geom.Random(30 * *soak) {
			r, l := seed, newLab(t)
			l.Gravity = geom.Vec3{}
			l.material.Friction = 0
			size, speed := geom.Exp(r.Between(-3.5, -1.5)), r.Between(60, 200)
			id := l.drop(Sphere(size/2), geom.Vec3{}, 1)
			divert(l, &r, id, size, speed)
			l.trigger(Box(v(12, 0.01, 12)), geom.Up(3*size+0.1+r.Between(0, 0.5)))
			entered := 0
			for range 10 {
				l.run(1)
				for _, visit := range l.Visits() {
					if visit.Body == id && visit.Entered {
						entered++
					}
				}
			}
			if entered != 1 {
				t.Errorf("%s, seed %d: it entered %d times", name, seed, entered)
			}
		}
	}
}

func TestABodyThatTurnsThroughAThinTriggerVisitsIt(t *testing.T) {
	for seed := range geom.Random(100 * *soak) {
		r, l := seed, newLab(t)
		l.Gravity = geom.Vec3{}
		length, spin := r.Between(1, 6), r.Between(5, maxSpin)
		rod := []Geometry{Box(v(0.02, length, 0.02)), Capsule(0.02, length)}[seed%2]
		gate := Box(v(length/5, 0.005, 1))
		def, reaches := BodyDef{Motion: []Motion{Dynamic, Kinematic}[seed/2%2]}, seed%5 != 0
		at := v(length*r.Between(0.3, 0.5), 0, 0)
		if !reaches {
			at.X = length*0.6 + 0.02
		}
		l.material.Trigger = seed%3 == 0 // Then it is the trigger that turns.
		id := l.add(rod, geom.At(geom.Vec3{}), def)
		l.material.Trigger = !l.material.Trigger
		l.add(gate, geom.At(at), BodyDef{Motion: Kinematic})
		l.SetAngularVelocity(id, v(0, 0, spin))
		// It turns until it is well past the gate, and not so far as to come to it again.
		entered, _ := l.countVisits(int(2.2/(spin*Dt)) + 1)
		if entered > 1 || reaches != (entered == 1) {
			t.Errorf("seed %d: %v m at %v rad/s entered %d times", seed, length, spin, entered)
		}
	}
}

func TestASpinningPlateDoesNotGoThroughASmallBody(t *testing.T) {
	for seed := range geom.Random(150 * *soak) {
		r, l := seed, newLab(t)
		l.Gravity = geom.Vec3{}
		def := []BodyDef{dynamic(100), {Motion: Kinematic}}[seed%2]
		plate := l.add(Box(v(3, 0.02, 3)), geom.At(geom.Vec3{}), def)
		l.SetAngularVelocity(plate, v(0, 0, r.Between(20, 80)))
		at := aboutZ(r.Between(0.5, 2.6)).Rotate(v(r.Between(0.5, 1.1), 0, r.Between(-0.5, 0.5)))
		id := l.drop(anyForm(t, &r, r.Between(0.05, 0.2)), at, 0.1)
		// It is pushed round until it is flung off the edge.
		for tick, place := 0, at; place.Length() < 1.45; tick++ {
			if place.Y < 0 || tick > 60 {
				t.Errorf("seed %d: at tick %d it is at %v on the plate", seed, tick, place)
				break
			}
			l.run(1)
			place = l.Pose(plate).Unapply(l.Center(id))
		}
	}
}
