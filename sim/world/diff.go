package world

import (
	"encoding/binary"
	"fmt"
	"math"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
)

// Difference is a field in which two frames of one tick differ.
type Difference struct {
	Tick   Tick
	Entity string // an entity's name, config.NAME, or "the match"
	Field  string
}

func (d Difference) Error() string {
	return fmt.Sprintf("first difference at tick %d, entity %q, field %s", d.Tick, d.Entity, d.Field)
}

// Spot is one field of a frame's state.
type Spot struct {
	owner    ecs.Entity
	isConfig bool
	field    string
}

// Walk visits the state field by field, in a fixed order: configs, components, and then how each moving body
// moves. It leaves out the physics' inner state, such as contacts. The bits are good only during the call.
func (f *Frame) Walk(visit func(spot Spot, bits []byte)) {
	f.configs.Walk(func(e ecs.Entity, path string, bits []byte) { visit(Spot{e, true, path}, bits) })
	f.entities.Walk(func(e ecs.Entity, path string, bits []byte) { visit(Spot{e, false, path}, bits) })
	buffer := make([]byte, 0, 16)
	for e := range Bodies.All(f) {
		body := f.Body(e)
		pose := f.Physics.Pose(body)
		visit(Spot{e, false, "velocity"}, appendVector(buffer, f.Physics.Velocity(body)))
		visit(Spot{e, false, "angular_velocity"}, appendVector(buffer, f.Physics.AngularVelocity(body)))
		visit(Spot{e, false, "position"}, appendVector(buffer, pose.Position))
		visit(Spot{e, false, "orientation"}, appendVector(buffer, pose.Orientation.Vector()))
		visit(Spot{e, false, "asleep"}, append(buffer, bit(f.Physics.Asleep(body))))
	}
	visit(Spot{field: "tick or objective_complete"}, f.appendMatch(buffer))
}

func appendVector(b []byte, v geom.Vec3) []byte {
	for _, number := range [...]float32{v.X, v.Y, v.Z} {
		b = binary.LittleEndian.AppendUint32(b, math.Float32bits(number))
	}
	return b
}

// DifferenceAt names a spot of f.
func (f *Frame) DifferenceAt(spot Spot) Difference {
	d := Difference{Tick: f.Tick, Entity: "the match", Field: spot.field}
	switch {
	case spot.owner != 0 && spot.isConfig:
		d.Entity = "config." + f.Names().Name(configTarget, uint64(spot.owner))
	case f.entities.Alive(spot.owner):
		d.Entity = f.Name(spot.owner)
	}
	if d.Field == "" {
		d.Field = "contacts or joints"
	}
	return d
}

// Diff returns the first field in which f differs from another frame. It is slow: compare checksums first.
func (f *Frame) Diff(other *Frame) (Difference, bool) {
	type field struct {
		spot Spot
		bits string
	}
	list := func(frame *Frame) (fields []field) {
		frame.Walk(func(spot Spot, bits []byte) { fields = append(fields, field{spot, string(bits)}) })
		return fields
	}
	ours, theirs := list(f), list(other)
	for i := range min(len(ours), len(theirs)) {
		if ours[i] == theirs[i] {
			continue
		}
		// Where one frame has a component that the other lacks, that frame's list is the longer.
		if ours[i].spot != theirs[i].spot && len(theirs) > len(ours) {
			return other.DifferenceAt(theirs[i].spot), true
		}
		return f.DifferenceAt(ours[i].spot), true
	}
	owner, path, differs := f.Physics.Diff(other.Physics)
	return f.DifferenceAt(Spot{owner: ecs.Entity(owner), field: path}), differs
}
