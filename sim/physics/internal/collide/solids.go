package collide

import "tumbledown/sim/geom"

// parallelSq is the squared sine of the angle within which two edges give no axis: their
// cross product is mostly roundoff, and the faces beside them separate as well.
const parallelSq = 1e-7

// solidPair is the pair for any two polytopes.
type solidPair struct {
	a, b           *polytope
	toA, toB       frame
	overA, overB   witnesses
	edgesA, edgesB []uint8 // Those that are worth trying.
}

// witnesses is two vertices of one solid that are near another, in that other's space. No axis has a gap
// greater than their heights along it, which rules out all but a few of its faces and edges.
type witnesses struct {
	heights [maxHullFaces]float32 // Of the first, over each face.
	second  geom.Vec3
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

func (p *solidPair) normal(x axis) geom.Vec3 {
	switch x.kind {
	case faceOfA:
		return p.a.planes[x.a].normal
	case faceOfB:
		return p.toA.rotate(p.b.planes[x.a].normal).Neg()
	}
	e := p.b.edges[x.b]
	out, ok := p.b.across(e, p.b.segment(e).span, p.toB.rotate(p.a.segment(p.a.edges[x.a]).span))
	if !ok {
		return geom.Vec3{}
	}
	return p.toA.rotate(out).Neg()
}

func (p *solidPair) measure(x axis) (normal geom.Vec3, separation float32) {
	if x.kind == edgePair {
		return p.measureEdges(x)
	}
	owner, other, toOwner := p.sides(x)
	if int(x.a) >= len(owner.faces) {
		return normal, -huge
	}
	return p.normal(x), faceGap(&owner.planes[x.a], other, toOwner)
}

func (p *solidPair) measureEdges(x axis) (normal geom.Vec3, separation float32) {
	if int(x.a) >= len(p.a.edges) || int(x.b) >= len(p.b.edges) {
		return normal, -huge
	}
	normal = p.normal(x)
	if normal == (geom.Vec3{}) {
		return normal, -huge
	}
	_, reach := support(p.a.vertices, normal)
	return normal, faceGap(&plane{normal, reach}, p.b, &p.toA)
}

func (p *solidPair) isNearFace(x axis, normal geom.Vec3) bool {
	return p.a.isNearFace(p.a.edges[x.a], normal) || p.b.isNearFace(p.b.edges[x.b], p.toB.rotate(normal).Neg())
}

func (p *polytope) isNearFace(e edge, out geom.Vec3) bool {
	return p.planes[e.left].normal.Dot(out) >= nearlyParallel || p.planes[e.right].normal.Dot(out) >= nearlyParallel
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
	found := axes{p.searchFaces(faceOfA, &p.overA), none, none}
	if found.faceA.separation > margin {
		return found
	}
	found.faceB = p.searchFaces(faceOfB, &p.overB)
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

func (p *solidPair) searchFaces(kind axisKind, w *witnesses) axis {
	best := axis{separation: -huge, kind: kind}
	owner, other, toOwner := p.sides(best)
	planes, heights := owner.planes[:len(owner.faces)], w.heights[:len(owner.faces)]
	nearest, _ := support(other.vertices, toOwner.unrotate(owner.center.Sub(toOwner.origin)).Sub(other.center))
	latest := toOwner.apply(other.vertices[nearest])
	highest, least := 0, float32(huge)
	for i := range planes {
		heights[i] = planes[i].height(latest)
		if -heights[i] < least {
			highest = i
		}
		least = min(least, -heights[i])
	}
	try := func(face int) {
		vertex, _ := support(other.vertices, toOwner.unrotate(planes[face].normal).Neg())
		latest = toOwner.apply(other.vertices[vertex])
		if gap := planes[face].height(latest); gap > best.separation {
			best.separation = gap
			best.a = uint8(face)
			w.second = latest
		}
	}
	try(highest)
	for i, height := range heights {
		if height > best.separation && min(planes[i].height(latest), planes[i].height(w.second)) > best.separation {
			try(i)
		}
	}
	return best
}

// likelyEdges appends the edges that may give a gap over least, for all that the other
// solid's witnesses show, and the ball inside it.
func (p *polytope) likelyEdges(out []uint8, w *witnesses, center geom.Vec3, radius, least float32) []uint8 {
	floor := geom.Min(least, 0) - Slop/5 // A merged face's plane may be that far above its edges.
	for i, e := range p.edges {
		if (w.heights[e.left] >= floor || w.heights[e.right] >= floor) &&
			p.maySeparate(e, w.second, 0, least) && p.maySeparate(e, center, radius, least) {
			out = append(out, uint8(i))
		}
	}
	return out
}

// searchEdges tries the pairs of edges whose arcs cross on the Gauss map. Only those are faces of
// the Minkowski difference, and for them the edges themselves are the supports.
func (p *solidPair) searchEdges(least, margin float32) axis {
	best := axis{separation: -huge}
	p.edgesA = p.a.likelyEdges(p.edgesA[:0], &p.overA, p.toA.apply(p.b.center), p.b.inner, least)
	if len(p.edgesA) == 0 {
		return best
	}
	p.edgesB = p.b.likelyEdges(p.edgesB[:0], &p.overB, p.toB.apply(p.a.center), p.a.inner, least)
	for _, j := range p.edgesB {
		eb := p.b.edges[j]
		b := p.edgeOfB(eb)
		left := p.toA.rotate(p.b.planes[eb.left].normal)
		right := p.toA.rotate(p.b.planes[eb.right].normal)
		for _, i := range p.edgesA {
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
				best = axis{separation, edgePair, i, j}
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
	return p.clipFace(c, x, other.facing(toOwner.unrotate(owner.planes[x.a].normal).Neg()), margin, slack)
}

// clipFace is clip for a nearest face that is known.
func (p *solidPair) clipFace(c *clipper, x axis, nearest int, margin, slack float32) []Point {
	owner, other, toOwner := p.sides(x)
	face, incident := owner.planes[x.a], other.faces[nearest].loop
	polygon := c.start(incident)
	for i, vertex := range incident {
		polygon[i].position = toOwner.apply(other.vertices[vertex])
	}
	for i := range owner.faces[x.a].loop {
		if side := owner.side(int(x.a), i); c.overhangs(side, slack) {
			c.cut(side, uint32(i))
		}
		if len(c.polygon) == 0 {
			return nil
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
