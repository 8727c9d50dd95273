package physics

import (
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/collide"
	"tumbledown/sim/physics/internal/store"
)

// pole stands a body of six-sided logs on the origin. As in a model, every hull has the body's origin for its own.
func (l *lab) pole(logs int, radius, length float32) BodyID {
	l.tb.Helper()
	id := l.AddBody(1, geom.At(l.origin), dynamic(0))
	for i := range logs {
		var points []geom.Vec3
		for corner := range 12 {
			sin, cos := geom.SinCos(float32(corner) * geom.Pi / 3)
			points = append(points, v(radius*cos, float32(i+corner/6)*length, radius*sin))
		}
		hull, err := NewHull(points)
		if err != nil {
			l.tb.Fatal(err)
		}
		l.AddShape(id, 1, ShapeDef{Geometry: hull.Geometry(), Friction: 0.9})
	}
	return id
}

// lowest returns the height of the lowest point of a body.
func (l *lab) lowest(id BodyID) float32 {
	_, slot := l.find(id)
	least := float32(maxDistance)
	for _, s := range l.shapesOf(slot) {
		least = min(least, s.bounds.Min.Y)
	}
	return least
}

func TestAFallingTreeHasManifoldsOnlyWhereItIsAboutToLand(t *testing.T) {
	l := newLab(t)
	l.Sleep = true
	l.fix(grid(t, 100, 1), geom.Vec3{})
	tree := l.pole(16, 0.4, 2.5)
	l.SetAngularVelocity(tree, v(0, 0, 0.4))
	l.SetVelocity(tree, v(-8, 0, 0))
	var highest float32 // of the shapes that have a manifold, less what they fall in a tick
	depth := l.greatest(400, func() float32 {
		for _, c := range store.All(&l.contacts) {
			if e := l.pairOf(c.shapeA, c.shapeB); c.first != 0 {
				velocity, _ := e.shapeB.course(e.bodyB)
				highest = max(highest, e.shapeB.bounds.Min.Y-geom.Abs(velocity.Y)*horizon)
			}
		}
		return -l.lowest(tree)
	})
	l.under("how far it sank", depth, 0.005)
	l.under("the highest shape with a manifold", highest, 0.1)
	l.want("it to lie asleep", l.Asleep(tree) && l.Center(tree).Y < 0.41)
}

func TestTheEndOfASwingingPoleDoesNotGoThroughAThinPlate(t *testing.T) {
	for seed := range geom.Random(60 * *soak) {
		r, l := seed, newLab(t)
		l.Gravity = geom.Vec3{}
		length := r.Between(0.3, 1.5)
		pole := l.pole(8, r.Between(0.02, 0.2), length)
		l.SetAngularVelocity(pole, v(0, 0, geom.Exp(r.Between(1, 4))))
		// It lies across the way of the two logs at the top, and wide enough that they cannot slip round.
		plate := []Geometry{Box(v(2*length, 0.01, 4)), grid(t, 4, length/2)}[seed%2]
		l.fix(plate, v(-3*length, 4*length+r.Between(-0.2, 0.2)*length, 0))
		spin := l.AngularVelocity(pole).Z
		l.run(int(2/(spin*Dt)) + 2)
		if along := l.Pose(pole).Orientation.Rotate(geom.Up(1)); l.AngularVelocity(pole).Z > spin*0.9 {
			t.Errorf("seed %d: at %v rad/s it swung on to %v", seed, spin, along)
		}
	}
}

func TestALongBodyThatBarelyRocksAboutItsLengthSleeps(t *testing.T) {
	for _, c := range []struct {
		spin   geom.Vec3
		sleeps bool
	}{{v(0, 0.02, 0), true}, {v(0.02, 0, 0), false}} {
		l := newLab(t)
		l.Settings = Settings{Sleep: true}
		pole := l.pole(16, 0.4, 2.5)
		l.SetAngularVelocity(pole, c.spin)
		l.run(2 * sleepTicks)
		if l.Asleep(pole) != c.sleeps {
			t.Errorf("at a spin of %v, asleep is %v", c.spin, !c.sleeps)
		}
	}
}

func TestACrateOnALargeTurntableKeepsItsManifold(t *testing.T) {
	l := newLab(t)
	table := l.add(Box(v(30, 1, 30)), geom.At(geom.Up(-0.5)), BodyDef{Motion: Kinematic})
	l.SetAngularVelocity(table, geom.Up(0.3))
	l.drop(cube(1), v(10, 0.5, 0), 10)
	l.run(120)
	c, found := l.contacts.At(l.active[0]), 0
	for range 60 {
		before := c.reference
		l.run(1)
		if c.reference != before {
			found++
		}
	}
	l.under("the times that it was found afresh", float32(found), 6)
}

func TestATreeThatRollsIsNotTakenToSwing(t *testing.T) {
	l := newLab(t)
	_, slot := l.find(l.pole(16, 0.4, 2.5))
	b := l.bodies.At(slot)
	end, roll := l.shapes.At(b.firstShape), geom.Up(2)
	l.want("a roll not to stray", !l.strays(slot, geom.Vec3{}, roll))
	l.want("a swing to stray", l.strays(slot, geom.Vec3{}, v(2, 0, 0)))
	// A six-sided log's corners come forward by half its radius for each radian.
	l.under("the reach of its end", end.spinReachAbout(geom.Up(1), tickTurn(roll), l.specOf(end), b), 0.21*2*Dt)
}

func TestCratesAndPlanksComeToRestOnRollingHillsWithoutSinking(t *testing.T) {
	l := newLab(t)
	l.Sleep = true
	l.fix(terrain(t, 80, 0.5, func(x, z float32) float32 {
		sinX, _ := geom.SinCos(x)
		sinZ, _ := geom.SinCos(0.7 * z)
		return 0.25 * sinX * sinZ
	}), geom.Vec3{})
	r := geom.Random(1)
	for i := range 16 {
		form := Box(v(r.Between(0.1, 2.5), r.Between(0.1, 0.6), r.Between(0.3, 1)))
		at := v(float32(i%4*4-6), r.Between(2, 8), float32(i/4*4-6))
		l.add(form, geom.Pose{Position: at, Orientation: randomTurn(&r)}, dynamic(0))
	}
	l.run(600)
	l.want("all to sleep", l.Counts().Awake == 0)
	for _, c := range store.All(&l.contacts) {
		e := l.pairOf(c.shapeA, c.shapeB)
		pose, _ := e.relative()
		pose.Position.Y += collide.Slop
		if e.shapeA.mesh() && l.collider.Overlaps(l.formOf(e.shapeA), l.formOf(e.shapeB), pose) {
			t.Errorf("shape %d has sunk in", c.shapeB)
		}
	}
}
