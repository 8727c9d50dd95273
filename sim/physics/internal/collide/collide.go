package collide

import "tumbledown/sim/geom"

// Scratch is working memory. The zero value is ready, and nothing in it carries from one call to the next.
type Scratch struct {
	bufferA, bufferB, bufferCast polytopeBuffer
	boxes                        boxPair
	solids                       solidPair
	triangles                    trianglePair
	column                       column
	sifted                       []uint8 // By the column.
	clipper                      clipper
	patches                      patches
	nearby                       []nearTriangle // Those that may be within the margin of a shape.
	around                       []uint32       // Those near one point.
}

// Collide appends the contacts between a and b, which is at pose in a's space, and returns the
// longer slice. That is at most one manifold, or maxManifolds if a is a mesh; b is never a mesh.
// Points further apart than margin are left out. The cache belongs to the pair, in this order.
func (s *Scratch) Collide(a, b *Shape, pose geom.Pose, margin float32, cache *Cache, out []Manifold) []Manifold {
	if a.mesh != nil {
		out, _ = s.collideMesh(a.mesh, b, pose, geom.Vec3{}, margin, 0, out)
		return out
	}
	var m Manifold
	s.collideConvex(&m, a, b, pose, margin, cache)
	if m.Count == 0 {
		return out
	}
	return append(out, m)
}

func (s *Scratch) collideConvex(m *Manifold, a, b *Shape, pose geom.Pose, margin float32, cache *Cache) {
	switch {
	case a.isRound() && b.isRound():
		collideRounds(m, round{segment{a.half.Neg(), a.half.Add(a.half)}, a.radius}, roundAt(b, pose), margin)
	case b.isRound():
		s.collideSolidRound(m, a, roundAt(b, pose), margin)
	case a.isRound():
		s.collideSolidRound(m, b, roundAt(a, inverse(pose)), margin)
		m.turnAround(pose)
	case a.isBox() && b.isBox():
		s.boxes.set(a.half, b.half, pose)
		s.collideByAxes(m, &s.boxes, margin, tolerance(geom.Min(a.inner, b.inner), a.outer+b.outer), cache)
	default:
		s.solids.set(s.bufferA.solid(a), s.bufferB.solid(b), pose)
		s.collideByAxes(m, &s.solids, margin, tolerance(geom.Min(a.inner, b.inner), a.outer+b.outer), cache)
	}
	if a.isRound() || b.isRound() {
		cache.axis = axis{separation: m.gap()}
	}
}

// tolerance returns the difference in depth, in metres, below which two contacts are as good as each other.
// It shrinks for shapes whose inner radius is tiny, and grows where they reach so far that float32 is coarse.
func tolerance(inner, reach float32) float32 {
	return geom.Min(Slop/5, float32(inner*0.02)) + float32(reach*roundoff)
}
