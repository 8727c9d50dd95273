package world_test

import (
	"fmt"
	"strings"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

// BenchmarkChange shows that a change costs the same in a world of any size. Each is undone in the same turn.
func BenchmarkChange(b *testing.B) {
	changes := []struct {
		name  string
		edits [][2]string
	}{
		{"spawn and delete", [][2]string{{"new.spawn", `{"prefab": "crate"}`}, {"new.delete", "true"}}},
		{"body", [][2]string{{"NAME.body", "null"}, {"NAME.body", "{}"}}},
		{"collider", [][2]string{{"NAME.collider", "null"}, {"NAME.collider", `{"shape": "box"}`}}},
		{"joint", [][2]string{{"NAME.joints", `[{"type": "hinge"}]`}, {"NAME.joints", "null"}}},
		{"light", [][2]string{{"NAME.light", "{}"}, {"NAME.light", "null"}}},
	}
	for _, count := range []int{1000, world.MaxEntities - 1} {
		g := simtest.Void(b)
		for i := range count {
			g.Prop(fmt.Sprint("crate", i), geom.V(float32(i%300), 0, float32(i/300)).Scale(2).Add(geom.Up(5)))
		}
		f, name := g.Frame(), fmt.Sprint("crate", count/2)
		for _, change := range changes {
			b.Run(fmt.Sprintf("%s/%d", change.name, count), func(b *testing.B) {
				for b.Loop() {
					for _, edit := range change.edits {
						path := strings.Replace(edit[0], "NAME", name, 1)
						if err := f.Apply(world.Command{Kind: world.Set, Path: path, Value: edit[1]}); err != nil {
							b.Fatal(err)
						}
					}
				}
			})
		}
	}
}
