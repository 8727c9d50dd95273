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
type Query struct {
	OnFoot bool // paths take no links

	search route.Search
	flood  route.Flood
}

// Takeoff is a corner of a path from which a link leads to the next corner.
type Takeoff = route.Takeoff

// Takeoffs returns those of the last path, in order. They are good until the next.
func (q *Query) Takeoffs() []Takeoff { return q.search.Takeoffs }

// Nearest returns the point of the mesh nearest to point, if one is within so
// many metres. It prefers the floor under the point to one overhead.
func (q *Query) Nearest(m *Mesh, point geom.Vec3, within float32) (geom.Vec3, bool) {
	spot, ok := m.surface.Nearest(point, surface.Reach{Across: within, Vertical: within, Direct: within})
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
	q.search.Takeoffs = q.search.Takeoffs[:0]
	s := m.surface
	start, ok := s.Nearest(from, snap)
	if !ok {
		return corners, false
	}
	corners = append(corners, start.Position)
	end, ok := s.Nearest(to, snap)
	if ok && s.Straight(start, end) {
		return append(corners, end.Position), true
	}
	q.flood.Begin(s, s.Island(start), !q.OnFoot)
	connected = ok && q.flood.Reaches(s.Island(end))
	if !connected {
		end = s.NearestOn(q.flood.All(), start, to)
	}
	return q.search.Corners(s, start, end, !q.OnFoot, corners), connected
}

// Connected reports what [Query.Path] would, at less cost.
func (q *Query) Connected(m *Mesh, from, to geom.Vec3) bool {
	s := m.surface
	start, starts := s.Nearest(from, snap)
	end, ends := s.Nearest(to, snap)
	if !starts || !ends {
		return false
	}
	q.flood.Begin(s, s.Island(start), !q.OnFoot)
	return q.flood.Reaches(s.Island(end))
}

// Ray walks straight along the surface toward to, whose height it ignores, and
// stops there or at the mesh's edge. The start snaps as a path's does. If from
// is off the mesh, it is returned as the end.
func (q *Query) Ray(m *Mesh, from, to geom.Vec3) (end geom.Vec3, arrived bool) {
	start, ok := m.surface.Nearest(from, snap)
	if !ok {
		return from, false
	}
	if !to.Finite() {
		return start.Position, false
	}
	spot, arrived := m.surface.Ray(start, to)
	return spot.Position, arrived
}
