// Package diff finds where two runs of one level part, and names the entity and the field. [First] compares two frames,
// and a [Digester] lets a run be compared with a recorded one whose frames are not at hand.
//
// It imports world and what that does, and no feature.
package diff

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"strconv"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Difference is a field in which two frames of one tick differ.
type Difference struct {
	Tick   world.Tick
	Entity string // an entity's name, config.NAME, or "the match"
	Field  string
}

func (d Difference) Error() string {
	return fmt.Sprintf("first difference at tick %d, entity %q, field %s", d.Tick, d.Entity, d.Field)
}

// location is one field of a frame's state.
type location struct {
	owner    ecs.Entity
	isConfig bool
	field    string
}

const matchField = "tick or objective_complete"

// walk visits the state field by field, in a fixed order: configs, components, and then how each moving body
// moves. It leaves out the physics' inner state, such as contacts. The bits are good only during the call.
func walk(f *world.Frame, visit func(at location, bits []byte)) {
	f.Configs().Walk(func(e ecs.Entity, path string, bits []byte) { visit(location{e, true, path}, bits) })
	f.Stores().Walk(func(e ecs.Entity, path string, bits []byte) { visit(location{e, false, path}, bits) })
	buffer := make([]byte, 0, 16)
	for e := range world.Bodies.All(f) {
		for i, v := range motion(f, f.Body(e)) {
			visit(location{e, false, bodyFields[i]}, appendVector(buffer, v))
		}
		visit(location{e, false, "asleep"}, strconv.AppendBool(buffer, f.Physics.Asleep(f.Body(e))))
	}
	visit(location{field: matchField}, f.AppendMatch(buffer))
}

var bodyFields = [...]string{"velocity", "angular_velocity", "position", "orientation"}

// motion returns a body's bodyFields.
func motion(f *world.Frame, body physics.BodyID) [len(bodyFields)]geom.Vec3 {
	pose := f.Physics.Pose(body)
	return [...]geom.Vec3{
		f.Physics.Velocity(body), f.Physics.AngularVelocity(body), pose.Position, pose.Orientation.Vector(),
	}
}

func appendVector(b []byte, v geom.Vec3) []byte {
	for _, number := range [...]float32{v.X, v.Y, v.Z} {
		b = binary.LittleEndian.AppendUint32(b, math.Float32bits(number))
	}
	return b
}

func differenceAt(f *world.Frame, at location) Difference {
	d := Difference{Tick: f.Tick, Entity: "the match", Field: cmp.Or(at.field, "contacts or joints")}
	switch {
	case at.owner != 0 && at.isConfig:
		d.Entity = "config." + configName(f, at.owner)
	case f.Stores().Alive(at.owner):
		d.Entity = f.Name(at.owner)
	}
	return d
}

func configName(f *world.Frame, e ecs.Entity) string { return f.Library().ConfigNames()[uint32(e)] }

// First returns the first field in which two frames differ. It is slow: compare checksums first.
func First(f, other *world.Frame) (Difference, bool) {
	type field struct {
		location location
		bits     string
	}
	list := func(frame *world.Frame) (fields []field) {
		walk(frame, func(at location, bits []byte) { fields = append(fields, field{at, string(bits)}) })
		return fields
	}
	ours, theirs := list(f), list(other)
	for i := range min(len(ours), len(theirs)) {
		if ours[i] == theirs[i] {
			continue
		}
		// Where one frame has a component that the other lacks, that frame's list is the longer.
		if ours[i].location != theirs[i].location && len(theirs) > len(ours) {
			return differenceAt(other, theirs[i].location), true
		}
		return differenceAt(f, ours[i].location), true
	}
	owner, path, differs := f.Physics.Diff(other.Physics)
	return differenceAt(f, location{owner: ecs.Entity(owner), field: path}), differs
}
