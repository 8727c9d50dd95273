package collide

import (
	"slices"

	"tumbledown/sim/geom"
)

// place is where on its triangle a patch is.
type place uint8

const (
	onFace     place = iota // The face, under the body's lowest point.
	acrossFace              // The face or a smooth fold, but the body may go lower elsewhere.
	atEdge                  // An edge or corner that is exposed.
)

// patch is a shape's contact with one triangle.
type patch struct {
	normal     geom.Vec3
	depth      float32 // The least separation.
	triangle   uint32
	first, end int32 // Its points.
	place      place
	seen       bool // From the body's centre.

	cluster  int8    // The manifold that is most like it so far,
	likeness float32 // and the cosine between their normals.
}

// patches gathers a shape's contacts with a mesh's triangles, and makes a few manifolds of them.
type patches struct {
	list     []patch
	fallback patch // Used if the list ends up empty.
	points   []Point
	merged   []Point
	supports []supportPlane
}

func (ps *patches) reset() {
	ps.list = ps.list[:0]
	ps.points = ps.points[:0]
	ps.fallback = patch{}
}

func (ps *patches) store(triangle uint32, normal geom.Vec3, points []Point, place place) patch {
	p := patch{normal: normal, depth: deepest(points), triangle: triangle, place: place, likeness: -2}
	p.first = int32(len(ps.points))
	ps.points = append(ps.points, points...)
	p.end = int32(len(ps.points))
	return p
}

func (ps *patches) add(triangle uint32, normal geom.Vec3, points []Point, place place) {
	if len(points) > 0 {
		ps.list = append(ps.list, ps.store(triangle, normal, points, place))
	}
}

// setFallback remembers the shallowest of the contacts that it is given.
func (ps *patches) setFallback(triangle uint32, normal geom.Vec3, point Point) {
	if ps.fallback.end == 0 || point.Separation > ps.fallback.depth {
		ps.fallback = ps.store(triangle, normal, []Point{point}, acrossFace)
	}
}

// cluster appends the manifolds. Each takes its normal from its deepest patch. Patches that differ
// widely get theirs first, so that however many facets a floor has, a wall still gets one.
func (ps *patches) cluster(slack float32, out []Manifold) []Manifold {
	if len(ps.list) == 0 && ps.fallback.end > 0 {
		ps.list = append(ps.list, ps.fallback)
	}
	var normals [maxManifolds]geom.Vec3
	count := 0
	for _, alike := range [...]float32{0.5, 0.9, 0.99, nearlyParallel} {
		for ; count < len(normals); count++ {
			seed := ps.deepestUnlike(alike)
			if seed == nil {
				break
			}
			normals[count] = seed.normal
			ps.assignTo(int8(count), seed.normal)
		}
	}
	first := len(out)
	for i, normal := range normals[:count] {
		out = append(out, Manifold{})
		out[first+i].setPoints(normal, ps.merge(int8(i), normal), slack)
	}
	makeUnique(out[first:])
	return out
}

// deepestUnlike returns the deepest patch whose likeness to every manifold is less than alike.
func (ps *patches) deepestUnlike(alike float32) *patch {
	var best *patch
	for i := range ps.list {
		if p := &ps.list[i]; p.likeness < alike && (best == nil || p.depth < best.depth-Slop/100) {
			best = p
		}
	}
	return best
}

func (ps *patches) assignTo(cluster int8, normal geom.Vec3) {
	for i := range ps.list {
		if p := &ps.list[i]; p.normal.Dot(normal) > p.likeness {
			p.cluster = cluster
			p.likeness = p.normal.Dot(normal)
		}
	}
}

// merge returns a cluster's points, with ids that hold across the mesh. A vertex of the body, or
// an end of a capsule, keeps its id as it slides from one triangle to the next.
func (ps *patches) merge(cluster int8, normal geom.Vec3) []Point {
	side := uint32(boxFacing(longestAxis(normal.Abs()), normal))
	ps.merged = ps.merged[:0]
	for _, vertices := range [...]bool{true, false} { // Going first, they win the reduction's ties.
		for i := range ps.list {
			p := &ps.list[i]
			if p.cluster != cluster || p.likeness < 0.5 {
				continue
			}
			for _, point := range ps.points[p.first:p.end] {
				switch isVertex := point.ID < maxHullVertices; {
				case isVertex != vertices:
				case isVertex:
					ps.mergePoint(point, point.ID|side<<8)
				default:
					ps.mergePoint(point, scramble(scramble(p.triangle)^point.ID))
				}
			}
		}
	}
	return ps.merged
}

// mergePoint adds a point unless a neighbouring triangle gave the same one. Once there are
// too many for a manifold, the reduction sees to that.
func (ps *patches) mergePoint(point Point, id uint32) {
	if len(ps.merged) <= len(Manifold{}.Points) {
		for i := range ps.merged {
			if known := &ps.merged[i]; known.Position.Sub(point.Position).LengthSq() < seamWidth*seamWidth {
				known.Separation = geom.Min(known.Separation, point.Separation)
				return
			}
		}
	}
	ps.merged = append(ps.merged, Point{point.Position, point.Separation, id})
}

// scramble spreads ids over all 32 bits. It is a step of a linear congruential generator, which
// goes through every value before it repeats one.
func scramble(id uint32) uint32 { return id*0x9e3779b1 + 0x7f4a7c15 }

// makeUnique changes any id that an earlier point has.
func makeUnique(manifolds []Manifold) {
	var room [maxManifolds * len(Manifold{}.Points)]uint32
	used := room[:0]
	for i := range manifolds {
		for j := range manifolds[i].Count {
			id := &manifolds[i].Points[j].ID
			for slices.Contains(used, *id) {
				*id = scramble(*id)
			}
			used = append(used, *id)
		}
	}
}
