package gltf

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
)

// Motion makes a node a rigid body, by KHR_physics_rigid_bodies.
type Motion struct {
	Kinematic                 bool
	Mass                      float32    // kg; 0 if it is not given
	Velocity, AngularVelocity [3]float32 // m/s and rad/s, in the node's space
	GravityFactor             float32
}

// Shape is the form of a collider. Those but MeshShape are KHR_implicit_shapes's.
type Shape uint8

// The shapes. All are centred on their node, and stand along its Y.
const (
	MeshShape Shape = iota
	Box
	Sphere
	Capsule
	Cylinder
	Plane
)

// A Collider is a node's collider or trigger, by KHR_physics_rigid_bodies.
type Collider struct {
	Shape  Shape
	Mesh   int  // of a MeshShape, in the node's space
	Convex bool // that stands for its hull
	// a box's extents; a plane's, with 0 for no end; in Y, a cylinder's height, or that between a capsule's centres
	Size                  [3]float32
	Top, Bottom           float32 // radii
	Friction, Restitution float32
	Trigger               bool
	Layers                Layers
}

type nodePhysics struct {
	Motion *struct {
		IsKinematic                     bool
		Mass, GravityFactor             *float32
		LinearVelocity, AngularVelocity []float32

		CenterOfMass, InertiaDiagonal, InertiaOrientation *unread
	}
	Collider, Trigger *collider
	Joint             *nodeJoint
}

type collider struct {
	Geometry *struct {
		Shape, Mesh, Node *int // drafts of the extension name a mesh, or a node that has one
		ConvexHull        bool
	}
	PhysicsMaterial *int
	CollisionFilter *int
	Nodes           []int // a trigger may only gather those of other nodes
}

type physicsMaterial struct {
	DynamicFriction *float32
	Restitution     float32

	StaticFriction                      *float32
	FrictionCombine, RestitutionCombine unread
}

const defaultFriction = 0.6

// unread stands for a value of which only its presence matters.
type unread = json.RawMessage

type shape struct {
	Type              string
	Box               struct{ Size []float32 }
	Sphere            struct{ Radius *float32 }
	Capsule, Cylinder roundShape
	Plane             struct{ SizeX, SizeZ float32 }
}

type roundShape struct{ Height, RadiusTop, RadiusBottom *float32 }

// physics reads a node's. A faulty joint or filter is only left out, since 1.0.0 opened such files.
func (l *loader) physics(n *Node, index int, source *nodePhysics) error {
	omit := func(part string, err error) {
		l.omit(true, part+": "+err.Error(), "nodes[%d]: KHR_physics_rigid_bodies", index)
	}
	if m := source.Motion; m != nil {
		n.Motion = &Motion{Kinematic: m.IsKinematic, Mass: or(m.Mass, 0), GravityFactor: or(m.GravityFactor, 1)}
		if m.Mass != nil && *m.Mass == 0 { // which stands for an infinite one
			n.Motion.Kinematic = true
		}
		if err := cmp.Or(
			vector("linearVelocity", m.LinearVelocity, n.Motion.Velocity[:]),
			vector("angularVelocity", m.AngularVelocity, n.Motion.AngularVelocity[:]),
		); err != nil {
			return fmt.Errorf("motion: %w", err)
		}
	}
	if source.Joint != nil {
		var err error
		if n.Joint, err = l.physicsJoint(source.Joint); err != nil {
			omit("joint", err)
			l.faultyJoints = append(l.faultyJoints, index)
		}
	}
	for i, given := range [...]*collider{source.Collider, source.Trigger} {
		if given == nil || given.Geometry == nil && given.Nodes != nil {
			continue
		}
		part := [...]string{"collider", "trigger"}[i]
		c, err := l.collider(given)
		if err != nil {
			return fmt.Errorf("%s: %w", part, err)
		}
		if given.CollisionFilter != nil {
			if c.Layers, err = l.filter(*given.CollisionFilter); err != nil {
				omit(part, err)
			}
		}
		c.Trigger = i == 1
		n.Colliders = append(n.Colliders, c)
	}
	return nil
}

func (l *loader) collider(source *collider) (c Collider, err error) {
	switch g := source.Geometry; {
	case g == nil || cmp.Or(g.Shape, g.Mesh, g.Node) == nil:
		err = errors.New("want a geometry with a shape, a mesh or a node")
	case g.Shape != nil:
		c, err = once(map[int]Collider{}, l.doc.Extensions.Shapes.Shapes, "shapes", *g.Shape, (*shape).collider)
	default:
		c.Convex = g.ConvexHull
		c.Mesh, err = l.colliderMesh(g.Mesh, g.Node)
	}
	material := &physicsMaterial{}
	if err == nil && source.PhysicsMaterial != nil {
		material, err = at(l.doc.Extensions.Physics.PhysicsMaterials, "physicsMaterials", *source.PhysicsMaterial)
	}
	if err == nil {
		c.Friction = or(material.DynamicFriction, defaultFriction)
		c.Restitution = material.Restitution
	}
	return c, err
}

func (l *loader) colliderMesh(mesh, node *int) (int, error) {
	if mesh == nil {
		n, err := at(l.doc.Nodes, "nodes", *node)
		if err != nil {
			return None, err
		}
		mesh = n.Mesh
		if mesh == nil {
			return None, fmt.Errorf("nodes[%d] has no mesh", *node)
		}
	}
	return l.instance(*mesh)
}

func (s *shape) collider() (Collider, error) {
	round := func(kind Shape, r roundShape) Collider {
		return Collider{
			Shape: kind, Size: [3]float32{1: or(r.Height, 0.5)}, Top: or(r.RadiusTop, 0.25),
			Bottom: or(r.RadiusBottom, 0.25),
		}
	}
	switch s.Type {
	case "box":
		c := Collider{Shape: Box, Size: [3]float32{1, 1, 1}}
		err := vector("size", s.Box.Size, c.Size[:])
		return c, err
	case "sphere":
		return Collider{Shape: Sphere, Top: or(s.Sphere.Radius, 0.5), Bottom: or(s.Sphere.Radius, 0.5)}, nil
	case "capsule":
		return round(Capsule, s.Capsule), nil
	case "cylinder":
		return round(Cylinder, s.Cylinder), nil
	case "plane":
		return Collider{Shape: Plane, Size: [3]float32{s.Plane.SizeX, 0, s.Plane.SizeZ}}, nil
	}
	return Collider{}, fmt.Errorf("type: want box, sphere, capsule, cylinder or plane, got %q", s.Type)
}
