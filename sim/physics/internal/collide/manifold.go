package collide

import (
	"math"

	"tumbledown/sim/geom"
)

const (
	// Slop is the gap or overlap, in metres, that is too small to matter.
	Slop = 0.005
	// Margin is the usual distance, in metres, within which shapes have contacts before they touch.
	Margin = 0.02
	// maxManifolds is the most manifolds that one shape has with one mesh.
	maxManifolds = 8
)

// Point is one place where two shapes touch, or nearly do.
type Point struct {
	Position   geom.Vec3 // Midway between the surfaces.
	Separation float32   // Negative when they overlap.
	ID         uint32    // Names the features that meet, and so stays the same from tick to tick.
}

// onA returns the point's place on A's surface.
func (p *Point) onA(normal geom.Vec3) geom.Vec3 {
	return p.Position.AddScaled(normal, float32(p.Separation*-0.5))
}

// Manifold is up to four points that share a normal.
type Manifold struct {
	Normal geom.Vec3 // Unit, from A to B.
	Count  int32
	Points [4]Point
}

// Cache is the axis that last separated a pair best. The zero value holds none.
type Cache struct{ axis axis }

// Clearance returns a gap that the pair had at least, where it was last collided. It is 0 if none is known.
func (c *Cache) Clearance() float32 { return c.axis.separation }

// Bits returns all of the cache, for checksums.
func (c Cache) Bits() uint64 {
	x := c.axis
	return uint64(math.Float32bits(x.separation))<<32 | uint64(x.kind)<<16 | uint64(x.a)<<8 | uint64(x.b)
}

// CacheOf undoes [Cache.Bits].
func CacheOf(bits uint64) Cache {
	return Cache{axis{math.Float32frombits(uint32(bits >> 32)), axisKind(bits >> 16), uint8(bits >> 8), uint8(bits)}}
}

// setPoint makes m a manifold of one point.
func (m *Manifold) setPoint(normal geom.Vec3, point Point) {
	m.Normal = normal
	m.Count = 1
	m.Points[0] = point
}

// setApart makes m a manifold of no points, which says only that the shapes are a gap apart along a normal.
func (m *Manifold) setApart(normal geom.Vec3, gap float32) {
	m.Normal = normal
	m.Count = 0
	m.Points[0].Separation = gap
}

// gap returns the least separation along the normal, whether or not there are points.
func (m *Manifold) gap() float32 { return deepest(m.Points[:max(m.Count, 1)]) }

// turnAround takes a manifold that was made with A and B swapped back to A's space.
func (m *Manifold) turnAround(pose geom.Pose) {
	m.Normal = pose.Orientation.Rotate(m.Normal).Neg()
	for i := range m.Points[:m.Count] {
		m.Points[i].Position = pose.Apply(m.Points[i].Position)
	}
}

// deepest returns the least separation among points, which is huge if there are none.
func deepest(points []Point) float32 {
	least := float32(huge)
	for i := range points {
		least = min(least, points[i].Separation)
	}
	return least
}

// onSurface returns the place on A of the deepest of some points.
func onSurface(points []Point, normal geom.Vec3) geom.Vec3 {
	best := &points[0]
	for i := range points {
		if points[i].Separation < best.Separation {
			best = &points[i]
		}
	}
	return best.onA(normal)
}

// hysteresis is how much better a later point must be to win, so that roundoff settles no tie.
const hysteresis = 1.01

// setPoints gives m the points, or if there are too many, a deepest one and the three that span most with it.
// Depths within slack of each other count as equal.
func (m *Manifold) setPoints(normal geom.Vec3, points []Point, slack float32) {
	m.Normal = normal
	if len(points) <= len(m.Points) {
		m.Count = int32(copy(m.Points[:], points))
		return
	}
	floor := deepest(points)
	m.setPoint(normal, points[anchor(points, floor, slack)])
	a := m.Points[0].Position
	if !m.addBest(points, floor, func(p geom.Vec3) float32 { return p.Distance(a) }) {
		return
	}
	b := m.Points[1].Position
	outAB := b.Sub(a).Cross(normal).Unit()
	if !m.addBest(points, floor, func(p geom.Vec3) float32 { return geom.Abs(p.Sub(a).Dot(outAB)) }) {
		return
	}
	c := m.Points[2].Position
	// The last point adds most area outside the triangle.
	if c.Sub(a).Dot(outAB) > 0 {
		normal, outAB = normal.Neg(), outAB.Neg()
	}
	normal = normal.Scale(1 / b.Distance(a))
	outBC, outCA := c.Sub(b).Cross(normal), a.Sub(c).Cross(normal)
	m.addBest(points, floor, func(p geom.Vec3) float32 {
		return geom.Max(p.Sub(a).Dot(outAB), geom.Max(p.Sub(c).Dot(outBC), p.Sub(c).Dot(outCA)))
	})
}

// anchor picks one of the deepest points. Those of a resting body are level but for noise, so it
// goes by their place along a direction that no modelled edge is likely to be square to.
func anchor(points []Point, floor, slack float32) int {
	skew := geom.V(0.7913, 0.5347, 0.2965)
	best, most := 0, float32(-huge)
	for i := range points {
		if d := points[i].Position.Dot(skew); d > most && points[i].Separation <= floor+slack {
			best, most = i, d+slack
		}
	}
	return best
}

// addBest adds the point with the greatest span, a length, unless none has any to speak of.
// Points count for less as they lift off, so that a wide margin does not crowd out those that bear weight.
func (m *Manifold) addBest(points []Point, floor float32, span func(geom.Vec3) float32) bool {
	best, most := -1, float32(0)
	for i := range points {
		length := span(points[i].Position)
		if length < Slop/50 {
			continue
		}
		lift := geom.Max(points[i].Separation-floor, Slop/5)
		if score := length / (Margin + lift); score > most {
			best, most = i, float32(score*hysteresis)
		}
	}
	if best < 0 {
		return false
	}
	m.Points[m.Count] = points[best]
	m.Count++
	return true
}
