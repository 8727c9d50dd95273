package collide

import (
	"encoding/binary"
	"math"

	"github.com/zeebo/xxh3"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/lanes"
)

// Kind says what sort of geometry a shape has.
type Kind uint8

// The kinds of shape.
const (
	Sphere    Kind = iota
	Capsule        // Along Y.
	Convex         // A box or a hull.
	Triangles      // A static mesh.
)

// Shape is a small comparable value that describes a solid, or a mesh's surface, in its own space.
//
// A sphere or capsule is its core, a point or a segment, grown by a radius.
type Shape struct {
	hull         *Hull
	mesh         *Mesh
	half         geom.Vec3 // Half the extents of a box, or of a capsule's core.
	radius       float32
	inner, outer float32 // As Extents returns them.
	kind         Kind
}

// NewSphere returns a ball about the origin.
func NewSphere(radius float32) Shape {
	return Shape{kind: Sphere, radius: radius, inner: radius, outer: radius}
}

// NewCapsule returns a capsule along Y, centred on the origin. The height includes
// both caps, and counts as 2·radius if it is less.
func NewCapsule(radius, height float32) Shape {
	outer := geom.Max(float32(height*0.5), radius)
	return Shape{kind: Capsule, half: geom.Up(outer - radius), radius: radius, inner: radius, outer: outer}
}

// NewBox returns a box with the given full extents, centred on the origin.
func NewBox(size geom.Vec3) Shape {
	half := size.Scale(0.5)
	return Shape{kind: Convex, half: half, inner: geom.Min(half.X, geom.Min(half.Y, half.Z)), outer: half.Length()}
}

// HullShape returns the shape of a hull.
func HullShape(hull *Hull) Shape {
	return Shape{kind: Convex, hull: hull, inner: hull.inner, outer: hull.outer}
}

// MeshShape returns the shape of a mesh.
func MeshShape(mesh *Mesh) Shape { return Shape{kind: Triangles, mesh: mesh, outer: mesh.outer} }

// Kind returns the shape's kind.
func (s *Shape) Kind() Kind { return s.kind }

func (s *Shape) isRound() bool { return s.kind <= Capsule }
func (s *Shape) isBox() bool   { return s.kind == Convex && s.hull == nil }

// Hash returns a digest of the shape's kind, sizes and geometry.
func (s *Shape) Hash() uint64 {
	switch {
	case s.hull != nil:
		return s.hull.Hash()
	case s.mesh != nil:
		return s.mesh.Hash()
	}
	var buffer [16]byte
	data := binary.LittleEndian.AppendUint32(appendPoint(buffer[:0], s.half), math.Float32bits(s.radius))
	return xxh3.HashSeed(data, uint64(s.kind))
}

// hashGeometry digests the inputs of a hull or mesh.
func hashGeometry(kind Kind, points []geom.Vec3, indices []uint32) uint64 {
	data := make([]byte, 0, 12*len(points)+4*len(indices))
	for _, point := range points {
		data = appendPoint(data, point)
	}
	for _, index := range indices {
		data = binary.LittleEndian.AppendUint32(data, index)
	}
	return xxh3.HashSeed(data, uint64(len(points))<<8|uint64(kind))
}

func appendPoint(data []byte, point geom.Vec3) []byte {
	data = binary.LittleEndian.AppendUint32(data, math.Float32bits(point.X))
	data = binary.LittleEndian.AppendUint32(data, math.Float32bits(point.Y))
	return binary.LittleEndian.AppendUint32(data, math.Float32bits(point.Z))
}

var hullBounds = lanes.BoundsOf((*frame).applyTo)

func (f *frame) applyTo(points *pointPack, lane int) geom.Vec3 { return f.apply(points.at(lane)) }

// Bounds returns a box that holds the shape at pose. It is the smallest one, but for a turned mesh.
func (s *Shape) Bounds(pose geom.Pose) geom.Box {
	if s.kind == Sphere {
		return geom.Box{Min: pose.Position, Max: pose.Position}.Pad(s.radius)
	}
	var at frame
	at.set(pose)
	if s.hull != nil {
		at.origin = at.origin.Add(geom.Vec3{}) // So no corner has a −0, which the two paths might order differently.
		return hullBounds.Run(&at, s.hull.packed.vertices, len(s.hull.vertices))
	}
	center, half := pose.Position, s.half
	if s.mesh != nil {
		box := s.mesh.bounds
		center, half = center.Add(at.rotate(box.Center())), box.Size().Scale(0.5)
	}
	reach := at.x.Abs().Scale(half.X).AddScaled(at.y.Abs(), half.Y).AddScaled(at.z.Abs(), half.Z)
	return geom.Box{Min: center.Sub(reach), Max: center.Add(reach)}.Pad(s.radius)
}

// Extents returns the radius of a ball about the centroid that fits inside the shape,
// and that of a ball about the shape's origin that holds it. A mesh has no inside.
func (s *Shape) Extents() (inner, outer float32) { return s.inner, s.outer }

// Radii is Extents with both balls about the centroid, which a hull may have far from its origin.
func (s *Shape) Radii() (inner, outer float32) {
	if s.hull != nil {
		return s.inner, s.hull.radius
	}
	return s.inner, s.outer
}

// TurnRadius returns how far the shape's surface comes forward for each radian that it turns about its centroid.
func (s *Shape) TurnRadius() float32 {
	inner, outer := s.Radii()
	if s.hull != nil { // Any less, and rocks that tumble into each other go deeper.
		return outer
	}
	return outer - inner // The ball inside it only turns in place.
}

// Girths returns how far a convex shape reaches from each of its own axes, taken through its centroid.
func (s *Shape) Girths() geom.Vec3 {
	girths := func(p geom.Vec3) geom.Vec3 {
		return geom.V(geom.V(0, p.Y, p.Z).Length(), geom.V(p.X, 0, p.Z).Length(), geom.V(p.X, p.Y, 0).Length())
	}
	most := girths(s.half).Add(geom.V(s.radius, s.radius, s.radius))
	if s.hull != nil {
		for _, vertex := range s.hull.vertices {
			most = most.Max(girths(vertex.Sub(s.hull.center)))
		}
	}
	return most
}

// TurnRadii is TurnRadius for each of a convex shape's own axes.
func (s *Shape) TurnRadii() geom.Vec3 {
	if s.hull != nil {
		return s.hull.turnRadii
	}
	radius := func(girth float32) float32 { return geom.Sqrt(geom.Max(float32((girth-s.inner)*(girth+s.inner)), 0)) }
	girths := s.Girths()
	return geom.V(radius(girths.X), radius(girths.Y), radius(girths.Z))
}

// centroid returns the centre of a convex shape's volume.
func (s *Shape) centroid() geom.Vec3 {
	if s.hull != nil {
		return s.hull.mass.Center
	}
	return geom.Vec3{}
}
