package collide

import (
	"math/bits"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
)

// fan is the tangent of half the angle that a gentle surface may turn by. The space
// over two triangles parts by so much at a ridge, and that under them at a valley.
const fan = 0.27

// grazing is the tangent of the angle by which a feature may tilt away from the surface, and still come down on it.
const grazing = 0.04

// column is the space over a triangle, in a solid's space. Its kernels find the solid's features there.
type column struct {
	floor  plane
	sides  [3]plane // Each stands on the edge that its corner is the tail of.
	margin float32
	slack  float32

	// Each of these is for one kernel.
	ridge plane     // A side,
	slope float32   // and how steeply the surface falls beyond it.
	depth plane     // Under the floor.
	peak  geom.Vec3 // A corner, raised into the solid.
}

var (
	vertexSieve   = lanes.SieveOf((*column).nearsVertex)
	crossingSieve = lanes.SieveOf((*column).crossesRidge)
	depthSieve    = lanes.SieveOf((*column).pierces)
	peakSieve     = lanes.SieveOf((*column).missesPeak)
)

func (c *column) set(t *triangle, up geom.Vec3, margin, slack float32) {
	c.floor = plane{up, up.Dot(t[0])}
	c.margin = margin
	for i, head := range [...]int{1, 2, 0} {
		span := t[head].Sub(t[i])
		length := span.Length()
		out := span.Cross(up).Scale(1 / length)
		c.sides[i] = plane{out, out.Dot(t[i])}
		slack += float32(length * roundoff)
	}
	c.slack = slack
}

// sift appends the numbers of the items that pass a sieve.
func sift[Pack any](out []uint8, sieve *lanes.Sieve[column, Pack], c *column, packs []Pack, items int) []uint8 {
	for i := range packs {
		used := uint8(1<<min(items-i*lanes.Width, lanes.Width) - 1)
		for left := sieve.Run(c, &packs[i], used); left != 0; left &= left - 1 {
			out = append(out, uint8(i*lanes.Width+bits.TrailingZeros8(left)))
		}
	}
	return out
}

// outside returns how far a point is beyond any side.
func (c *column) outside(point geom.Vec3) float32 {
	return -min(-c.sides[0].height(point), -c.sides[1].height(point), -c.sides[2].height(point))
}

// overhang returns how far outside a point at a height may be, so that none slips between two columns.
func (c *column) overhang(height float32) float32 { return c.slack + float32(geom.Abs(height)*fan) }

func (c *column) holds(point geom.Vec3) bool {
	height := c.floor.height(point)
	return height <= c.margin && c.outside(point) <= c.overhang(height)
}

func (c *column) nearsVertex(vertices *pointPack, lane int) bool {
	vertex := vertices.at(lane)
	height := c.floor.height(vertex)
	return height <= c.margin && c.outside(vertex) <= geom.Max(c.overhang(height), geom.Min(c.margin, Margin))
}

// crossing returns where an edge goes through the plane, if it does.
func (p *plane) crossing(tail, head geom.Vec3) (geom.Vec3, bool) {
	from, to := p.height(tail), p.height(head)
	return tail.Lerp(head, from/(from-to)), float32(from*to) < 0
}

// fall returns by how much an edge falls for each metre that it goes outward over the ridge.
func (c *column) fall(span geom.Vec3) float32 {
	return -c.floor.normal.Dot(span) / c.ridge.normal.Dot(span)
}

// crossesRidge leaves out an edge that falls towards either face, as that is nearer further on.
func (c *column) crossesRidge(edges *segmentPack, lane int) bool {
	tail, head := edges.tails.at(lane), edges.heads.at(lane)
	point, crosses := c.ridge.crossing(tail, head)
	fall := c.fall(head.Sub(tail))
	return crosses && fall >= -grazing && fall <= c.slope+grazing && c.holds(point)
}

func (c *column) pierces(edges *segmentPack, lane int) bool {
	point, crosses := c.depth.crossing(edges.tails.at(lane), edges.heads.at(lane))
	return crosses && c.holds(point)
}

func (c *column) missesPeak(planes *planePack, lane int) bool {
	return planes.normals.at(lane).Dot(c.peak) > planes.offsets[lane]
}
