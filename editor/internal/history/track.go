package history

import (
	"slices"
	"strings"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/door"
	"tumbledown/sim/feature/fall"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/objective"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/kcc"
	"tumbledown/sim/replay"
	"tumbledown/sim/world"
)

// moves is how one tick of a replay's track differs from the last.
type moves struct {
	placed []replay.Placed // what has moved or appeared
	gone   []string
}

// posing is the systems that run under a track. They find what the view needs and the
// track lacks, such as the look and who is on the ground, and they make and destroy nothing.
var posing = []string{
	world.Physics.Name, player.System.Name, player.LookSystem.Name, ground.System.Name, kcc.System.Name,
}

func (m *moves) advance(f *world.Frame, input *world.Input) {
	before := map[ecs.Entity]geom.Pose{}
	for e := range world.Bodies.All(f) {
		before[e] = f.Pose(e)
	}
	f.StepThrough(input, func(f *world.Frame, system *world.System) {
		if slices.Contains(posing, system.Name) {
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
		if e := f.Find(name); !setRagdoll(f, name, false) && !isPartOfPrefab(f, e) {
			f.Destroy(e)
		}
	}
	for _, placed := range m.placed {
		if f.Find(placed.Name) == 0 && !setRagdoll(f, placed.Name, true) {
			joinAs(f, placed.Name)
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

// setRagdoll knocks a character down or stands it up, and reports whether the name is that of a ragdoll's root.
func setRagdoll(f *world.Frame, name string, down bool) bool {
	character, isRoot := strings.CutSuffix(name, "/ragdoll")
	if isRoot {
		ragdoll.SetRagdoll.Raise(f, ragdoll.Request{Character: f.Find(character), Active: down})
	}
	return isRoot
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

var syncedEvents = []world.EventKind{
	world.GameMessage, door.Changed, fall.Respawned, objective.GameOver, ragdoll.Changed,
}

func trackedEvents(f *world.Frame, tracked []replay.Event) (events []world.Event) {
	for _, t := range tracked {
		event := world.Event{
			Kind: world.NewPredictedEvent(t.Kind), Tick: f.Tick, Entity: f.Find(t.Entity), Other: f.Find(t.Other),
			EntityName: world.Name{Instance: f.Library().Intern(t.Entity)},
			OtherName:  world.Name{Instance: f.Library().Intern(t.Other)},
			Position:   t.Position, Speed: t.Speed, Text: t.Text,
		}
		if synced := world.NewSyncedEvent(t.Kind); slices.Contains(syncedEvents, synced) {
			event.Kind = synced
		}
		event.Active = ecs.Option[bool]{Value: t.Active, Set: t.Active || event.Kind == ragdoll.Changed}
		events = append(events, event)
	}
	return events
}
