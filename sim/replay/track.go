package replay

import (
	"maps"
	"slices"

	"tumbledown/sim/cursor"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// steps is a pose in whole steps: millimetres for the position, and 16384ths for the quaternion.
type steps [7]int32

const stepsPerMetre, stepsPerUnit = 1000, 1 << 14

func stepsOf(pose geom.Pose) steps {
	p, q := pose.Position.Scale(stepsPerMetre), pose.Orientation
	return steps{
		geom.Round(p.X), geom.Round(p.Y), geom.Round(p.Z),
		geom.Round(q.X * stepsPerUnit), geom.Round(q.Y * stepsPerUnit),
		geom.Round(q.Z * stepsPerUnit), geom.Round(q.W * stepsPerUnit),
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

// trackWriter follows every entity's pose, by its slot: a number that is its own while it lives.
type trackWriter struct {
	slots  []writtenPose
	moving []ecs.Entity // whose bodies may move in the next tick
}

type writtenPose struct {
	entity ecs.Entity
	steps  steps
	moving bool
}

func slotOf(e ecs.Entity) int { return int(uint32(e)) }

// begin writes all that a frame has.
func (t *trackWriter) begin(out *cursor.Writer, f *world.Frame) {
	*t = trackWriter{}
	for e := range f.Stores().All() {
		t.update(out, f, slotOf(e))
		t.watch(e)
	}
	out.Byte(noMore)
}

// next writes what a tick has changed. It looks only at what was placed or is awake, or has just fallen asleep.
func (t *trackWriter) next(out *cursor.Writer, f *world.Frame) {
	for _, e := range f.Placed() {
		t.update(out, f, slotOf(e))
		t.watch(e)
		if node := world.Nodes.Get(f, e); node != nil && node.Parent != 0 {
			t.watch(node.Parent) // A character that falls in its sleep is known only by its ragdoll.
		}
	}
	for _, body := range f.Awake() {
		t.watch(f.Owner(body))
	}
	still := t.moving[:0]
	for _, e := range t.moving {
		for member := range f.Family(e) {
			t.update(out, f, slotOf(member))
		}
		// A body that is out of the simulation, as a fallen character's is, is moved though it is not awake.
		body := f.Body(e)
		if f.Physics.Motion(body) != physics.Static && !f.Physics.Asleep(body) {
			still = append(still, e)
		} else if pose := &t.slots[slotOf(e)]; pose.entity == e {
			pose.moving = false
		}
	}
	t.moving = still
	out.Byte(noMore)
}

func (t *trackWriter) watch(e ecs.Entity) {
	if pose := &t.slots[slotOf(e)]; pose.entity == e && !pose.moving {
		pose.moving = true
		t.moving = append(t.moving, e)
	}
}

// update writes what has become of a slot.
func (t *trackWriter) update(out *cursor.Writer, f *world.Frame, slot int) {
	for len(t.slots) <= slot {
		t.slots = append(t.slots, writtenPose{})
	}
	written, e := &t.slots[slot], f.Stores().At(uint32(slot))
	if written.entity != 0 && written.entity != e {
		out.Byte(vanished)
		out.Count(slot)
		*written = writtenPose{}
	}
	now := stepsOf(f.Pose(e))
	switch {
	case written.entity != e:
		written.entity = e
		out.Byte(appeared)
		out.Count(slot)
		out.Text(f.Name(e))
	case e != 0 && written.steps != now:
		out.Byte(moved)
		out.Count(slot)
	default:
		return
	}
	for i := range now {
		out.Varint(int64(now[i] - written.steps[i]))
	}
	written.steps = now
}

// track is every entity's pose as a replay has given it so far, by slot.
type track map[int]*tracked

type tracked struct {
	name  string
	steps steps
}

func readPoses(in *cursor.Reader, t track) {
	for change := in.Byte(); change != noMore; change = in.Byte() {
		slot := in.Count(1 << 30)
		if change == appeared {
			t[slot] = &tracked{name: in.Text()}
		}
		if !in.Require(t[slot] != nil) {
			return
		}
		if change == vanished {
			delete(t, slot)
			continue
		}
		for i := range t[slot].steps {
			t[slot].steps[i] += int32(in.Varint())
		}
	}
}

// Poses returns where every entity is. A tick that is bare has none.
func (t *Tick) Poses() []Placed {
	if t.Bare {
		return nil
	}
	track := t.reader.track
	poses := make([]Placed, 0, len(track))
	for _, slot := range slices.Sorted(maps.Keys(track)) {
		poses = append(poses, Placed{track[slot].name, track[slot].steps.pose()})
	}
	return poses
}

func writeEvents(out *cursor.Writer, f *world.Frame) {
	out.Count(len(f.Events()))
	for _, event := range f.Events() {
		out.Text(event.Kind.String())
		out.Text(f.Library().Spell(event.EntityName))
		out.Text(f.Library().Spell(event.OtherName))
		out.Text(event.Text)
		for _, number := range [...]float32{event.Position.X, event.Position.Y, event.Position.Z, event.Speed} {
			out.Float32(number)
		}
		out.Bool(event.Active.Value)
	}
}

func readEvents(in *cursor.Reader, events []Event) []Event {
	for range in.Length() {
		events = append(events, Event{
			Kind: in.Text(), Entity: in.Text(), Other: in.Text(), Text: in.Text(),
			Position: geom.V(in.Float32(), in.Float32(), in.Float32()), Speed: in.Float32(), Active: in.Bool(),
		})
	}
	return events
}
