package physics

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/collide"
)

// Geometry is the form of a shape: a small value that costs no allocation.
type Geometry struct{ form collide.Shape }

// Sphere returns a ball about the origin.
func Sphere(radius float32) Geometry {
	return Geometry{collide.NewSphere(geom.Within(radius, minSize, maxSize))}
}

// Capsule returns a capsule along Y, centred on the origin. Its height includes both caps.
func Capsule(radius, height float32) Geometry {
	radius = geom.Within(radius, minSize, maxSize)
	return Geometry{collide.NewCapsule(radius, geom.Within(height, float32(2*radius), 2*maxSize))}
}

// Box returns a box of the given full extents, centred on the origin.
func Box(size geom.Vec3) Geometry {
	return Geometry{collide.NewBox(vectorWithin(size, minSize, maxSize))}
}

// Bounds returns the box that holds g at a pose.
func (g Geometry) Bounds(pose geom.Pose) geom.Box { return g.form.Bounds(pose) }

// Hull is a convex polyhedron. It never changes, so any number of shapes and worlds can share it.
type Hull collide.Hull

// NewHull returns the convex hull of some points, which must be finite and not all in a plane.
func NewHull(points []geom.Vec3) (*Hull, error) {
	hull, err := collide.NewHull(points)
	return (*Hull)(hull), err
}

// Geometry returns the hull as the form of a shape.
func (h *Hull) Geometry() Geometry { return Geometry{collide.HullShape((*collide.Hull)(h))} }

// Triangles returns the hull's surface, with three indices to a triangle. Do not change the vertices.
func (h *Hull) Triangles() (vertices []geom.Vec3, indices []uint32) {
	return (*collide.Hull)(h).Triangles()
}

// Mesh is a set of two-sided triangles. It never changes, so any number of shapes and worlds can share it.
type Mesh collide.Mesh

// NewMesh returns the mesh with a triangle for every three indices.
func NewMesh(vertices []geom.Vec3, indices []uint32) (*Mesh, error) {
	mesh, err := collide.NewMesh(vertices, indices)
	return (*Mesh)(mesh), err
}

// Geometry returns the mesh as the form of a shape.
func (m *Mesh) Geometry() Geometry { return Geometry{collide.MeshShape((*collide.Mesh)(m))} }
