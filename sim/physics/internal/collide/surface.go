package collide

import (
	"math"
	"slices"

	"tumbledown/sim/geom"
)

// surface is a mesh's triangles and how they join, while it is being made.
type surface struct {
	vertices  []geom.Vec3
	triangles [][3]uint32
	creased   []bool      // For each vertex, whether it is on a crease.
	facing    [][3]corner // By triangle, and in terms of its place in that list.
	indices   []uint32    // Of each triangle in the mesh's tree.
}

func (s *surface) triangle(number uint32) triangle {
	t := &s.triangles[number]
	return triangle{s.vertices[t[0]], s.vertices[t[1]], s.vertices[t[2]]}
}

func (s *surface) at(c corner) geom.Vec3 { return s.vertices[s.triangles[c.triangle()][c.vertex()]] }

// weld keeps one vertex for each place, since a flat-shaded model has one for each face there.
func (s *surface) weld(vertices []geom.Vec3, indices []uint32) {
	bits := func(x float32) uint32 {
		if x == 0 { // −0 too.
			return 0
		}
		return math.Float32bits(x)
	}
	numbers := make(map[[3]uint32]uint32, min(len(vertices), len(indices)/6))
	welded := make([]uint32, len(vertices)) // From 1, once the vertex has been met.
	s.triangles = make([][3]uint32, 0, len(indices)/3)
	for corners := range slices.Chunk(indices, 3) {
		t := triangle{vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]}
		if t.isDegenerate() {
			continue
		}
		for i, corner := range corners {
			if welded[corner] != 0 {
				continue
			}
			place := [3]uint32{bits(t[i].X), bits(t[i].Y), bits(t[i].Z)}
			welded[corner] = numbers[place]
			if welded[corner] == 0 {
				s.vertices = append(s.vertices, t[i])
				welded[corner] = uint32(len(s.vertices))
				numbers[place] = uint32(len(s.vertices))
			}
		}
		s.triangles = append(s.triangles, [3]uint32{
			welded[corners[0]] - 1, welded[corners[1]] - 1, welded[corners[2]] - 1,
		})
	}
}

// findCreases pairs up the corners, and marks the ends of each edge that is not a gentle fold between two triangles.
func (s *surface) findCreases() {
	// Each use of an edge is filed under its lower vertex, as its higher one and then its triangle's third corner.
	ends := make([]int32, len(s.vertices)+1)
	for _, t := range s.triangles {
		for i := range t {
			ends[min(t[i], t[(i+1)%3])+1]++
		}
	}
	for i := range s.vertices {
		ends[i+1] += ends[i]
	}
	uses := make([]uint64, 3*len(s.triangles))
	for number, t := range s.triangles {
		for i := range t {
			low, high := min(t[i], t[(i+1)%3]), max(t[i], t[(i+1)%3])
			uses[ends[low]] = uint64(high)<<32 | uint64(cornerOf(uint32(number), (i+2)%3))
			ends[low]++
		}
	}
	s.creased = make([]bool, len(s.vertices))
	s.facing = make([][3]corner, len(s.triangles))
	start := int32(0)
	for low := range s.vertices {
		s.markCreases(low, uses[start:ends[low]])
		start = ends[low]
	}
	s.markSpikes()
}

// markSpikes marks the vertices, such as a cone's tip, at which gentle folds add up to a sharp turn.
func (s *surface) markSpikes() {
	first := make([]geom.Vec3, len(s.vertices)) // The normal of a triangle there.
	for number, corners := range s.triangles {
		t := s.triangle(uint32(number))
		normal := t.area().Unit()
		for _, vertex := range corners {
			if first[vertex] == (geom.Vec3{}) {
				first[vertex] = normal
			}
			s.creased[vertex] = s.creased[vertex] || geom.Abs(first[vertex].Dot(normal)) < gentleCosine
		}
	}
}

func (s *surface) markCreases(low int, uses []uint64) {
	slices.Sort(uses)
	for len(uses) > 0 {
		high, count := uses[0]>>32, 1
		for count < len(uses) && uses[count]>>32 == high {
			count++
		}
		gentle := false
		if count == 2 {
			a, b := corner(uses[0]), corner(uses[1])
			s.facing[a.triangle()][a.vertex()] = b
			s.facing[b.triangle()][b.vertex()] = a
			left := triangle{s.vertices[low], s.vertices[high], s.at(a)}
			right := triangle{s.vertices[high], s.vertices[low], s.at(b)}
			gentle = left.area().Unit().Dot(right.area().Unit()) >= gentleCosine
		}
		if !gentle {
			s.creased[low] = true
			s.creased[high] = true
		}
		uses = uses[count:]
	}
}
