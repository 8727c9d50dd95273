package history

import (
	"errors"
	"os"
	"slices"
	"testing"

	"tumbledown/sim"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/presentation"
	"tumbledown/sim/replay"
	"tumbledown/sim/script"
	"tumbledown/sim/world"
)

func TestASavedClipIsAReplayOfIt(t *testing.T) {
	g := playYard(t)
	g.run(80)
	g.restart()
	g.run(40, set("crate.body.mass", "3"))
	r := open(t, g.save(47, 110), false)
	if _, last := r.Recorded.Span(); last != 110-47 || r.Findings().Posed != nil || r.Findings().End != nil {
		t.Fatalf("it has %d ticks, and %+v", last, r.Findings())
	}
	for m := Moment(47); m <= 110; m += 7 {
		if frameAt(t, r.Recorded, m-47).Checksum() != g.sums[m] {
			t.Errorf("moment %d differs", m)
		}
	}
}

func TestACutReplayPlaysUpToTheCut(t *testing.T) {
	g := playYard(t)
	g.run(200)
	name := g.save(0, 200)
	if info, err := os.Stat(name); err != nil || os.Truncate(name, info.Size()-1000) != nil {
		t.Fatal(err)
	}
	r := open(t, name, false)
	if _, last := r.Recorded.Span(); last < 30 || last >= 200 || !errors.Is(r.Findings().End, replay.ErrCut) ||
		frameAt(t, r.Recorded, last).Checksum() != g.sums[last] {
		t.Errorf("it has %d ticks, and ends with %v", last, r.Findings().End)
	}
}

// gale is another build's simulation: from tick 40 it knocks the dummy down, throws it, and does away with the crate.
func gale(blows bool, configs ...world.ConfigKind) world.System {
	return world.System{Name: "gale", Configs: configs, Run: func(f *world.Frame) {
		switch dummy := f.Find("dummy"); {
		case blows && f.Tick == 40:
			ragdoll.SetRagdoll.Raise(f, ragdoll.Request{Character: dummy, Active: true})
			ragdoll.Push(f, dummy, geom.V(-3, 5, 0))
		case blows && f.Tick == 70:
			f.Destroy(f.Find("crate"))
		}
	}}
}

func wantSamePoses(t *testing.T, got, want *world.Frame) {
	t.Helper()
	var track []replay.Placed
	for e := range want.Stores().All() {
		track = append(track, replay.Placed{Name: want.Name(e), Pose: want.Pose(e)})
	}
	if difference := strayed(got, track); difference.Field != "" || got.Tick != want.Tick {
		t.Errorf("at tick %d: %v", want.Tick, difference)
	}
}

func TestAnotherBuildsReplayPlaysFromItsTrack(t *testing.T) {
	otherLayout := world.NewConfigs[struct{ Speed float32 }]("weather", "")
	for _, c := range []struct {
		name        string
		there       world.System
		from, posed Moment
	}{
		{"that computes otherwise", gale(true), 0, 40},
		{"with a config that the level does not use", gale(true, otherLayout), 0, 40},
		{"from a snapshot that cannot be read", gale(true, otherLayout), 75, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := playYard(t, c.there)
			g.run(20)
			g.run(240, world.Command{Kind: world.Join, Player: 2})
			r := open(t, g.save(c.from, 260), false, gale(false))
			if posed := r.Findings().Posed; posed == nil || posed.At != c.posed {
				t.Fatalf("it is posed from %+v, want moment %d", posed, c.posed)
			}
			for m := Moment(260); m >= c.from; m -= 13 {
				wantSamePoses(t, frameAt(t, r.Recorded, m-c.from), frameAt(t, g.History, m))
			}
			gotUp := func(e Event) bool {
				return e.Kind == ragdoll.Changed && e.Who == "dummy" && e.Active.Set && !e.Active.Value
			}
			if !slices.ContainsFunc(r.Recorded.Events(0, Never), gotUp) {
				t.Error("the track's events are not in the log")
			}
		})
	}
}

func TestResimulatingNamesWhereTheBuildsPart(t *testing.T) {
	g := playYard(t, gale(true))
	g.run(60)
	name := g.save(0, 60)
	r := open(t, name, true, gale(false))
	if found := r.Findings(); found.Parted == nil || found.Parted.Tick != 40 || found.Moved == nil ||
		found.Moved.Tick != 40 || found.Moved.Entity != "dummy" {
		t.Errorf("they part at %+v, and move apart at %+v", found.Parted, found.Moved)
	}
	if f := frameAt(t, r.Again, 60); ragdoll.Owners.Has(f, f.Find("dummy")) {
		t.Error("this build has the dummy down too")
	}
	if found := open(t, name, true, gale(true)).Findings(); found.Parted != nil || found.Moved != nil {
		t.Errorf("the same build parts at %+v", found.Parted)
	}
}

