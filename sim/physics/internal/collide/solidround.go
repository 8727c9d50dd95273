package collide

import "tumbledown/sim/geom"

func (s *Scratch) collideSolidRound(m *Manifold, solid *Shape, r round, margin float32) {
	switch {
	case solid.hull != nil:
		r.collidePolytope(m, &solid.hull.polytope, margin)
	case r.isBall():
		collideBoxBall(m, solid.half, &r, margin)
	default:
		s.collideBoxCapsule(m, solid, &r, margin)
	}
}

// clampToBox uses the built-in min, which has no branch to guess.
func clampToBox(p, half geom.Vec3) geom.Vec3 {
	return geom.V(min(-min(-p.X, half.X), half.X), min(-min(-p.Y, half.Y), half.Y), min(-min(-p.Z, half.Z), half.Z))
}

func collideBoxBall(m *Manifold, half geom.Vec3, r *round, margin float32) {
	center := r.core.start
	normal := center.Sub(clampToBox(center, half))
	height := normal.Length()
	if height-r.radius > margin {
		m.setApart(normal.Scale(1/height), height-r.radius)
		return
	}
	if height > 1e-9 {
		normal = normal.Scale(1 / height)
	} else {
		gaps := center.Abs().Sub(half)
		i := longestAxis(gaps)
		normal, height = boxNormal(boxFacing(i, center)), parts(gaps)[i]
	}
	m.setPoint(normal, r.point(center, normal, height, startID))
}

func (s *Scratch) collideBoxCapsule(m *Manifold, box *Shape, r *round, margin float32) {
	onCore := r.core.at(nearestToBox(r.core, box.half))
	onBox := clampToBox(onCore, box.half)
	offset := onCore.Sub(onBox)
	length := offset.Length()
	if length-r.radius > margin {
		m.setApart(offset.Scale(1/length), length-r.radius)
		return
	}
	r.collideAcross(m, s.bufferA.solid(box), gap{onBox, onCore, offset.Unit(), length}, margin)
}

// nearestToBox returns the t at which a segment is nearest to a box. The squared distance is convex,
// and its slope is linear between the places where the segment passes a face's plane.
func nearestToBox(line segment, half geom.Vec3) float32 {
	slope := func(t float32) float32 {
		point := line.at(t)
		return point.Sub(clampToBox(point, half)).Dot(line.span)
	}
	low, high := float32(0), float32(1)
	lowSlope, highSlope := slope(low), slope(high)
	if lowSlope >= 0 {
		return low
	}
	if highSlope <= 0 {
		return high
	}
	start := parts(line.start)
	span := parts(line.span)
	limit := parts(half)
	for i := range 3 {
		if span[i] == 0 {
			continue
		}
		for _, t := range [...]float32{(-limit[i] - start[i]) / span[i], (limit[i] - start[i]) / span[i]} {
			if t <= low || t >= high {
				continue
			}
			if here := slope(t); here < 0 {
				low, lowSlope = t, here
			} else {
				high, highSlope = t, here
			}
		}
	}
	return geom.Lerp(low, high, lowSlope/(lowSlope-highSlope))
}

// collidePolytope finds r's contact with p, in whose space it is.
func (r *round) collidePolytope(m *Manifold, p *polytope, margin float32) {
	face := r.highestFace(p)
	if face.separation-r.radius > margin {
		m.setApart(p.planes[face.a].normal, face.separation-r.radius)
		return
	}
	// Most contacts are over a face, and then no search is needed.
	if face.separation > 0 {
		r.clipToFace(m, p, int(face.a), margin)
		if deepest(m.Points[:m.Count]) <= face.separation-r.radius+float32(r.radius*roundoff) {
			return
		}
		m.Count = 0
	}
	ends := [2]geom.Vec3{r.core.start, r.core.end()}
	r.collideAcross(m, p, distance(p.vertices, ends[:], &identity), margin)
}

var identity = frame{x: geom.V(1, 0, 0), y: geom.V(0, 1, 0), z: geom.V(0, 0, 1)}

// highestFace returns the face that r's core is furthest above.
func (r *round) highestFace(p *polytope) axis {
	best, end := axis{separation: -huge, kind: faceOfA}, r.core.end()
	for i := range p.faces {
		if height := min(p.planes[i].height(r.core.start), p.planes[i].height(end)); height > best.separation {
			best.separation = height
			best.a = uint8(i)
		}
	}
	return best
}

