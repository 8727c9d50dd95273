package collide

import (
	"math"
	"slices"

	"tumbledown/sim/geom"
)

// Where a surface is gentle, a solid can touch it in only three ways: with a vertex on a face, with an edge across
// a ridge, and with a face on a peak. Each gives one point with its own normal. So there is no axis to
// search for, no polygon to clip and no ghost to judge, and a flat or hollow edge costs nothing.

// collideGentle adds a solid's contacts with the current triangle, which is gentle, once plainGap has measured it.
// It adds none, and returns false, if the solid is so deep that a vertex may lie under a triangle that is not near.
func (s *Scratch) collideGentle(v *meshQuery) bool {
	p, c, before := &s.triangles, &s.column, len(s.patches.list)
	c.set(&p.corners, p.down.Neg(), v.margin, v.slack)
	deep := geom.Min(shallow, v.margin)
	if v.height < -deep {
		c.depth = plane{c.floor.normal, c.floor.offset - deep}
		s.sifted = sift(s.sifted[:0], depthSieve, c, p.packed.segments, len(p.b.edges))
		if len(s.sifted) > 0 {
			return false
		}
	}
	folds := v.folds()
	s.addVertices(v, &folds)
	for side, f := range folds {
		if f.slope > 0 {
			s.addRidge(v, side, f.slope)
		}
	}
	if folds[0].slope != 0 || folds[1].slope != 0 || folds[2].slope != 0 {
		s.addPeak(v, &folds)
	}
	if slices.ContainsFunc(s.patches.list[before:], func(added patch) bool { return added.depth < -deep }) {
		s.patches.list = s.patches.list[:before]
		return false
	}
	return true
}

func (s *Scratch) addVertices(v *meshQuery, folds *[3]fold) {
	p, c := &s.triangles, &s.column
	s.sifted = sift(s.sifted[:0], vertexSieve, c, p.packed.vertices, len(p.b.vertices))
	for _, vertex := range s.sifted {
		at := p.b.vertices[vertex]
		if s.bearsOnFace(v, at, folds) {
			at = p.toA.apply(at)
			s.addFace(v, []Point{pointUnder(at, v.front.normal, v.front.height(at), uint32(vertex))})
		}
	}
}

// bearsOnFace reports whether a vertex of the solid is over the current triangle, or over its
// plane where that runs on under a valley. A body that slides up to a ramp must meet it there.
func (s *Scratch) bearsOnFace(v *meshQuery, vertex geom.Vec3, folds *[3]fold) bool {
	c := &s.column
	overhang := c.overhang(c.floor.height(vertex))
	for side, f := range folds {
		if c.sides[side].height(vertex) > overhang && !(f.slope < -grazing && s.runsUnder(v, vertex, side, folds)) {
			return false
		}
	}
	return !s.isAstray(vertex)
}

// runsUnder reports whether the current triangle's plane stays under the surface as far as a vertex that is beyond
// one of its sides. It goes by the triangles around the nearer end of that side.
func (s *Scratch) runsUnder(v *meshQuery, vertex geom.Vec3, side int, folds *[3]fold) bool {
	p, end := &s.triangles, side
	if head := (side + 1) % 3; vertex.Distance(p.corners[head]) < vertex.Distance(p.corners[side]) {
		end = head
	}
	out := p.toA.rotate(s.column.sides[side].normal)
	var reach float32
	for neighbour := range v.mesh.around(v.triangle[end], folds[end].far) {
		way := neighbour.Sub(v.triangle[end])
		if way.Dot(out) > v.slack && way.Dot(v.front.normal) < -v.slack {
			return false
		}
		reach = geom.Max(reach, way.Dot(out))
	}
	return s.column.sides[side].height(vertex) <= reach
}

// isAstray reports whether a point is much further from the triangle than from its sides, as it is past a sharp corner.
func (s *Scratch) isAstray(point geom.Vec3) bool {
	c := &s.column
	outside := c.outside(point)
	if outside <= c.slack/16 {
		return false
	}
	aside := s.triangles.corners.from(point).Reject(c.floor.normal)
	return aside.Length() > outside+outside+c.overhang(c.floor.height(point))
}

// pointUnder returns the contact of a point of B that is a gap from A.
func pointUnder(onB, normal geom.Vec3, gap float32, id uint32) Point {
	return Point{onB.AddScaled(normal, float32(gap*-0.5)), gap, id}
}

// addRidge adds the solid's edges that cross a side of the current triangle, beyond which the surface falls by a slope.
func (s *Scratch) addRidge(v *meshQuery, side int, slope float32) {
	p, c := &s.triangles, &s.column
	c.ridge = c.sides[side]
	c.slope = slope
	// It is for the triangle that the centre is higher over, since the other may have that behind it.
	height, secant := c.floor.height(p.b.center), geom.Sqrt(1+float32(slope*slope))
	if height+float32(slope*c.ridge.height(p.b.center)) > float32((height+v.roundoff)*secant) {
		return
	}
	s.sifted = sift(s.sifted[:0], crossingSieve, c, p.packed.segments, len(p.b.edges))
	for _, index := range s.sifted {
		tail, head := p.b.vertices[p.b.edges[index].tail], p.b.vertices[p.b.edges[index].head]
		at, _ := c.ridge.crossing(tail, head)
		if s.isAstray(at) {
			continue
		}
		lean := geom.Clamp(c.fall(head.Sub(tail)), 0, slope)
		normal := p.toA.rotate(c.floor.normal.AddScaled(c.ridge.normal, lean).Unit())
		at = p.toA.apply(at)
		point := pointUnder(at, normal, at.Sub(v.triangle[side]).Dot(normal),
			axis{a: uint8(side), b: index}.crossingID())
		s.patches.add(v.index, normal, []Point{point}, acrossFace)
	}
}

// addPeak adds the corner of the current triangle that is nearest to the solid's best face, if it is a peak under that.
func (s *Scratch) addPeak(v *meshQuery, folds *[3]fold) {
	p, c := &s.triangles, &s.column
	face, gap := p.b.planes[p.face.a].normal, p.face.separation
	if face.Dot(p.down) < gentleCosine {
		return
	}
	nearest, _ := support(p.corners[:], face.Neg())
	c.peak = p.corners[nearest].AddScaled(face, -gap-float32(v.slack*0.1))
	for i := range p.packed.planes {
		if peakSieve.Run(c, &p.packed.planes[i], math.MaxUint8) != 0 {
			return
		}
	}
	normal, peak := p.toA.rotate(face).Neg(), v.triangle[nearest]
	flat := true
	for neighbour := range v.mesh.around(peak, folds[nearest].far) {
		way := neighbour.Sub(peak).Unit()
		if way.Dot(normal) > grazing {
			return
		}
		flat = flat && geom.Abs(way.Dot(v.front.normal)) < grazing
	}
	if flat { // Or a body that tilts a little would catch on it.
		normal = v.front.normal
	}
	point := Point{peak.AddScaled(normal, float32(gap*0.5)), gap, cornerID | uint32(nearest)}
	s.patches.add(v.index, normal, []Point{point}, acrossFace)
}
