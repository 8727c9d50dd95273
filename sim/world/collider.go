package world

import (
	"errors"
	"fmt"
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
)

// Shape is the form of a collider.
type Shape uint8

// The shapes. A hull or mesh is made from the entity's model.
const (
	Box Shape = iota
	Sphere
	Capsule
	Hull
	Mesh
	Ramp
)

// Words returns what files call the shapes.
func (Shape) Words() []string { return []string{"box", "sphere", "capsule", "hull", "mesh", "ramp"} }

// Material is what a collider seems to be made of.
type Material uint8

// Words returns what files call the materials.
func (Material) Words() []string { return []string{"stone", "wood", "metal", "flesh", "rubber", "ice"} }

// String returns what files call m.
func (m Material) String() string { return m.Words()[m] }

// Collider gives an entity a shape. It is part of the nearest body at or above the entity, or else static.
type Collider struct {
	Shape             Shape     `help:"A hull or mesh is made from the model. A ramp is half a box, and rises toward -Z."`
	Size              geom.Vec3 `default:"[1,1,1]" valid:"0.001 to 20000" unit:"m" help:"A box's or ramp's full extents."`
	Radius            float32   `default:"0.5" valid:"0.001 to 10000" range:"0.05 to 3" unit:"m" help:"Of a sphere or capsule."`
	Height            float32   `default:"2" valid:"0.001 to 20000" range:"0.1 to 6" unit:"m" help:"Of a capsule, along Y, with its ends."`
	Offset            geom.Vec3 `valid:"-10000 to 10000" unit:"m" help:"Where its middle is, in the entity's space."`
	Rotation          geom.Vec3 `unit:"°" help:"How it is turned, in the entity's space."`
	Friction          float32   `default:"0.6" valid:"0 to 100" range:"0 to 2" help:"The coefficient of friction. Two colliders use the geometric mean of theirs."`
	Restitution       float32   `valid:"0 to 1" range:"0 to 1" help:"How much it bounces, from 0 to 1. Two colliders use the greater of theirs."`
	RollingResistance float32   `valid:"0 to 100" range:"0 to 0.3" help:"Stops a ball or a barrel: the torque against rolling is this × the normal force × the radius. A pair's is the greater."`
	SurfaceVelocity   geom.Vec3 `valid:"-400 to 400" unit:"m/s" help:"Makes it a conveyor. It is in the entity's space."`
	Trigger           bool      `help:"It notices bodies, and does not stop them."`
	Material          Material  `help:"Picks its sounds, and its look if it has no model."`
	Layers            uint16    `help:"The layers that it is on, as a sum of 1, 2, 4, …"`
	Ignores           uint16    `help:"The layers that it passes through, as a sum of 1, 2, 4, …"`
	Processor         Processor `help:"The processor that applies to a KCC that touches it or is inside it."`

	shear shear `show:"no"` // of its entity's axes, or once it is scaled, of its own
}

// Colliders is the component for a [Collider].
var Colliders = ecs.NewComponent[Collider]("collider", "A shape for collisions, or for a trigger.")

// Pose returns where c is in its entity's space.
func (c Collider) Pose() geom.Pose {
	return geom.Pose{Position: c.Offset, Orientation: geom.Euler(c.Rotation.Scale(geom.Degree))}
}

// Geometry returns the shape of the collider that an entity must have, and where that is in the entity's space.
func (f *Frame) Geometry(e ecs.Entity) (geometry physics.Geometry, pose geom.Pose, err error) {
	node := Nodes.Get(f, e)
	c := Colliders.Get(f, e).Scaled(node.Scale)
	switch model := f.library.Model(node.Model); {
	case c.Shape == Box:
		geometry = boxGeometry(c)
	case c.Shape == Sphere:
		geometry = physics.Sphere(c.Radius)
	case c.Shape == Capsule:
		geometry = physics.Capsule(c.Radius, c.Height)
	case c.Shape == Ramp:
		geometry, err = convexGeometry(RampSurface(c.Size), c.Distortion())
	case model == nil:
		err = errors.New("a hull or mesh is made from a model, and this entity has none")
	case c.Shape == Hull:
		var hull *physics.Hull
		if hull, err = model.form(c).hull(); err == nil {
			geometry = hull.Geometry()
		}
	default:
		var mesh *physics.Mesh
		if mesh, err = model.form(c).mesh(); err == nil {
			geometry = mesh.Geometry()
		}
	}
	return geometry, c.Pose(), err
}

func boxGeometry(c Collider) physics.Geometry {
	if c.shear != (shear{}) {
		// One that is too thin to have a hull stays square.
		if sheared, err := convexGeometry(boxSurface(c.Size), c.Distortion()); err == nil {
			return sheared
		}
	}
	return physics.Box(c.Size)
}

