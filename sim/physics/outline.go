package physics

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/collide"
)

// Triangles returns the hull's surface, with three indices to a triangle. Do not change the vertices.
func (h *Hull) Triangles() (vertices []geom.Vec3, indices []uint32) {
	return (*collide.Hull)(h).Triangles()
}
