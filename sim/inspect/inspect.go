// Package inspect copies out an entity as people read it: by name, in their units, and with its body's present motion.
// The inspector and the sim command show these values, and package edit writes by the same paths.
//
// It imports world and what that does, and no feature.
package inspect

import (
	"reflect"
	"unsafe"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/internal/schema"
	"tumbledown/sim/world"
)

// Placement is a pose as people read and write it.
type Placement struct {
	Position geom.Vec3 `unit:"m" help:"Where its origin is."`
	Rotation geom.Vec3 `unit:"°" help:"About X, Y and Z, applied Z first, then X, then Y."`
}

var (
	placementSchema = schema.Of(reflect.TypeFor[Placement](), "placement", "Where it is.")
	bodySchema      = schema.Of(reflect.TypeFor[world.Body](), world.Bodies.Name(), world.Bodies.Help())
)

// Pose returns an entity's [Placement], as a group of fields.
func Pose(f *world.Frame, e ecs.Entity) ecs.Value {
	pose := f.Pose(e)
	place := Placement{pose.Position, pose.Orientation.Euler().Scale(1 / geom.Degree)}
	return placementSchema.Read(unsafe.Pointer(&place), f.Names())
}

// Merge lays an object with "position", "rotation" or both over p.
func (p *Placement) Merge(keys *jsontree.Value) error {
	return placementSchema.Decode(unsafe.Pointer(p), keys, nil) // It has no references to name.
}

// Components returns an entity's components, as a group of groups and lists.
func Components(f *world.Frame, e ecs.Entity) ecs.Value {
	components := ecs.Value{Field: &ecs.Field{Name: "components", Kind: ecs.GroupField}}
	for _, kind := range f.Stores().Kinds() {
		if kind == world.Nodes || !f.Stores().Has(e, kind) {
			continue
		}
		component := read(f, e, kind)
		if name := f.Library().Game().NameOf(kind); name != component.Name {
			component.Field = new(*component.Field)
			component.Name = name
		}
		components.Items = append(components.Items, component)
	}
	return components
}

func read(f *world.Frame, e ecs.Entity, kind ecs.Kind) ecs.Value {
	switch kind {
	case world.Bodies:
		return readBody(f, e)
	case world.Joints:
		return readJoints(f, e)
	}
	return f.Stores().Read(e, kind, f.Names())
}

func readJoints(f *world.Frame, e ecs.Entity) ecs.Value {
	list := f.Stores().Read(e, world.Joints, f.Names())
	for i, joint := range world.Joints.Of(f, e) {
		reading := joint.Reading(f)
		numbers := map[string]float32{"position": reading.Position, "force": reading.Force, "torque": reading.Torque}
		for _, key := range list.Items[i].Items {
			if number, live := numbers[key.Name]; live {
				key.Numbers[0] = number
			}
		}
	}
	return list
}

func readBody(f *world.Frame, e ecs.Entity) ecs.Value {
	body := f.LiveBody(e)
	if !body.Kinematic {
		body.Mass = ecs.Some(f.Mass(e))
	}
	return bodySchema.Read(unsafe.Pointer(&body), f.Names())
}
