package world

import (
	"iter"

	"tumbledown/sim/geom"
	"tumbledown/sim/nav"
	"tumbledown/sim/physics"
)

// Navigator asks about a frame's navmesh for one size of walker. It is good until the frame changes.
// Where the level is too large to bake, it finds nothing.
type Navigator struct {
	f      *Frame
	walker Navmesh
	mesh   *nav.Mesh
	query  *nav.Query
}

// Navigate returns the navigator for a walker.
func (f *Frame) Navigate(walker Navmesh) Navigator {
	n := Navigator{f: f, walker: walker, query: &f.scratch.query}
	if t, err := f.trackedFor(walker); err == nil {
		n.mesh = t.mesh
	}
	return n
}

// Key returns a hash of what the navmesh is baked from, which is the same on every machine.
func (n Navigator) Key() uint64 {
	if n.mesh == nil {
		return 0
	}
	return n.mesh.Key()
}

// Nearest returns the nearest point of the navmesh, if there is one within a distance.
func (n Navigator) Nearest(point geom.Vec3, within float32) (geom.Vec3, bool) {
	if n.mesh == nil {
		return point, false
	}
	return n.query.Nearest(n.mesh, point, within)
}

// Walkable reports whether the straight way between two points stays on the navmesh.
func (n Navigator) Walkable(from, to geom.Vec3) bool {
	if n.mesh == nil {
		return false
	}
	_, arrives := n.query.Ray(n.mesh, from, to)
	return arrives
}

// Route finds a way, which may take links, and reports whether an agent can get to the place itself, or to the ground
// under it within its own height, with nothing between. A place beside a wall or an edge counts, though paths keep
// clear of it. The corners are good until the next call.
func (n Navigator) Route(from, to geom.Vec3) (corners []geom.Vec3, reached bool) {
	if n.mesh == nil {
		return nil, false
	}
	n.mesh, _ = n.f.linkedMesh(n.walker)
	n.query.OnFoot = false
	start, stands := from, false
	for start = range n.approaches(from) {
		stands = true
		break
	}
	if stands || n.dropsOnNavmesh(from) {
		for end := range n.approaches(to) {
			if n.query.Connected(n.mesh, start, end) {
				return n.path(start, end)
			}
		}
	}
	n.query.OnFoot = true // To be a little nearer is not worth a way that leads only one way.
	corners, _ = n.path(start, to)
	return corners, false
}

// Takeoffs returns the links of the last route.
func (n Navigator) Takeoffs() []nav.Takeoff { return n.query.Takeoffs() }

func (n Navigator) path(from, to geom.Vec3) (corners []geom.Vec3, connected bool) {
	scratch := &n.f.scratch
	scratch.corners, connected = n.query.Path(n.mesh, from, to, scratch.corners[:0])
	return scratch.corners, connected
}

// touching is how near, in metres, two things are when they meet.
const touching = 0.01

// isLoose reports whether the navmesh ignores a body.
func (n Navigator) isLoose(body physics.BodyID) bool {
	return n.f.Physics.Motion(body) != physics.Static && !n.f.Blocks(n.f.Owner(body))
}

func (n Navigator) ray(from, way geom.Vec3) (physics.Hit, bool) {
	return n.f.Physics.Ray(from, way, physics.Filter{Skip: n.isLoose})
}

// dropsOnNavmesh reports whether nothing is between a place in the air and where a path from it starts.
func (n Navigator) dropsOnNavmesh(place geom.Vec3) bool {
	corners, _ := n.path(place, place)
	if len(corners) == 0 {
		return false
	}
	knee := geom.Up(n.walker.Climb)
	_, blocked := n.ray(corners[0].Add(knee), place.Sub(corners[0]))
	return !blocked
}

// approaches yields points of the navmesh from which an agent gets to the ground under a place. The nearest
// point need not be one: it may be behind a thin wall.
func (n Navigator) approaches(place geom.Vec3) iter.Seq[geom.Vec3] {
	return func(yield func(geom.Vec3) bool) {
		const spokes = 8
		c := &n.walker
		blur := float32(2 * c.CellHeight)
		// The navmesh has an agent's height clear above it.
		under, found := n.Nearest(place, c.Height+blur)
		if found && under.Flat() == place.Flat() && place.Y >= under.Y-blur && place.Y <= under.Y+c.Height-blur {
			yield(under)
			return
		}
		ground, found := n.ray(place.Add(geom.Up(blur)), geom.Up(-c.Height-blur-touching))
		if !found {
			return
		}
		margin := c.Radius + float32(2*c.CellSize) // the most that the navmesh keeps from a wall
		for i := range 1 + spokes {
			sin, cos := geom.SinCos(float32(i) * (2 * geom.Pi / spokes))
			probe := ground.Position.AddScaled(geom.V(cos, 0, sin), float32(float32(min(i, 1))*margin))
			near, found := n.Nearest(probe, 2*margin+c.Climb)
			beside := found && near.Sub(ground.Position).Flat().Length() <= 1.5*margin // which takes in a room's corner
			if beside && n.walksUpTo(near, ground.Position) && !yield(near) {
				return
			}
		}
	}
}

// walksUpTo follows the ground for the last of the way, off the navmesh. The agent grows slimmer as it gets
// nearer, since it need only touch the place.
func (n Navigator) walksUpTo(from, to geom.Vec3) bool {
	const paces = 8
	c := &n.walker
	pace := to.Sub(from).Flat().Scale(1.0 / paces)
	sin, cos := geom.SinCos(float32(c.Slope * geom.Degree))
	climb := geom.Max(c.Climb, pace.Length()*sin/cos) + touching
	// The navmesh lies a little above the ground.
	down := geom.Up(float32(-2*climb) - geom.Max(c.CellSize, c.CellHeight))
	ground, found := n.ray(from.Add(geom.Up(climb)), down)
	for left := paces - 1; left >= 0 && found; left-- {
		height := geom.Max(c.Height-climb-c.CellHeight, 2*touching)
		radius := geom.Clamp(pace.Length()*float32(left)/2, touching/2, geom.Min(c.Radius+touching, height/2))
		middle := geom.At(ground.Position.Add(geom.Up(climb + float32(height/2))))
		wall, blocked := n.f.Physics.Cast(physics.Capsule(radius, height), middle, pace,
			physics.Filter{Skip: n.isLoose})
		if blocked && (left > 0 || pace.Length()*(1-wall.Fraction) > 2*touching) {
			return false
		}
		ground, found = n.ray(ground.Position.Add(pace).Add(geom.Up(climb)), geom.Up(-2*climb))
	}
	return found && geom.Abs(ground.Position.Y-to.Y) <= c.CellHeight && ground.Normal.Y >= cos-touching
}
