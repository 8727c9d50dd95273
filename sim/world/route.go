package world

import (
	"iter"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
)

// Route is like [Frame.Path], and reports whether an agent can get to the place itself, or to the ground under it
// within its own height, with nothing between. A place beside a wall or an edge counts, though paths keep clear of it.
func (f *Frame) Route(from, to geom.Vec3) (corners []geom.Vec3, reached bool) {
	start, stands := from, false
	for start = range f.approaches(from) {
		stands = true
		break
	}
	if stands || f.dropsOnNavmesh(from) {
		for end := range f.approaches(to) {
			if corners, connected := f.Path(start, end); connected {
				return corners, true
			}
		}
	}
	corners, _ = f.Path(start, to)
	return corners, false
}

// touching is how near, in metres, two things are when they meet.
const touching = 0.01

var statics = physics.Filter{StaticOnly: true}

// dropsOnNavmesh reports whether nothing is between a place in the air and where a path from it starts.
func (f *Frame) dropsOnNavmesh(place geom.Vec3) bool {
	corners, _ := f.Path(place, place)
	if len(corners) == 0 {
		return false
	}
	knee := geom.Up(f.NavmeshConfig().Climb)
	_, blocked := f.Physics.Ray(corners[0].Add(knee), place.Sub(corners[0]), statics)
	return !blocked
}

// approaches yields points of the navmesh from which an agent gets to the ground under a place. The nearest
// point need not be one: it may be behind a thin wall.
func (f *Frame) approaches(place geom.Vec3) iter.Seq[geom.Vec3] {
	return func(yield func(geom.Vec3) bool) {
		const spokes = 8
		c := f.NavmeshConfig()
		blur := float32(2 * c.CellHeight)
		// The navmesh has an agent's height clear above it.
		under, found := f.OnNavmesh(place, c.Height+blur)
		if found && under.Flat() == place.Flat() && place.Y >= under.Y-blur && place.Y <= under.Y+c.Height-blur {
			yield(under)
			return
		}
		ground, found := f.Physics.Ray(place.Add(geom.Up(blur)), geom.Up(-c.Height-blur-touching), statics)
		if !found {
			return
		}
		margin := c.Radius + float32(2*c.CellSize) // the most that the navmesh keeps from a wall
		for i := range 1 + spokes {
			sin, cos := geom.SinCos(float32(i) * (2 * geom.Pi / spokes))
			probe := ground.Position.AddScaled(geom.V(cos, 0, sin), float32(float32(min(i, 1))*margin))
			near, found := f.OnNavmesh(probe, 2*margin+c.Climb)
			beside := found && near.Sub(ground.Position).Flat().Length() <= 1.5*margin // which takes in a room's corner
			if beside && f.walksUpTo(near, ground.Position, &c) && !yield(near) {
				return
			}
		}
	}
}

// walksUpTo follows the ground for the last of the way, off the navmesh. The agent grows slimmer as it gets
// nearer, since it need only touch the place.
func (f *Frame) walksUpTo(from, to geom.Vec3, c *Navmesh) bool {
	const paces = 8
	pace := to.Sub(from).Flat().Scale(1.0 / paces)
	sin, cos := geom.SinCos(float32(c.Slope * geom.Degree))
	climb := geom.Max(c.Climb, pace.Length()*sin/cos) + touching
	// The navmesh lies a little above the ground.
	down := geom.Up(float32(-2*climb) - geom.Max(c.CellSize, c.CellHeight))
	ground, found := f.Physics.Ray(from.Add(geom.Up(climb)), down, statics)
	for left := paces - 1; left >= 0 && found; left-- {
		height := geom.Max(c.Height-climb-c.CellHeight, 2*touching)
		radius := geom.Clamp(pace.Length()*float32(left)/2, touching/2, geom.Min(c.Radius+touching, height/2))
		middle := geom.At(ground.Position.Add(geom.Up(climb + float32(height/2))))
		wall, blocked := f.Physics.Cast(physics.Capsule(radius, height), middle, pace, statics)
		if blocked && (left > 0 || pace.Length()*(1-wall.Fraction) > 2*touching) {
			return false
		}
		ground, found = f.Physics.Ray(ground.Position.Add(pace).Add(geom.Up(climb)), geom.Up(-2*climb), statics)
	}
	return found && geom.Abs(ground.Position.Y-to.Y) <= c.CellHeight && ground.Normal.Y >= cos-touching
}
