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
	spawned  // it has just appeared as the root of a prefab
	restyled // it has another look
)

// trackWriter follows every entity's pose, by its slot: a number that is its own while it lives.
type trackWriter struct {
	slots  []writtenPose
	moving []ecs.Entity // whose bodies may move in the next tick
}

type writtenPose struct {
	entity ecs.Entity
	steps  steps
	look   string
	moving bool
}

func slotOf(e ecs.Entity) int { return int(uint32(e)) }

// begin writes all that a frame has. Looks are left out if they are as the level gives them.
func (t *trackWriter) begin(out *cursor.Writer, f *world.Frame, asLoaded bool) {
	*t = trackWriter{}
	for e := range f.Stores().All() {
		t.update(out, f, slotOf(e))
		t.watch(e)
		if !asLoaded {
			t.updateLook(out, f, e)
		}
	}
	out.Byte(noMore)
}

// next writes what a tick has changed. It looks only at what was placed or is awake, or has just fallen asleep.
func (t *trackWriter) next(out *cursor.Writer, f *world.Frame) {
	if f.Entered() == f.Tick {
		t.changeLevel(out, f)
		return
	}
	for _, e := range f.Placed() {
		t.update(out, f, slotOf(e))
		t.watch(e)
	}
	for _, altered := range f.Altered() {
		if slices.Contains(looks, altered.Kind) && f.Stores().Alive(altered.Entity) {
			t.updateLook(out, f, altered.Entity)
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

// changeLevel writes that all of the last level has gone, and then all of the new one.
func (t *trackWriter) changeLevel(out *cursor.Writer, f *world.Frame) {
	for slot, written := range t.slots {
		if written.entity != 0 {
			out.Byte(vanished)
			out.Count(slot)
		}
	}
	t.begin(out, f, true)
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
	switch now := stepsOf(f.Pose(e)); {
	case written.entity != e:
		written.entity = e
		out.Byte(appeared)
		out.Count(slot)
		out.Text(f.Name(e))
		written.stepTo(out, now)
		writePrefab(out, f, e)
	case e != 0 && written.steps != now:
		out.Byte(moved)
		out.Count(slot)
		written.stepTo(out, now)
	}
}

func (written *writtenPose) stepTo(out *cursor.Writer, now steps) {
	for i := range now {
		out.Varint(int64(now[i] - written.steps[i]))
	}
	written.steps = now
}

func writePrefab(out *cursor.Writer, f *world.Frame, e ecs.Entity) {
	if node := world.Nodes.Get(f, e); node.Prefab != 0 {
		out.Byte(spawned)
		out.Count(slotOf(e))
		out.Text(f.Library().String(world.Text(node.Prefab)))
		out.Text(f.Library().String(node.Name.Instance))
	}
}

func (t *trackWriter) updateLook(out *cursor.Writer, f *world.Frame, e ecs.Entity) {
	if written, look := &t.slots[slotOf(e)], lookOf(f, e); written.look != look {
		written.look = look
		out.Byte(restyled)
		out.Count(slotOf(e))
		out.Text(look)
	}
}

// track is every entity's pose as a replay has given it so far, by slot.
type track map[int]*tracked

type tracked struct {
	Placed // but for its pose
	steps  steps
}

func readPoses(in *cursor.Reader, t track) {
	for change := in.Byte(); change != noMore; change = in.Byte() {
		slot := in.Count(1 << 30)
		if change == appeared {
			t[slot] = &tracked{Placed: Placed{Name: in.Text()}}
		}
		if !in.Require(t[slot] != nil) {
			return
		}
		switch entity := t[slot]; change {
		case vanished:
			delete(t, slot)
		case spawned:
			entity.Prefab = in.Text()
			entity.instance = in.Text()
		case restyled:
			entity.Look = in.Text()
		default:
			for i := range entity.steps {
				entity.steps[i] += int32(in.Varint())
			}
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
		placed := track[slot].Placed
		placed.Pose = track[slot].steps.pose()
		poses = append(poses, placed)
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
