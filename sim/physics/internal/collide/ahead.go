package collide

import "tumbledown/sim/geom"

// CollideAhead is [Scratch.Collide] for a b that is about to move by travel. It also returns the pose
// that the manifolds and the cache are for: the present one, or that at which b, on its way, meets a.
func (s *Scratch) CollideAhead(
	a, b *Shape, pose geom.Pose, travel geom.Vec3, margin float32, cache *Cache, out []Manifold,
) ([]Manifold, geom.Pose) {
	if a.mesh != nil {
		return s.collideMeshAhead(a, b, pose, travel, margin, cache, out)
	}
	// No step to the plane that parts them overshoots (Mirtich's conservative advancement).
	const maxSteps = 24
	short := float32(geom.Min(Slop, margin) * 0.75) // The gap to aim for, so that it ends within both.
	left := float32(1)
	for step := 0; ; step++ {
		var m Manifold
		s.collideConvex(&m, a, b, pose, margin, cache)
		if m.Count > 0 && (step == 0 || m.gap() <= float32(short*1.25) || step == maxSteps) {
			return append(out, m), pose
		}
		spare, closing := m.gap()-short, -m.Normal.Dot(travel)
		if spare >= float32(closing*left) || spare <= 0 || step == maxSteps {
			return out, pose
		}
		pose.Position = pose.Position.AddScaled(travel, spare/closing)
		left -= spare / closing
	}
}

// collideMeshAhead looks ahead even for a shape that touches already, as there may be a wall beyond its floor.
func (s *Scratch) collideMeshAhead(
	a, b *Shape, pose geom.Pose, travel geom.Vec3, margin float32, cache *Cache, out []Manifold,
) ([]Manifold, geom.Pose) {
	graze := geom.Min(Slop, float32(b.inner*0.25)) // How far it may go into what it slides on.

	// For a mesh, the cache's kind says only whether there were manifolds. If not, there are most likely none now.
	if cache.axis.kind == noAxis {
		if s.KeepsClear(a, b, pose, travel, margin, cache) {
			return out, pose
		}
		graze = -Slop
	}
	found, whole := s.collideMesh(a.mesh, b, pose, travel, margin, graze, out)
	if !whole {
		if hit, ok := s.cast(a, b, pose, castShape{translation: travel, rough: true, graze: graze}); ok {
			pose.Position = pose.Position.AddScaled(travel, hit.Fraction)
		}
		found = s.Collide(a, b, pose, margin, cache, out)
	}
	cache.axis = axis{}
	if len(found) > len(out) {
		cache.axis = axis{separation: margin, kind: faceOfA}
		for i := range found[len(out):] {
			cache.axis.separation = min(cache.axis.separation, found[len(out)+i].gap())
		}
	}
	return found, pose
}

// KeepsClear reports whether a quick bound shows that b, moving from pose by travel,
// stays a margin away from the mesh a. If so, the cache has that bound for its clearance.
func (s *Scratch) KeepsClear(a, b *Shape, pose geom.Pose, travel geom.Vec3, margin float32, cache *Cache) bool {
	gap := s.clearance(a.mesh, b, pose, travel, margin, margin+margin+float32(b.inner*0.5))
	if gap >= margin {
		cache.axis = axis{separation: gap}
	}
	return gap >= margin
}

// MaySink is false only if b, moving from pose by travel, goes no further than a depth into any triangle of
// the mesh a. The depth must be less than b's inner radius. If it is negative, b keeps that far away.
func (s *Scratch) MaySink(a, b *Shape, pose geom.Pose, travel geom.Vec3, depth float32) bool {
	return s.clearance(a.mesh, b, pose, travel, -depth, -depth) < -depth
}

// clearance returns a gap, up to most, that a shape keeps from a mesh all along a travel.
// It may understate it, and gives up with −huge as soon as that would be less than least.
func (s *Scratch) clearance(m *Mesh, shape *Shape, pose geom.Pose, travel geom.Vec3, least, most float32) float32 {
	v := meshQuery{shape: *shape, travel: travel}
	s.place(&v, m, pose, most)
	reach := &v.screens.reach
	for index := range v.triangles {
		s.measureTriangle(&v, index)
		// The less that it settles for, the more is screened off, and the fewer edges are tried.
		normal, gap := s.sweptGap(&v, travel, geom.Lerp(least, *reach, 0.5))
		if gap < least {
			return -huge
		}
		*reach = geom.Min(*reach, geom.Lerp(least, gap, 0.75))
		v.screenOff(normal, gap)
	}
	return *reach
}

// sweptGap returns a gap that the shape keeps all along a travel from the current triangle, and its
// direction. Once it has one that is wide enough, it looks for no wider.
func (s *Scratch) sweptGap(v *meshQuery, travel geom.Vec3, enough float32) (normal geom.Vec3, gap float32) {
	normal, gap = v.front.normal, v.height+min(v.front.normal.Dot(travel), 0)
	switch {
	case gap > enough:
	case v.shape.isRound():
		halfway := round{segment{v.round.core.start.AddScaled(travel, 0.5), v.round.core.span}, v.round.radius}
		g := halfway.gapFrom(&v.triangle)
		if kept := g.distance - halfway.radius - float32(geom.Abs(g.normal.Dot(travel))*0.5); kept > gap {
			normal, gap = g.normal, kept
		}
	default:
		return s.triangles.widen(&v.triangle, normal, gap, travel, enough)
	}
	return normal, gap
}
