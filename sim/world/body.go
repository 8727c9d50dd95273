package world

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
)

// Body makes an entity move. In play its velocities are the physics': the fields
// here are where they start, and what an edit or Bodies.Set sets them to.
type Body struct {
	Mass            ecs.Option[float32]   `valid:"0.001 up" range:"1 to 200" unit:"kg" help:"Left out, it is the colliders' volume at 500 kg/m³."`
	Kinematic       bool                  `help:"It moves only by its own velocity. Collisions and gravity do not affect it."`
	Upright         bool                  `help:"Collisions never rotate it."`
	Velocity        geom.Vec3             `unit:"m/s" help:"Of its centre of mass, in the world."`
	AngularVelocity geom.Vec3             `unit:"°/s" help:"About the world's axes."`
	LinearDrag      float32               `valid:"0 up" range:"0 to 5" unit:"1/s" help:"Its speed decays as e^(-drag·t)."`
	AngularDrag     float32               `valid:"0 up" range:"0 to 5" unit:"1/s" help:"Its spin decays as e^(-drag·t)."`
	GravityScale    float32               `default:"1" valid:"-1000 to 1000" range:"-1 to 2" help:"How much of the level's gravity it feels."`
	InertiaBox      ecs.Option[geom.Vec3] `valid:"0.001 to 20000" unit:"m" help:"Full extents of a box whose inertia replaces the colliders'."`

	dragless bool `show:"no"`
}

// Bodies is the component for a [Body].
var Bodies = ecs.NewComponent[Body]("body", "A rigid body, which the physics moves. Without one, a collider is static.")

func (b *Body) definition() physics.BodyDef {
	if b == nil {
		return physics.BodyDef{Motion: physics.Static}
	}
	def := physics.BodyDef{
		Motion: physics.Dynamic, Mass: b.Mass.Or(0), InertiaBox: b.InertiaBox.Or(geom.Vec3{}), Upright: b.Upright,
		LinearDrag: b.LinearDrag, AngularDrag: b.AngularDrag, GravityScale: b.GravityScale,
	}
	if b.dragless {
		def.LinearDrag = 0
		def.AngularDrag = 0
	}
	if b.Kinematic {
		def.Motion = physics.Kinematic
	}
	return def
}

// SetKinematic makes the [Body] of an entity, if it has one, kinematic and still, or dynamic.
// A dynamic body cannot be a mesh, so each of its meshes becomes a hull, or if flat a box.
func (f *Frame) SetKinematic(e ecs.Entity, kinematic bool) {
	body := Bodies.Get(f, e)
	if body == nil {
		return
	}
	body.Kinematic = kinematic
	f.updateBody(e)
	if kinematic {
		f.Halt(e)
	}
}

// updateBody gives the physics an entity's [Body] as it now is.
func (f *Frame) updateBody(e ecs.Entity) {
	for member := range f.Family(e) {
		if f.solidify(member) {
			f.buildShape(member)
		}
	}
	f.Physics.SetBody(f.Body(e), Bodies.Get(f, e).definition())
}

// Halt brings an entity's body to rest.
func (f *Frame) Halt(e ecs.Entity) {
	f.Physics.SetVelocity(f.Body(e), geom.Vec3{})
	f.Physics.SetAngularVelocity(f.Body(e), geom.Vec3{})
}

// SuspendDrag takes away both kinds of drag from an entity's body, or gives it back.
func (f *Frame) SuspendDrag(e ecs.Entity, suspended bool) {
	if body := Bodies.Get(f, e); body != nil && body.dragless != suspended {
		body.dragless = suspended
		f.Physics.SetBody(f.Body(e), body.definition())
	}
}

// GravityOn returns the acceleration with which an entity's body falls.
func (f *Frame) GravityOn(e ecs.Entity) geom.Vec3 {
	if body := Bodies.Get(f, e); body != nil {
		return f.Settings().Gravity.Scale(body.GravityScale)
	}
	return geom.Vec3{}
}

// bodyAtOrAbove returns the nearest entity at or above e that has a [Body], or zero.
func (f *Frame) bodyAtOrAbove(e ecs.Entity) ecs.Entity { return bodyAtOrAbove(f.entities, e) }

func bodyAtOrAbove(stores *ecs.World, e ecs.Entity) ecs.Entity {
	for e != 0 && !Bodies.Has(stores, e) {
		e = Nodes.Get(stores, e).Parent
	}
	return e
}

// carrier returns the entity whose rigid body holds e's collider: the nearest at or
// above it with a [Body], or else e itself if it is static, or else zero.
func (f *Frame) carrier(e ecs.Entity) ecs.Entity {
	if above := f.bodyAtOrAbove(e); above != 0 {
		return above
	}
	if Colliders.Has(f, e) || f.Body(e) != 0 {
		return e
	}
	return 0
}

// onBody takes a pose from an entity's space to that of the rigid body that carries it.
func (f *Frame) onBody(e ecs.Entity, pose geom.Pose) (physics.BodyID, geom.Pose) {
	carrier := f.carrier(e)
	for below := e; below != carrier; below = Nodes.Get(f, below).Parent {
		pose = Nodes.Get(f, below).Local.Mul(pose)
	}
	return f.Body(carrier), pose
}

func isDynamic(stores *ecs.World, e ecs.Entity) bool {
	body := Bodies.Get(stores, bodyAtOrAbove(stores, e))
	return body != nil && !body.Kinematic
}

func (f *Frame) buildBody(e ecs.Entity) {
	if f.carrier(e) == e {
		Nodes.Get(f, e).body = f.Physics.AddBody(uint64(e), f.Pose(e), Bodies.Get(f, e).definition())
	}
}

func (f *Frame) applyVelocity(e ecs.Entity) {
	if body := Bodies.Get(f, e); body != nil {
		f.Physics.SetVelocity(f.Body(e), body.Velocity)
		f.Physics.SetAngularVelocity(f.Body(e), body.AngularVelocity.Scale(geom.Degree))
	}
}

// LiveBody returns an entity's [Body] with the velocities that it has now.
func (f *Frame) LiveBody(e ecs.Entity) Body {
	body := *Bodies.Get(f, e)
	body.Velocity = f.Physics.Velocity(f.Body(e))
	body.AngularVelocity = f.Physics.AngularVelocity(f.Body(e)).Scale(1 / geom.Degree)
	return body
}
