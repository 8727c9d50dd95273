package nav

import (
	"flag"
	"slices"
	"testing"

	"tumbledown/sim/geom"
)

var levels = flag.Int("levels", 9, "how many random levels each property is tried on")

// Voxels blur the agent's size, so a path is judged between a stouter and a
// slimmer agent: it must get wherever the one can, and only where the other can.
var (
	stout = Config{Radius: 0.7, Height: 2, Climb: 0.25}
	slim  = Config{Radius: 0.25, Height: 1.7, Climb: 0.5}
)

func flatLength(path []geom.Vec3) (sum float32) {
	for i := 1; i < len(path); i++ {
		sum += path[i].Sub(path[i-1]).Flat().Length()
	}
	return sum
}

func TestPathsAgreeWithBruteForce(t *testing.T) {
	var compared, refused, upstairs int
	worst, closest := float32(0), float32(1)
	for seed := range *levels {
		solids, r := yard(seed), geom.Random(seed)
		m, columns := bake(t, solids...), plumbLines(solids)
		tight := newReference(columns, stout)
		exact := newReference(columns, game)
		loose := newReference(withoutCracks(columns), slim)
		roomy := slices.DeleteFunc(slices.Clone(tight.footings), func(f footing) bool { return f.clearance < 0.8 })
		for range 2 {
			from := roomy[r.Below(len(roomy))].at
			tightWays := tight.distances(from)
			exactWays := exact.distances(from)
			looseWays := loose.distances(from)
			for range 100 {
				to := roomy[r.Below(len(roomy))].at
				way := func(ref *reference, ways []float32) float32 {
					return ways[ref.find(columnUnder(to), to.Y, 0.01)]
				}
				long := way(tight, tightWays)
				right := way(exact, exactWays)
				short := way(loose, looseWays)
				path, reached := new(Query).Path(m, from, to, nil)
				got, clearance := flatLength(path), loose.follow(path)
				closest = min(closest, clearance)
				switch {
				case clearance < slim.Radius:
					t.Errorf("level %d: %v comes within %v m of an edge", seed, path, clearance)
				case reached && short == unreachable, !reached && long != unreachable:
					t.Errorf("level %d: from %v to %v, reached is %v", seed, from, to, reached)
				case !reached:
					refused++
				case path[0].Distance(from) > 0.3 || path[len(path)-1].Distance(to) > 0.3:
					t.Errorf("level %d: %v is not from %v to %v", seed, path, from, to)
				case got/1.1 > long:
					t.Errorf("level %d: %v is %v m, and a stouter agent needs only %v", seed, path, got, long)
				case long/1.1 < right: // no gap of doubtful width decides the way
					compared, worst = compared+1, max(worst, got/right)
					if got > 1.1*right {
						t.Errorf("level %d: %v is %v m, and the shortest is %v", seed, path, got, right)
					}
					if geom.Abs(from.Y-to.Y) > 2 {
						upstairs++
					}
				}
			}
		}
	}
	t.Logf("%d paths compared (%d between storeys), at worst %.3f times the shortest; "+
		"%d refused; least clearance %.2f m", compared, upstairs, worst, refused, closest)
	if compared < 50**levels || refused == 0 || upstairs == 0 {
		t.Error("the levels are too dull to show anything")
	}
}

// litter returns triangles, slivers and heaps at random, some with corners exactly on the grid.
func litter(r *geom.Random) []Solid {
	solids := []Solid{ground(14)}
	for range r.Below(60) {
		middle := v(r.Between(-7, 7), r.Between(0, 4), r.Between(-7, 7))
		s := Solid{Indices: []uint32{0, 1, 2, 0, 2, 3, 0, 3, 1, 1, 3, 2}, Convex: r.Below(2) == 0}
		for range 4 {
			p := middle.Add(v(r.Between(-3, 3), r.Between(-0.7, 0.7), r.Between(-3, 3)))
			if r.Below(2) == 0 {
				p = v(geom.Floor(p.X), geom.Floor(p.Y), geom.Floor(p.Z))
			}
			s.Vertices = append(s.Vertices, p)
		}
		solids = append(solids, s)
	}
	return solids
}

func TestAnyLitterGivesASoundMesh(t *testing.T) {
	var q Query
	for seed := range 12 * *levels {
		r := geom.Random(seed)
		height := r.Between(0.5, 2)
		config := Config{
			Radius: float32(r.Below(3)) / 5, Height: height, Climb: height * r.Between(0, 0.9),
			Slope: r.Between(0, 55), CellSize: []float32{0.125, 0.2, 0.25}[r.Below(3)], CellHeight: 0.02,
		}
		m := bakeWith(t, config, append(litter(&r), spiral(0, 2, 2)...)...)
		corners := vertices(m)
		somewhere := func() geom.Vec3 {
			if r.Below(2) == 0 {
				return corners[r.Below(len(corners))]
			}
			return v(r.Between(-8, 8), r.Between(0, 4), r.Between(-8, 8))
		}
		for range 100 {
			from, to := somewhere(), somewhere()
			path, reached := q.Path(m, from, to, nil)
			back, returned := new(Query).Path(m, to, from, nil)
			if reached != returned {
				t.Fatalf("level %d: from %v to %v is %v, and back is %v", seed, from, to, reached, returned)
			}
			if reached && flatLength(path) > 1.021*flatLength(back) {
				t.Fatalf("level %d: %v is longer than the way back, %v", seed, path, back)
			}
			if again, _ := new(Query).Path(m, from, to, nil); !slices.Equal(path, again) {
				t.Fatalf("level %d: a used query gives %v, and a new one %v", seed, path, again)
			}
			end, arrived := q.Ray(m, from, to)
			if arrived && end.Sub(to).Flat().Length() > 0.01 {
				t.Fatalf("level %d: a ray to %v arrives at %v", seed, to, end)
			}
			if start, _ := m.surface.Nearest(from, snap); reached && len(path) == 2 {
				// A walk that grazes a corner exactly is stopped by it in one direction alone.
				goal, _ := m.surface.Nearest(to, snap)
				if !m.surface.Straight(start, goal) && !m.surface.Straight(goal, start) {
					t.Fatalf("level %d: %v goes through a wall", seed, path)
				}
			}
		}
	}
}
