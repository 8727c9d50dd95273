package collide

import "tumbledown/sim/geom"

// boxPair is the pair for two boxes. Their symmetry leaves 15 axes, each measured from the half
// extents alone (Gottschalk, Lin and Manocha). Faces are numbered as in boxFaces, and edges by their axis.
type boxPair struct {
	a, b geom.Vec3 // Half extents.
	toA  frame
	toB  frame // Set only where it is needed.
}

func (p *boxPair) set(a, b geom.Vec3, pose geom.Pose) {
	p.a, p.b = a, b
	p.toA.set(pose)
}

func (f *frame) column(i uint8) geom.Vec3 {
	switch i {
	case 0:
		return f.x
	case 1:
		return f.y
	}
	return f.z
}

// boxNormal returns the normal of a box's face.
func boxNormal(face uint8) geom.Vec3 { return along(int(face>>1), float32(1-2*int(face&1))) }

// boxFacing returns the face of a box that is on the given axis, and on direction's side.
func boxFacing(axis int, direction geom.Vec3) uint8 {
	if parts(direction)[axis] < 0 {
		return uint8(2*axis + 1)
	}
	return uint8(2 * axis)
}

func (p *boxPair) normal(x axis) geom.Vec3 {
	switch x.kind {
	case faceOfA:
		return boxNormal(x.a)
	case faceOfB:
		return p.toA.column(x.a >> 1).Scale(float32(2*int(x.a&1) - 1))
	}
	normal := along(int(x.a), 1).Cross(p.toA.column(x.b))
	lengthSq := normal.LengthSq()
	if lengthSq <= boxParallelSq {
		return geom.Vec3{}
	}
	return normal.Scale(withSign(1/geom.Sqrt(lengthSq), normal.Dot(p.toA.origin)))
}

func (p *boxPair) measure(x axis) (normal geom.Vec3, separation float32) {
	normal = p.normal(x)
	if int(x.a) >= len(boxFaces) || x.kind == edgePair && (max(x.a, x.b) > 2 || normal == geom.Vec3{}) {
		return normal, -huge
	}
	return normal, normal.Dot(p.toA.origin) - normal.Abs().Dot(p.a) - p.toA.unrotate(normal).Abs().Dot(p.b)
}

func (p *boxPair) isNearFace(_ axis, normal geom.Vec3) bool {
	return largest(normal) >= nearlyParallel || largest(p.toA.unrotate(normal)) >= nearlyParallel
}

// boxParallelSq is parallelSq for boxes, whose gaps lose more to the matrix not being quite a rotation.
const boxParallelSq = 1e-6

func (p *boxPair) search(margin float32) axes {
	p.toB.setInverse(&p.toA)
	found := axes{
		faceA: searchBoxFaces(faceOfA, p.a, p.b, &p.toA),
		faceB: searchBoxFaces(faceOfB, p.b, p.a, &p.toB),
		edges: axis{separation: -huge},
	}
	if geom.Max(found.faceA.separation, found.faceB.separation) > margin {
		return found
	}
	a, b, t := p.a, p.b, p.toA.origin
	x, y, z := p.toA.x, p.toA.y, p.toA.z
	// Each column of B, crossed with A's three axes. B's reach comes from its other two columns.
	reaches := [3]geom.Vec3{
		z.Abs().Scale(b.Y).AddScaled(y.Abs(), b.Z),
		x.Abs().Scale(b.Z).AddScaled(z.Abs(), b.X),
		y.Abs().Scale(b.X).AddScaled(x.Abs(), b.Y),
	}
	for j := range uint8(3) {
		d := p.toA.column(j)
		size := d.Abs()
		sq := d.Mul(d)
		gaps := d.Cross(t).Abs().Sub(reaches[j])
		found.edges.try(0, j, gaps.X-float32(a.Y*size.Z)-float32(a.Z*size.Y), sq.Y+sq.Z)
		found.edges.try(1, j, gaps.Y-float32(a.Z*size.X)-float32(a.X*size.Z), sq.Z+sq.X)
		found.edges.try(2, j, gaps.Z-float32(a.X*size.Y)-float32(a.Y*size.X), sq.X+sq.Y)
	}
	return found
}

// try makes x the axis of edges i and j if they are further apart. Their gap is along a vector that is not unit.
func (x *axis) try(i, j uint8, gap, lengthSq float32) {
	if lengthSq > boxParallelSq {
		gap /= geom.Sqrt(lengthSq)
		if gap > x.separation {
			*x = axis{gap, edgePair, i, j}
		}
	}
}

func searchBoxFaces(kind axisKind, owner, other geom.Vec3, toOwner *frame) axis {
	reach := toOwner.x.Abs().Scale(other.X).AddScaled(toOwner.y.Abs(), other.Y).AddScaled(toOwner.z.Abs(), other.Z)
	gaps := toOwner.origin.Abs().Sub(owner).Sub(reach)
	i := longestAxis(gaps)
	return axis{separation: parts(gaps)[i], kind: kind, a: boxFacing(i, toOwner.origin)}
}

func (p *boxPair) clip(c *clipper, x axis, margin, slack float32) []Point {
	owner, other, toOwner := p.a, p.b, &p.toA
	if x.kind == faceOfB {
		p.toB.setInverse(&p.toA)
		owner, other = other, owner
		toOwner = &p.toB
	}
	normal := boxNormal(x.a)
	down := toOwner.unrotate(normal).Neg()
	incident := boxFaces[boxFacing(longestAxis(down.Abs()), down)].loop
	polygon := c.start(incident)
	dx := toOwner.x.Scale(other.X)
	dy := toOwner.y.Scale(other.Y)
	dz := toOwner.z.Scale(other.Z)
	signs := [2]float32{-1, 1}
	for i, v := range incident {
		at := toOwner.origin.AddScaled(dx, signs[v&1]).AddScaled(dy, signs[v>>1&1])
		polygon[i].position = at.AddScaled(dz, signs[v>>2&1])
	}
	first, second, third := polygon[0].position, polygon[1].position, polygon[2].position
	middle, reach := first.Lerp(third, 0.5), second.Sub(first).Abs().Add(third.Sub(second).Abs()).Scale(0.5)
	half := parts(owner)
	low := parts(middle.Sub(reach))
	high := parts(middle.Add(reach))
	for i := range 3 {
		if i == int(x.a>>1) {
			continue
		}
		if high[i] > half[i]+slack {
			c.cut(plane{along(i, 1), half[i]}, uint32(2*i))
		}
		if low[i] < -half[i]-slack {
			c.cut(plane{along(i, -1), half[i]}, uint32(2*i+1))
		}
	}
	return c.finish(x, plane{normal, half[x.a>>1]}, margin, &p.toA)
}

func (p *boxPair) crossing(x axis, normal geom.Vec3) (a, b segment) {
	b = boxEdge(p.b, int(x.b), p.toA.unrotate(normal).Neg())
	return boxEdge(p.a, int(x.a), normal), segment{p.toA.apply(b.start), p.toA.rotate(b.span)}
}

// boxEdge returns the edge of a box that runs along an axis and lies furthest in direction.
func boxEdge(half geom.Vec3, axis int, direction geom.Vec3) segment {
	start := geom.V(withSign(half.X, direction.X), withSign(half.Y, direction.Y), withSign(half.Z, direction.Z))
	return segment{start, along(axis, float32(-2*parts(start)[axis]))}
}

func (p *boxPair) nearest(s *Scratch) gap {
	return distance(s.bufferA.box(p.a).vertices, s.bufferB.box(p.b).vertices, &p.toA)
}
