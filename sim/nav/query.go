package nav

import (
	"math"

	"tumbledown/sim/geom"
	"tumbledown/sim/nav/internal/route"
	"tumbledown/sim/nav/internal/surface"
)

// snap is how far the ends of a path or a ray may be from the mesh.
var snap = surface.Reach{Across: 2, Vertical: 4, Direct: math.MaxFloat32}

// Query is working memory for questions about any mesh. The zero value is ready,
// no answer depends on an earlier one, and once it has grown it does not allocate.
type Query struct{ search route.Search }

// Nearest returns the point of the mesh nearest to point, if one is within so
// many metres. It prefers the floor under the point to one overhead.
func (q *Query) Nearest(m *Mesh, point geom.Vec3, within float32) (geom.Vec3, bool) {
	spot, ok := m.surface.Nearest(point, surface.Reach{Across: within, Vertical: within, Direct: within}, m.agent)
	if !ok {
		return point, false
	}
	return spot.Position, true
}

// Path appends to corners the start on the mesh, each corner of the way, and the
// end. Both ends snap to the mesh within 2 m across and 4 m up or down.
//
// If to is off the mesh or cannot be reached, the path ends at the nearest point
// that can be, and connected is false. If from is off the mesh, nothing is appended.
func (q *Query) Path(m *Mesh, from, to geom.Vec3, corners []geom.Vec3) (path []geom.Vec3, connected bool) {
	start, ok := m.surface.Nearest(from, snap, m.agent)
	if !ok {
		return corners, false
	}
	end, ok := m.surface.Nearest(to, snap, m.agent)
	connected = ok && m.surface.Region(end) == m.surface.Region(start)
	if !connected {
		end = m.surface.NearestFrom(start, to)
	}
	corners = q.search.Corners(m.graph, start, end, append(corners, start.Position))
	return append(corners, end.Position), connected
}

// Ray walks straight along the surface toward to, whose height it ignores, and
// stops there or at the mesh's edge. The start snaps as a path's does. If from
// is off the mesh, it is returned as the end.
func (q *Query) Ray(m *Mesh, from, to geom.Vec3) (end geom.Vec3, arrived bool) {
	start, ok := m.surface.Nearest(from, snap, m.agent)
	if !ok {
		return from, false
	}
	if !to.Finite() {
		return start.Position, false
	}
	spot, arrived := m.surface.Ray(start, to)
	return spot.Position, arrived
}
