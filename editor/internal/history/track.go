package history

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/replay"
	"tumbledown/sim/world"
)

// moves is how one tick of a replay's track differs from the last.
type moves struct {
	placed []replay.Placed // what has moved or appeared
	gone   []string
	level  ecs.Option[int] // the stage that it enters
}

func (m *moves) advance(f *world.Frame, input *world.Input) {
	before := map[ecs.Entity]geom.Pose{}
	if m.level.Set {
		f.StepThrough(input, func(f *world.Frame, _ *world.System) { f.LeaveFor(m.level.Value) })
		m.pose(f)
		return
	}
	for e := range world.Bodies.All(f) {
		before[e] = f.Pose(e)
	}
	f.StepThrough(input, func(f *world.Frame, system *world.System) {
		if system.UnderTrack {
			system.Run(f)
		}
	})
	for e := range world.Bodies.All(f) {
		if pose, known := before[e]; known && pose != f.Pose(e) {
			f.Physics.SetPose(f.Body(e), pose)
			f.Halt(e)
		}
	}
	m.pose(f)
	for e := range world.Bodies.All(f) {
		if pose, known := before[e]; known && pose != f.Pose(e) {
			f.Physics.SetVelocity(f.Body(e), f.Pose(e).Position.Sub(pose.Position).Scale(1/world.Dt))
		}
	}
}

// pose makes a frame show the track.
func (m *moves) pose(f *world.Frame) {
	for _, name := range m.gone {
		world.Tracked.Raise(f, world.Presence{Name: name})
		if e := f.Find(name); !isPartOfPrefab(f, e) {
			f.Destroy(e)
		}
	}
	known := len(f.Placed())
	for _, placed := range m.placed {
		if f.Find(placed.Name) == 0 {
			world.Tracked.Raise(f, world.Presence{Name: placed.Name, Present: true})
			joinAs(f, placed.Name)
		}
	}
	// A track that begins halfway may have only some of the pieces of something that broke.
	for _, e := range f.Placed()[known:] {
		name := f.Name(e)
		if world.Shards.Has(f, e) &&
			!slices.ContainsFunc(m.placed, func(p replay.Placed) bool { return p.Name == name }) {
			f.Destroy(e)
		}
	}
	replay.Furnish(f, m.placed)
	for _, placed := range m.placed {
		switch e := f.Find(placed.Name); {
		case f.Body(e) != 0:
			f.Physics.SetPose(f.Body(e), placed.Pose)
		case e != 0 && world.Nodes.Get(f, e).Parent == 0:
			f.Move(e, placed.Pose)
		}
	}
}

func isPartOfPrefab(f *world.Frame, e ecs.Entity) bool {
	node := world.Nodes.Get(f, e)
	return node != nil && node.Name.Node != 0 && node.Prefab == 0
}

func joinAs(f *world.Frame, name string) {
	for number := range world.MaxPlayers {
		if name == avatarName(f, number) {
			world.Joining.Raise(f, number)
		}
	}
}

// tracker turns each tick's whole list of poses into moves.
type tracker map[string]replay.Placed

func newTracker(f *world.Frame) tracker {
	t := tracker{}
	for e := range f.Stores().All() {
		t[f.Name(e)] = replay.Placed{Name: f.Name(e), Pose: f.Pose(e)}
	}
	return t
}

// follow returns the moves of a tick, which may lead from a frame into another level.
func (t *tracker) follow(f *world.Frame, tick *replay.Tick) *moves {
	for _, event := range tick.Events {
		if event.Kind != world.LevelChanged.String() {
			continue
		}
		for number, stage := range f.Library().Stages() {
			if stage.Title() == event.Text && stage.Names != nil {
				*t = newTracker(stage.Start)
				m := t.next(tick.Poses())
				m.level = ecs.Some(number)
				return m
			}
		}
	}
	return t.next(tick.Poses())
}

func (t tracker) next(poses []replay.Placed) *moves {
	m := &moves{}
	for _, placed := range poses {
		last := t[placed.Name]
		if last == placed {
			continue
		}
		t[placed.Name] = placed
		if placed.Look == last.Look {
			placed.Look = "" // The frame has it already.
		}
		m.placed = append(m.placed, placed)
	}
	if len(t) == len(poses) {
		return m
	}
	present := map[string]bool{}
	for _, placed := range poses {
		present[placed.Name] = true
	}
	for name := range t {
		if !present[name] {
			m.gone = append(m.gone, name)
			delete(t, name)
		}
	}
	slices.Sort(m.gone)
	return m
}

func trackedEvents(f *world.Frame, tracked []replay.Event) (events []world.Event) {
	for _, t := range tracked {
		event := world.Event{
			Kind: world.EventNamed(t.Kind), Tick: f.Tick, Entity: f.Find(t.Entity), Other: f.Find(t.Other),
			EntityName: world.Name{Instance: f.Library().Intern(t.Entity)},
			OtherName:  world.Name{Instance: f.Library().Intern(t.Other)},
			Position:   t.Position, Speed: t.Speed, Text: t.Text,
		}
		// A track does not tell false from unset. Only these two are known to mean false.
		event.Active = ecs.Option[bool]{Value: t.Active, Set: t.Active || t.Kind == "ragdoll_changed" ||
			t.Kind == "switched"}
		events = append(events, event)
	}
	return events
}
