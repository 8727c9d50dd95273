package replay

import (
	"maps"
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// steps is a pose in whole steps: millimetres for the position, and 16384ths for the quaternion.
type steps [7]int32

const stepsPerMetre, stepsPerUnit = 1000, 1 << 14

func stepsOf(pose geom.Pose) steps {
	p, q := pose.Position.Scale(stepsPerMetre), pose.Orientation
	return steps{
		geom.Round(p.X), geom.Round(p.Y), geom.Round(p.Z),
		geom.Round(q.X * stepsPerUnit), geom.Round(q.Y * stepsPerUnit), geom.Round(q.Z * stepsPerUnit), geom.Round(q.W * stepsPerUnit),
	}
}

func (s steps) pose() geom.Pose {
	return geom.Pose{
		Position:    geom.V(float32(s[0]), float32(s[1]), float32(s[2])).Scale(1.0 / stepsPerMetre),
		Orientation: geom.Quat{X: float32(s[3]), Y: float32(s[4]), Z: float32(s[5]), W: float32(s[6])}.Unit(),
	}
}

// What became of an entity since the last tick.
const (
	noMore = iota
	appeared
	moved
	vanished
)

// track is every entity's pose as the replay has it so far, by a number that is its own while it lives.
type track map[int]*tracked

type tracked struct {
	entity ecs.Entity // when writing
	name   string     // when reading
	steps  steps
}

func slotOf(e ecs.Entity) int { return int(uint32(e)) }

func (e *encoder) poses(f *world.Frame, t track) {
	for _, slot := range slices.Sorted(maps.Keys(t)) {
		if !f.Stores().Alive(t[slot].entity) {
			e.byte(vanished)
			e.count(slot)
			delete(t, slot)
		}
	}
	for entity := range f.Stores().All() {
		slot, now := slotOf(entity), stepsOf(f.Pose(entity))
		switch {
		case t[slot] == nil:
			t[slot] = &tracked{entity: entity}
			e.byte(appeared)
			e.count(slot)
			e.text(f.Name(entity))
		case t[slot].steps != now:
			e.byte(moved)
			e.count(slot)
		default:
			continue
		}
		for i := range now {
			e.signed(now[i] - t[slot].steps[i])
		}
		t[slot].steps = now
	}
	e.byte(noMore)
}

func (d *decoder) poses(t track, poses []Placed) []Placed {
	for change := d.byte(); change != noMore; change = d.byte() {
		slot := d.upTo(1 << 30)
		if change == appeared {
			t[slot] = &tracked{name: d.text()}
		}
		if t[slot] == nil {
			d.bad = true
			return nil
		}
		if change == vanished {
			delete(t, slot)
			continue
		}
		for i := range t[slot].steps {
			t[slot].steps[i] += d.signed()
		}
	}
	for _, slot := range slices.Sorted(maps.Keys(t)) {
		poses = append(poses, Placed{t[slot].name, t[slot].steps.pose()})
	}
	return poses
}

func (e *encoder) events(f *world.Frame) {
	e.count(len(f.Events()))
	for _, event := range f.Events() {
		e.text(event.Kind.String())
		e.text(f.Library().Spell(event.EntityName))
		e.text(f.Library().Spell(event.OtherName))
		e.text(event.Text)
		e.floats(event.Position.X, event.Position.Y, event.Position.Z, event.Speed)
		e.flag(event.Active.Value)
	}
}

func (d *decoder) events(events []Event) []Event {
	for range d.length() {
		events = append(events, Event{d.text(), d.text(), d.text(), d.text(), d.vector(), d.float(), d.flag()})
	}
	return events
}
