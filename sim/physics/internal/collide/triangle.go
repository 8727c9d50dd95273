package collide

import "tumbledown/sim/geom"

type triangle [3]geom.Vec3

// area returns a vector along the normal, as long as twice the area.
func (t *triangle) area() geom.Vec3 { return areaOf(t[1].Sub(t[0]), t[2].Sub(t[1]), t[0].Sub(t[2])) }

func (t *triangle) centroid() geom.Vec3 { return t[0].Add(t[1]).Add(t[2]).Scale(1.0 / 3) }

func (t *triangle) bounds() geom.Box {
	return geom.Box{Min: t[0].Min(t[1]).Min(t[2]), Max: t[0].Max(t[1]).Max(t[2])}
}

// spans reports whether the bounds of three corners overlap a box.
func spans(a, b, c geom.Vec3, box *geom.Box) bool {
	within := func(a, b, c, low, high float32) bool {
		return geom.Min(a, geom.Min(b, c)) <= high && geom.Max(a, geom.Max(b, c)) >= low
	}
	return within(a.Y, b.Y, c.Y, box.Min.Y, box.Max.Y) &&
		within(a.X, b.X, c.X, box.Min.X, box.Max.X) && within(a.Z, b.Z, c.Z, box.Min.Z, box.Max.Z)
}

// turnTo winds t so that its front is towards point, and returns its plane. Meshes are two-sided.
func (t *triangle) turnTo(point geom.Vec3) plane {
	normal := t.area().Unit()
	if normal.Dot(point.Sub(t[0])) < 0 {
		t[1], t[2] = t[2], t[1]
		normal = normal.Neg()
	}
	return plane{normal, normal.Dot(t[0])}
}

// from returns the shortest way from point to t.
func (t *triangle) from(point geom.Vec3) geom.Vec3 {
	way, _ := nearestOnTriangle(t[0].Sub(point), t[1].Sub(point), t[2].Sub(point))
	return way
}

// edgePoint returns the place on t's edges for a contact at point that has the given normal. A clipped
// face may put the contact a little way from the edge that is really foremost.
func (t *triangle) edgePoint(point, normal geom.Vec3) geom.Vec3 {
	best, most := point, float32(-huge)
	for i, tail := range t {
		edge := segment{tail, t[(i+1)%3].Sub(tail)}
		for _, on := range [...]geom.Vec3{tail, edge.at(edge.nearest(point))} {
			if score := on.Sub(point).Dot(normal) - float32(on.Distance(point)*0.1); score > most {
				best, most = on, score
			}
		}
	}
	return best
}

// clearance returns how far inside t's edges a line passes, from back to front. It is negative for one that misses t.
func (t *triangle) clearance(line segment) float32 {
	least := float32(huge)
	for i, tail := range t {
		inward := line.span.Cross(t[(i+1)%3].Sub(tail)).Unit()
		least = geom.Min(least, inward.Dot(line.start.Sub(tail)))
	}
	return least
}

// reach returns the height of t's highest corner above a plane.
func (t *triangle) reach(p plane) float32 {
	_, reach := support(t[:], p.normal)
	return reach - p.offset
}

// isDegenerate reports whether t is too thin for float32 to give it a normal.
func (t *triangle) isDegenerate() bool {
	longestSq := max(t[1].Sub(t[0]).LengthSq(), t[2].Sub(t[1]).LengthSq(), t[0].Sub(t[2]).LengthSq())
	return t.area().Length() <= geom.Max(float32(longestSq*roundoff), 1e-14)
}

// shearedRay is a ray set up for the test of Woop, Benthin and Wald, "Watertight Ray/Triangle
// Intersection". Every vertex is flattened along the ray in the same way whichever triangle it is
// of, so neighbours agree on which side of their edge the ray passes, and nothing slips between.
type shearedRay struct {
	origin geom.Vec3
	u, v   geom.Vec3 // Give a point's place across the ray.
	w      geom.Vec3 // Gives its fraction along it.
}

func newShearedRay(ray segment) shearedRay {
	span, z := parts(ray.span), longestAxis(ray.span.Abs())
	x, y := (z+1)%3, (z+2)%3
	return shearedRay{
		origin: ray.start,
		u:      along(x, 1).Add(along(z, -span[x]/span[z])),
		v:      along(y, 1).Add(along(z, -span[y]/span[z])),
		w:      along(z, 1/span[z]),
	}
}

// hit returns the fraction at which the ray's line passes through t, from either side.
func (r *shearedRay) hit(t *triangle) (float32, bool) {
	a, b, c := t[0].Sub(r.origin), t[1].Sub(r.origin), t[2].Sub(r.origin)
	u, v := geom.V(a.Dot(r.u), b.Dot(r.u), c.Dot(r.u)), geom.V(a.Dot(r.v), b.Dot(r.v), c.Dot(r.v))
	// Rounding can make a weight zero but never flips its sign, and zero counts as inside.
	w := u.Cross(v)
	total := w.X + w.Y + w.Z
	if (w.X < 0 || w.Y < 0 || w.Z < 0) && (w.X > 0 || w.Y > 0 || w.Z > 0) || total == 0 {
		return 0, false
	}
	return w.Dot(geom.V(a.Dot(r.w), b.Dot(r.w), c.Dot(r.w))) / total, true
}
