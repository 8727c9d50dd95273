package world

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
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

// spot is one field of a frame's state.
type spot struct {
	owner    ecs.Entity
	isConfig bool
	field    string
}

const matchField = "tick or objective_complete"

// walk visits the state field by field, in a fixed order: configs, components, and then how each moving body
// moves. It leaves out the physics' inner state, such as contacts. The bits are good only during the call.
func (f *Frame) walk(visit func(at spot, bits []byte)) {
	f.configs.Walk(func(e ecs.Entity, path string, bits []byte) { visit(spot{e, true, path}, bits) })
	f.entities.Walk(func(e ecs.Entity, path string, bits []byte) { visit(spot{e, false, path}, bits) })
	buffer := make([]byte, 0, 16)
	for e := range Bodies.All(f) {
		for i, v := range f.motion(f.Body(e)) {
			visit(spot{e, false, bodyFields[i]}, appendVector(buffer, v))
		}
		visit(spot{e, false, "asleep"}, append(buffer, bit(f.Physics.Asleep(f.Body(e)))))
	}
	visit(spot{field: matchField}, f.appendMatch(buffer))
}

var bodyFields = [...]string{"velocity", "angular_velocity", "position", "orientation"}

// motion returns a body's bodyFields.
func (f *Frame) motion(body physics.BodyID) [len(bodyFields)]geom.Vec3 {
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

func (f *Frame) differenceAt(at spot) Difference {
	d := Difference{Tick: f.Tick, Entity: "the match", Field: cmp.Or(at.field, "contacts or joints")}
	switch {
	case at.owner != 0 && at.isConfig:
		d.Entity = "config." + f.library.configAt(at.owner).Name
	case f.entities.Alive(at.owner):
		d.Entity = f.Name(at.owner)
	}
	return d
}

// Diff returns the first field in which f differs from another frame. It is slow: compare checksums first.
func (f *Frame) Diff(other *Frame) (Difference, bool) {
	type field struct {
		spot spot
		bits string
	}
	list := func(frame *Frame) (fields []field) {
		frame.walk(func(at spot, bits []byte) { fields = append(fields, field{at, string(bits)}) })
		return fields
	}
	ours, theirs := list(f), list(other)
	for i := range min(len(ours), len(theirs)) {
		if ours[i] == theirs[i] {
			continue
		}
		// Where one frame has a component that the other lacks, that frame's list is the longer.
		if ours[i].spot != theirs[i].spot && len(theirs) > len(ours) {
			return other.differenceAt(theirs[i].spot), true
		}
		return f.differenceAt(ours[i].spot), true
	}
	owner, path, differs := f.Physics.Diff(other.Physics)
	return f.differenceAt(spot{owner: ecs.Entity(owner), field: path}), differs
}
