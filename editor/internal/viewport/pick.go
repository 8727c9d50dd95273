package viewport

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Hit is where a ray first meets an entity. That may be a node inside a prefab's instance.
type Hit struct {
	Entity           ecs.Entity
	Position, Normal geom.Vec3 // the normal faces the ray
	Distance         float32
}

// Pick returns the first model or solid collider on a ray.
// It passes through those for which skip, which may be nil, is true.
func (s *Shapes) Pick(f *world.Frame, ray Ray, skip func(ecs.Entity) bool) (Hit, bool) {
	const furthest = 2000 // m
	if skip == nil {
		skip = func(ecs.Entity) bool { return false }
	}
	best := Hit{Distance: furthest}
	filter := physics.Filter{Skip: func(body physics.BodyID) bool { return skip(f.Owner(body)) }}
	if hit, found := f.Physics.Ray(ray.From, ray.Along.Scale(furthest), filter); found {
		best = Hit{ecs.Entity(hit.Owner), hit.Position, hit.Normal, hit.Fraction * furthest}
	}
	const flush = 0.002 // m by which a model must stand out of a collider to be what is hit
	for e, node := range world.Nodes.All(f) {
		if body := f.Body(e); node.Model == 0 || body != 0 && !f.Physics.Enabled(body) {
			continue
		}
		pose, shape := f.Pose(e), s.of(f, node.Model)
		local := Ray{pose.Unapply(ray.From), pose.Orientation.Unrotate(ray.Along)}
		if distance, enters := local.Box(shape.bounds); !enters || distance >= best.Distance || skip(e) {
			continue
		}
		for corners := range triangles(shape.model) {
			if distance, normal := local.triangle(corners); distance > 0 && distance < best.Distance-flush {
				best = Hit{e, ray.At(distance), pose.Orientation.Rotate(normal), distance}
			}
		}
	}
	return best, best.Entity != 0
}

// Box returns how far the ray goes before it is in a box, and whether it ever is.
func (r Ray) Box(box geom.Box) (distance float32, enters bool) {
	leaves := float32(1e30)
	low, high := box.Min.Sub(r.From), box.Max.Sub(r.From)
	for _, slab := range [...][3]float32{
		{low.X, high.X, r.Along.X}, {low.Y, high.Y, r.Along.Y}, {low.Z, high.Z, r.Along.Z},
	} {
		if slab[2] != 0 {
			a, b := slab[0]/slab[2], slab[1]/slab[2]
			distance, leaves = max(distance, min(a, b)), min(leaves, max(a, b))
		} else if slab[0] > 0 || slab[1] < 0 {
			return 0, false
		}
	}
	return distance, distance <= leaves
}

// triangle returns how far the ray goes to a triangle, from either side, or 0 if it misses.
func (r Ray) triangle(corners [3]geom.Vec3) (distance float32, normal geom.Vec3) {
	a, b, c := corners[0].Sub(r.From), corners[1].Sub(r.From), corners[2].Sub(r.From)
	u, v, w := a.Cross(b).Dot(r.Along), b.Cross(c).Dot(r.Along), c.Cross(a).Dot(r.Along)
	if min(u, v, w) < 0 && max(u, v, w) > 0 {
		return 0, normal
	}
	normal = b.Sub(a).Cross(c.Sub(a)).Unit()
	if normal.Dot(r.Along) > 0 {
		normal = normal.Neg()
	}
	if facing := normal.Dot(r.Along); facing < 0 {
		distance = normal.Dot(a) / facing
	}
	return distance, normal
}

// Root returns the top of an entity's tree: its prefab's instance, or itself.
func Root(f *world.Frame, e ecs.Entity) ecs.Entity {
	for node := world.Nodes.Get(f, e); node != nil && node.Parent != 0; node = world.Nodes.Get(f, e) {
		e = node.Parent
	}
	return e
}
