package collide

import (
	"math"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
)

// trianglePair is the pair for a triangle, A, and a solid. Every axis of the solid's faces and edges follows
// from the heights of the triangle's corners over those faces, and kernels try them eight at a time.
type trianglePair struct {
	solidPair
	packed *packedSolid // B.
	box    packedSolid  // Room for that.
	height float32      // Of B over A's plane.
	face   axis         // What searchFacesOfB last found.

	// The kernels read these, which are in B's space.
	down     geom.Vec3 // Into A's front.
	corners  triangle
	travel   geom.Vec3  // Of B. A gap holds all along it.
	floor    float32    // The widest gap so far, if it is an overlap.
	parallel [3]float32 // For each edge of A, a squared rise that is too small to give an axis.
}

var (
	vertexSearch = lanes.SearchOf((*trianglePair).vertexDepth)
	faceSearch   = lanes.SearchOf((*trianglePair).faceGap)
	edgeSearch   = lanes.SearchOf((*trianglePair).edgeGap)
)

func (s *Scratch) startTriangles(solid *Shape, pose geom.Pose) {
	p := &s.triangles
	p.set(&s.bufferA.polytope, s.bufferB.solid(solid), pose)
	if solid.hull != nil {
		p.packed = &solid.hull.packed
	} else {
		p.packed = &p.box
		p.box.setBox(p.b)
	}
}

// lowestVertex returns B's vertex that is lowest over a plane, and its height.
func (p *trianglePair) lowestVertex(front *plane) (vertex int, height float32) {
	p.down = p.toA.unrotate(front.normal).Neg()
	depth, vertex := vertexSearch.Run(p, p.packed.vertices, len(p.b.vertices))
	return vertex, front.height(p.toA.origin) - depth
}

func (p *trianglePair) vertexDepth(vertices *pointPack, lane int) float32 {
	return vertices.at(lane).Dot(p.down)
}

// widen returns a wider gap from t than the one given, if a face or edge of B keeps one all
// along a travel. Once it has one that is wide enough, it looks for no wider.
func (p *trianglePair) widen(
	t *triangle, normal geom.Vec3, gap float32, travel geom.Vec3, enough float32,
) (geom.Vec3, float32) {
	if x := p.searchFacesOfB(t, travel); x.separation > gap {
		normal, gap = p.normal(x), x.separation
	}
	if gap > enough {
		return normal, gap
	}
	if x := p.searchEdgePairs(gap); x.kind == edgePair {
		return p.blend(x), x.separation
	}
	return normal, gap
}

// searchFacesOfB returns the face that is furthest from t all the while that B moves by a travel.
func (p *trianglePair) searchFacesOfB(t *triangle, travel geom.Vec3) axis {
	for i := range t {
		p.corners[i] = p.toA.unrotate(t[i].Sub(p.toA.origin))
	}
	p.travel = p.toA.unrotate(travel)
	gap, face := faceSearch.Run(p, p.packed.planes, len(p.b.planes))
	p.face = axis{separation: gap, kind: faceOfB, a: uint8(face)}
	return p.face
}

// searchEdgePairs follows searchFacesOfB, and does the same for pairs of edges.
// The result has no kind unless its gap is over least.
func (p *trianglePair) searchEdgePairs(least float32) axis {
	p.floor = min(least, 0)
	for tail := range p.corners {
		p.parallel[tail] = float32(4 * parallelSq * p.edgeOfA(uint8(tail)).LengthSq())
	}
	gap, edge := edgeSearch.Run(p, p.packed.edges, len(p.b.edges))
	if gap <= least {
		return axis{separation: -huge}
	}
	return axis{gap, edgePair, uint8(math.Float32bits(gap) & tailBits), uint8(edge)}
}

func (p *trianglePair) edgeOfA(tail uint8) geom.Vec3 {
	return p.corners[(tail+1)%3].Sub(p.corners[tail])
}

// heights returns those of the corners over one of B's planes.
func (p *trianglePair) heights(planes *planePack, lane int) (a, b, c float32) {
	normal, offset := planes.normals.at(lane), planes.offsets[lane]
	return normal.Dot(p.corners[0]) - offset, normal.Dot(p.corners[1]) - offset, normal.Dot(p.corners[2]) - offset
}

func (p *trianglePair) faceGap(planes *planePack, lane int) float32 {
	a, b, c := p.heights(planes, lane)
	return min(a, b, c) - geom.Max(planes.normals.at(lane).Dot(p.travel), 0)
}

// tailBits are the last two of a gap from edgeGap, which name A's edge by its tail.
const tailBits = 3

// edgeGap returns the widest gap that an edge of B has with any of A's, or −huge if they give no axis.
//
// An edge of A that rises over the face on one side of an edge of B, and falls over the other, is level
// along one blend of their normals. That is the two edges' axis, and the same blend of heights is their gap.
func (p *trianglePair) edgeGap(edges *edgePack, lane int) float32 {
	var left, right [3]float32
	left[0], left[1], left[2] = p.heights(&edges.left, lane)
	right[0], right[1], right[2] = p.heights(&edges.right, lane)
	if p.buried(left[0], right[0]) || p.buried(left[1], right[1]) || p.buried(left[2], right[2]) {
		return -huge
	}
	towardLeft, towardRight := edges.left.normals.at(lane).Dot(p.travel), edges.right.normals.at(lane).Dot(p.travel)
	middleSq := edges.middleSq[lane]
	spanSq := 4 - float32(4*middleSq)
	try := func(tail, head, tip uint32) float32 {
		rise, fall := left[head]-left[tail], right[tail]-right[head]
		sum := rise + fall
		share := rise / sum
		level := geom.Lerp(left[tail], right[tail], share)
		if float32(rise*fall) < 0 || float32(sum*sum) <= p.parallel[tail] ||
			geom.Lerp(left[tip], right[tip], share) < level {
			return -huge
		}
		length := geom.Sqrt(middleSq + float32((share-0.5)*(share-0.5)*spanSq))
		gap := (level - geom.Max(geom.Lerp(towardLeft, towardRight, share), 0)) / length
		return math.Float32frombits(math.Float32bits(gap)&^tailBits | tail)
	}
	return geom.Max(try(0, 1, 2), geom.Max(try(1, 2, 0), try(2, 0, 1)))
}

// buried reports whether a corner is so far under two faces that no blend of them can give the widest gap.
func (p *trianglePair) buried(left, right float32) bool { return left < p.floor && right < p.floor }

// blend returns the direction of an axis that edgeGap found, from A to B.
func (p *trianglePair) blend(x axis) geom.Vec3 {
	e, span := p.b.edges[x.b], p.edgeOfA(x.a)
	left, right := p.b.planes[e.left].normal, p.b.planes[e.right].normal
	out := left.Scale(geom.Abs(right.Dot(span))).AddScaled(right, geom.Abs(left.Dot(span)))
	return p.toA.rotate(out.Unit()).Neg()
}

func (p *trianglePair) search(margin float32) axes {
	found := axes{
		faceA: axis{separation: p.height, kind: faceOfA},
		faceB: p.searchFacesOfB((*triangle)(p.a.vertices), geom.Vec3{}),
		edges: axis{separation: -huge},
	}
	if least := geom.Max(p.height, found.faceB.separation); least <= margin {
		found.edges = p.searchEdgePairs(least)
	}
	if found.edges.kind == edgePair { // A merged face is not quite flat.
		_, found.edges.separation = p.measureEdges(found.edges)
	}
	return found
}
