package collide

import "tumbledown/sim/geom"

// A point's id has the face it lies over in its top byte. The rest is a vertex of the other solid,
// or else a line, shifted up a byte, and the side of the face that cut it.
const (
	incidentLine = 1 << 12 // With the edge's two vertices.
	sideLine     = 2 << 12 // With the side's number.
	edgeID       = 3 << 20 // With the two edges that cross.
	cornerID     = 4 << 20
)

func faceID(x axis) uint32 { return uint32(x.kind-faceOfA)<<31 | uint32(x.a)<<24 }

func (x axis) crossingID() uint32 { return edgeID | uint32(x.a)<<8 | uint32(x.b) }

// clipVertex is a vertex of a polygon that is being clipped.
type clipVertex struct {
	position geom.Vec3
	id       uint32
	line     uint32 // What the polygon follows to get here from the corner before.
}

// clipper cuts a convex polygon down by planes, after Sutherland and Hodgman.
type clipper struct {
	polygon, spare []clipVertex
	points         []Point
}

// start begins a polygon with the vertices of loop. The caller fills in their positions.
func (c *clipper) start(loop []uint8) []clipVertex {
	polygon, tail := c.polygon[:0], loop[len(loop)-1]
	for _, head := range loop {
		line := incidentLine | uint32(min(tail, head))<<6 | uint32(max(tail, head))
		polygon = append(polygon, clipVertex{id: uint32(head), line: line})
		tail = head
	}
	c.polygon = polygon
	return polygon
}

// overhangs reports whether the polygon is above a side by more than slack. One that is not is left uncut,
// so that the corners of solids stacked square keep their ids.
func (c *clipper) overhangs(side plane, slack float32) bool {
	least := float32(0)
	for i := range c.polygon {
		least = min(least, -side.height(c.polygon[i].position))
	}
	return float32(least*least) > float32(slack*slack*side.normal.LengthSq())
}

// cut removes what is above a side, whose normal need not be unit.
func (c *clipper) cut(side plane, number uint32) {
	if len(c.polygon) == 0 {
		return
	}
	kept, from := c.spare[:0], c.polygon[len(c.polygon)-1].position
	before := side.height(from)
	for i := range c.polygon {
		to := &c.polygon[i]
		height := side.height(to.position)
		if (height > 0) != (before > 0) {
			line := to.line
			if before > 0 {
				line = sideLine | number
			}
			kept = append(kept, clipVertex{from.Lerp(to.position, before/(before-height)), to.line<<8 | number, line})
		}
		if height <= 0 {
			kept = append(kept, *to)
		}
		from, before = to.position, height
	}
	c.polygon, c.spare = kept, c.polygon
}

// finish returns the corners that are within margin of the face x, whose plane is given. They are
// in the space of that face's solid, and toA takes them from B's.
func (c *clipper) finish(x axis, face plane, margin float32, toA *frame) []Point {
	points, id := c.points[:0], faceID(x)
	for i := range c.polygon {
		at := &c.polygon[i]
		height := face.height(at.position)
		if height > margin {
			continue
		}
		position := at.position.AddScaled(face.normal, float32(height*-0.5))
		if x.kind == faceOfB {
			position = toA.apply(position)
		}
		points = append(points, Point{position, height, id | at.id})
	}
	c.points = points
	return points
}
