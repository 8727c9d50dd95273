package collide

import "tumbledown/sim/geom"

// castSlack is how much more than Slop short, in metres, a cast may stop.
const castSlack = Slop / 20

// castShape is a convex shape that slides without turning.
type castShape struct {
	core        []geom.Vec3
	start       frame
	radius      float32
	translation geom.Vec3

	// A rough cast gives only a fraction, and passes a gentle surface that it goes no further into than graze.
	rough bool
	graze float32
}

// approaches reports whether moving goes into a surface with the given normal, and does not
// just slide along it: whether it ends deeper by more than castSlack, or heads in at over 0.06°.
func (b *castShape) approaches(normal geom.Vec3) bool {
	length := b.translation.Length()
	return -normal.Dot(b.translation) > geom.Min(float32(length*0.001), castSlack+float32(length*(4*roundoff)))
}

// advance returns where b comes within Slop of the hull of a, grown by radius, if that is by the fraction
// limit. It steps by the gap over the speed of closing, which never overshoots (Mirtich's conservative
// advancement). If the cores start out overlapping, the hit is at 0 and has no normal.
func (b *castShape) advance(a []geom.Vec3, radius, limit float32) (Hit, bool) {
	const maxSteps = 24
	var hit Hit
	at := b.start
	for range maxSteps {
		g := distance(a, b.core, &at)
		if g.distance < castSlack {
			break
		}
		if !b.approaches(g.normal) {
			return Hit{}, false
		}
		hit.Position = g.onA.AddScaled(g.normal, radius)
		hit.Normal = g.normal
		spare := g.distance - radius - b.radius - Slop
		if spare <= castSlack {
			break
		}
		hit.Fraction -= spare / g.normal.Dot(b.translation)
		if hit.Fraction > limit {
			return Hit{}, false
		}
		at.origin = b.start.origin.AddScaled(b.translation, hit.Fraction)
	}
	return hit, true
}

// initialHit returns the hit of a cast that starts with the contact m.
func (b *castShape) initialHit(m *Manifold) (Hit, bool) {
	if m.Count == 0 || !b.approaches(m.Normal) {
		return Hit{}, false
	}
	return Hit{0, onSurface(m.Points[:m.Count], m.Normal), m.Normal}, true
}

// Cast moves the convex shape b from pose by translation, without turning it, and returns where it
// is about Slop short of a. What b starts touching or overlapping is hit at Fraction 0 if b moves
// further in, and otherwise not at all.
func (s *Scratch) Cast(a, b *Shape, pose geom.Pose, translation geom.Vec3) (Hit, bool) {
	return s.cast(a, b, pose, castShape{translation: translation})
}

func (s *Scratch) cast(a, b *Shape, pose geom.Pose, moving castShape) (Hit, bool) {
	if largest(moving.translation) < shortestMove {
		return Hit{}, false
	}
	moving.core = s.bufferCast.core(b)
	moving.radius = b.radius
	moving.start.set(pose)
	if a.mesh != nil {
		return s.castMesh(a.mesh, b, pose, &moving)
	}
	hit, ok := moving.advance(s.bufferA.core(a), a.radius, 1)
	if ok && hit.Normal == (geom.Vec3{}) {
		var m Manifold
		s.collideConvex(&m, a, b, pose, Slop, &Cache{})
		return moving.initialHit(&m)
	}
	return hit, ok
}

func (s *Scratch) castMesh(m *Mesh, b *Shape, pose geom.Pose, moving *castShape) (first Hit, found bool) {
	v := meshQuery{shape: *b, travel: moving.translation}
	s.place(&v, m, pose, Slop+castSlack)
	v.margin = Slop
	for index := range v.triangles {
		s.measureTriangle(&v, index)
		if v.height > 0 && !moving.approaches(v.front.normal) {
			continue
		}
		apart := v.screens.reach + v.roundoff
		if normal, gap := s.sweptGap(&v, v.travel, apart); gap > apart {
			v.screenOff(normal, gap)
			continue
		}
		if hit, ok := s.castTriangle(&v, moving, v.limit); ok && (!found || hit.Fraction < first.Fraction) {
			first = hit
			found = true
			v.limit = hit.Fraction
			v.travel = moving.translation.Scale(hit.Fraction)
		}
		if v.limit == 0 {
			break
		}
	}
	return first, found
}

