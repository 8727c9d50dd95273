package collide

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"unsafe"

	"tumbledown/sim/geom"
)

// judge compares a convex pair's manifolds with brute force, to within a length.
func judge(a, b sample, pose geom.Pose, margin float32, got []Manifold, within float64) error {
	moved := b.cloud.at(pose)
	want := signedDistance(a.cloud, moved)
	fail := func(format string, values ...any) error {
		return fmt.Errorf("%s\n%s and %s at %v, %g apart\n%+v",
			fmt.Sprintf(format, values...), a.name, b.name, pose, want, got)
	}
	if err := wellFormed(got, margin); err != nil {
		return fail("%v", err)
	}
	if len(got) == 0 {
		if want < float64(margin)-within {
			return fail("no contact within %g", margin)
		}
		return nil
	}
	m := got[0]
	if math.Abs(float64(leastSeparation(got))-want) > within {
		return fail("wrong depth")
	}
	// A face's normal may stand in for one 2° off, which tilts the gap along it.
	_, outerA := a.Extents()
	_, outerB := b.Extents()
	tilt := 0.07*min(outerA, outerB) + 0.001*max(outerA, outerB)
	if m.Count > 1 { // The face may be the smaller shape's.
		tilt = 0.07 * max(outerA, outerB)
	}
	if gap := gapAlong(a.cloud, moved, widen(m.Normal)); gap < want-within-float64(tilt) {
		return fail("the gap along the normal is %g", gap)
	}
	for _, p := range m.Points[:m.Count] {
		onA := p.Position.AddScaled(m.Normal, -p.Separation/2)
		onB := p.Position.AddScaled(m.Normal, p.Separation/2)
		if offA, offB := signedDistance(a.cloud, cloudOf(onA)), signedDistance(moved,
			cloudOf(onB)); max(offA, offB) > 2*within {
			return fail("point %v is %g off A and %g off B", p, offA, offB)
		}
	}
	return nil
}

// approach returns a pose at which b is about gap from a, coming from a random side.
func approach(d *dice, a, b *Shape, gap float32) geom.Pose {
	_, outerA := a.Extents()
	_, outerB := b.Extents()
	way := d.direction()
	pose := geom.Pose{Position: way.Scale(outerA + outerB + 1), Orientation: d.turn()}
	move := a.Mass().Center.Sub(pose.Apply(b.Mass().Center))
	hit, _ := new(Scratch).Cast(a, b, pose, move)
	pose.Position = pose.Position.AddScaled(move, hit.Fraction).AddScaled(hit.Normal, gap-Slop)
	return pose
}

func TestConvexPairsAgreeWithBruteForce(t *testing.T) {
	for _, c := range []struct {
		name         string
		sizeA, sizeB float32
		within       float64
	}{
		{"metres", 1, 1, 0.0025},
		{"centimetres", 0.02, 0.02, 0.0004},
		{"kilometres", 1000, 1000, 0.02},
		{"small on huge", 1000, 0.5, 0.005},
	} {
		t.Run(c.name, func(t *testing.T) {
			forSeeds(t, 1000, func(d *dice) error {
				a, b := d.shape(t, c.sizeA), d.shape(t, c.sizeB)
				margin := [...]float32{Margin, 0.5}[d.Below(2)]
				pose := d.pose(c.sizeB)
				if d.Below(2) == 0 {
					pose = approach(d, &a.Shape, &b.Shape, d.number(-0.02, 0.02)*min(c.sizeB, 1))
				}
				return judge(a, b, pose, margin, collideOnce(a.Shape, b.Shape, pose, margin), c.within)
			})
		})
	}
}

func TestCachedAxesStayRightAsAPairMoves(t *testing.T) {
	var s Scratch
	var cache Cache // Kept from pair to pair, as when a live edit changes a shape.
	forSeeds(t, 150, func(d *dice) error {
		a, b := d.shape(t, 1), d.shape(t, 1)
		pose := approach(d, &a.Shape, &b.Shape, 0)
		d.square = false
		drift, spin := d.vector(0.002), geom.AxisAngle(d.direction(), d.Between(0, 0.004))
		for range 12 {
			got := s.Collide(&a.Shape, &b.Shape, pose, Margin, &cache, nil)
			if err := judge(a, b, pose, Margin, got, 0.004); err != nil {
				return err
			}
			pose = geom.Pose{Position: pose.Position.Add(drift), Orientation: spin.Mul(pose.Orientation).Unit()}
		}
		return nil
	})
}

func prism(sides int, radius, height float32) []geom.Vec3 {
	var points []geom.Vec3
	for i := range sides {
		sin, cos := geom.SinCos(2 * geom.Pi * float32(i) / float32(sides))
		points = append(points, geom.V(radius*cos, -height/2, radius*sin), geom.V(radius*cos, height/2, radius*sin))
	}
	return points
}

func idsOf(manifolds []Manifold) []uint32 {
	var ids []uint32
	for _, m := range manifolds {
		for _, p := range m.Points[:m.Count] {
			ids = append(ids, p.ID)
		}
	}
	slices.Sort(ids)
	return ids
}

