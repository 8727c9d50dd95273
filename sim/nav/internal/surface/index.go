package surface

import (
	"cmp"
	"slices"

	"tumbledown/sim/geom"
)

// A node is part of a tree of bounding boxes. The first nodes are the leaves, one for each polygon.
type node struct {
	box         geom.Box
	left, right int32
}

// index finds the regions, and builds a tree in which each is one branch, so
// that a search can keep to what an agent can reach.
func (s *Surface) index() {
	for i := range s.Polygons {
		p := &s.Polygons[i]
		low, high := s.bounds(p)
		s.nodes = append(s.nodes, node{
			geom.Box{Min: s.position(low, p.detail.low), Max: s.position(high, p.detail.high)}, None, None,
		})
	}
	for i := range s.Polygons {
		if s.Polygons[i].Region == None {
			s.regionRoots = append(s.regionRoots, s.branch(s.flood(int32(i), int32(len(s.regionRoots)))))
		}
	}
	s.root = None
	if len(s.regionRoots) > 0 {
		s.root = s.branch(slices.Clone(s.regionRoots))
	}
}

// flood puts all that can be reached from a polygon in a region, and returns it.
func (s *Surface) flood(first, region int32) []int32 {
	s.Polygons[first].Region = region
	found := []int32{first}
	for head := 0; head < len(found); head++ {
		for _, e := range s.edges(&s.Polygons[found[head]]) {
			if e.Twin == None {
				continue
			}
			if next := s.Edges[e.Twin].Polygon; s.Polygons[next].Region == None {
				s.Polygons[next].Region = region
				found = append(found, next)
			}
		}
	}
	return found
}

// branch joins nodes under one, by halving them along their longest extent.
func (s *Surface) branch(nodes []int32) int32 {
	if len(nodes) == 1 {
		return nodes[0]
	}
	box := s.nodes[nodes[0]].box
	for _, n := range nodes {
		box = box.Union(s.nodes[n].box)
	}
	size, axis := box.Size(), geom.V(0, 0, 1)
	if size.X >= geom.Max(size.Y, size.Z) {
		axis = geom.V(1, 0, 0)
	} else if size.Y > size.Z {
		axis = geom.Up(1)
	}
	slices.SortFunc(nodes, func(a, b int32) int {
		return cmp.Or(cmp.Compare(s.nodes[a].box.Center().Dot(axis), s.nodes[b].box.Center().Dot(axis)),
			cmp.Compare(a, b))
	})
	left, right := s.branch(nodes[:len(nodes)/2]), s.branch(nodes[len(nodes)/2:])
	s.nodes = append(s.nodes, node{box, left, right})
	return int32(len(s.nodes) - 1)
}
