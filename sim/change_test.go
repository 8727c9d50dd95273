package sim_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"testing"

	"tumbledown/sim"
	"tumbledown/sim/bot"
	"tumbledown/sim/diff"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/replay"
	"tumbledown/sim/snapshot"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

const changingYard = `{"configs": {"navmesh": {"cell_size": 0.5}}, "entities": [
	{"name": "floor", "position": [0, -0.5, 0], "components": {"collider": {"size": [20, 1, 20]}}},
	{"prefab": "spawn"}, {"prefab": "crate", "position": [0, 0, -2]}, {"prefab": "key", "position": [2, 0, 0]},
	{"name": "door", "prefab": "door", "position": [4, 0, 0]},
	{"prefab": "lock", "position": [2, 0.5, 0], "components": {"lock": {"door": "door"}}}]}`

var changingPrefabs = []string{
	"crate", "barrel", "dummy", "enemy", "kcc_player", "door", "key", "blade", "platform", "jump_pad", "wrecking_ball",
	"pillar", "torch", "mud_zone", "player_ragdoll",
}

// chance picks the parts of a random change.
type chance struct {
	geom.Random
	f *world.Frame
}

func pick[T any](c *chance, items []T) T { return items[c.Below(len(items))] }

// entity spares the floor, without which little would meet.
func (c *chance) entity() ecs.Entity { return pick(c, slices.Collect(c.f.Stores().All())[1:]) }

func (c *chance) place() geom.Vec3 {
	return geom.V(float32(c.Below(9)-4), float32(c.Below(3)), float32(c.Below(9)-4))
}

// kindOf returns one that an entity has.
func (c *chance) kindOf(e ecs.Entity) ecs.Kind {
	return pick(c, slices.DeleteFunc(slices.Clone(c.f.Stores().Kinds()), func(kind ecs.Kind) bool {
		return !c.f.Stores().Has(e, kind)
	}))
}

func (c *chance) edit() world.Command {
	e := c.entity()
	name := c.f.Name(e)
	kinds, _ := c.f.Library().Game().Authored(world.User)
	spawn := fmt.Sprintf(`{"prefab": %q, "position": %s, "components": {%q: {}}}`,
		pick(c, changingPrefabs), simtest.JSON(c.place()), pick(c, []string{"grabbable", "body", "mover"}))
	joints := fmt.Sprintf(`[{"type": %q, "to": %q}]`, pick(c, []string{"hinge", "spring"}), c.f.Name(c.entity()))
	edit := pick(c, [][2]string{
		{fmt.Sprint("new", c.Below(8), ".spawn"), spawn},
		{name + ".delete", "true"},
		{name + "." + c.kindOf(e).Name(), "null"},
		{name + "." + pick(c, kinds).Name(), "{}"},
		{name + "." + pick(c, []string{"body", "collider"}), pick(c, []string{"{}", "null"})},
		{name + ".joints", joints},
	})
	return world.Command{Kind: world.Set, Path: edit[0], Value: edit[1]}
}

// meddler makes from Go the changes that edits make, and those that they refuse.
func meddler(seed int) world.System {
	return world.System{Name: "meddler", Run: func(f *world.Frame) {
		c := &chance{geom.Random(seed<<20 + int(f.Tick)), f}
		switch e := c.entity(); c.Below(16) {
		case 0:
			prefab, _ := f.FindPrefab(pick(c, changingPrefabs))
			f.Spawn(prefab, f.NameOf(e), geom.At(c.place()), pick(c, []ecs.Entity{0, e}))
		case 1:
			f.Destroy(e)
		case 2, 3:
			c.kindOf(e).Remove(f, e)
		case 4:
			world.Bodies.Set(f, e, world.Body{GravityScale: 1, Kinematic: c.Below(2) == 0})
		case 5:
			shape := world.Shape(c.Below(6))
			world.Colliders.Set(f, e, world.Collider{Shape: shape, Size: geom.V(1, 1, 1), Radius: 0.4})
		case 6:
			world.Joints.Set(f, e, world.Joint{Type: ecs.Some(world.Distance), To: c.entity(), Axis: geom.Up(1)})
		case 7:
			ragdoll.SetRagdoll.Raise(f, ragdoll.Request{Character: f.Avatar(c.Below(3)), Active: true})
		}
	}}
}

// wantPhysicsInStep holds the physics to the shapes and joints that the components call for.
func wantPhysicsInStep(t *testing.T, f *world.Frame) {
	t.Helper()
	shapes := 0
	for e := range world.Colliders.All(f) {
		if _, _, err := f.Geometry(e); err == nil {
			shapes++
		}
	}
	if got := f.Physics.Counts().Shapes; got != shapes {
		t.Fatalf("tick %d: there are %d shapes for %d colliders", f.Tick, got, shapes)
	}
}

func TestRandomChangesSurviveRollbackSnapshotsAndReplay(t *testing.T) {
	const seeds, ticks = 6, 400
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { playRandomChanges(t, seed, ticks) })
	}
}

func playRandomChanges(t *testing.T, seed, ticks int) {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	game := simtest.Tumbledown(meddler(seed))
	load := func(s *replay.Segment) (*world.Frame, error) { return game.FromFiles(s.Level, s.Files).Load(s.Players) }
	level := game.FromText("yard.json", []byte(changingYard))
	f, err := level.Load(3)
	must(err)
	segment := &replay.Segment{Level: level.File, Files: level.Files(), Players: 3}
	var file bytes.Buffer
	recorder, err := replay.NewWriter(&file)
	must(errors.Join(err, recorder.Begin(segment, f)))

	c := &chance{geom.Random(seed), f}
	bots := bot.NewCrowd(uint64(seed), bot.Wander)
	rollback := sim.NewRollbackCheck(f, 3)
	joiner, taken := f.Clone(), 0
	for range ticks {
		input := world.Input{Commands: []world.Command{{Kind: world.Join, Player: c.Below(3)}, c.edit()}}
		bots.Fill(f, &input)
		trial := f.Clone()
		if trial.Apply(input.Commands[1]) == nil {
			taken++
		} else if trial.Checksum() != f.Checksum() {
			t.Fatalf("tick %d: %v was refused, but changed something", f.Tick, input.Commands[1])
		}

		f.Step(&input)
		wantPhysicsInStep(t, f)
		rollback.Record(f, &input)
		must(errors.Join(rollback.Verify(1+c.Below(3)), recorder.Add(f, &input)))
		joiner.Step(&input)
		if joiner.Checksum() != f.Checksum() {
			difference, _ := diff.First(f, joiner)
			t.Fatalf("after a snapshot: %v", difference)
		}
		if f.Tick%100 == 0 { // A late joiner has not yet seen the prefabs that were spawned.
			joiner, err = load(segment)
			must(err)
		}
		if f.Tick%5 == 0 {
			joiner, err = snapshot.Restore(joiner.Library(), snapshot.Append(nil, f))
			must(err)
		}
	}
	if taken < ticks/3 || taken == ticks {
		t.Errorf("%d of %d edits were taken", taken, ticks)
	}

	must(recorder.Close())
	reader, err := replay.NewReader(&file, game.Rules.Actions())
	must(err)
	player, err := replay.NewPlayer(reader, load)
	for err == nil {
		err = player.Step()
	}
	if !errors.Is(err, io.EOF) || player.Frame().Checksum() != f.Checksum() {
		t.Errorf("the replay ends with %v", err)
	}
}
