package collide

import "tumbledown/sim/geom"

const (
	leafSize = 4
	bins     = 12
	// Below this depth a node's triangles are simply halved, which bounds the depth and the time to build.
	deepestSplit = 40
	maxDepth     = 64
)

// node is a box about some triangles. A branch's two children lie side by side, in one cache line.
type node struct {
	box   geom.Box
	index uint32 // A leaf's first triangle, or a branch's first child.
	count uint16 // A leaf's triangles. Zero in a branch.
	axis  uint16 // A branch's second child is further along this.
}

type boxedTriangle struct {
	box     geom.Box
	corners [3]uint32
}

func (m *Mesh) buildTree() {
	items := make([]boxedTriangle, len(m.triangles))
	for i, corners := range m.triangles {
		t := m.triangle(uint32(i))
		items[i] = boxedTriangle{t.bounds(), corners}
	}
	m.triangles = m.triangles[:0]
	m.nodes = make([]node, 2, len(items)*2/3+2) // The root has a line to itself.
	m.buildNode(0, items, 0)
}

// orderVertices numbers the vertices as the tree's leaves use them, so that those of a leaf are close in memory.
func (m *Mesh) orderVertices() {
	ordered, numbers := make([]geom.Vec3, 0, len(m.vertices)), make([]uint32, len(m.vertices)) // From 1.
	for i, corners := range m.triangles {
		for k, corner := range corners {
			if numbers[corner] == 0 {
				ordered = append(ordered, m.vertices[corner])
				numbers[corner] = uint32(len(ordered))
			}
			m.triangles[i][k] = numbers[corner] - 1
		}
	}
	m.vertices = ordered
}

func (m *Mesh) buildNode(self int, items []boxedTriangle, depth int) geom.Box {
	box := emptyBox()
	if len(items) <= leafSize {
		first := len(m.triangles)
		for i := range items {
			box = box.Union(items[i].box)
			m.triangles = append(m.triangles, items[i].corners)
		}
		m.nodes[self] = node{box: box, index: uint32(first), count: uint16(len(items))}
		return box
	}
	axis, middle := 0, len(items)/2
	if depth < deepestSplit {
		axis, middle = split(items)
	}
	first := len(m.nodes)
	m.nodes = append(m.nodes, node{}, node{})
	box = m.buildNode(first, items[:middle], depth+1)
	box = box.Union(m.buildNode(first+1, items[middle:], depth+1))
	m.nodes[self] = node{box: box, index: uint32(first), axis: uint16(axis)}
	return box
}

// split parts items along the axis on which their centres spread most, where the two parts' surface areas
// weighted by their counts are least (Wald, "On fast Construction of SAH-based Bounding Volume Hierarchies").
func split(items []boxedTriangle) (axis, middle int) {
	low, high := geom.V(huge, huge, huge), geom.V(-huge, -huge, -huge) // Of twice the centres.
	for i := range items {
		center := items[i].box.Min.Add(items[i].box.Max)
		low, high = low.Min(center), high.Max(center)
	}
	axis = longestAxis(high.Sub(low))
	spread := parts(high.Sub(low))[axis]
	if spread < 1e-12 {
		return axis, len(items) / 2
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
	return axis, middle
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
