package collide

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"tumbledown/sim/geom"
)

// closestPass returns the least of a convex function between 0 and limit.
func closestPass(limit float32, gapAt func(float32) float64) float64 {
	low, high := float32(0), limit
	for range 14 {
		if a, b := geom.Lerp(low, high, 0.49), geom.Lerp(low, high, 0.51); gapAt(a) < gapAt(b) {
			high = b
		} else {
			low = a
		}
	}
	return gapAt((low + high) / 2)
}

func TestRaysAgreeWithBruteForce(t *testing.T) {
	var s Scratch
	forSeeds(t, 2000, func(d *dice) error {
		a, origin := d.shape(t, 1), d.vector(1)
		translation := d.vector(0.5).Sub(origin).Scale(d.number(0.5, 2.5))
		gapAt := func(f float32) float64 { return signedDistance(a.cloud, cloudOf(origin.AddScaled(translation, f))) }
		hit, ok := s.Ray(&a.Shape, origin, translation)
		right := true
		switch start := gapAt(0); {
		case start < -0.001:
			right = !ok
		case ok:
			right = math.Abs(gapAt(hit.Fraction)) < 0.001 && hit.Normal.Dot(translation) < 0.001 &&
				near(hit.Normal.Length(), 1, 1e-5) &&
				hit.Position.Distance(origin.AddScaled(translation, hit.Fraction)) < 1e-4 &&
				hit.Fraction >= 0 && hit.Fraction <= 1 &&
				gapAlong(a.cloud, cloudOf(hit.Position), widen(hit.Normal)) > -0.001
		case start > 0.001:
			right = closestPass(1, gapAt) > -0.001
		}
		if !right {
			return fmt.Errorf("%s from %v by %v: %+v, %v", a.name, origin, translation, hit, ok)
		}
		return nil
	})
}

func TestALongRayHitsASmallBall(t *testing.T) {
	ball := NewSphere(0.01)
	hit, ok := new(Scratch).Ray(&ball, geom.V(-1000, 0.006, 0), geom.V(2000, 0, 0))
	if !ok || hit.Normal.Distance(geom.V(-0.8, 0.6, 0)) > 0.01 {
		t.Errorf("got %+v, %v", hit, ok)
	}
}

func TestRaysNeverSlipBetweenTriangles(t *testing.T) {
	ground := grid(20, 0.37, func(x, z float32) float32 { return hills(x, z) / 4 })
	spaces := []geom.Pose{geom.At(geom.Vec3{}), turned(geom.V(900, -300, 70), 20, 30, 40)}
	soups := []soup{ground, ground.at(spaces[1])}
	meshes := []Shape{meshOf(t, soups[0]), meshOf(t, soups[1])}
	var s Scratch
	forSeeds(t, 50_000, func(d *dice) error {
		which, first := d.Below(2), 3*d.Below(len(ground)/3)
		if ground[first].Flat().Length() > 3 {
			return nil // Too near the rim.
		}
		target := soups[which][first+d.Below(3)].Lerp(soups[which][first+d.Below(3)], d.number(0, 1))
		way := spaces[which].Orientation.Rotate(d.vector(0.5).Add(geom.Up(float32(4*d.Below(2) - 2)))).
			Scale(d.number(1, 30))
		// The normal faces the ray whichever way the triangle is wound (godot-jolt 511).
		if hit, ok := s.Ray(&meshes[which], target.Sub(way), way.Scale(2)); !ok ||
			hit.Position.Distance(target) > 0.002 || hit.Normal.Dot(way) >= 0 {
			return fmt.Errorf("to %v along %v: %+v, %v", target, way, hit, ok)
		}
		return nil
	})
}

func TestARayHitsTheNearestTriangle(t *testing.T) {
	ground := slices.Concat(grid(10, 0.4, hills), block(geom.V(1, 2, 1)))
	mesh := meshOf(t, ground)
	forSeeds(t, 1000, func(d *dice) error {
		d.square = false
		origin := d.vector(2)
		translation := d.vector(4)
		want := math.Inf(1)
		for corners := range slices.Chunk(ground, 3) { // By Cramer's rule.
			a := widen(corners[0])
			u := widen(corners[1]).sub(a)
			v := widen(corners[2]).sub(a)
			from := widen(origin).sub(a)
			way := widen(translation)
			volume := u.cross(v).dot(way)
			f := -u.cross(v).dot(from) / volume
			p := from.cross(v).dot(way) / volume
			q := u.cross(from).dot(way) / volume
			if min(f, 1-f, p, q, 1-p-q) >= 0 {
				want = min(want, f)
			}
		}
		if hit, ok := new(Scratch).Ray(&mesh, origin, translation); ok != (want <= 1) ||
			ok && !near(hit.Fraction, float32(want), 1e-4) {
			return fmt.Errorf("from %v by %v: %+v, %v, want %g", origin, translation, hit, ok, want)
		}
		return nil
	})
}

