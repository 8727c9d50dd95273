package collide

import (
	"cmp"
	"slices"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
)

const (
	bins = 12
	// Below this depth a node's triangles are simply halved, which bounds the depth and the time to build.
	deepestSplit = 16
)

// node is the boxes of up to eight children.
type node struct {
	low, high pointPack
	children  [lanes.Width]int32 // A node, or the complement of a leaf.
	used      uint8              // A bit for each.
	axis      uint8              // They are in order along this.
}

// leaf is up to eight triangles.
type leaf struct {
	corners [3]pointPack
	used    uint8
	gentle  uint8                // Those with no crease at any corner.
	folds   [lanes.Width][3]fold // The one that follows each corner.
}

type boxedTriangle struct {
	box    geom.Box
	number uint32 // In the surface.
}

// branch is the triangles of one child.
type branch struct {
	items []boxedTriangle
	box   geom.Box
}

func (m *Mesh) buildTree(s *surface) {
	items := make([]boxedTriangle, len(s.triangles))
	for i := range items {
		t := s.triangle(uint32(i))
		items[i] = boxedTriangle{t.bounds(), uint32(i)}
	}
	m.leaves = make([]leaf, 0, len(items)/6+1)
	s.indices = make([]uint32, len(items))
	m.addNode(s, items, 0)
	m.linkFolds(s)
}

func (m *Mesh) addNode(s *surface, items []boxedTriangle, depth int) int32 {
	self := len(m.nodes)
	m.nodes = append(m.nodes, node{})
	var room [lanes.Width]branch
	branches, box := divide(append(room[:0], branch{items: items}), depth)
	axis := longestAxis(box.Size())
	slices.SortStableFunc(branches, func(a, b branch) int {
		return cmp.Compare(parts(a.box.Center())[axis], parts(b.box.Center())[axis])
	})
	n := node{used: uint8(1<<len(branches) - 1), axis: uint8(axis)}
	for lane, b := range branches {
		n.low.set(lane, b.box.Min)
		n.high.set(lane, b.box.Max)
		if len(b.items) > lanes.Width {
			n.children[lane] = m.addNode(s, b.items, depth+1)
		} else {
			n.children[lane] = ^m.addLeaf(s, b.items)
		}
	}
	m.nodes[self] = n
	return int32(self)
}

func (m *Mesh) addLeaf(s *surface, items []boxedTriangle) int32 {
	l := leaf{used: uint8(1<<len(items) - 1)}
	l.gentle = l.used
	for lane := range items {
		s.indices[items[lane].number] = uint32(len(m.leaves)*lanes.Width + lane)
		for i, vertex := range s.triangles[items[lane].number] {
			l.corners[i].set(lane, s.vertices[vertex])
			if s.creased[vertex] {
				l.gentle &^= 1 << lane
			}
		}
	}
	m.leaves = append(m.leaves, l)
	return int32(len(m.leaves) - 1)
}

// divide splits the largest branch until there are eight, or each is small enough. It also returns the box of them all.
func divide(branches []branch, depth int) ([]branch, geom.Box) {
	// It is the nodes near the root that go short, as there are few of them.
	const usualChildren = 6
	enough := lanes.Width
	for enough*usualChildren < len(branches[0].items) {
		enough *= usualChildren
	}
	for len(branches) < lanes.Width {
		largest := &branches[0]
		for i := range branches {
			if len(branches[i].items) > len(largest.items) {
				largest = &branches[i]
			}
		}
		items := largest.items
		if len(items) <= enough {
			break
		}
		middle := len(items) / 2
		if depth < deepestSplit {
			middle = split(items)
		}
		largest.items = items[:middle]
		branches = append(branches, branch{items: items[middle:]})
	}
	all := emptyBox()
	for i := range branches {
		b := &branches[i]
		b.box = emptyBox()
		for j := range b.items {
			b.box = b.box.Union(b.items[j].box)
		}
		all = all.Union(b.box)
	}
	return branches, all
}

// split parts items along the axis on which their centres spread most, where the two parts' surface areas
// weighted by their counts are least (Wald, "On fast Construction of SAH-based Bounding Volume Hierarchies").
func split(items []boxedTriangle) (middle int) {
	low, high := geom.V(huge, huge, huge), geom.V(-huge, -huge, -huge) // Of twice the centres.
	for i := range items {
		center := items[i].box.Min.Add(items[i].box.Max)
		low, high = low.Min(center), high.Max(center)
	}
	axis := longestAxis(high.Sub(low))
	spread := parts(high.Sub(low))[axis]
	if spread < 1e-12 {
		return len(items) / 2
	}
	scale := along(axis, (bins-0.01)/spread)
	bin := func(item *boxedTriangle) int { return int(item.box.Min.Add(item.box.Max).Sub(low).Dot(scale)) }
	var boxes [bins]geom.Box
	var counts [bins]int
	for i := range boxes {
		boxes[i] = emptyBox()
	}
	for i := range items {
		b, box := bin(&items[i]), &items[i].box
		boxes[b].Min = boxes[b].Min.Min(box.Min)
		boxes[b].Max = boxes[b].Max.Max(box.Max)
		counts[b]++
	}
	cut := cheapestCut(&boxes, &counts)
	for i := range items {
		if bin(&items[i]) < cut {
			items[i], items[middle] = items[middle], items[i]
			middle++
		}
	}
	return middle
}

// cheapestCut returns the first bin of the second part. The first and last bins are never empty.
func cheapestCut(boxes *[bins]geom.Box, counts *[bins]int) int {
	cost := func(box geom.Box, count int) float32 {
		size := box.Size()
		return float32(size.Dot(geom.V(size.Y, size.Z, size.X)) * float32(count))
	}
	var below [bins]float32
	box, count := emptyBox(), 0
	for i := range bins - 1 {
		box, count = box.Union(boxes[i]), count+counts[i]
		below[i+1] = cost(box, count)
	}
	best, least := 1, float32(huge)
	box, count = emptyBox(), 0
	for i := bins - 1; i > 0; i-- {
		box, count = box.Union(boxes[i]), count+counts[i]
		if total := below[i] + cost(box, count); total < least {
			best, least = i, total
		}
	}
	return best
}
