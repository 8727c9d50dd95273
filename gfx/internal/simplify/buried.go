package simplify

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx/internal/cull"
)

// A solid is a closed part of a mesh, such as one stone of a wall.
type solid struct {
	bounds cull.Extent
	planes []mgl32.Vec4 // of its triangles, facing out
	edges  uint64       // a sum of hashes, in which an edge cancels its reverse; 0 if it is closed
}

// TakeBuried removes and returns the triangles that lie inside or against the mesh's solids, but for a margin along
// their edges. In a wall of stones that is most of the area. Very large ones stay, to stop the cracks as mortar does.
// They go last, so that the stones are drawn first and hide them.
func (m *Mesh) TakeBuried(margin float32) (buried [][3]uint32) {
	var mortar [][3]uint32
	m.Triangles = slices.DeleteFunc(m.Triangles, func(t [3]uint32) bool {
		switch c := m.corners(t); {
		case normal(c).Len() > m.mortarArea:
			mortar = append(mortar, t)
		case isBuried(c, m.solids, margin):
			buried = append(buried, t)
		default:
			return false
		}
		return true
	})
	m.Triangles = append(m.Triangles, mortar...)
	return buried
}

// findSolids returns the closed ones among the sets of triangles that hang together.
func (m *Mesh) findSolids() (solids []solid) {
	parent := make([]int32, len(m.points))
	for i := range parent {
		parent[i] = int32(i)
	}
	root := func(vertex uint32) int32 {
		point := m.pointOf[vertex]
		for ; parent[point] != point; point = parent[point] {
			parent[point] = parent[parent[point]]
		}
		return point
	}
	for _, t := range m.Triangles {
		parent[root(t[1])] = root(t[0])
		parent[root(t[2])] = root(t[0])
	}
	places := make([]int, len(m.points)) // of each root's solid, from 1
	for _, t := range m.Triangles {
		place := &places[root(t[0])]
		if *place == 0 {
			solids = append(solids, solid{bounds: cull.EmptyExtent()})
			*place = len(solids)
		}
		solids[*place-1].add(m.corners(t), [3]int32{m.pointOf[t[0]], m.pointOf[t[1]], m.pointOf[t[2]]})
	}
	const most = 500 // solids, and triangles in one: every point is tried against them all
	solids = slices.DeleteFunc(solids, func(s solid) bool { return s.edges != 0 || len(s.planes) > most })
	return solids[:min(len(solids), most)]
}

func (s *solid) add(c [3]mgl32.Vec3, points [3]int32) {
	n := normal(c)
	s.planes = append(s.planes, n.Vec4(-n.Dot(c[0])))
	for i, corner := range c {
		s.bounds.Include(cull.Box{Centre: corner})
		from, to := points[i], points[(i+1)%3]
		s.edges += hash(from, to) - hash(to, from)
	}
}

func hash(from, to int32) uint64 {
	h := (uint64(from)<<32 | uint64(to)) * 0x9e3779b97f4a7c15
	return (h ^ h>>29) * 0xbf58476d1ce4e5b9
}

// holds reports whether a point is behind all of a solid's faces. That misses some of one that is not convex.
func (s *solid) holds(p *mgl32.Vec3) bool {
	for axis, x := range p {
		if x <= s.bounds.Low[axis] || x >= s.bounds.High[axis] {
			return false
		}
	}
	for i := range s.planes {
		if n := &s.planes[i]; n[0]*p[0]+n[1]*p[1]+n[2]*p[2]+n[3] > 0 {
			return false
		}
	}
	return true
}

// isBuried tries a triangle's middle, its corners and the middles of its edges, from a little above it.
func isBuried(c [3]mgl32.Vec3, solids []solid, margin float32) bool {
	middle := c[0].Add(c[1]).Add(c[2]).Mul(1.0 / 3)
	lift := normal(c).Normalize().Mul(margin / 4)
	covered := func(p mgl32.Vec3) bool {
		inward := middle.Sub(p)
		p = p.Add(inward.Mul(min(1, 3*margin/inward.Len()))).Add(lift)
		for i := range solids {
			if solids[i].holds(&p) {
				return true
			}
		}
		return false
	}
	for i, corner := range c {
		if !covered(corner) || !covered(corner.Add(c[(i+1)%3]).Mul(0.5)) {
			return false
		}
	}
	return covered(middle)
}
