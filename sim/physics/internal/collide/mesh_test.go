package collide

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
)

// soup is triangles that share no vertices, as in a flat-shaded model.
type soup []geom.Vec3

func quad(a, b, c, d geom.Vec3) soup { return soup{a, b, c, a, d, c} } // Wound both ways.

func level(_, _ float32) float32 { return 0 }

// grid returns cells × cells squares about the Y axis.
func grid(cells int, size float32, height func(x, z float32) float32) soup {
	at := func(i, j int) geom.Vec3 {
		x, z := (float32(i)-float32(cells)/2)*size, (float32(j)-float32(cells)/2)*size
		return geom.V(x, height(x, z), z)
	}
	s := make(soup, 0, 6*cells*cells)
	for n := range cells * cells {
		i, j := n%cells, n/cells
		s = append(s, quad(at(i, j), at(i+1, j), at(i+1, j+1), at(i, j+1))...)
	}
	return s
}

func block(size geom.Vec3) soup {
	var s soup
	c := boxCorners(size)
	for _, f := range [][4]int{{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}} {
		s = append(s, quad(c[f[0]], c[f[1]], c[f[2]], c[f[3]])...)
	}
	return s
}

func (s soup) at(pose geom.Pose) soup {
	moved := make(soup, len(s))
	for i, point := range s {
		moved[i] = pose.Apply(point)
	}
	return moved
}

func (s soup) indices() []uint32 {
	indices := make([]uint32, len(s))
	for i := range indices {
		indices[i] = uint32(i)
	}
	return indices
}

// distance returns the least signed distance from any triangle to c, if that is under reach.
func (s soup) distance(c cloud, reach float64) float64 {
	least := math.Inf(1)
	for corners := range slices.Chunk(s, 3) {
		t := cloudOf(corners...)
		if !slices.ContainsFunc([]exact{{1}, {0, 1}, {0, 0, 1}}, func(e exact) bool {
			return max(gapAlong(t, c, e), gapAlong(c, t, e)) > reach
		}) {
			least = min(least, signedDistance(t, c))
		}
	}
	return least
}

func meshOf(tb testing.TB, s soup) Shape {
	tb.Helper()
	mesh, err := NewMesh(s, s.indices())
	if err != nil {
		tb.Fatal(err)
	}
	return MeshShape(mesh)
}

func hills(x, z float32) float32 {
	return float32(0.3*math.Sin(float64(2*x))*math.Cos(float64(3*z)) + 0.1*math.Sin(float64(7*x+z)))
}

// downs is hills that are gentle.
func downs(x, z float32) float32 { return 0.2 * hills(x, z) }

// tiles returns a floor at height 0 made of closed cubes, whose sides meet under every seam.
func tiles() soup {
	var s soup
	for i := range 36 {
		s = append(s, block(geom.V(1, 1, 1)).at(geom.At(geom.V(float32(i%6)-2.5, -0.5, float32(i/6)-2.5)))...)
	}
	return s
}

// patchwork returns a floor at height 0 whose halves share no vertices.
func patchwork() soup {
	return slices.Concat(grid(5, 1.2, level).at(geom.At(geom.V(-3, 0, 0))),
		grid(7, 6.0/7, level).at(geom.At(geom.V(3.0002, 0, 0))))
}

// standing returns a pose near the Y axis at which b's lowest point is at a height. Half are square to the floor.
func standing(d *dice, b *Shape, reach, height float32) geom.Pose {
	pose := d.pose(reach)
	if d.Below(2) == 0 {
		pose.Orientation = turned(geom.Vec3{}, float32(90*d.Below(2))+d.number(-0.2, 0.2),
			d.number(0, 360), 0).Orientation
	}
	pose.Position.Y += height - b.Bounds(pose).Min.Y
	return pose
}