func (g *game) runScript(s Script) *world.Frame {
	g.Helper()
	parsed, err := script.Parse("script", s.Text, sim.NewGame().Actions())
	if err != nil {
		g.Fatal(err)
	}
	f := g.epoch.Start.Clone()
	for number := range s.Players {
		world.Joining.Raise(f, number)
	}
	for run := parsed.Start(f); int(f.Tick) < s.Ticks; {
		var input world.Input
		if err := errors.Join(run.Fill(f, &input), run.Explain(f.Step(&input))); err != nil {
			g.Fatal(err)
		}
	}
	return f
}

func TestEachEpochIsAScriptThatEndsTheSame(t *testing.T) {
	g := playYard(t)
	g.run(90, set("crate.body.mass", "3"), set("crate.body.mass", "-3"), world.Command{Kind: world.Join, Player: 1})
	// A recording has a new segment where somebody played on from an earlier tick.
	g.frame = frameAt(t, g.History, 50)
	g.epoch.Segment.Snapshot = []byte{1}
	g.Begin(g.epoch, g.frame)
	g.run(30, set("crate.position", "[0, 5, 0]"))
	scripts, err := g.Clip(0, Never).Scripts()
	if err != nil || len(scripts) != 2 {
		t.Fatalf("there are %d scripts: %v", len(scripts), err)
	}
	for i, want := range []uint64{g.sums[90], g.frame.Checksum()} {
		if !scripts[i].Exact || g.runScript(scripts[i]).Checksum() != want {
			t.Errorf("script %d ends otherwise:\n%s", i, scripts[i].Text)
		}
	}
}

func TestAScriptFromTheMiddleSetsTheSceneFirst(t *testing.T) {
	g := playYard(t)
	g.run(90, set("config.movement.walk_speed", "2"), set("dummy.delete", "true"), set("crate.position", "[9, 9, 9]"))
	scripts, err := g.Clip(30, 60).Scripts()
	if err != nil || scripts[0].Exact {
		t.Fatalf("it claims to be exact, or %v", err)
	}
	got, want := g.runScript(scripts[0]), frameAt(t, g.History, 60)
	for _, name := range []string{"crate", "player0"} {
		if apart := got.Center(got.Find(name)).Distance(want.Center(want.Find(name))); apart > 0.25 {
			t.Errorf("%s ends %g m from where it did", name, apart)
		}
	}
	if got.Find("dummy") != 0 {
		t.Error("the dummy is back")
	}
}

// builder is another build's simulation, which spawns things and changes how they look.
func builder(builds bool, configs ...world.ConfigKind) world.System {
	return world.System{Name: "builder", Configs: configs, Run: func(f *world.Frame) {
		switch {
		case builds && f.Tick == 10:
			bridge, _ := f.FindPrefab("rope_bridge")
			f.Spawn(bridge, world.Name{}, geom.At(geom.V(-9, 3, 0)), 0)
			ball := f.Create(world.Name{}, geom.At(geom.V(9, 3, 0)), 0)
			_ = f.Apply(set(f.Name(ball)+".collider", `{"shape": "sphere", "material": "ice"}`))
			world.Bodies.Set(f, ball, world.Body{GravityScale: 1})
			_ = f.Apply(set("crate.light", `{"range": 7}`))
		case builds && f.Tick == 30:
			world.Colliders.Remove(f, f.Find("entity"))
			f.Destroy(f.Find("rope_bridge"))
		}
	}}
}

func TestATrackShowsWhatWasSpawnedAndHowItLooks(t *testing.T) {
	otherLayout := world.NewConfigs[struct{ Speed float32 }]("weather", "")
	g := playYard(t, builder(true, otherLayout))
	g.run(40)
	for _, from := range []Moment{0, 15} { // The second begins with a snapshot that cannot be read.
		r := open(t, g.save(from, 40), false, builder(false))
		for _, m := range []Moment{20, 40} {
			got, want := frameAt(t, r.Recorded, m-from), frameAt(t, g.History, m)
			wantSamePoses(t, got, want)
			light, ball := presentation.Lights.Get(got, got.Find("crate")), world.Colliders.Get(got, got.Find("entity"))
			if light == nil || light.Range != 7 || (ball != nil && ball.Shape == world.Sphere) != (m == 20) {
				t.Errorf("from %d, at %d the crate's light is %v, and the ball's collider %v", from, m, light, ball)
			}
		}
	}
}
