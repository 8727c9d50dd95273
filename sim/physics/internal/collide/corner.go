package collide

import (
	"iter"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
)

// corner names a vertex of a triangle: it is four times the triangle's index, plus 0, 1 or 2. Each corner knows the
// one that faces it across its opposite edge, which is enough to go round a vertex (Rossignac's corner table).
type corner uint32

func cornerOf(triangle uint32, vertex int) corner { return corner(triangle<<2) | corner(vertex) }

func (c corner) triangle() uint32 { return uint32(c >> 2) }
func (c corner) vertex() int      { return int(c & 3) }
func (c corner) next() corner     { return cornerOf(c.triangle(), (c.vertex()+1)%3) }

func (m *Mesh) at(c corner) geom.Vec3 {
	return m.leaves[c.triangle()/lanes.Width].corners[c.vertex()].at(int(c.triangle() % lanes.Width))
}

// fold is the edge between two triangles, as one of them sees it.
type fold struct {
	far   corner  // Of the other.
	slope float32 // How steeply that falls from the one's plane. In a valley it is negative.
}

// linkFolds gives each triangle in the tree its folds. Those at a crease mean nothing.
func (m *Mesh) linkFolds(s *surface) {
	for number, index := range s.indices {
		t := m.triangle(index)
		normal := t.area().Unit()
		for i, far := range s.facing[number] {
			tail, head := t[(i+1)%3], t[(i+2)%3]
			way, out := s.at(far).Sub(tail), head.Sub(tail).Cross(normal).Unit()
			far = cornerOf(s.indices[far.triangle()], far.vertex())
			*m.facing(cornerOf(index, i)) = fold{far, -way.Dot(normal) / way.Dot(out)}
		}
	}
}

// facing returns the fold opposite a corner.
func (m *Mesh) facing(c corner) *fold {
	return &m.leaves[c.triangle()/lanes.Width].folds[c.triangle()%lanes.Width][(c.vertex()+1)%3]
}

// folds returns those that follow each corner of the current triangle, which may have been turned over.
func (v *meshQuery) folds() [3]fold {
	f := &v.mesh.leaves[v.index/lanes.Width].folds[v.index%lanes.Width]
	if v.triangle[1] == v.mesh.at(cornerOf(v.index, 1)) {
		return *f
	}
	return [3]fold{{f[2].far, -f[2].slope}, {f[1].far, -f[1].slope}, {f[0].far, -f[0].slope}}
}

// around yields the neighbours of a gentle triangle's vertex, from another corner of a triangle that has it.
func (m *Mesh) around(vertex geom.Vec3, first corner) iter.Seq[geom.Vec3] {
	return func(yield func(geom.Vec3) bool) {
		for c := first; yield(m.at(c)); {
			c = c.next()
			if m.at(c) == vertex {
				c = c.next()
			}
			c = m.facing(c).far
			if c == first {
				return
			}
		}
	}
}
