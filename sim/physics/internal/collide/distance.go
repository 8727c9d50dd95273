package collide

import "tumbledown/sim/geom"

// gap is the shortest way from one convex set to another.
type gap struct {
	onA, onB geom.Vec3
	normal   geom.Vec3 // Unit, from A to B, unless distance is zero.
	distance float32   // Zero if they overlap.
}

// simplex is up to four points of the Minkowski difference B − A, with the weights of its point nearest the origin.
type simplex struct {
	points  [4]geom.Vec3
	a, b    [4]uint8 // The vertices that each point is the difference of.
	weights [4]float32
	count   int
}

// distance returns the gap between the hulls of two sets of points, by the method of Gilbert,
// Johnson and Keerthi. The frame takes b to a's space.
func distance(a, b []geom.Vec3, toA *frame) gap {
	const maxSteps = 32
	s := simplex{count: 1, weights: [4]float32{1}}
	s.points[0] = toA.apply(b[0]).Sub(a[0])
	nearest := s.points[0]
	length := nearest.Length()
	for range maxSteps {
		i, _ := support(a, nearest)
		j, _ := support(b, toA.unrotate(nearest).Neg())
		point := toA.apply(b[j]).Sub(a[i])
		noise := float32(geom.Max(largest(point), largest(s.points[0])) * (roundoff / 2))
		if length <= noise {
			return s.gap(a, b, toA, geom.Vec3{})
		}
		bound := point.Dot(nearest) / length // The sets are at least this far apart.
		if length-bound <= noise || s.has(uint8(i), uint8(j)) {
			break
		}
		next := s
		next.points[s.count] = point
		next.a[s.count] = uint8(i)
		next.b[s.count] = uint8(j)
		next.count++
		nearer := next.solve(bound <= 0)
		// A step may gain less than roundoff and still turn the direction, so only a loss ends the search.
		nearerLength := nearer.Length()
		if nearerLength > length+noise || nearer == nearest {
			break
		}
		s = next
		nearest = nearer
		length = nearerLength
		if s.count == len(s.points) {
			break
		}
	}
	return s.gap(a, b, toA, nearest)
}

func (s *simplex) has(a, b uint8) bool {
	for i := range s.count {
		if s.a[i] == a && s.b[i] == b {
			return true
		}
	}
	return false
}

func (s *simplex) gap(a, b []geom.Vec3, toA *frame, nearest geom.Vec3) gap {
	var onA, onB geom.Vec3
	for i := range s.count {
		onA, onB = onA.AddScaled(a[s.a[i]], s.weights[i]), onB.AddScaled(b[s.b[i]], s.weights[i])
	}
	normal := nearest.Unit()
	return gap{onA, toA.apply(onB), normal, normal.Dot(nearest)}
}

// solve returns the simplex's point nearest the origin, and drops the vertices that have no part in it.
func (s *simplex) solve(mayHoldOrigin bool) geom.Vec3 {
	var nearest geom.Vec3
	p := &s.points
	switch s.count {
	case 2:
		var t float32
		nearest, t = nearestOnEdge(p[0], p[1])
		s.weights = [4]float32{1 - t, t}
	case 3:
		var w geom.Vec3
		nearest, w = nearestOnTriangle(p[0], p[1], p[2])
		s.weights = [4]float32{w.X, w.Y, w.Z}
	default:
		nearest = s.solveTetrahedron(mayHoldOrigin)
	}
	kept := 0
	for i := range s.count {
		if s.weights[i] > 0 {
			p[kept] = p[i]
			s.a[kept] = s.a[i]
			s.b[kept] = s.b[i]
			s.weights[kept] = s.weights[i]
			kept++
		}
	}
	s.count = kept
	return nearest
}

func (s *simplex) solveTetrahedron(mayHoldOrigin bool) geom.Vec3 {
	p := &s.points
	if mayHoldOrigin {
		volume := func(a, b, c int) float32 { return p[b].Sub(p[a]).Cross(p[c].Sub(p[a])).Dot(p[a]) }
		w := [4]float32{volume(1, 2, 3), volume(0, 3, 2), volume(0, 1, 3), volume(0, 2, 1)}
		if total := w[0] + w[1] + w[2] + w[3]; min(w[0], w[1], w[2], w[3]) > 0 || max(w[0], w[1], w[2], w[3]) < 0 {
			s.weights = [4]float32{w[0] / total, w[1] / total, w[2] / total, w[3] / total}
			return geom.Vec3{}
		}
	}
	// The newest point is part of any nearer face.
	var nearest geom.Vec3
	least := float32(huge)
	for i := range 3 {
		j := (i + 1) % 3
		if point, w := nearestOnTriangle(p[i], p[j], p[3]); point.LengthSq() < least {
			nearest = point
			least = point.LengthSq()
			s.weights = [4]float32{3: w.Z}
			s.weights[i] = w.X
			s.weights[j] = w.Y
		}
	}
	return nearest
}

// nearestOnEdge returns the point from a to b that is nearest the origin, and how far along it is.
func nearestOnEdge(a, b geom.Vec3) (geom.Vec3, float32) {
	span := b.Sub(a)
	before, after := -a.Dot(span), b.Dot(span)
	switch {
	case before <= 0:
		return a, 0
	case after <= 0:
		return b, 1
	}
	// Taking out what roundoff leaves along a long edge keeps the direction true.
	t := before / (before + after)
	point := a.AddScaled(span, t)
	return point.AddScaled(span, -point.Dot(span)/(before+after)), t
}

// nearestOnTriangle returns the triangle's point that is nearest the origin, and the corners' weights in it.
func nearestOnTriangle(a, b, c geom.Vec3) (point, weights geom.Vec3) {
	ab, bc, ca := b.Sub(a), c.Sub(b), a.Sub(c)
	normal := areaOf(ab, bc, ca).Unit()
	w := geom.V(b.Cross(bc).Dot(normal), c.Cross(ca).Dot(normal), a.Cross(ab).Dot(normal))
	if w.X > 0 && w.Y > 0 && w.Z > 0 {
		return normal.Scale(normal.Dot(a)), w.Scale(1 / (w.X + w.Y + w.Z))
	}
	least := float32(huge)
	if w.Z <= 0 {
		p, t := nearestOnEdge(a, b)
		point = p
		weights = geom.V(1-t, t, 0)
		least = p.LengthSq()
	}
	if w.X <= 0 {
		if p, t := nearestOnEdge(b, c); p.LengthSq() <= least {
			point = p
			weights = geom.V(0, 1-t, t)
			least = p.LengthSq()
		}
	}
	if w.Y <= 0 {
		if p, t := nearestOnEdge(c, a); p.LengthSq() <= least {
			point, weights = p, geom.V(t, 0, 1-t)
		}
	}
	return point, weights
}

// areaOf returns the cross product of the two shorter of a triangle's sides. It is the same
// for any two, but a sliver's long sides are so nearly parallel that theirs is mostly roundoff.
func areaOf(ab, bc, ca geom.Vec3) geom.Vec3 {
	switch longestAxis(geom.V(ab.LengthSq(), bc.LengthSq(), ca.LengthSq())) {
	case 0:
		return bc.Cross(ca)
	case 1:
		return ca.Cross(ab)
	}
	return ab.Cross(bc)
}
