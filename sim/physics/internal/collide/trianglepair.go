package collide

import (
	"math"

	"tumbledown/sim/geom"
)

// trianglePair is the pair for a triangle, A, and a solid. Every axis of the solid's faces
// and edges follows from one table: the heights of the triangle's corners over those faces.
type trianglePair struct {
	solidPair
	height  float32  // Of B over A's plane.
	corners triangle // In B's space.
	heights [maxHullFaces][3]float32
	signs   [maxHullFaces]uint8
	pairs   [3 * maxHullEdges]crossing
}

// crossing is an edge of A, named by its tail, and one of B.
type crossing struct{ a, b uint8 }

// searchFacesOfB fills the table, and returns the face that is furthest from t all the while that B moves by
// a travel, which is in its own space.
func (p *trianglePair) searchFacesOfB(t *triangle, travel geom.Vec3) axis {
	for i, corner := range t {
		p.corners[i] = p.toA.unrotate(corner.Sub(p.toA.origin))
	}
	best, least := 0, float32(huge)
	moves := travel != geom.Vec3{}
	for i := range p.b.planes {
		face := &p.b.planes[i]
		h := geom.V(face.height(p.corners[0]), face.height(p.corners[1]), face.height(p.corners[2]))
		row := &p.heights[i]
		row[0], row[1], row[2] = h.X, h.Y, h.Z
		depth := -min(h.X, h.Y, h.Z)
		if moves {
			depth -= min(-face.normal.Dot(travel), 0)
		}
		if depth < least {
			best = i
		}
		least = min(least, depth)
	}
	return axis{separation: -least, kind: faceOfB, a: uint8(best)}
}

// searchEdgePairs is searchFacesOfB for pairs of edges, once the table is full. It also returns the direction out
// of B, in B's space. The result has no kind unless its gap is over least.
//
// An edge of A that rises over the face on one side of an edge of B, and falls over the other, is level
// along one blend of their normals. That is the two edges' axis, and the same blend of heights is their gap.
func (p *trianglePair) searchEdgePairs(travel geom.Vec3, least float32) (best axis, out geom.Vec3) {
	best.separation = -huge
	for _, pair := range p.crossings(min(least, 0)) {
		e, tail := p.b.edges[pair.b], pair.a
		head, tip := nextCorner[tail], nextCorner[nextCorner[tail]]
		left, right := &p.heights[e.left], &p.heights[e.right]
		rise := left[head] - left[tail]
		difference := rise - (right[head] - right[tail])
		share := rise / difference
		level := geom.Lerp(left[tail], right[tail], share)
		if min(geom.Lerp(left[tip], right[tip], share)-level, level-min(least, 0)) < 0 ||
			float32(difference*difference) <= float32(4*parallelSq*p.corners[head].Sub(p.corners[tail]).LengthSq()) {
			continue
		}
		normal := p.b.planes[e.left].normal.Lerp(p.b.planes[e.right].normal, share)
		scale := 1 / normal.Length()
		if gap := float32((level + min(-normal.Dot(travel), 0)) * scale); gap > least {
			least = gap
			best = axis{gap, edgePair, pair.a, pair.b}
			out = normal.Scale(scale)
		}
	}
	return best, out
}

var nextCorner = [3]uint8{1, 2, 0}

// crossings lists the pairs of edges that have such a blend, but for those whose faces are both lower
// than a floor. It goes by sign bits, as branches here would be guessed wrong half the time.
func (p *trianglePair) crossings(floor float32) []crossing {
	const sunk = 1 << 3
	sign := func(x float32) uint8 { return uint8(math.Float32bits(x) >> 31) }
	for i := range p.b.planes {
		h := &p.heights[i]
		p.signs[i] = sign(h[1]-h[0]) | sign(h[2]-h[1])<<1 | sign(h[0]-h[2])<<2 |
			sunk*(sign(h[0]-floor)&sign(h[1]-floor)&sign(h[2]-floor))
	}
	n := 0
	for j, e := range p.b.edges {
		left, right := p.signs[e.left], p.signs[e.right]
		differ := int((left ^ right) & (left&right/sunk - 1))
		p.pairs[n] = crossing{0, uint8(j)}
		n += differ & 1
		p.pairs[n] = crossing{1, uint8(j)}
		n += differ >> 1 & 1
		p.pairs[n] = crossing{2, uint8(j)}
		n += differ >> 2 & 1
	}
	return p.pairs[:n]
}

func (p *trianglePair) search(margin float32) axes {
	found := axes{
		faceA: axis{separation: p.height, kind: faceOfA},
		faceB: p.searchFacesOfB((*triangle)(p.a.vertices), geom.Vec3{}),
		edges: axis{separation: -huge},
	}
	if least := geom.Max(p.height, found.faceB.separation); least <= margin {
		found.edges, _ = p.searchEdgePairs(geom.Vec3{}, least)
	}
	if found.edges.kind == edgePair { // A merged face is not quite flat.
		_, found.edges.separation = p.measureEdges(found.edges)
	}
	return found
}
