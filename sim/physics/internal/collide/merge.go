package collide

import (
	"cmp"
	"slices"

	"tumbledown/sim/geom"
)

// merger joins a hull's triangles into convex faces.
type merger struct {
	vertices  []geom.Vec3
	triangles []piece
	owner     [maxHullVertices][maxHullVertices]uint8 // The triangle that has each half-edge.
	tolerance float32
}

type piece struct {
	corners [3]uint8
	area    geom.Vec3
	taken   bool
}

// polytope returns the finished hull. Faces grow from the largest triangles, whose planes are surest.
func (q *quickhull) polytope() polytope {
	used := q.vertices()
	m := merger{tolerance: q.tolerance}
	for _, point := range used {
		m.vertices = append(m.vertices, q.points[point])
	}
	slices.SortStableFunc(q.facets, func(a, b facet) int { return cmp.Compare(b.area.LengthSq(), a.area.LengthSq()) })
	for i, f := range q.facets {
		var c [3]uint8
		for k, point := range f.corners {
			c[k] = uint8(slices.Index(used, point))
		}
		m.owner[c[0]][c[1]] = uint8(i)
		m.owner[c[1]][c[2]] = uint8(i)
		m.owner[c[2]][c[0]] = uint8(i)
		m.triangles = append(m.triangles, piece{corners: c, area: f.area})
	}
	p := polytope{vertices: m.vertices}
	for i := range m.triangles {
		if seed := &m.triangles[i]; !seed.taken {
			loop, normal := m.spread(seed)
			_, offset := support(p.vertices, normal)
			p.faces = append(p.faces, newFace(loop...))
			p.planes = append(p.planes, plane{normal, offset})
		}
	}
	p.edges = linkEdges(p.faces)
	return p
}

// spread grows a face from seed, across each edge in turn, for as long as it stays flat and convex.
func (m *merger) spread(seed *piece) (loop []uint8, normal geom.Vec3) {
	seed.taken = true
	loop, area := slices.Clone(seed.corners[:]), seed.area
	normal = area.Unit()
	for i := 0; i < len(loop); {
		tail, head := loop[i], loop[(i+1)%len(loop)]
		next := &m.triangles[m.owner[head][tail]]
		tip := next.corners[0] ^ next.corners[1] ^ next.corners[2] ^ tail ^ head
		flat := geom.Abs(m.vertices[tip].Sub(m.vertices[seed.corners[0]]).Dot(normal)) <= m.tolerance &&
			next.area.Unit().Dot(normal) >= nearlyParallel
		if next.taken || !flat || slices.Contains(loop, tip) ||
			!m.turnsLeft(loop[(i+len(loop)-1)%len(loop)], tail, tip, normal) ||
			!m.turnsLeft(tip, head, loop[(i+2)%len(loop)], normal) {
			i++
			continue
		}
		next.taken = true
		loop = slices.Insert(loop, i+1, tip)
		area = area.Add(next.area)
	}
	return loop, area.Unit()
}

func (m *merger) turnsLeft(a, b, c uint8, normal geom.Vec3) bool {
	return m.vertices[b].Sub(m.vertices[a]).Cross(m.vertices[c].Sub(m.vertices[b])).Dot(normal) > 0
}
