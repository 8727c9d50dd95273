package collide

import "tumbledown/sim/geom"

// collideTriangle adds the contact with the current triangle, be it with its face or an edge.
func (s *Scratch) collideTriangle(v *meshQuery) {
	var room, alone Manifold
	s.bufferA.triangle(&v.triangle, v.front.normal)
	for _, floor := range s.patches.supports {
		// The shape is held above this plane, so it meets nothing under it, and no edge that is level with it.
		if v.triangle.reach(floor.plane) <= v.slack {
			if floor.normal.Dot(v.front.normal) >= nearlyParallel {
				s.addFace(v, s.overFace(v, &room))
			}
			return
		}
	}
	s.collideAlone(v, &alone)
	if alone.Count == 0 {
		v.screenOff(alone.Normal, alone.gap())
		return
	}
	points, lean := alone.Points[:alone.Count], alone.Normal.Dot(v.front.normal)
	if lean >= faceOn {
		s.addFace(v, points)
		return
	}
	// A body that is sunk deep is pushed out neither sideways through a gentle surface, nor through its back.
	if v.isGentle() || lean < -flatCosine && deepest(points) < -shallow {
		s.replaceGhost(v, &alone)
		return
	}
	switch kind, normal := s.classifyContact(v, &alone); kind {
	case exposed:
		s.patches.add(v.index, normal, points, atEdge)
	case smooth:
		if v.shape.isRound() {
			v.round.setNormal(&alone, normal)
		}
		s.patches.add(v.index, normal, points, acrossFace)
	case covered:
		s.replaceGhost(v, &alone)
		s.collideApron(v)
	}
}

// replaceGhost adds the contact with the current triangle's face in place of one with an inner edge.
func (s *Scratch) replaceGhost(v *meshQuery, ghost *Manifold) {
	var room Manifold
	over, depth := s.overFace(v, &room), deepest(ghost.Points[:ghost.Count])
	// What is over the face is deeper than the ghost by at most the secant of the angle between them. For
	// a triangle met edge on, that could be half the body, so it counts only if nothing else holds the body.
	if len(over) > 0 && ghost.Normal.Dot(v.front.normal) > 0.5 {
		s.addFace(v, over)
	} else if depth < -v.slack {
		s.patches.setFallback(v.index, v.front.normal, Point{ghost.Points[0].Position, depth, cornerID})
	}
}

// collideApron adds the contact with the current triangle's plane where that runs on under a floor that
// it stands on. A body that slides up to a ramp is not over its face until it is already touching it.
func (s *Scratch) collideApron(v *meshQuery) {
	var room Manifold
	for _, floor := range s.patches.supports {
		for i, tail := range v.triangle {
			head, tip := v.triangle[(i+1)%3], v.triangle[(i+2)%3]
			if geom.Max(geom.Abs(floor.height(tail)), geom.Abs(floor.height(head))) > seamWidth ||
				floor.height(tip) <= flush {
				continue
			}
			s.bufferA.apron(tail, head, v.front, v.shape.outer+v.shape.outer+v.margin)
			if over := s.overFace(v, &room); deepest(over) > -shallow {
				s.addFace(v, over)
			}
			return
		}
	}
}

// collideAlone finds the contact with the current triangle as if it had no neighbours.
func (s *Scratch) collideAlone(v *meshQuery, m *Manifold) {
	if v.shape.isRound() {
		s.bufferA.addRim()
		v.round.collideAcross(m, &s.bufferA.polytope, v.round.gapFrom(&v.triangle), v.margin)
	} else {
		s.triangles.height = v.height
		s.collideByAxes(m, &s.triangles, v.margin, v.slack, &Cache{})
	}
}