func TestNothingCatchesOnAFlatFloor(t *testing.T) { // Jolt 717 and 874, Godot 102544, Avian 612.
	for name, floor := range map[string]soup{
		"two triangles": grid(1, 8, level), "squares": grid(16, 0.5, level), "dense": grid(100, 0.05, level),
		"T-junctions": patchwork(), "cubes": tiles(), "doubled": slices.Concat(grid(8, 1, level), grid(8, 1, level)),
	} {
		t.Run(name, func(t *testing.T) {
			tilt := turned(geom.V(30, 5, -20), 20, 30, 40)
			meshes := []Shape{meshOf(t, floor), meshOf(t, floor.at(tilt))}
			spaces := []geom.Pose{geom.At(geom.Vec3{}), tilt}
			var s Scratch
			forSeeds(t, 600, func(d *dice) error {
				b := d.shape(t, 1)
				which := d.Below(2)
				height := d.number(-0.015, 0.015)
				margin := [...]float32{Margin, 0.2}[d.Below(2)]
				pose := spaces[which].Mul(standing(d, &b.Shape, 1, height))
				up := spaces[which].Orientation.Rotate(geom.Up(1))
				got := s.Collide(&meshes[which], &b.Shape, pose, margin, new(Cache), nil)
				depth := leastSeparation(got)
				// A spike that is more than shallow may show only part of its depth, until it has been pushed up.
				deepEnough := depth <= height+0.0015 || height < -shallow+0.0005 && b.hull != nil && depth < 0
				if len(got) != 1 || got[0].Normal.Distance(up) > 0.001 || depth < height-0.0015 || !deepEnough {
					return fmt.Errorf("%s at %v, %g up in space %d: %+v", b.name, pose, height, which, got)
				}
				return wellFormed(got, margin)
			}, 6017, 9609) // A corner at a T-junction, and an edge under the floor.
		})
	}
}

func TestNothingCatchesOnTheBackOfACliff(t *testing.T) {
	platform := meshOf(t, slices.Concat(
		grid(4, 2, level).at(geom.At(geom.V(-4, 0, 0))),
		grid(8, 1, level).at(turned(geom.Up(-4), 0, 0, 90)),
	))
	forSeeds(t, 1000, func(d *dice) error {
		box := NewBox(geom.V(1, 1, 1))
		sunk := d.number(-0.004, 0.004)
		pose := turned(geom.V(d.number(-0.8, 0.4), 0.5-sunk, d.number(-2, 2)),
			d.number(-0.05, 0.05), d.number(0, 90), d.number(-0.05, 0.05))
		got := collideOnce(platform, box, pose, Margin)
		if len(got) != 1 || got[0].Normal.Y < 0.9999 || !near(leastSeparation(got), -sunk, 0.0015) {
			return fmt.Errorf("at %v: %+v", pose, got)
		}
		return nil
	}, 18679) // Only the brink keeps it from the cliff.
}

func TestGentleFoldsGiveTheirFacesNormals(t *testing.T) {
	const slope = 0.035 // 2° each way.
	for _, fold := range []float32{slope, -slope} {
		mesh := meshOf(t, grid(2, 4, func(x, _ float32) float32 { return fold * geom.Abs(x) }))
		for x := float32(-0.2); x < 0.2; x += 0.004 {
			for _, b := range []Shape{NewSphere(0.5), NewCapsule(0.5, 1.5)} {
				got := collideOnce(mesh, b, turned(geom.V(x, 0.5, 0.3), 90, 0, 0), Margin)
				if len(got) == 0 || slices.ContainsFunc(got, func(m Manifold) bool {
					return !near(geom.Abs(m.Normal.X), slope, 1e-4)
				}) {
					t.Fatalf("fold %g at %g: %+v", fold, x, got)
				}
			}
		}
	}
}

