package collide

import (
	"testing"

	"tumbledown/sim/geom"
)

// encounter is a pair of shapes, at poses in which they touch or nearly do.
type encounter struct {
	name  string
	a, b  Shape
	poses []geom.Pose
}

func encounters(tb testing.TB) []encounter {
	tb.Helper()
	shapes := []struct {
		name string
		Shape
	}{
		{"mesh", meshOf(tb, grid(40, 0.5, func(x, z float32) float32 { return hills(x/3, z/3) }))},
		{"hull", hullSample(tb, prism(16, 0.5, 1)).Shape},
		{"box", NewBox(geom.V(1, 1, 1))},
		{"capsule", NewCapsule(0.3, 1.2)},
		{"sphere", NewSphere(0.5)},
	}
	box, floor := shapes[2].Shape, meshOf(tb, grid(10, 2, level))
	all := []encounter{
		{"box-box stacked", box, box, []geom.Pose{geom.At(geom.Up(0.999))}},
		{"box-box pyramid", box, box, []geom.Pose{geom.At(geom.V(0.5, 0.999, 0))}},
		{"box-box apart", box, box, []geom.Pose{geom.At(geom.V(1.05, 0, 0))}},
		{"floor-box", floor, box, []geom.Pose{turned(geom.V(0.3, 0.499, 0.9), 0, 20, 0)}},
		{"floor-capsule", floor, shapes[3].Shape, []geom.Pose{turned(geom.V(0.7, 0.299, 0.9), 90, 20, 0)}},
	}
	var d dice
	for i, a := range shapes {
		for _, b := range shapes[max(i, 1):] {
			e := encounter{name: a.name + "-" + b.name, a: a.Shape, b: b.Shape}
			for range 64 {
				e.poses = append(e.poses, approach(&d, &e.a, &e.b, d.Between(-0.005, 0.03)))
			}
			all = append(all, e)
		}
	}
	return all
}

func TestNothingAllocatesOnceTheScratchHasGrown(t *testing.T) {
	var s Scratch
	out := make([]Manifold, 0, maxManifolds)
	for _, e := range encounters(t) {
		allocations := testing.AllocsPerRun(2, func() {
			for _, pose := range e.poses {
				var cache Cache
				ball := NewSphere(1)
				s.Collide(&e.a, &e.b, pose, 0.1, &cache, out)
				s.Collide(&ball, &e.b, pose, 0.1, &cache, out)
				s.Ray(&e.a, pose.Position, pose.Position.Scale(-2))
				s.Cast(&e.a, &e.b, pose, pose.Position.Neg())
				s.Overlaps(&e.a, &e.b, pose)
				e.b.Bounds(pose)
				e.b.Hash()
			}
		})
		if allocations != 0 {
			t.Errorf("%s: %g allocations", e.name, allocations)
		}
	}
}

// BenchmarkCollide keeps each pose's cache, as from tick to tick, and then starts without one.
func BenchmarkCollide(b *testing.B) {
	for _, e := range encounters(b) {
		for _, mode := range []string{"warm", "cold"} {
			if mode == "cold" && (e.a.Kind() != Convex || e.b.Kind() != Convex) {
				continue
			}
			b.Run(e.name+"/"+mode, func(b *testing.B) {
				var s Scratch
				out := make([]Manifold, 0, maxManifolds)
				caches := make([]Cache, len(e.poses))
				cold := mode == "cold"
				i := 0
				for b.Loop() {
					i++
					if i == len(e.poses) {
						i = 0
					}
					if cold {
						caches[i] = Cache{}
					}
					s.Collide(&e.a, &e.b, e.poses[i], Margin, &caches[i], out)
				}
			})
		}
	}
}

func BenchmarkQueriesOfAMesh(b *testing.B) {
	mesh, capsule := meshOf(b, grid(200, 0.5, hills)), NewCapsule(0.4, 1.8)
	var s Scratch
	var d dice
	b.Run("ray", func(b *testing.B) {
		for b.Loop() {
			s.Ray(&mesh, d.vector(40).Flat().Add(geom.Up(2)), d.vector(10).Sub(geom.Up(10)))
		}
	})
	b.Run("cast", func(b *testing.B) {
		for b.Loop() {
			s.Cast(&mesh, &capsule, geom.At(d.vector(40).Flat().Add(geom.Up(1.5))), d.vector(0.3).Sub(geom.Up(1)))
		}
	})
}

func BenchmarkNewHull(b *testing.B) {
	points := ballPoints(10_000)
	for b.Loop() {
		if _, err := NewHull(points); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkNewMesh(b *testing.B) {
	for _, c := range []struct {
		name  string
		cells int
	}{{"50 thousand", 158}, {"5 million", 1581}} {
		b.Run(c.name, func(b *testing.B) {
			ground := grid(c.cells, 0.5, hills)
			indices := ground.indices()
			b.ReportAllocs()
			for b.Loop() {
				if _, err := NewMesh(ground, indices); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