// collideAcross finds r's contact with p, given the gap from p to r's core.
func (r *round) collideAcross(m *Manifold, p *polytope, g gap, margin float32) {
	if g.distance-r.radius > margin {
		m.setApart(g.normal, g.distance-r.radius)
		return
	}
	slack := tolerance(r.radius, r.radius)
	// So short a gap has no direction to trust.
	if g.distance <= float32(slack*0.1)+float32((largest(g.onA)+largest(r.core.span))*(4*roundoff)) {
		r.collideDeep(m, p, g.onB, margin, slack)
		return
	}
	if r.isBall() {
		r.setContact(m, g.onB, g.normal, g.distance)
		return
	}
	// Along a long core, roundoff in where the gap is would tilt the normal.
	if t := r.core.nearest(g.onA); t > 0 && t < 1 {
		g.onB = r.core.at(t)
		g.normal = g.normal.Reject(r.core.span.Unit()).Unit()
	}
	face := p.facing(g.normal)
	if p.planes[face].normal.Dot(g.normal) >= nearlyParallel {
		r.clipToFace(m, p, face, margin)
		if m.Count == 2 && geom.Abs(deepest(m.Points[:2])+r.radius-g.distance) <= slack {
			return
		}
	}
	r.setContact(m, g.onB, g.normal, g.distance)
	r.clipToEdge(m, p, g, margin, slack)
}

// clipToFace makes m the contacts of the part of r that is over a face.
func (r *round) clipToFace(m *Manifold, p *polytope, face int, margin float32) {
	from, to := float32(0), float32(1)
	for i := range p.faces[face].loop {
		side := p.side(face, i)
		from, to = trim(from, to, side.height(r.core.start), side.normal.Dot(r.core.span))
		if from > to {
			m.Count = 0
			return
		}
	}
	if r.isBall() {
		to = from
	}
	r.setLineContact(m, from, to, p.planes[face], margin)
}

// trim narrows a range of t to where height + t·rise is not above zero. An empty range has from > to.
func trim(from, to, height, rise float32) (float32, float32) {
	switch {
	case rise < 0:
		return geom.Max(from, -height/rise), to
	case rise > 0:
		return from, geom.Min(to, -height/rise)
	case height > 0:
		return 1, 0
	}
	return from, to
}

// clipToEdge turns m, the one contact across g, into two if r lies along an edge there.
func (r *round) clipToEdge(m *Manifold, p *polytope, g gap, margin, slack float32) {
	if tilt := r.core.span.Dot(g.normal); float32(tilt*tilt) > float32(r.core.span.LengthSq()*0.0025) {
		return
	}
	vertex, _ := support(p.vertices, g.normal)
	for _, e := range p.edges {
		if int(e.tail) != vertex && int(e.head) != vertex {
			continue
		}
		if line := p.segment(e); line.at(line.nearest(g.onA)).Distance(g.onA) <= slack {
			r.addParallelContact(m, line, 0, margin)
			if m.Count == 2 {
				return
			}
		}
	}
}

// collideDeep finds the shortest way out for a core that is in p at the given point.
func (r *round) collideDeep(m *Manifold, p *polytope, inside geom.Vec3, margin, slack float32) {
	face := r.highestFace(p)
	var bestEdge segment
	var bestNormal geom.Vec3
	best := float32(-huge)
	for _, e := range p.edges {
		// The directions out of a segment are a great circle, which the edge's arc must cross.
		if float32(p.planes[e.left].normal.Dot(r.core.span)*p.planes[e.right].normal.Dot(r.core.span)) > 0 {
			continue
		}
		line := p.segment(e)
		if normal, ok := p.across(e, line.span, r.core.span); ok {
			if _, reach := support(p.vertices, normal); normal.Dot(r.core.start)-reach > best {
				best = normal.Dot(r.core.start) - reach
				bestEdge = line
				bestNormal = normal
			}
		}
	}
	if best <= face.separation+slack {
		r.clipToFace(m, p, int(face.a), margin)
		if deepest(m.Points[:m.Count])+r.radius <= face.separation+float32(2*slack) {
			return
		}
	}
	if best <= face.separation {
		r.setContact(m, inside, p.planes[face.a].normal, face.separation)
		return
	}
	_, onCore := nearestPoints(bestEdge, r.core)
	r.setContact(m, onCore, bestNormal, best)
}