func TestAConvexMeshCollidesAsItsHullDoes(t *testing.T) {
	size := geom.V(1.5, 1, 2)
	rim := soup{geom.V(-1, 0, -1), geom.V(1, 0, -0.5), geom.V(0, 0, 1)}
	solids := []sample{
		{meshOf(t, block(size)), cloudOf(boxCorners(size)...), "block"}, {meshOf(t, rim), cloudOf(rim...), "triangle"},
	}
	forSeeds(t, 2000, func(d *dice) error {
		a, b := solids[d.Below(2)], d.shape(t, 1)
		pose := approach(d, &a.Shape, &b.Shape, d.number(-0.005, 0.015))
		got := collideOnce(a.Shape, b.Shape, pose, Margin)
		if len(got) == 0 {
			return fmt.Errorf("%s misses the %s at %v", b.name, a.name, pose)
		}
		first := slices.MinFunc(got, func(m, n Manifold) int {
			return int(1e6 * (deepest(m.Points[:m.Count]) - deepest(n.Points[:n.Count])))
		})
		return judge(a, b, pose, Margin, []Manifold{first}, 0.003)
	}, 3348, 12229, 61934, 44740, 57983) // Three reach round an edge, and two lie within 2° of one.
}

func TestContactsWithRoughGroundAgreeWithBruteForce(t *testing.T) {
	var d dice
	jumble := make(soup, 3*60)
	for i := 0; i < len(jumble); i += 3 {
		center := d.vector(1.5).Mul(geom.V(1, 0.2, 1))
		jumble[i] = center.Add(d.vector(0.6))
		jumble[i+1] = center.Add(d.vector(0.6))
		jumble[i+2] = center.Add(d.vector(0.6))
	}
	stairs := grid(24, 0.2, func(x, _ float32) float32 { return 0.3 * geom.Floor(x*2+0.01) })
	for name, ground := range map[string]soup{"hills": grid(16, 0.3, hills), "jumble": jumble, "stairs": stairs} {
		t.Run(name, func(t *testing.T) {
			mesh := meshOf(t, ground)
			var s Scratch
			forSeeds(t, 100, func(d *dice) error {
				b, pose := d.shape(t, 0.6), d.pose(1)
				pose.Position.Y = 3
				hit, ok := s.Cast(&mesh, &b.Shape, pose, geom.Up(-6))
				if !ok {
					return nil
				}
				pose.Position.Y -= 6 * hit.Fraction
				if gap := ground.distance(b.cloud.at(pose), 0.1); gap < Slop-0.001 || gap > Slop+0.001 {
					return fmt.Errorf("%s was cast to %v, which is %g short", b.name, pose, gap)
				}
				pose.Position.Y -= d.number(0, 0.015)
				got := s.Collide(&mesh, &b.Shape, pose, Margin, new(Cache), nil)
				want := ground.distance(b.cloud.at(pose), 0.1)
				// A face's normal that stands in for a ghost's may make a contact up to twice as deep.
				if depth := float64(leastSeparation(got)); depth > want+0.002 || depth < min(want, 2*want)-0.002 {
					return fmt.Errorf("%s at %v is %g apart: %+v", b.name, pose, want, got)
				}
				if overlaps := s.Overlaps(&mesh, &b.Shape, pose); overlaps != (want < 0) && math.Abs(want) > 0.001 {
					return fmt.Errorf("%s at %v is %g apart, but Overlaps is %v", b.name, pose, want, overlaps)
				}
				return wellFormed(got, Margin)
			})
		})
	}
}

func TestABoxOverManyTrianglesStandsOnItsCorners(t *testing.T) { // Godot 102544.
	got := collideOnce(meshOf(t, grid(150, 0.01, level)), NewBox(geom.V(1, 1, 1)),
		turned(geom.V(0.003, 0.499, 0), 0, 10, 0), Margin)
	if len(got) != 1 || got[0].Count != 4 {
		t.Fatalf("got %+v", got)
	}
	for _, p := range got[0].Points {
		if p.Position.Length() < 0.68 || !near(p.Separation, -0.001, 1e-5) {
			t.Errorf("%+v is not at a corner", p)
		}
	}
}

