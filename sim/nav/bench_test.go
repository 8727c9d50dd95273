package nav

import (
	"fmt"
	"testing"

	"tumbledown/sim/geom"
)

// forest is the worst that is likely: open ground with long views between many corners.
func forest() []Solid {
	solids, r := []Solid{ground(300)}, geom.Random(1)
	for range 1000 {
		solids = append(solids, pillar(v(r.Between(-150, 150), 0, r.Between(-150, 150)), 0.5, 4))
	}
	return solids
}

func BenchmarkBake(b *testing.B) {
	halls, _ := dungeon()
	for _, level := range []struct {
		name   string
		solids []Solid
	}{
		{"dungeon", halls},
		{"ground 300 m", []Solid{ground(300)}},
		{"forest 300 m", forest()},
		{"rooms 5 km apart", append(placed(geom.At(v(3600, 0, 3600)), ground(20)), ground(20))},
	} {
		b.Run(level.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Bake(level.solids, game); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// Each has about ten times the ground of the one before.
func BenchmarkPillars(b *testing.B) {
	const apart = 4 // m
	for _, layout := range []string{"scattered", "rows"} {
		for _, side := range []int{10, 32, 100} {
			half := float32(side * apart / 2)
			solids, r := []Solid{ground(2*half + 9)}, geom.Random(1)
			for i := range side * side {
				foot := v(float32(i%side*apart)-half, 0, float32(i/side*apart)-half)
				if layout == "scattered" {
					foot = v(r.Between(-half, half), 0, r.Between(-half, half))
				}
				solids = append(solids, box(foot, foot.Add(v(0.5, 4, 0.5))))
			}
			b.Run(fmt.Sprint(layout, "/", side*side), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if _, err := Bake(solids, game); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// BenchmarkChange puts something at a new place each time, so that no tile is in the cache, and finds a way past it.
func BenchmarkChange(b *testing.B) {
	solids := forest()
	woods := bake(b, solids...)
	for name, size := range map[string]geom.Vec3{"gate": v(2, 3, 0.2), "slab": v(4, 0.5, 4)} {
		b.Run(name+" in the forest", func(b *testing.B) {
			var q Query
			var path []geom.Vec3
			for r := geom.Random(1); b.Loop(); {
				at := v(r.Between(-140, 140), 0, r.Between(-140, 140))
				m := with(b, woods, put(len(solids), box(at, at.Add(size))))
				path, _ = q.Path(m, at.Add(v(1, 0, -3)), at.Add(v(1, 0, 7)), path[:0])
			}
		})
	}
}

func BenchmarkQuery(b *testing.B) {
	solids, halls := dungeon()
	m, woods := bake(b, solids...), bake(b, forest()...)
	var q Query
	var path []geom.Vec3
	run := func(name string, from, to geom.Vec3, ask func(from, to geom.Vec3)) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			r := geom.Random(1)
			near := func(p geom.Vec3) geom.Vec3 { return p.Add(v(r.Between(-9, 9), 0, r.Between(-9, 9))) }
			for b.Loop() {
				ask(near(from), near(to))
			}
		})
	}
	find := func(from, to geom.Vec3) { path, _ = q.Path(m, from, to, path[:0]) }
	run("path across the dungeon", halls[0], halls[4], find)
	run("path in a hall", halls[2], halls[2], find)
	run("path to nowhere", halls[0], halls[4].Add(v(60, 0, 0)), find)
	run("path across the forest", v(-140, 0, -140), v(140, 0, 140), func(from, to geom.Vec3) {
		path, _ = q.Path(woods, from, to, path[:0])
	})
	run("nearest", halls[2], halls[2], func(from, _ geom.Vec3) { q.Nearest(m, from, 2) })
	run("ray", halls[2], halls[2], func(from, to geom.Vec3) { q.Ray(m, from, to) })
}
