package collide

import (
	"slices"

	"tumbledown/sim/geom"
)

// patch is a shape's contact with one triangle.
type patch struct {
	normal     geom.Vec3
	depth      float32 // The least separation.
	triangle   uint32
	first, end int32 // Its points.
	onFace     bool

	cluster  int8    // The manifold that is most like it so far,
	likeness float32 // and the cosine between their normals.
}

// patches gathers a shape's contacts with a mesh's triangles, and makes a few manifolds of them.
type patches struct {
	list    []patch
	reserve patch // Used if the list ends up empty.
	points  []Point
	merged  []Point
}

func (ps *patches) reset() { ps.list, ps.points, ps.reserve = ps.list[:0], ps.points[:0], patch{} }

func (ps *patches) store(triangle uint32, normal geom.Vec3, points []Point, onFace bool) patch {
	p := patch{normal: normal, depth: deepest(points), triangle: triangle, onFace: onFace, likeness: -2}
	p.first = int32(len(ps.points))
	ps.points = append(ps.points, points...)
	p.end = int32(len(ps.points))
	return p
}

func (ps *patches) add(triangle uint32, normal geom.Vec3, points []Point, onFace bool) {
	if len(points) > 0 {
		ps.list = append(ps.list, ps.store(triangle, normal, points, onFace))
	}
}

// keepInReserve remembers the shallowest of the patches that it is given.
func (ps *patches) keepInReserve(triangle uint32, normal geom.Vec3, points []Point) {
	if len(points) > 0 && (ps.reserve.end == 0 || deepest(points) > ps.reserve.depth) {
		ps.reserve = ps.store(triangle, normal, points, true)
	}
}

// dropHidden removes the patches on faces that the body's centre cannot see.
func (ps *patches) dropHidden(m *Mesh, center geom.Vec3) {
	// What hides a face is nearer, so it has a patch too. If all agree, there is nothing to catch on.
	if !slices.ContainsFunc(ps.list, func(p patch) bool { return p.normal.Dot(ps.list[0].normal) < 0.9 }) {
		return
	}
	ps.list = slices.DeleteFunc(ps.list, func(p patch) bool {
		if !p.onFace {
			return false
		}
		t := m.triangle(p.triangle)
		for i := p.first; i < p.end; i++ {
			if !m.isHidden(&t, onSurface(ps.points[i:i+1], p.normal), p.normal, center) {
				return false
			}
		}
		return true
	})
}

// cluster appends the manifolds. Each takes its normal from its deepest patch. Patches that differ
// widely get theirs first, so that however many facets a floor has, a wall still gets one.
func (ps *patches) cluster(out []Manifold) []Manifold {
	if len(ps.list) == 0 && ps.reserve.end > 0 {
		ps.list = append(ps.list, ps.reserve)
	}
	var normals [MaxManifolds]geom.Vec3
	count := 0
	for _, alike := range [...]float32{0.5, 0.9, 0.99, nearlyParallel} {
		for ; count < len(normals); count++ {
			seed := ps.deepestUnlike(alike)
			if seed == nil {
				break
			}
			normals[count] = seed.normal
			ps.attract(int8(count), seed.normal)
		}
	}
	first := len(out)
	for i, normal := range normals[:count] {
		out = append(out, Manifold{})
		out[first+i].setPoints(normal, ps.merge(int8(i), normal))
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

func (ps *patches) attract(cluster int8, normal geom.Vec3) {
	for i := range ps.list {
		if p := &ps.list[i]; p.normal.Dot(normal) > p.likeness {
			p.cluster, p.likeness = cluster, p.normal.Dot(normal)
		}
	}
}

// merge returns a cluster's points, with ids that hold across the mesh. A vertex of the body, or
// an end of a capsule, keeps its id as it slides from one triangle to the next.
func (ps *patches) merge(cluster int8, normal geom.Vec3) []Point {
	side := uint32(boxFacing(longestAxis(normal.Abs()), normal))
	ps.merged = ps.merged[:0]
	for i := range ps.list {
		p := &ps.list[i]
		if p.cluster != cluster || p.likeness < 0.5 {
			continue
		}
		for _, point := range ps.points[p.first:p.end] {
			if point.ID < MaxHullVertices {
				point.ID |= side << 8
			} else {
				point.ID = scramble(scramble(p.triangle) ^ point.ID)
			}
			ps.mergePoint(point)
		}
	}
	return ps.merged
}

// mergePoint adds a point unless a neighbouring triangle gave the same one. Once there are
// too many for a manifold, the reduction sees to that.
func (ps *patches) mergePoint(point Point) {
	const sameSq = seamWidth * seamWidth
	if len(ps.merged) <= len(Manifold{}.Points) {
		for i := range ps.merged {
			if known := &ps.merged[i]; known.Position.Sub(point.Position).LengthSq() < sameSq {
				id := min(known.ID, point.ID)
				if point.Separation < known.Separation {
					*known = point
				}
				known.ID = id
				return
			}
		}
	}
	ps.merged = append(ps.merged, point)
}

// scramble spreads ids over all 32 bits. It is a step of a linear congruential generator, which
// goes through every value before it repeats one.
func scramble(id uint32) uint32 { return id*0x9e3779b1 + 0x7f4a7c15 }

// makeUnique changes any id that an earlier point has.
func makeUnique(manifolds []Manifold) {
	var room [MaxManifolds * len(Manifold{}.Points)]uint32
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
