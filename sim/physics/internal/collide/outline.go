package collide

import "tumbledown/sim/geom"

// Triangles returns the hull's surface, with three indices to a triangle. Do not change the vertices.
func (h *Hull) Triangles() (vertices []geom.Vec3, indices []uint32) {
	for _, f := range h.faces {
		for i := 2; i < len(f.loop); i++ {
			indices = append(indices, uint32(f.loop[0]), uint32(f.loop[i-1]), uint32(f.loop[i]))
		}
	}
	return h.vertices, indices
}
