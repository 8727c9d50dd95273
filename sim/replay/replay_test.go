package replay_test

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"

	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/bot"
	"tumbledown/sim/diff"
	"tumbledown/sim/geom"
	"tumbledown/sim/presentation"
	"tumbledown/sim/replay"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

const yard = `{"entities": [
	{"position": [0, -0.5, 0], "components": {"collider": {"size": [12, 1, 12]}}},
	{"prefab": "spawn"}, {"prefab": "dummy", "position": [0, 0, -2]}, {"prefab": "crate", "position": [2, 0, 0]},
	{"name": "post", "prefab": "brazier", "position": [5, 0, 5]}, {"prefab": "urn", "position": [-3, 0, 0]},
	{"prefab": "blade", "position": [5, 0, -1]}, {"prefab": "table", "position": [0, 9, 4]}]}`

const ticks = 300

// record returns a replay of some segments, and each tick of the last. tamper changes a frame behind the input's back.
func record(t *testing.T, segments int, tamper func(*world.Frame)) (file []byte, frames []*world.Frame) {
	t.Helper()
	var out bytes.Buffer
	w, err := replay.NewWriter(&out)
	for range segments {
		level := assets.FromText("/home/ada/levels/yard.json", []byte(yard))
		f, loadErr := sim.Load(level.File, level, 1)
		if loadErr != nil {
			t.Fatal(loadErr)
		}
		err = errors.Join(err, w.Begin(&replay.Segment{Level: level.File, Files: level.Files(), Players: 1}, f))
		frames = []*world.Frame{f.Clone()}
		crowd := bot.NewCrowd(3, bot.Wander)
		for range ticks {
			var input world.Input
			crowd.Fill(f, &input)
			input.Commands = map[world.Tick][]world.Command{
				10: {{Kind: world.Join, Player: 5}, {Kind: world.Set, Path: "crate.body.mass", Value: "7"}},
				20: {{Kind: world.Set, Path: "spawn.position", Value: "[1, 0, 3]"}},
				30: {{Kind: world.Set, Path: "post.position", Value: "[-5, 0, -5]"}},
				40: {
					{Kind: world.Set, Path: "urn.delete", Value: "true"}, {
						Kind: world.Set, Path: "jar.spawn", Value: `{"prefab": "urn"}`,
					},
				},
				99: {{Kind: world.Leave, Player: 5}},
			}[f.Tick]
			f.Step(&input)
			tamper(f)
			err = errors.Join(err, w.Add(f, &input))
			frames = append(frames, f.Clone())
		}
	}
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return out.Bytes(), frames
}

func honest(*world.Frame) {}

// verify returns how many ticks were played, the last of them, and how it ended.
func verify(file []byte) (played int, last *world.Frame, end error) {
	reader, err := replay.NewReader(bytes.NewReader(file), sim.NewGame().Actions())
	if err != nil {
		return 0, nil, err
	}
	player, err := replay.NewPlayer(reader, func(s *replay.Segment) (*world.Frame, error) {
		return sim.Load(s.Level, simtest.Tumbledown().FromFiles(s.Level, s.Files), s.Players)
	})
	if err != nil {
		return 0, nil, err
	}
	for ; ; played++ {
		if err := player.Step(); err != nil {
			return played, player.Frame(), err
		}
	}
}

func TestAReplaySimulatesAgainFromItsOwnFiles(t *testing.T) {
	file, frames := record(t, 2, honest)
	if played, last, end := verify(file); !errors.Is(end, io.EOF) || played != 2*(ticks+1) ||
		last.Checksum() != frames[ticks].Checksum() {
		t.Errorf("played %d ticks, and ended with %v", played, end)
	}
}