func TestRestingContactsKeepTheirIDsUnderNoise(t *testing.T) {
	cube, barrel := NewBox(geom.V(1, 1, 1)), hullSample(t, prism(16, 0.4, 1)).Shape
	hullCube := hullSample(t, boxCorners(geom.V(1, 1, 1))).Shape
	floor := meshOf(t, grid(8, 0.5, func(_, _ float32) float32 { return 0.5 }))
	for _, c := range []struct {
		name   string
		a, b   Shape
		pose   geom.Pose
		points int
	}{
		{"cubes stacked square", cube, cube, turned(geom.Up(1), 0, 0, 0), 4},
		{"cubes as in a pyramid", cube, cube, turned(geom.V(0.5, 1, 0), 0, 0, 0), 4},
		{"cubes that overlap in an octagon", cube, cube, turned(geom.Up(1), 0, 45, 0), 4},
		{"hulls stacked square", hullCube, hullCube, turned(geom.Up(1), 0, 90, 0), 4},
		{"a barrel on a cube", cube, barrel, turned(geom.Up(1), 0, 0, 0), 4},
		{"a barrel on a barrel", barrel, barrel, turned(geom.Up(1), 0, 0, 0), 4},
		{"a pentagon on a cube", cube, hullSample(t, prism(5, 0.4, 1)).Shape, turned(geom.Up(1), 0, 0, 0), 4},
		{"a capsule on a cube", cube, NewCapsule(0.2, 2), turned(geom.Up(0.7), 90, 0, 0), 2},
		{"a capsule on a hull", hullCube, NewCapsule(0.2, 0.8), turned(geom.Up(0.7), 90, 30, 0), 2},
		{"a cube on a capsule", NewCapsule(0.2, 2), cube, turned(geom.V(0.7, 0, 0), 0, 0, 0), 2},
		{"a capsule along an edge", cube, NewCapsule(0.5, 3), turned(geom.V(0.8, 0, 0.9), 0, 0, 0), 2},
		{"parallel capsules", NewCapsule(0.2, 2), NewCapsule(0.2, 2), turned(geom.V(0.4, 0.3, 0), 0, 0, 0), 2},
		{"a cube on a mesh", floor, cube, turned(geom.V(0.1, 1, 0.2), 0, 20, 0), 4},
		{"a cube square on a mesh", floor, cube, turned(geom.Up(1), 0, 0, 0), 4},
		{"a barrel on a mesh", floor, barrel, turned(geom.V(0.13, 1, 0.21), 0, 0, 0), 4},
		{"a sphere on a mesh's vertex", floor, NewSphere(0.5), turned(geom.Up(1), 0, 0, 0), 1},
	} {
		var s Scratch
		var cache Cache
		var d dice
		want := idsOf(s.Collide(&c.a, &c.b, c.pose, Margin, &cache, nil))
		if len(want) != c.points {
			t.Errorf("%s: %d points, want %d", c.name, len(want), c.points)
		}
		for range 200 {
			noise := geom.Pose{Position: d.vector(1e-4), Orientation: geom.AxisAngle(d.direction(), 1e-4)}
			if got := idsOf(s.Collide(&c.a, &c.b, c.pose.Mul(noise), Margin, &cache, nil)); !slices.Equal(got, want) {
				t.Errorf("%s: ids went from %x to %x", c.name, want, got)
				break
			}
		}
	}
}

func TestContactsWithKnownNormals(t *testing.T) {
	cube, plank := NewBox(geom.V(1, 1, 1)), NewBox(geom.V(4, 0.1, 0.4))
	hullCube := hullSample(t, boxCorners(geom.V(1, 1, 1))).Shape
	up, slant := geom.Up(1), geom.V(1, 1, 0).Unit()
	for _, c := range []struct {
		name       string
		a, b       Shape
		pose       geom.Pose
		normal     geom.Vec3
		separation float32
		points     int32
	}{
		{"a box hovering over a hull (Jolt 671)", hullCube, cube,
			turned(geom.V(0.1, 1.0005, 0), 0, 33, 0), up, 0.0005, 4},
		{"a capsule on a tiny face (ReactPhysics3D 279)", hullSample(t, prism(8, 0.005, 1)).Shape,
			NewCapsule(0.3, 2), turned(geom.Up(0.79), 90, 0, 0), up, -0.01, 2},
		{"a capsule's end on a corner (Godot 71887)", hullCube, NewCapsule(0.3, 1.6),
			turned(geom.V(0.6, 1.2, 0.7), 0, 0, 0), geom.V(1, 2, 2).Unit(), 0, 1},
		{"a capsule that is a ball", cube, NewCapsule(0.5, 1), turned(geom.Up(0.99), 70, 0, 0), up, -0.01, 1},
		{"a ball's centre on a face", cube, NewSphere(0.2), turned(geom.Up(0.5), 0, 0, 0), up, -0.2, 1},
		{"a capsule's core in a face", cube, NewCapsule(0.2, 1), turned(geom.Up(0.5), 90, 0, 0), up, -0.2, 2},
		{"a plank tipped over an edge", cube, plank,
			turned(geom.V(0.5, 0.5, 0).AddScaled(slant, 0.049), 0, 0, -45), slant, -0.001, 2},
		{"edges crossed", cube, cube,
			turned(slant.Scale(2*geom.Sqrt(0.5)-0.001), 0, 0, 45).Mul(turned(geom.Vec3{}, 0, 45, 0)), slant, -0.001, 1},
	} {
		got := collideOnce(c.a, c.b, c.pose, Margin)
		if len(got) != 1 || got[0].Normal.Distance(c.normal) > 1e-4 ||
			!near(leastSeparation(got), c.separation, 1e-5) || got[0].Count != c.points {
			t.Errorf("%s: got %+v", c.name, got)
		}
	}
}

