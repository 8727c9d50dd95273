package tree

import (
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
	}
}
