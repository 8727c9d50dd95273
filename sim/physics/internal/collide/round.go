package collide

import "tumbledown/sim/geom"

// round is a sphere or capsule, in some other shape's space.
type round struct {
	core   segment
	radius float32
}

// The ids of a round shape's points: those nearer the start and the end of its core, or a lone one between.
const (
	startID = iota
	endID
	middleID
)

func roundAt(shape *Shape, pose geom.Pose) round {
	if shape.half.Y == 0 {
		return round{segment{start: pose.Position}, shape.radius}
	}
	half := pose.Orientation.Rotate(shape.half)
	return round{segment{pose.Position.Sub(half), half.Add(half)}, shape.radius}
}

func (r *round) isBall() bool { return r.core.span == geom.Vec3{} }

// gapFrom returns the way from a triangle to r's core.
func (r *round) gapFrom(t *triangle) gap {
	if r.isBall() {
		way := t.from(r.core.start)
		return gap{r.core.start.Add(way), r.core.start, way.Neg().Unit(), way.Length()}
	}
	ends := [2]geom.Vec3{r.core.start, r.core.end()}
	return distance(t[:], ends[:], &identity)
}

// point returns the contact at a point of r's core that is height above the other shape's surface.
func (r *round) point(onCore, normal geom.Vec3, height float32, id uint32) Point {
	return Point{onCore.AddScaled(normal, float32((height+r.radius)*-0.5)), height - r.radius, id}
}

// setContact makes m the one contact at a point of r's core.
func (r *round) setContact(m *Manifold, onCore, normal geom.Vec3, height float32) {
	id := uint32(middleID)
	if t := r.core.nearest(onCore); t < 0.01 {
		id = startID
	} else if t > 0.99 {
		id = endID
	}
	m.setPoint(normal, r.point(onCore, normal, height, id))
}

// setNormal gives r's contacts another normal, and moves them round its core to suit.
func (r *round) setNormal(m *Manifold, normal geom.Vec3) {
	for i, p := range m.Points[:m.Count] {
		onCore := p.Position.AddScaled(m.Normal, r.radius+float32(p.Separation*0.5))
		m.Points[i] = r.point(onCore, normal, p.Separation+r.radius, p.ID)
	}
	m.Normal = normal
}

// setLineContact makes m the contacts at the ends of a stretch of r's core, with heights taken from a plane.
func (r *round) setLineContact(m *Manifold, from, to float32, under plane, margin float32) {
	m.Normal = under.normal
	m.Count = 0
	for id, t := range [...]float32{startID: from, endID: to} {
		onCore := r.core.at(t)
		if height := under.height(onCore); height-r.radius <= margin && (id == startID || to > from) {
			m.Points[m.Count] = r.point(onCore, under.normal, height, uint32(id))
			m.Count++
		}
	}
}

// addParallelContact turns m, one contact with a line that has a radius of its own, into two if r lies along that line.
func (r *round) addParallelContact(m *Manifold, line segment, radius, margin float32) {
	const sineSq = 0.05 * 0.05 // About 3°.
	lengths := float32(line.span.LengthSq() * r.core.span.LengthSq())
	if line.span.Cross(r.core.span).LengthSq() >= float32(sineSq*lengths) {
		return
	}
	from, to := r.core.nearest(line.start), r.core.nearest(line.end())
	from, to = geom.Min(from, to), geom.Max(from, to)
	if float32((to-from)*r.core.span.Length()) < float32(r.radius*0.05) {
		return
	}
	both := Manifold{Normal: m.Normal, Count: 2}
	for id, t := range [...]float32{startID: from, endID: to} {
		onCore := r.core.at(t)
		onLine := line.at(line.nearest(onCore))
		height := onCore.Sub(onLine).Dot(m.Normal)
		if onCore.Distance(onLine) > height+tolerance(r.radius, r.radius) { // This end has slipped off to one side.
			return
		}
		both.Points[id] = r.point(onLine.AddScaled(m.Normal, height), m.Normal, height-radius, uint32(id))
	}
	if geom.Max(both.Points[0].Separation, both.Points[1].Separation) <= margin {
		*m = both
	}
}

func collideRounds(m *Manifold, a, b round, margin float32) {
	onA, onB := a.core.start, b.core.start
	switch {
	case b.isBall():
		onA = a.core.at(a.core.nearest(onB))
	case a.isBall():
		onB = b.core.at(b.core.nearest(onA))
	default:
		onA, onB = nearestPoints(a.core, b.core)
	}
	normal := onB.Sub(onA)
	length := normal.Length()
	if gap := length - a.radius - b.radius; gap > margin {
		m.setApart(normal.Scale(1/length), gap)
		return
	}
	if length > float32((largest(a.core.span)+largest(b.core.span)+b.radius)*(25*roundoff)) {
		normal = normal.Scale(1 / length)
	} else {
		normal = perpendicularTo(a.core.span.Unit(), b.core.span.Unit())
	}
	b.setContact(m, onB, normal, length-a.radius)
	if !a.isBall() && !b.isBall() {
		b.addParallelContact(m, a.core, a.radius, margin)
	}
}

// perpendicularTo returns a unit vector at right angles to two that are unit or zero: the way to part cores that meet.
func perpendicularTo(a, b geom.Vec3) geom.Vec3 {
	switch across := a.Cross(b); {
	case across.LengthSq() > parallelSq:
		return across.Unit()
	case a != geom.Vec3{}:
		return a.Perpendicular()
	case b != geom.Vec3{}:
		return b.Perpendicular()
	}
	return geom.Up(1)
}