func TestALaterBuildRefusesToSimulateButReadsTheTrack(t *testing.T) {
	file, frames := record(t, 1, honest)
	file[len("Tumbledown replay\n")+4] = 0 // the simulation's version
	if _, _, end := verify(file); !strings.Contains(end.Error(), "made by simulation version 0") {
		t.Errorf("verifying it gave: %v", end)
	}
	reader, err := replay.NewReader(bytes.NewReader(file), sim.NewGame().Actions())
	if err != nil {
		t.Fatal(err)
	}
	events, mostEntities := 0, 0
	for _, f := range frames {
		tick, err := reader.Next()
		if err != nil || tick.Tick != f.Tick || len(tick.Poses()) != f.Stores().Len() ||
			len(tick.Events) != len(f.Events()) {
			t.Fatalf("tick %d is %+v (%v)", f.Tick, tick, err)
		}
		for _, placed := range tick.Poses() {
			want := f.Pose(f.Find(placed.Name))
			if placed.Pose.Position.Distance(want.Position) > 0.001 ||
				placed.Pose.Orientation.Dot(want.Orientation) < 0.99999 {
				t.Fatalf("tick %d: %s is at %v, want %v", f.Tick, placed.Name, placed.Pose, want)
			}
		}
		for i, event := range f.Events() {
			if got := tick.Events[i]; got.Kind != event.Kind.String() ||
				got.Entity != f.Library().Spell(event.EntityName) || got.Position != event.Position {
				t.Fatalf("tick %d: the event is %+v, want %+v", f.Tick, got, event)
			}
		}
		events += len(tick.Events)
		mostEntities = max(mostEntities, len(tick.Poses()))
	}
	if events == 0 || mostEntities < 15 {
		t.Errorf("with %d events and at most %d entities, nobody was knocked down, and this proved little",
			events, mostEntities)
	}
}

func TestACutReplayPlaysUpToTheCut(t *testing.T) {
	file, frames := record(t, 1, honest)
	before := ticks + 1
	for _, lost := range []int{200, 8000, 16000} { // Each is more than the 30 ticks that are compressed together.
		played, last, end := verify(file[:len(file)-lost])
		if !errors.Is(end, replay.ErrCut) || played < 1 || played >= before ||
			last.Checksum() != frames[played-1].Checksum() {
			t.Fatalf("with %d bytes lost, it played %d ticks and ended with %v", lost, played, end)
		}
		before = played
	}
}

func TestAMismatchNamesTheFirstTickEntityAndField(t *testing.T) {
	for want, tamper := range map[diff.Difference]func(*world.Frame){
		{Entity: "crate", Field: "velocity"}: func(f *world.Frame) {
			crate := f.Body(f.Find("crate"))
			f.Physics.SetVelocity(crate, f.Physics.Velocity(crate).Add(geom.Up(1e-6)))
		},
		{Entity: "post", Field: "collider.friction"}: func(f *world.Frame) {
			world.Colliders.Get(f, f.Find("post")).Friction = 0.5
		},
		{Entity: "config.settings", Field: "settings.fall_y"}: func(f *world.Frame) { f.Settings().FallY-- },
		{Entity: "dummy", Field: "light"}: func(f *world.Frame) {
			presentation.Lights.Set(f, f.Find("dummy"), presentation.Light{})
		},
		{Entity: "the match", Field: "tick or objective_complete"}: func(f *world.Frame) { f.ObjectiveComplete = true },
	} {
		want.Tick = 42
		file, _ := record(t, 1, func(f *world.Frame) {
			if f.Tick == want.Tick {
				tamper(f)
			}
		})
		_, _, end := verify(file)
		if got, _ := errors.AsType[diff.Difference](end); got != want {
			t.Errorf("it ended with %v, want %v", end, want)
		}
	}
}

func TestAReplayDoesNotTellWhereItsLevelWas(t *testing.T) {
	file, _ := record(t, 1, honest)
	reader, err := replay.NewReader(bytes.NewReader(file), sim.NewGame().Actions())
	testenv.Must(t, err)
	first, err := reader.Next()
	testenv.Must(t, err)
	if name := first.Segment.Level.Name; name != "yard.json" {
		t.Errorf("it calls its level %q", name)
	}
}

func TestDamageIsNeverTakenForAWholeReplayOrAMismatch(t *testing.T) {
	file, _ := record(t, 1, honest)
	random := geom.Random(1)
	for range 10 {
		damaged := bytes.Clone(file)
		damaged[len(file)-100-random.Below(9000)] ^= 0x55
		if _, _, end := verify(damaged); !errors.Is(end, replay.ErrCut) &&
			!strings.Contains(end.Error(), "damaged after tick") {
			t.Errorf("it ended with: %v", end)
		}
	}
	if _, _, end := verify([]byte(yard)); !strings.Contains(end.Error(), "not a Tumbledown replay") {
		t.Errorf("a level gave: %v", end)
	}
}