func TestAWideMarginKeepsThePointsThatBearWeight(t *testing.T) {
	floor := NewBox(geom.V(10, 1, 10))
	for yaw := float32(0); yaw < 360; yaw += 7 {
		// A hexagonal tile, tipped up on one of its sides.
		tile := hullSample(t, prism(6, 0.5, 0.1)).Shape
		pose := turned(geom.Vec3{}, 15, yaw, 0)
		pose.Position.Y = 0.5 - tile.Bounds(pose).Min.Y
		m := collideOnce(floor, tile, pose, 1)[0]
		touching := slices.DeleteFunc(m.Points[:m.Count], func(p Point) bool { return p.Separation > 1e-4 })
		if len(touching) != 2 {
			t.Fatalf("at yaw %g the tile stands on %d points", yaw, len(touching))
		}
	}
}

func TestCoresThatMeetPartSideways(t *testing.T) {
	ball, capsule := NewSphere(0.3), NewCapsule(0.3, 2)
	for _, a := range []Shape{ball, capsule, NewCapsule(0.3, 0.6)} {
		for _, b := range []Shape{ball, capsule} {
			for _, roll := range []float32{0, 1e-4, 40, 90, 180} {
				pose := turned(geom.Vec3{}, 0, 0, roll)
				got := collideOnce(a, b, pose, Margin)
				if err := wellFormed(got, Margin); err != nil || !near(leastSeparation(got), -0.6, 1e-5) ||
					!near(got[0].Normal.Dot(a.half), 0, 1e-5) || !near(got[0].Normal.Dot(pose.Apply(b.half)), 0, 1e-5) {
					t.Errorf("%v and %v at %g°: %+v, %v", a, b, roll, got, err)
				}
			}
		}
	}
}

func TestACachesBitsAreAllOfIt(t *testing.T) {
	seen := map[uint64]bool{}
	for _, x := range []axis{{}, {separation: 1}, {kind: edgePair}, {a: 3}, {b: 3}} {
		seen[Cache{x}.Bits()] = true
	}
	if size := unsafe.Sizeof(Cache{}); len(seen) != 5 || size != 8 {
		t.Errorf("%d values of 5, from %d bytes", len(seen), size)
	}
}

func TestAUsedScratchGivesTheSameBitsAsANewOne(t *testing.T) {
	var used Scratch
	all := encounters(t)
	forSeeds(t, 2000, func(d *dice) error {
		e := &all[d.Below(len(all))]
		pose := e.poses[d.Below(len(e.poses))]
		got := used.Collide(&e.a, &e.b, pose, 0.1, new(Cache), nil)
		want := collideOnce(e.a, e.b, pose, 0.1)
		gotHit, _ := used.Cast(&e.a, &e.b, pose, pose.Position.Neg())
		wantHit, _ := new(Scratch).Cast(&e.a, &e.b, pose, pose.Position.Neg())
		if !slices.Equal(got, want) || gotHit != wantHit {
			return fmt.Errorf("%s: got %+v and %v, want %+v and %v", e.name, got, gotHit, want, wantHit)
		}
		return nil
	})
}

func TestManySidedHullsAgreeWithTheirDistance(t *testing.T) {
	// Too large for the brute force, so the judge is the distance routine, which shares nothing with the axis test.
	hulls := []Shape{
		hullSample(t, ballPoints(300)).Shape, hullSample(t, prism(32, 0.5, 1)).Shape,
		hullSample(t, bevelledBox(geom.V(1, 2, 0.5), 0.04)).Shape,
	}
	forSeeds(t, 1500, func(d *dice) error {
		a := &hulls[d.Below(3)]
		b := &hulls[d.Below(3)]
		gap := d.number(-0.002, 0.01)
		pose := approach(d, a, b, gap)
		got := collideOnce(*a, *b, pose, Margin)
		if !near(leastSeparation(got), gap, 0.0025) {
			return fmt.Errorf("at %v, %g apart: %+v", pose, gap, got)
		}
		return wellFormed(got, Margin)
	})
}
