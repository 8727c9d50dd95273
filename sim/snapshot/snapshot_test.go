package snapshot_test

import (
	"slices"
	"strings"
	"testing"

	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/bot"
	"tumbledown/sim/diff"
	"tumbledown/sim/ecs"
	"tumbledown/sim/inspect"
	"tumbledown/sim/snapshot"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func loadLevel(tb testing.TB, name string, players int) *world.Frame {
	tb.Helper()
	level, err := assets.Open(name)
	if err != nil {
		tb.Fatal(err)
	}
	f, err := sim.Load(level.File, level, players)
	if err != nil {
		tb.Fatal(err)
	}
	return f
}

func TestASnapshotPlaysOnInAnotherCopyOfTheLevel(t *testing.T) {
	for _, name := range simtest.Tumbledown().Levels() {
		t.Run(name, func(t *testing.T) {
			f := loadLevel(t, name, 6)
			elsewhere := loadLevel(t, name, 0).Library()
			bots := bot.NewCrowd(3, bot.Wander)
			if err := f.Apply(world.Command{Kind: world.Set, Path: "config.settings.objective",
				Value: `"Typed in play"`}); err != nil {
				t.Fatal(err)
			}
			for range 10 {
				twin, err := snapshot.Restore(elsewhere, snapshot.Append(nil, f))
				if err != nil {
					t.Fatalf("tick %d: %v", f.Tick, err)
				}
				for range 60 {
					var input world.Input
					bots.Fill(f, &input)
					f.Step(&input)
					twin.Step(&input)
				}
				if difference, differs := diff.First(f, twin); differs {
					t.Fatal(difference)
				}
				if got := elsewhere.String(twin.Settings().Objective); got != "Typed in play" {
					t.Fatalf("the objective is %q", got)
				}
			}
		})
	}
}

func busyHall(tb testing.TB) *world.Frame {
	tb.Helper()
	f, bots := loadLevel(tb, "hall", 3), bot.NewCrowd(1, bot.Wander)
	for range 400 {
		var input world.Input
		bots.Fill(f, &input)
		f.Step(&input)
	}
	return f
}

func TestASnapshotThatCannotBeIsRefused(t *testing.T) {
	good := busyHall(t)
	avatar := good.Find("player0")
	for want, damage := range map[string]func(*world.Frame){
		"parents":          func(f *world.Frame) { world.Nodes.Get(f, avatar).Parent = avatar },
		"children":         func(f *world.Frame) { world.Nodes.Get(f, avatar).Parent = f.Find("player1") },
		"two entities":     func(f *world.Frame) { world.Nodes.Get(f, avatar).Name = f.NameOf(f.Find("player1")) },
		"model":            func(f *world.Frame) { world.Nodes.Get(f, avatar).Model = 7 },
		"collider.shape":   func(f *world.Frame) { world.Colliders.Get(f, avatar).Shape = 9 },
		"shape.geometry":   func(f *world.Frame) { world.Colliders.Get(f, avatar).Radius = 0.123 },
		"settings.avatar":  func(f *world.Frame) { f.Settings().Avatar = 5 },
		"settings.gravity": func(f *world.Frame) { f.Settings().Gravity.Y = 1e30 },
		`needs a "body"`:   func(f *world.Frame) { world.Bodies.Remove(f.Stores(), avatar) },
		"lacks its body":   func(f *world.Frame) { f.Physics.RemoveBody(f.Body(avatar)) },
	} {
		f := good.Clone()
		damage(f)
		if _, err := snapshot.Restore(f.Library(), snapshot.Append(nil, f)); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %s", err, want)
		}
	}
}

func TestAnotherSchemaHasAnotherFingerprint(t *testing.T) {
	type narrow struct{ Lift int16 }
	type wide struct{ Lift int32 }
	with := func(kind ecs.Kind) uint64 {
		return sim.NewGame(world.System{Name: "balloon", Components: []ecs.Kind{kind}}).Fingerprint()
	}
	a := with(ecs.NewComponent[narrow]("balloon", ""))
	b := with(ecs.NewComponent[wide]("balloon", ""))
	if a == b || a == sim.NewGame().Fingerprint() || a != with(ecs.NewComponent[narrow]("balloon", "Other help.")) {
		t.Errorf("fingerprints: %x, %x and %x", a, b, sim.NewGame().Fingerprint())
	}
}

// FuzzRestore lays a patch over a good snapshot.
// Restore must not panic, and what it lets pass must be whole enough to read.
func FuzzRestore(f *testing.F) {
	frame := busyHall(f)
	good := snapshot.Append(nil, frame)
	for at := 0; at < len(good); at += len(good)/150 + 1 {
		f.Add(uint32(at), []byte{byte(at), 1})
	}
	f.Fuzz(func(t *testing.T, at uint32, patch []byte) {
		damaged := slices.Clone(good)
		copy(damaged[int(at)%len(good):], patch)
		if len(patch) == 0 {
			damaged = damaged[:int(at)%len(good)]
		}
		restored, err := snapshot.Restore(frame.Library(), damaged)
		if err != nil {
			return
		}
		for e := range restored.Stores().All() {
			restored.Pose(e)
			inspect.Components(restored, e)
		}
		if _, err := snapshot.Restore(frame.Library(), snapshot.Append(nil, restored)); err != nil {
			t.Error(err)
		}
	})
}
