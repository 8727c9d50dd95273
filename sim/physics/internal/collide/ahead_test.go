package collide

import (
	"fmt"
	"math"
	"testing"

	"tumbledown/sim/geom"
)

func TestLookingAheadFindsAManifoldWhereACastHits(t *testing.T) {
	grounds, met := []Shape{meshOf(t, grid(16, 0.3, hills)), meshOf(t, grid(24, 0.3, downs))}, 0
	var s Scratch
	forSeeds(t, 600, func(d *dice) error {
		a, b := d.shape(t, 1).Shape, d.shape(t, 0.6)
		if d.Below(3) == 0 {
			a = grounds[d.Below(2)]
		}
		start := geom.Pose{Position: d.vector(1).Add(geom.Up(5)), Orientation: d.turn()}
		travel := d.vector(1.5).Sub(start.Position)
		var cache Cache
		got, pose := s.CollideAhead(&a, &b.Shape, start, travel, Margin, &cache, nil)
		hit, hits := s.Cast(&a, &b.Shape, start, travel)
		gap := leastSeparation(got)
		if len(got) > 0 && (gap < 0 || gap > Slop+0.001) || hits && len(got) == 0 ||
			hits && start.Position.AddScaled(travel, hit.Fraction).Sub(pose.Position).Dot(hit.Normal) > Slop {
			return fmt.Errorf("%s from %v by %v hits at %+v, but has %+v at %v", b.name, start, travel, hit, got, pose)
		}
		met += len(got)
		return wellFormed(got, Margin)
	})
	if met < 200 {
		t.Errorf("only %d met", met)
	}
}

func TestAShapeKeepsTheClearanceThatItIsGiven(t *testing.T) {
	ground := grid(12, 0.3, hills)
	mesh, given := meshOf(t, ground), 0
	var s Scratch
	forSeeds(t, 40, func(d *dice) error {
		b, travel := d.shape(t, 0.4), d.vector(0.1).Scale(float32(d.Below(2)))
		pose := geom.Pose{Position: d.vector(1).Flat().Add(geom.Up(3)), Orientation: d.turn()}
		hit, _ := s.Cast(&mesh, &b.Shape, pose, geom.Up(-6))
		pose.Position.Y += d.number(0, 0.2) - 6*hit.Fraction
		clearance := s.clearance(mesh.mesh, &b.Shape, pose, travel, 0, 0.1)
		if clearance <= 0 {
			return nil
		}
		given++
		for range 3 {
			if gap := ground.distance(b.cloud.at(pose), 0.1); gap < float64(clearance)-1e-4 {
				return fmt.Errorf("%s at %v is %g apart, and was given %g", b.name, pose, gap, clearance)
			}
			pose.Position = pose.Position.AddScaled(travel, 0.5)
		}
		return nil
	})
	if given < 20 {
		t.Errorf("only %d were given a clearance", given)
	}
}

func TestOnlyAShapeThatGoesIntoAMeshMaySink(t *testing.T) {
	floor := meshOf(t, grid(40, 0.1, level))
	var s Scratch
	forSeeds(t, 200, func(d *dice) error {
		b := d.shape(t, 1)
		pose, slide := standing(d, &b.Shape, 0.5, 0), d.vector(0.5).Flat()
		if s.MaySink(&floor, &b.Shape, pose, slide, Slop) ||
			!s.MaySink(&floor, &b.Shape, pose, slide.Sub(geom.Up(d.number(0.05, 5))), Slop) {
			return fmt.Errorf("%s at %v, sliding by %v", b.name, pose, slide)
		}
		return nil
	})
}

func TestALogIsCollidedWithFewOfTheTrianglesInItsBounds(t *testing.T) {
	floor, log := meshOf(t, grid(60, 0.1, level)), hullSample(t, prism(6, 0.5, 4)).Shape
	pose := turned(geom.Vec3{}, 0, 45, 90)
	pose.Position.Y -= log.Bounds(pose).Min.Y
	var s Scratch
	s.Collide(&floor, &log, pose, Margin, new(Cache), nil)
	if all := len(floor.mesh.near(log.Bounds(pose).Pad(Margin), nil)); len(s.nearby) == 0 || len(s.nearby) > all/8 {
		t.Errorf("it took %d of %d", len(s.nearby), all)
	}
}

func TestAnyCacheGivesTheContactThatNoneDoes(t *testing.T) { // A restored state may hold any.
	var s Scratch
	forSeeds(t, 600, func(d *dice) error {
		a, b := d.shape(t, 1), d.shape(t, 1)
		pose := approach(d, &a.Shape, &b.Shape, 0.01)
		separation := []float32{0.01, -huge, huge, float32(math.NaN())}[d.Below(4)]
		cache := Cache{axis{separation, axisKind(d.Below(6)), uint8(d.Below(14)), uint8(d.Below(14))}}
		got := s.Collide(&a.Shape, &b.Shape, pose, Margin, &cache, nil)
		if !near(leastSeparation(got), 0.01, 0.0025) {
			return fmt.Errorf("%s and %s at %v: %+v", a.name, b.name, pose, got)
		}
		return wellFormed(got, Margin)
	})
}