// castTriangle casts against the current triangle.
func (s *Scratch) castTriangle(v *meshQuery, moving *castShape, limit float32) (Hit, bool) {
	if moving.rough && v.isGentle() {
		if s.passesOver(v, moving) {
			return Hit{}, false
		}
		if fraction, touches := s.castByAxes(v, moving); touches {
			return Hit{Fraction: fraction}, fraction <= limit
		}
	}
	hit, ok := moving.advance(v.triangle[:], 0, limit)
	if ok && hit.Normal == (geom.Vec3{}) {
		var m Manifold
		s.bufferA.triangle(&v.triangle, v.front.normal)
		s.collideAlone(v, &m)
		hit, ok = moving.initialHit(&m)
	}
	if !ok {
		return Hit{}, false
	}
	moved, lean := moving.translation.Scale(hit.Fraction), hit.Normal.Dot(v.front.normal)
	if lean >= faceOn {
		hit.Normal = v.front.normal
	} else {
		var kind edgeKind
		kind, hit.Normal = s.classifyEdge(v, hit.Position, hit.Normal, 0)
		// If only the face is left to hit, it is not by a shape that is already well past its plane.
		if kind == covered && lean <= 0.5 && v.height+moved.Dot(hit.Normal) < -shallow {
			return Hit{}, false
		}
	}
	return hit, moving.approaches(hit.Normal) &&
		!v.mesh.isHidden(&v.triangle, hit.Position, hit.Normal, v.center.Add(moved))
}

// passesOver reports whether a shape slides along the current triangle, or no more than grazes it.
func (s *Scratch) passesOver(v *meshQuery, moving *castShape) bool {
	if !moving.approaches(v.front.normal) && !moving.approaches(v.front.normal.Neg()) {
		return true
	}
	_, gap := s.sweptGap(v, moving.translation, -moving.graze)
	return gap >= -moving.graze
}

// castByAxes steps a solid to each plane that parts it from the current triangle. If it then touches, the fraction is
// a little before that. It could not stop short at once, as no axis shows how far apart two sharp corners are.
func (s *Scratch) castByAxes(v *meshQuery, moving *castShape) (fraction float32, touches bool) {
	const maxSteps, short = 8, Slop * 0.75
	for step := 0; step < maxSteps && fraction <= 1; step++ {
		moved, t := moving.translation.Scale(fraction), &v.triangle
		normal, gap := v.front.normal, v.height+v.front.normal.Dot(moved)
		if gap <= castSlack {
			behind := triangle{t[0].Sub(moved), t[1].Sub(moved), t[2].Sub(moved)}
			normal, gap = s.triangles.widen(&behind, normal, gap, geom.Vec3{}, castSlack)
		}
		if !moving.approaches(normal) || v.front.height(v.center.Add(moved)) < 0 { // The back has no axis.
			break
		}
		if gap <= castSlack {
			return geom.Max(fraction-short/moving.translation.Length(), 0), true
		}
		fraction -= gap / normal.Dot(moving.translation)
	}
	return 0, false
}

// Overlaps reports whether a shares a point with the convex shape b, which is at pose.
// A mesh is only its surface.
func (s *Scratch) Overlaps(a, b *Shape, pose geom.Pose) bool {
	var toA frame
	toA.set(pose)
	core := s.bufferB.core(b)
	if a.mesh == nil {
		return distance(s.bufferA.core(a), core, &toA).distance <= a.radius+b.radius
	}
	var w walk
	w.start(a.mesh, b.Bounds(pose), geom.Vec3{})
	for index := range w.triangles {
		if t := a.mesh.triangle(index); distance(t[:], core, &toA).distance <= b.radius {
			return true
		}
	}
	return false
}