func TestEachWallOfACornerGetsAManifold(t *testing.T) {
	// The walls stand on the floor and share no vertex with it.
	room := meshOf(t, slices.Concat(
		grid(40, 0.1, level),
		grid(1, 4, level).at(turned(geom.V(0.55, 2, 0), 0, 0, 90)),
		grid(3, 1.5, level).at(turned(geom.V(0, 2, 0.55), 90, 0, 0)),
	))
	for _, b := range []Shape{
		NewBox(geom.V(1, 1, 1)), NewSphere(0.5), NewCapsule(0.5, 1), hullSample(t, prism(12, 0.5, 1)).Shape,
	} {
		got := collideOnce(room, b, geom.At(geom.V(0.052, 0.498, 0.052)), Margin)
		for _, want := range []geom.Vec3{{Y: 1}, {X: -1}, {Z: -1}} {
			if len(got) != 3 || !slices.ContainsFunc(got, func(m Manifold) bool {
				return m.Normal.Distance(want) < 1e-4 && near(leastSeparation([]Manifold{m}), -0.002, 1e-5)
			}) {
				t.Errorf("no contact along %v in %+v", want, got)
			}
		}
	}
}

func TestASunkenBodyIsPushedOutOnItsCentresSide(t *testing.T) {
	floors := []Shape{meshOf(t, grid(1, 8, level)), meshOf(t, grid(60, 0.06, level))}
	forSeeds(t, 300, func(d *dice) error {
		b, floor := d.shape(t, 1), floors[d.Below(2)]
		if d.Below(4) == 0 {
			b = boxSample(geom.V(0.04, 1.5, 0.04))
		}
		pose, side := d.pose(0.5), float32(1-2*d.Below(2))
		pose.Position.Y += side*d.number(0.005, 0.04) - pose.Apply(b.Mass().Center).Y
		const margin = Margin + 1e-6 // The rod may lie level, just Margin from the floor.
		got := collideOnce(floor, b.Shape, pose, margin)
		if len(got) != 1 || got[0].Normal.Distance(geom.Up(side)) > 1e-4 {
			return fmt.Errorf("%s at %v: %+v", b.name, pose, got)
		}
		return wellFormed(got, margin)
	}, 5106)
}

func TestWeldingJoinsAFlatShadedModel(t *testing.T) {
	slivers := soup{{}, {}, {X: 1}, {}, {X: 1, Y: 1}, {X: 2, Y: 2}, {Y: 9}, {Y: 9}, {Y: 9}} // godot-jolt 485.
	corners := append(grid(4, 1, level), slivers...)
	var s surface
	s.weld(corners, corners.indices())
	m, gentle := meshOf(t, corners).mesh, 0
	for _, i := range m.indices() {
		if m.isGentle(i) {
			gentle++
		}
	}
	if count := len(m.indices()); len(s.vertices) != 25 || count != 32 || gentle != 8 {
		t.Errorf("%d vertices and %d triangles, of which %d are gentle", len(s.vertices), count, gentle)
	}
}

// indices lists the mesh's triangles without its tree.
func (m *Mesh) indices() (all []uint32) {
	for i := range m.leaves {
		for lane := range bits.Len8(m.leaves[i].used) {
			all = append(all, uint32(i*lanes.Width+lane))
		}
	}
	return all
}

func TestAMeshGivesTheSameBitsWithoutVectorCode(t *testing.T) {
	if !lanes.Vectorised {
		t.Skip("this CPU has no AVX2")
	}
	defer func() { lanes.Vectorised = true }()
	grounds := []Shape{
		meshOf(t, grid(16, 0.3, hills)), meshOf(t, grid(16, 0.3, level)), meshOf(t, grid(16, 0.3, downs)),
	}
	var s Scratch
	forSeeds(t, 400, func(d *dice) error {
		a, b := &grounds[d.Below(len(grounds))], d.shape(t, 0.6)
		start := geom.Pose{Position: d.vector(1), Orientation: d.turn()}
		if d.Below(2) == 0 { // Ties must go the same way.
			start.Orientation = geom.NoTurn()
		}
		travel := d.vector(1).Scale(float32(d.Below(2)))
		var results [2]string
		for i := range results {
			lanes.Vectorised = i == 0
			var cache Cache
			found, pose := s.CollideAhead(a, &b.Shape, start, travel, Margin, &cache, nil)
			cast, _ := s.Cast(a, &b.Shape, start, travel)
			ray, _ := s.Ray(a, start.Position, travel)
			results[i] = fmt.Sprint(found, pose, cache, cast, ray)
		}
		if results[0] != results[1] {
			return fmt.Errorf("%s at %v:\n%s\n%s", b.name, start, results[0], results[1])
		}
		return nil
	})
}

