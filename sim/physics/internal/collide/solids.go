package collide

import "tumbledown/sim/geom"

// parallelSq is the squared sine of the angle within which two edges give no axis: their
// cross product is mostly roundoff, and the faces beside them separate as well.
const parallelSq = 1e-7

// solidPair is the pair for any two polytopes.
type solidPair struct {
	a, b       *polytope
	toA, toB   frame
	candidates []uint8 // Those edges of A that are worth trying.
}

func (p *solidPair) set(a, b *polytope, pose geom.Pose) {
	p.a, p.b = a, b
	p.toA.set(pose)
	p.toB.setInverse(&p.toA)
}

// sides returns the solid that has the face x, the other, and the frame that takes the other to the first.
func (p *solidPair) sides(x axis) (owner, other *polytope, toOwner *frame) {
	if x.kind == faceOfA {
		return p.a, p.b, &p.toA
	}
	return p.b, p.a, &p.toB
}

// faceGap returns how far a solid, which toFace takes to the plane's space, is above a plane.
func faceGap(face *plane, other *polytope, toFace *frame) float32 {
	_, reach := support(other.vertices, toFace.unrotate(face.normal).Neg())
	return face.height(toFace.origin) - reach
}

func (p *solidPair) measure(x axis) (normal geom.Vec3, separation float32) {
	if x.kind == edgePair {
		return p.measureEdges(x)
	}
	owner, other, toOwner := p.sides(x)
	if int(x.a) >= len(owner.faces) {
		return normal, -huge
	}
	face := &owner.planes[x.a]
	normal = face.normal
	if x.kind == faceOfB {
		normal = p.toA.rotate(normal).Neg()
	}
	return normal, faceGap(face, other, toOwner)
}

func (p *solidPair) measureEdges(x axis) (normal geom.Vec3, separation float32) {
	if int(x.a) >= len(p.a.edges) || int(x.b) >= len(p.b.edges) {
		return normal, -huge
	}
	a, b := p.crossing(x, normal)
	normal, ok := p.a.across(p.a.edges[x.a], a.span, b.span)
	if !ok {
		return normal, -huge
	}
	_, reach := support(p.a.vertices, normal)
	return normal, faceGap(&plane{normal, reach}, p.b, &p.toA)
}

// across returns the unit vector that points out of the edge e and is square to its span and another, if there is one.
func (p *polytope) across(e edge, span, other geom.Vec3) (geom.Vec3, bool) {
	normal := span.Cross(other)
	lengthSq := normal.LengthSq()
	if lengthSq <= float32(parallelSq*span.LengthSq()*other.LengthSq()) {
		return normal, false
	}
	outward := p.planes[e.left].normal.Add(p.planes[e.right].normal)
	return normal.Scale(withSign(1/geom.Sqrt(lengthSq), normal.Dot(outward))), true
}

func (p *solidPair) search(margin float32) axes {
	none := axis{separation: -huge}
	found := axes{p.searchFaces(faceOfA), none, none}
	if found.faceA.separation > margin {
		return found
	}
	found.faceB = p.searchFaces(faceOfB)
	if found.faceB.separation > margin {
		return found
	}
	found.edges = p.searchEdges(geom.Max(found.faceA.separation, found.faceB.separation), margin)
	if found.edges.kind == edgePair {
		// A merged face is not quite flat, so the arcs can let through an axis that does not separate.
		_, found.edges.separation = p.measureEdges(found.edges)
	}
	return found
}

func (p *solidPair) searchFaces(kind axisKind) axis {
	best := axis{separation: -huge, kind: kind}
	owner, other, toOwner := p.sides(best)
	nearest := 0 // The vertex that was lowest under the best face; it rules out most others at once.
	for i := range owner.faces {
		face := &owner.planes[i]
		down, base := toOwner.unrotate(face.normal).Neg(), face.height(toOwner.origin)
		if base-other.vertices[nearest].Dot(down) <= best.separation {
			continue
		}
		if vertex, reach := support(other.vertices, down); base-reach > best.separation {
			best.separation = base - reach
			best.a = uint8(i)
			nearest = vertex
		}
	}
	return best
}

// searchEdges tries the pairs of edges whose arcs cross on the Gauss map. Only those are faces of
// the Minkowski difference, and for them the edges themselves are the supports.
// An edge is skipped if the ball inside the other solid already shows that it gives no gap over least.
func (p *solidPair) searchEdges(least, margin float32) axis {
	best := axis{separation: -huge}
	centerA, centerB := p.toB.apply(p.a.center), p.toA.apply(p.b.center)
	p.candidates = p.candidates[:0]
	for i, ea := range p.a.edges {
		if p.a.maySeparate(ea, centerB, p.b.inner, least) {
			p.candidates = append(p.candidates, uint8(i))
		}
	}
	for j, eb := range p.b.edges {
		if !p.b.maySeparate(eb, centerA, p.a.inner, least) {
			continue
		}
		b := p.edgeOfB(eb)
		left := p.toA.rotate(p.b.planes[eb.left].normal)
		right := p.toA.rotate(p.b.planes[eb.right].normal)
		for _, i := range p.candidates {
			ea := p.a.edges[i]
			from := p.a.planes[ea.left].normal.Dot(b.span)
			to := p.a.planes[ea.right].normal.Dot(b.span)
			if float32(from*to) > 0 {
				continue
			}
			a := p.a.segment(ea)
			// Each arc spans the other's great circle, and on the same side of the sphere.
			if turn := right.Dot(a.span); float32(turn*left.Dot(a.span)) >= 0 || float32(turn*(from-to)) >= 0 {
				continue
			}
			normal, ok := p.a.across(ea, a.span, b.span)
			if separation := normal.Dot(b.start.Sub(a.start)); ok && separation > best.separation {
				best = axis{separation, edgePair, i, uint8(j)}
			}
		}
		if best.separation > margin {
			break
		}
	}
	return best
}

func (p *solidPair) edgeOfB(e edge) segment {
	b := p.b.segment(e)
	return segment{p.toA.apply(b.start), p.toA.rotate(b.span)}
}

func (p *solidPair) crossing(x axis, _ geom.Vec3) (a, b segment) {
	return p.a.segment(p.a.edges[x.a]), p.edgeOfB(p.b.edges[x.b])
}

func (p *solidPair) clip(c *clipper, x axis, margin, slack float32) []Point {
	owner, other, toOwner := p.sides(x)
	face := owner.planes[x.a]
	incident := other.faces[other.facing(toOwner.unrotate(face.normal).Neg())].loop
	polygon := c.start(incident)
	for i, vertex := range incident {
		polygon[i].position = toOwner.apply(other.vertices[vertex])
	}
	for i := range owner.faces[x.a].loop {
		if side := owner.side(int(x.a), i); c.overhangs(side, slack) {
			c.cut(side, uint32(i))
		}
	}
	return c.finish(x, face, margin, &p.toA)
}

// side returns the plane that stands on the i-th edge of a face. Its normal is not unit.
func (p *polytope) side(face, i int) plane {
	loop := p.faces[face].loop
	tail, head := p.vertices[loop[i]], p.vertices[loop[0]]
	if i+1 < len(loop) {
		head = p.vertices[loop[i+1]]
	}
	normal := head.Sub(tail).Cross(p.planes[face].normal)
	return plane{normal, normal.Dot(tail)}
}

func (p *solidPair) nearest(*Scratch) gap { return distance(p.a.vertices, p.b.vertices, &p.toA) }