func convexGeometry(surface Triangles, distortion geom.Mat3) (physics.Geometry, error) {
	hull, err := physics.NewHull(distort(surface.Vertices, distortion))
	if err != nil {
		return physics.Geometry{}, err
	}
	return hull.Geometry(), nil
}

func checkCollider(f *Frame, e ecs.Entity) error {
	c := Colliders.Get(f, e)
	if c.Shape == Mesh && isDynamic(f.entities, e) {
		return errors.New(`a dynamic body cannot have the shape "mesh"; use "hull"`)
	}
	if c.Shape == Capsule && c.Height < 2*c.Radius {
		return fmt.Errorf("a capsule's height (%g) includes its ends, so it must be at least twice its radius (%g)",
			c.Height, c.Radius)
	}
	node := Nodes.Get(f, e)
	if model := f.library.Model(node.Model); model != nil && c.ofModel() &&
		model.form(c.Scaled(node.Scale)).cost > maxReserved {
		return ErrTooManyTriangles
	}
	geometry, _, err := f.Geometry(e)
	if err != nil {
		return err
	}
	size := geometry.Bounds(geom.At(geom.Vec3{})).Size()
	if longest := geom.Max(size.X, geom.Max(size.Y, size.Z)); !(longest >= 0.0005 && longest <= 2*maxDistance+1) {
		return fmt.Errorf("at its scale it is %g m across, and the limits are 1 mm and 20 km", longest)
	}
	return nil
}

// DefaultShape returns that of a collider that is given no shape and no size:
// a box without a model, a hull for a dynamic model, and else the model itself.
func DefaultShape(stores *ecs.World, e ecs.Entity) Shape {
	switch {
	case Nodes.Get(stores, e).Model == 0:
		return Box
	case isDynamic(stores, e):
		return Hull
	}
	return Mesh
}

// solidify turns a mesh collider that is on a dynamic body into its hull, or if it has none, into its bounding box.
// It reports whether there was one, and leaves the physics alone.
func (f *Frame) solidify(e ecs.Entity) bool {
	const thinnest = 0.02 // m
	c := Colliders.Get(f, e)
	if c == nil || c.Shape != Mesh || !isDynamic(f.entities, e) {
		return false
	}
	node := Nodes.Get(f, e)
	mesh, pose, _ := f.Geometry(e)
	c.Shape = Hull
	if _, _, err := f.Geometry(e); err != nil {
		bounds := mesh.Bounds(pose).Pad(thinnest / 2)
		unscale := geom.V(1/node.Scale.X, 1/node.Scale.Y, 1/node.Scale.Z)
		c.Shape = Box
		c.Rotation = geom.Vec3{}
		c.Size = bounds.Size().Mul(unscale.Abs())
		c.Offset = bounds.Center().Mul(unscale)
		c.shear = shear{}
	}
	return true
}

func (f *Frame) removeShape(e ecs.Entity) {
	node := Nodes.Get(f, e)
	f.Physics.RemoveShape(node.shape)
	node.shape = 0
	if f.isScenery(e) {
		f.touchScenery(e)
	}
}

func (f *Frame) buildShapes(entities []ecs.Entity) {
	for i, e := range entities {
		f.buildShapeBefore(e, entities[i+1:])
	}
}

// buildShape gives the physics an entity's collider, in place of what it had.
func (f *Frame) buildShape(e ecs.Entity) { f.buildShapeBefore(e, nil) }

// buildShapeBefore is buildShape for an entity whose followers will get their shapes next.
func (f *Frame) buildShapeBefore(e ecs.Entity, followers []ecs.Entity) {
	c := Colliders.Get(f, e)
	if c == nil {
		return
	}
	f.solidify(e)
	geometry, pose, _ := f.Geometry(e) // With none, the physics makes no shape.
	body, pose := f.onBody(e, pose)
	_, space := f.onBody(e, geom.At(geom.Vec3{}))
	scale := f.scale(e)
	mirroring := scale.Mul(geom.V(1/geom.Abs(scale.X), 1/geom.Abs(scale.Y), 1/geom.Abs(scale.Z)))
	next := slices.IndexFunc(followers, func(e ecs.Entity) bool { return Colliders.Has(f, e) })
	f.removeShape(e)
	Nodes.Get(f, e).shape = f.Physics.AddShape(body, uint64(e), physics.ShapeDef{
		Geometry: geometry, Pose: pose, Friction: c.Friction, Restitution: c.Restitution,
		RollingResistance: c.RollingResistance,
		SurfaceVelocity:   space.Orientation.Rotate(c.SurfaceVelocity.Mul(mirroring)),
		Trigger:           c.Trigger, Layers: uint32(c.Layers), IgnoredLayers: uint32(c.Ignores),
		More: next >= 0 && f.carrier(followers[next]) == f.carrier(e),
	})
}
