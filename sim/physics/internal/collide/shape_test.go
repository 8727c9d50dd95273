package collide

import (
	"fmt"
	"math"
	"testing"

	"tumbledown/sim/geom"
)

// sumMass weighs a solid by testing the middle of each cell of a grid over a box.
func sumMass(box geom.Box, holds func(geom.Vec3) bool) MassData {
	const steps = 90
	var count float64
	var first exact
	var second [3]exact
	for i := range steps * steps * steps {
		share := geom.V(float32(i%steps)+0.5, float32(i/steps%steps)+0.5, float32(i/steps/steps)+0.5).Scale(1.0 / steps)
		if point := box.Min.Add(box.Size().Mul(share)); holds(point) {
			p := widen(point)
			count, first = count+1, first.plus(p, 1)
			for k := range second {
				second[k] = second[k].plus(p, p[k])
			}
		}
	}
	narrow := func(v exact, s float64) geom.Vec3 { return geom.V(float32(v[0]*s), float32(v[1]*s), float32(v[2]*s)) }
	cell := float64(box.Size().X*box.Size().Y*box.Size().Z) / (steps * steps * steps)
	var trace float64
	for k := range second {
		second[k] = second[k].plus(first, -first[k]/count)
		trace += second[k][k]
	}
	for k := range second {
		second[k][k] -= trace
	}
	inertia := geom.Mat3{X: narrow(second[0], -cell), Y: narrow(second[1], -cell), Z: narrow(second[2], -cell)}
	return MassData{float32(count * cell), narrow(first, 1/count), inertia}
}

func sameMass(a, b MassData, share float32) bool {
	within := b.Inertia.Y.Y * share
	return near(a.Volume, b.Volume, b.Volume*share) && a.Center.Distance(b.Center) <= share &&
		a.Inertia.X.Distance(b.Inertia.X) <= within && a.Inertia.Y.Distance(b.Inertia.Y) <= within &&
		a.Inertia.Z.Distance(b.Inertia.Z) <= within
}

func TestMassAgreesWithASumOverAGrid(t *testing.T) {
	wedge := hullSample(t, []geom.Vec3{{X: 1}, {X: 2.03}, {X: 1, Y: 0.71}, {X: 1.2, Y: 0.1, Z: 1.3}})
	for _, c := range []struct {
		sample
		holds func(geom.Vec3) bool
	}{
		{sphereSample(0.7), func(p geom.Vec3) bool { return p.Length() <= 0.7 }},
		{capsuleSample(0.5, 1.6), func(p geom.Vec3) bool {
			return math.Hypot(float64(p.Flat().Length()), float64(max(geom.Abs(p.Y)-0.3, 0))) <= 0.5
		}},
		{boxSample(geom.V(1, 2, 3)), func(geom.Vec3) bool { return true }},
		{wedge, func(p geom.Vec3) bool {
			c := p.Z / 1.3
			a, b := (p.X-1-0.2*c)/1.03, (p.Y-0.1*c)/0.71
			return min(a, b, c, 1-a-b-c) >= 0
		}},
	} {
		if got, want := c.Mass(), sumMass(c.Bounds(geom.At(geom.Vec3{})), c.holds); !sameMass(got, want, 0.01) {
			t.Errorf("%s: got %v, want %v", c.name, got, want)
		}
	}
}

func TestAHullWeighsAsTheBoxItIs(t *testing.T) {
	box, pose := NewBox(geom.V(1, 2, 3)), turned(geom.V(5, -3, 2), 10, 20, 30)
	points := boxCorners(geom.V(1, 2, 3))
	for i := range points {
		points[i] = pose.Apply(points[i])
	}
	turn, hull := pose.Orientation.Matrix(), hullSample(t, points)
	want := MassData{6, pose.Position, turn.Mul(box.Mass().Inertia).Mul(turn.Transpose())}
	if got := hull.Mass(); !sameMass(got, want, 1e-5) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBoundsAndExtentsAreTight(t *testing.T) {
	forSeeds(t, 300, func(d *dice) error {
		s, pose := d.shape(t, 1), d.pose(5)
		box := s.Bounds(pose)
		for i := range 3 {
			low, high := s.cloud.at(pose).shadow(widen(along(i, 1)))
			if !near(parts(box.Min)[i], float32(low), 0.001) || !near(parts(box.Max)[i], float32(high), 0.001) {
				return fmt.Errorf("%s: %v, but axis %d spans %g to %g", s.name, box, i, low, high)
			}
		}
		var furthest float64
		for _, point := range s.cloud.points {
			furthest = max(furthest, point.length()+s.cloud.radius)
		}
		inner, outer := s.Extents()
		if depth := -signedDistance(s.cloud, cloudOf(s.Mass().Center)); !near(inner, float32(depth), 0.001) ||
			!near(outer, float32(furthest), 0.001) {
			return fmt.Errorf("%s: extents %g and %g, want %g and %g", s.name, inner, outer, depth, furthest)
		}
		return nil
	})
}

func TestHashesTellShapesApart(t *testing.T) {
	build := func() []Shape {
		return []Shape{
			NewSphere(1), NewSphere(2), NewCapsule(1, 2), NewCapsule(1, 3),
			NewBox(geom.V(1, 2, 3)), NewBox(geom.V(3, 2, 1)),
			hullSample(t, prism(5, 1, 1)).Shape, hullSample(t, prism(5, 1, 2)).Shape,
			meshOf(t, grid(2, 1, level)), meshOf(t, grid(2, 2, level)),
		}
	}
	for i, a := range build() {
		for j, b := range build() {
			if (a.Hash() == b.Hash()) != (i == j) {
				t.Errorf("shapes %d and %d hash to %x and %x", i, j, a.Hash(), b.Hash())
			}
		}
	}
}

func TestTurningBringsASurfaceNoFurtherForwardThanItsTurnRadii(t *testing.T) {
	const angle = 0.02
	forSeeds(t, 300, func(d *dice) error {
		b, axis := d.shape(t, 1), d.direction()
		if d.Below(2) == 0 {
			axis = along(d.Below(3), 1)
		}
		for range 20 {
			before := d.turn()
			top := func(turn geom.Quat) float32 {
				return b.Bounds(geom.Pose{Position: turn.Rotate(b.centroid()).Neg(), Orientation: turn}).Max.Y
			}
			forward := top(before.Mul(geom.AxisAngle(axis, angle))) - top(before)
			if most := angle * axis.Abs().Dot(b.TurnRadii()); forward > most+1e-5 {
				return fmt.Errorf("%s about %v came forward by %g, not %g", b.name, axis, forward, most)
			}
		}
		return nil
	})
}
