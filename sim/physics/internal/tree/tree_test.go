package tree

import (
	"math"
	"math/bits"
	"slices"
	"testing"

	"tumbledown/sim/geom"
)

func randomBox(r *geom.Random) geom.Box {
	at := geom.V(r.Between(-20, 20), r.Between(-20, 20), r.Between(-20, 20))
	return geom.Box{Min: at, Max: at}.Pad(r.Between(0, 4))
}

func TestSearchesAgreeWithTryingEveryBox(t *testing.T) {
	var tree, spare Tree
	var builder Builder
	var leaves [200]int32
	var boxes [200]geom.Box
	r := geom.Random(1)
	for range 5000 {
		i := r.Below(len(leaves))
		boxes[i] = randomBox(&r)
		switch {
		case leaves[i] == 0:
			leaves[i] = tree.Insert(boxes[i], int32(i), uint32(i))
		case r.Below(3) == 0:
			tree.Remove(leaves[i])
			leaves[i] = 0
		case r.Below(20) == 0:
			tree.Place(leaves[i], boxes[i])
			tree.Rebuild(&builder)
		default:
			tree.Move(leaves[i], boxes[i])
		}
		spare.CopyFrom(&tree)
		tree, spare = spare, tree

		// Along an axis, a moving box sweeps out just a longer box.
		probe, way := randomBox(&r), geom.V(r.Between(-30, 30), 0, 0)
		path := probe.Union(geom.Box{Min: probe.Min.AddScaled(way, 0.5), Max: probe.Max.AddScaled(way, 0.5)})
		var want, queried, swept []int32
		for i, box := range boxes {
			if leaves[i] != 0 && box.Overlaps(path) {
				want = append(want, int32(i))
			}
		}
		tree.Query(path, func(item int32) bool { queried = append(queried, item); return true })
		tree.Sweep(probe, way, 0.5, func(item int32) float32 { swept = append(swept, item); return 0.5 })
		slices.Sort(queried)
		slices.Sort(swept)
		if !slices.Equal(queried, want) || !slices.Equal(swept, want) {
			t.Fatalf("Query finds %v and Sweep %v, want %v", queried, swept, want)
		}
		const limit = 150
		under, _ := slices.BinarySearch(want, limit)
		if got := tree.Lowest(path, limit, make([]int32, 0, 2)); !slices.Equal(got, want[:min(under, 2)]) {
			t.Fatalf("Lowest finds %v of %v", got, want)
		}
	}
}

func TestTheTreeStaysShallowWhateverTheOrder(t *testing.T) {
	const count = 50_000
	for name, box := range map[string]func(x float32) geom.Box{
		"sorted":   func(x float32) geom.Box { return geom.Box{Min: geom.V(x, 0, 0), Max: geom.V(x+1, 1, 1)} },
		"the same": func(float32) geom.Box { return geom.Box{}.Pad(1) },
		"nested":   func(x float32) geom.Box { return geom.Box{}.Pad(x) },
	} {
		var tree Tree
		for i := range int32(count) {
			tree.Insert(box(float32(i)), i, uint32(i))
		}
		if height := tree.nodes[tree.root].height; int(height) > 3*bits.Len(count) {
			t.Errorf("%s: the height is %d", name, height)
		}
		tree.Rebuild(&Builder{})
		if height := tree.nodes[tree.root].height; int(height) > 3*bits.Len(count) {
			t.Errorf("%s: the height is %d when rebuilt", name, height)
		}
	}
}

func TestABatchFindsWhatItsQueriesWouldOneByOne(t *testing.T) {
	r := geom.Random(1)
	onGrid := func() geom.Box { // Many just touch, and some at 0 and −0.
		box := randomBox(&r)
		round := func(v geom.Vec3) geom.Vec3 {
			return geom.V(float32(int(v.X)), float32(int(v.Y)), float32(int(v.Z)))
		}
		return geom.Box{Min: round(box.Min), Max: round(box.Max.Neg()).Neg()}
	}
	var tree Tree
	for i := range int32(500) {
		tree.Insert(onGrid(), i, uint32(i))
	}
	var probes []Probe
	var queries []int32
	var want, got [300][]int32
	for i := range want {
		box := onGrid()
		probes = append(probes, ProbeOf(&box))
		queries = append(queries, int32(i))
		tree.Query(box, func(item int32) bool { want[i] = append(want[i], item); return true })
	}
	tree.QueryAll(probes, queries, func(item int32, queries []int32) {
		for _, i := range queries {
			got[i] = append(got[i], item)
			if i%2 == 1 {
				probes[i].End()
			}
		}
	})
	for i := range want {
		slices.Sort(want[i])
		slices.Sort(got[i])
		if i%2 == 0 && !slices.Equal(got[i], want[i]) || i%2 == 1 && len(got[i]) != min(len(want[i]), 1) {
			t.Errorf("query %d finds %v of %v", i, got[i], want[i])
		}
	}
}

func TestABatchTellsApartBoxesThatMissByOneBit(t *testing.T) {
	for _, x := range []float32{-1e6, -3, -1e-9, 1e-9, 0.1, 1, 1e6} {
		var tree Tree
		tree.Insert(geom.Box{Min: geom.V(-2e6, 0, 0), Max: geom.V(x, 1, 1)}, 1, 1)
		var probes []Probe
		for _, from := range []float32{math.Nextafter32(x, 2e6), x} {
			probes = append(probes, ProbeOf(&geom.Box{Min: geom.V(from, 0, 0), Max: geom.V(2e6, 1, 1)}))
		}
		var got []int32
		tree.QueryAll(probes, []int32{0, 1}, func(_ int32, queries []int32) { got = append(got, queries...) })
		if !slices.Equal(got, []int32{1}) {
			t.Errorf("at %v, queries %v meet the box", x, got)
		}
	}
}