func TestTheTreeFindsWhatALoopDoes(t *testing.T) {
	var spiral, stack soup // Sizes that double make a lopsided tree, and copies cannot be split at all.
	for i := range 2000 {
		size := float32(math.Pow(1.01, float64(i))) * 1e-4
		spiral = append(spiral, geom.V(size, 0, 0), geom.V(size, size, 0), geom.V(size, 0, size))
		stack = append(stack, geom.V(1, 0, 0), geom.V(0, 1, 0), geom.V(0, 0, 1))
	}
	meshes := []Shape{meshOf(t, grid(30, 0.2, hills)), meshOf(t, spiral), meshOf(t, stack)}
	forSeeds(t, 150, func(d *dice) error {
		m, center := meshes[d.Below(3)].mesh, d.vector(2)
		box := geom.Box{Min: center, Max: center}.Pad(d.number(0, 2))
		var want []uint32
		for _, i := range m.indices() {
			if t := m.triangle(i); t.bounds().Overlaps(box) {
				want = append(want, i)
			}
		}
		if got := m.near(box, nil); !slices.Equal(got, want) {
			return fmt.Errorf("%d triangles in %v, want %d", len(got), box, len(want))
		}
		return nil
	})
}

func TestBadMeshesAreRefused(t *testing.T) {
	corners := []geom.Vec3{{}, {X: 1}, {Z: 1}}
	for _, c := range []struct {
		want     string
		vertices []geom.Vec3
		indices  []uint32
	}{
		{"no triangle", nil, nil},
		{"no triangle", corners, []uint32{0, 1, 1}},
		{"not three for each", corners, []uint32{0, 1}},
		{"triangle 1 uses vertex 3", corners, []uint32{0, 1, 2, 0, 1, 3}},
		{"the limit is 5000000", corners, make([]uint32, 3*maxTriangles+3)},
		{"vertex 2 is not a finite", []geom.Vec3{{}, {X: 1}, {Z: float32(math.Inf(1))}}, []uint32{0, 1, 2}},
	} {
		if _, err := NewMesh(c.vertices, c.indices); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestABoxTippingOverABrinkTouchesOnlyTheBrink(t *testing.T) {
	platform := meshOf(t, slices.Concat(
		grid(40, 0.1, level).at(geom.At(geom.V(-2, 0, 0))),
		grid(20, 0.2, level).at(turned(geom.Up(-2), 0, 0, 90)),
	))
	forSeeds(t, 200, func(d *dice) error {
		pose := turned(geom.V(0, 0, d.number(-1, 1)), 0, 0, -d.number(8, 80))
		pose.Position = pose.Apply(geom.V(d.number(-0.3, 0.3), 0.499, 0))
		got := collideOnce(platform, NewBox(geom.V(1, 1, 1)), pose, 0.05)
		if len(got) != 1 || got[0].Normal.Distance(pose.Orientation.Rotate(geom.Up(1))) > 0.001 {
			return fmt.Errorf("at %v: %+v", pose, got)
		}
		for _, side := range []float32{-0.5, 0.5} {
			if !slices.ContainsFunc(got[0].Points[:got[0].Count], func(p Point) bool {
				return p.Position.Distance(geom.V(0, 0, pose.Position.Z+side)) < 0.02
			}) {
				return fmt.Errorf("at %v, one end is not held: %+v", pose, got)
			}
		}
		return nil
	})
}

func TestABoxMeetsTheFootOfARamp(t *testing.T) {
	forSeeds(t, 1200, func(d *dice) error {
		slope, gap := d.number(0.2, 3), d.number(0, 0.01)
		ground := meshOf(t, grid(4, 1.5, func(x, _ float32) float32 { return slope * max(x, 0) }))
		pose := geom.At(geom.V(-0.5-gap, 0.5+d.number(-0.002, 0.002), d.number(-1, 1)))
		got := collideOnce(ground, NewBox(geom.V(1, 1, 1)), pose, 0.05)
		ramp := geom.V(-slope, 1, 0).Unit()
		if len(got) != 2 || !slices.ContainsFunc(got, func(m Manifold) bool {
			return m.Normal.Distance(ramp) < 0.001 && m.Count >= 2
		}) {
			return fmt.Errorf("slope %g at %v: %+v", slope, pose, got)
		}
		return nil
	})
}

func TestABallInABowlHasNoMoreThanMaxManifolds(t *testing.T) {
	bowl := meshOf(t, grid(30, 0.04, func(x, z float32) float32 { return 1 - geom.Sqrt(1-x*x-z*z) }))
	got := collideOnce(bowl, NewSphere(0.99), geom.At(geom.Up(0.99)), Margin)
	if err := wellFormed(got, Margin); err != nil || len(got) != maxManifolds {
		t.Errorf("got %+v: %v", got, err)
	}
	for _, way := range []geom.Vec3{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}} {
		if !slices.ContainsFunc(got, func(m Manifold) bool { return m.Normal.Dot(way) > 0.2 }) {
			t.Errorf("nothing pushes along %v in %+v", way, got)
		}
	}
}

func TestABoxSlidesPastTheEndOfAWall(t *testing.T) {
	jamb := meshOf(t, slices.Concat(grid(4, 2, level), grid(1, 2, level).at(turned(geom.V(0, 1, 1), 0, 0, 90))))
	forSeeds(t, 300, func(d *dice) error {
		pose := geom.At(geom.V(d.number(-0.7, 0.7), 0.5+d.number(-0.002, 0.002), -0.5-d.number(0.002, 0.02)))
		got := collideOnce(jamb, NewBox(geom.V(1, 1, 1)), pose, 0.1)
		for _, m := range got {
			// Short of the wall, the way to its end may be almost along X, but it still lets the box by.
			if m.Normal.Y < 0.999 && m.Normal.Z > -0.01 {
				return fmt.Errorf("at %v: %+v", pose, got)
			}
		}
		return nil
	})
}

func TestAHiddenFaceShieldsNothingBeyondIt(t *testing.T) {
	// A post stands just past a seam between cubes, with its corner towards a box that has sunk a hair.
	post := block(geom.V(0.2, 1, 0.2)).at(turned(geom.V(0.15, 0.5, 0.3), 0, 45, 0))
	got := collideOnce(meshOf(t, slices.Concat(tiles(), post)), NewBox(geom.V(1, 1, 1)),
		geom.At(geom.V(-0.55, 0.499, 0.4)), 0.1)
	if len(got) != 2 || got[1].Normal.X > -0.999 || !near(leastSeparation(got[1:]), 0.2-geom.Sqrt(0.02), 1e-4) {
		t.Errorf("got %+v", got)
	}
}

func TestATurnedMeshIsWithinItsBounds(t *testing.T) {
	ground := grid(6, 0.5, hills).at(geom.At(geom.V(4, 1, 0)))
	mesh := meshOf(t, ground)
	_, outer := mesh.Extents()
	forSeeds(t, 30, func(d *dice) error {
		pose := d.pose(5)
		box, tight := mesh.Bounds(pose), boundsOf(ground.at(pose))
		if !box.Pad(1e-5).Contains(tight) || !tight.Pad(1).Contains(box) ||
			slices.ContainsFunc(ground, func(p geom.Vec3) bool { return p.Length() > outer }) {
			return fmt.Errorf("at %v: %v, where the tightest is %v", pose, box, tight)
		}
		return nil
	})
}