func TestCastsAgreeWithBruteForce(t *testing.T) {
	var s Scratch
	forSeeds(t, 700, func(d *dice) error {
		size := [...]float32{1, 1, 0.05, 300}[d.Below(4)]
		a := d.shape(t, size)
		b := d.shape(t, 1)
		pose := d.pose(size + 1)
		translation := d.vector(size / 2).Sub(pose.Position).Scale(d.number(0.5, 2.5))
		at := func(f float32) cloud {
			return b.cloud.at(geom.Pose{
				Position: pose.Position.AddScaled(translation, f), Orientation: pose.Orientation,
			})
		}
		gapAt := func(f float32) float64 { return signedDistance(a.cloud, at(f)) }
		hit, ok := s.Cast(&a.Shape, &b.Shape, pose, translation)
		var right bool
		switch start := gapAt(0); {
		case start < Slop+0.001:
			right = !ok || hit.Fraction < 0.01 && hit.Normal.Dot(translation) < 0
		case ok:
			right = math.Abs(gapAt(hit.Fraction)-Slop) < 0.001 && hit.Normal.Dot(translation) < 0 &&
				near(hit.Normal.Length(), 1, 1e-5) &&
				math.Abs(signedDistance(a.cloud, cloudOf(hit.Position))) < 0.001 &&
				gapAlong(a.cloud, at(hit.Fraction), widen(hit.Normal)) > -0.001*float64(size) // godot-jolt 450.
		default:
			right = closestPass(1, gapAt) > Slop-0.001
		}
		if !right {
			return fmt.Errorf("%s and %s from %v by %v: %+v, %v, at a gap of %g",
				a.name, b.name, pose, translation, hit, ok, gapAt(hit.Fraction))
		}
		return nil
	})
}

func TestACastSlidesOverWhatItRestsOnAndStopsAtAWall(t *testing.T) {
	wall := grid(2, 4, level).at(turned(geom.V(2.5, -1, 0), 0, 0, 90)) // Mostly under the floor.
	floors := []Shape{NewBox(geom.V(500, 2, 500))}
	for _, floor := range []soup{grid(12, 0.5, level), patchwork(), tiles()} {
		floors = append(floors, meshOf(t, slices.Concat(floor.at(geom.At(geom.Up(1))), wall)))
	}
	var s Scratch
	forSeeds(t, 2000, func(d *dice) error {
		b, which := d.shape(t, 1), d.Below(len(floors))
		floor, pose := &floors[which], standing(d, &b.Shape, 1, 1+d.number(-0.004, Slop))
		fail := func(what string, hit Hit) error {
			return fmt.Errorf("%s at %v on floor %d, %s: %+v", b.name, pose, which, what, hit)
		}
		if hit, ok := s.Cast(floor, &b.Shape, pose,
			geom.V(d.number(-1, 0), d.number(0, 0.1)*float32(d.Below(2)), d.number(-1, 1))); ok {
			return fail("sliding", hit)
		}
		if hit, ok := s.Cast(floor, &b.Shape, pose, geom.V(-0.3, -0.1, 0.2)); !ok ||
			hit.Fraction > 0.002 || hit.Normal.Y < 0.999 {
			return fail("sinking", hit)
		}
		hit, ok := s.Cast(floor, &b.Shape, pose, geom.V(100, 0, 0))
		if want := 2.5 - Slop - b.Bounds(pose).Max.X; which > 0 &&
			(!ok || !near(100*hit.Fraction, want, 0.001) || hit.Normal.X > -0.999) {
			return fail("at the wall", hit)
		}
		return nil
	}, 13291, 14185, 15054, 20219, 28668) // Each lies on an edge under the floor.
}

func TestOverlapsAgreeWithBruteForce(t *testing.T) {
	var s Scratch
	forSeeds(t, 3000, func(d *dice) error {
		a := d.shape(t, 1)
		b := d.shape(t, 1)
		pose := d.pose(0.5)
		if d.Below(2) == 0 {
			pose = approach(d, &a.Shape, &b.Shape, d.number(-0.004, 0.004))
		}
		if got, gap := s.Overlaps(&a.Shape, &b.Shape, pose), signedDistance(a.cloud,
			b.cloud.at(pose)); got != (gap < 0) && math.Abs(gap) > 0.001 {
			return fmt.Errorf("%s and %s at %v are %g apart, but got %v", a.name, b.name, pose, gap, got)
		}
		return nil
	})
}
