package collide

import "tumbledown/sim/geom"

// shortestMove is the least translation, in metres, that has a direction to speak of.
const shortestMove = 1e-9

// Hit is where a ray or a moving shape first meets A.
type Hit struct {
	Fraction float32   // Of the translation.
	Position geom.Vec3 // On A.
	Normal   geom.Vec3 // Unit, out of A. For a mesh, on the side that is hit.
}

// Ray returns where the ray from origin to origin + translation first meets a.
// A ray that starts inside a convex shape misses it.
func (s *Scratch) Ray(a *Shape, origin, translation geom.Vec3) (Hit, bool) {
	ray := segment{origin, translation}
	switch {
	case largest(translation) < shortestMove:
		return Hit{}, false
	case a.mesh != nil:
		return a.mesh.ray(ray)
	case a.isRound():
		return rayRound(a.half.Y, a.radius, ray)
	}
	return rayPlanes(s.bufferA.solid(a).planes, ray)
}

func rayPlanes(planes []plane, ray segment) (Hit, bool) {
	var entry *plane
	from, to := float32(-huge), float32(1)
	for i := range planes {
		before := from
		from, to = trim(from, to, planes[i].height(ray.start), planes[i].normal.Dot(ray.span))
		if from > to {
			return Hit{}, false
		}
		if from > before {
			entry = &planes[i]
		}
	}
	if from < 0 {
		return Hit{}, false
	}
	return Hit{from, ray.at(from), entry.normal}, true
}

// rayRound tries the endless cylinder about the core, and then the cap at the end where the ray enters that.
func rayRound(half, radius float32, ray segment) (Hit, bool) {
	t, ok := enterBall(segment{ray.start.Flat(), ray.span.Flat()}, radius)
	if !ok && ray.start.Flat().Length() > radius {
		return Hit{}, false
	}
	height := ray.at(geom.Max(t, 0)).Y
	center := geom.Up(geom.Clamp(height, -half, half))
	if center.Y != height || half == 0 {
		t, ok = enterBall(segment{ray.start.Sub(center), ray.span}, radius)
	}
	if !ok || t < 0 || t > 1 {
		return Hit{}, false
	}
	normal := ray.at(t).Sub(center).Unit()
	if normal == (geom.Vec3{}) { // From so far away that the shape is below float32's notice.
		normal = ray.span.Neg().Unit()
	}
	return Hit{t, center.AddScaled(normal, radius), normal}, true
}

// enterBall returns the t at which a ray's line enters a ball about the origin. Working from the line's
// nearest point keeps the precision that the quadratic formula loses for a small, distant ball.
func enterBall(ray segment, radius float32) (float32, bool) {
	lengthSq := ray.span.LengthSq()
	if lengthSq < 1e-30 {
		return 0, false
	}
	nearest := -ray.start.Dot(ray.span) / lengthSq
	insideSq := float32(radius*radius) - ray.at(nearest).LengthSq()
	if insideSq < 0 {
		return 0, false
	}
	return nearest - geom.Sqrt(insideSq/lengthSq), true
}

func (m *Mesh) ray(ray segment) (Hit, bool) {
	var first triangle
	var w walk
	w.start(m, geom.Box{Min: ray.start, Max: ray.start}, ray.span)
	sheared, found := newShearedRay(ray), false
	for index := range w.triangles {
		t := m.triangle(index)
		if fraction, hit := sheared.hit(&t); hit && fraction >= 0 && fraction <= w.limit {
			first = t
			w.limit = fraction
			found = true
		}
	}
	if !found {
		return Hit{}, false
	}
	normal := first.area().Unit()
	if normal.Dot(ray.span) > 0 {
		normal = normal.Neg()
	}
	return Hit{w.limit, ray.at(w.limit), normal}, true
}
