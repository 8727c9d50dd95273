package history

import (
	"math"
	"slices"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func (g *game) wantEverySeekRight() {
	g.Helper()
	var cursor Cursor
	random := geom.Random(1)
	first, last := g.Span()
	for i := range 120 {
		m := first + Moment(random.Below(int(last-first)+1))
		if i%3 == 0 { // Steps either way, as well as jumps.
			m = max(first, min(cursor.At+Moment(random.Below(3)-1), last))
		}
		if err := cursor.Seek(g.History, m); err != nil || cursor.Frame.Checksum() != g.sums[m] ||
			cursor.Epoch.TickAt(m) != cursor.Frame.Tick {
			g.Fatalf("moment %d is not as it was: %v", m, err)
		}
		if before := max(m-1, cursor.Epoch.First, first); cursor.Previous.Checksum() != g.sums[before] {
			g.Fatalf("the frame before moment %d is not that of %d", m, before)
		}
	}
}

func TestAnyMomentComesBackExactly(t *testing.T) {
	g := playYard(t)
	g.run(100, set("dummy.body.velocity", "[0, 9, 0]"), set("nobody.position", "[0, 0, 0]"))
	g.restart()
	g.restart()
	g.run(100, set("box.spawn", `{"prefab": "crate", "position": [0, 3, 0]}`),
		world.Command{Kind: world.Join, Player: 1})
	g.wantEverySeekRight()
	if m, found := g.Find(40); !found || m != 142 {
		t.Errorf("the last tick 40 is at moment %d, want 142", m)
	}
	var logged []string
	for _, event := range g.Events(0, Never) {
		if event.Kind == Edited || event.Kind == Joined {
			logged = append(logged, event.Who+event.Text)
		}
	}
	if want := []string{"dummy.body.velocity = [0, 9, 0]", `box.spawn = {"prefab": "crate", "position": [0, 3, 0]}`,
		"player1"}; !slices.Equal(logged, want) {
		t.Errorf("the commands in the log are %q, want %q", logged, want)
	}
}

func TestOnlyWhatIsTooOldIsForgotten(t *testing.T) {
	g := play(t, simtest.Tumbledown().FromText("yard.json", []byte(yard)), 1, 2*Second)
	g.run(Second)
	g.restart()
	g.run(4 * Second)
	if first, last := g.Span(); last-first < 2*Second || last-first > 3*Second ||
		len(g.Epochs()) != 1 || len(g.Events(0, first-1)) > 0 {
		t.Errorf("it keeps the moments %d to %d, in %d epochs", first, last, len(g.Epochs()))
	}
	g.wantEverySeekRight()
}

func TestPastItsBudgetItKeepsFewerFramesAndEveryMoment(t *testing.T) {
	g := playYard(t)
	g.budget = 6 * len(g.past.keyframes[0].packed())
	for range 20 {
		g.run(Second / 2)
		g.past.keyframes[len(g.past.keyframes)-1].packed()
	}
	if first, _ := g.Span(); first != 0 || len(g.past.keyframes) > 8 {
		t.Errorf("it keeps %d frames, from moment %d", len(g.past.keyframes), first)
	}
	g.wantEverySeekRight()
}

func (g *game) playOn(from *History, at Moment) {
	g.frame = frameAt(g, from, at)
	g.sums = g.sums[:at+1]
	g.Resume(from, at)
	g.Begin(g.epoch, g.frame)
}

func TestPlayingOnReplacesWhatCameAfter(t *testing.T) {
	g := playYard(t)
	g.run(100)
	var stale Cursor
	if err := stale.Seek(g.History, 50); err != nil {
		t.Fatal(err)
	}
	g.playOn(g.History, 45)
	g.run(40, set("crate.position", "[0, 9, 0]"))
	if _, last := g.Span(); last != 85 || len(g.Epochs()) != 1 {
		t.Errorf("it ends at moment %d, with %d epochs", last, len(g.Epochs()))
	}
	if err := stale.Seek(g.History, 51); err != nil || stale.Frame.Checksum() != g.sums[51] {
		t.Errorf("a cursor goes on in the past that was replaced: %v", err)
	}
	g.wantEverySeekRight()
}

func TestAForkPlaysTheSameInputsWithAChange(t *testing.T) {
	g := playYard(t)
	g.run(30)
	g.run(90, set("config.movement.walk_speed", "4"), set("crate.body.mass", "9")) // These must not undo the changes.
	yard := g.frame.Library()
	changes := []Change{
		{20, "config.movement.walk_speed", "1", yard}, {20, "config.movement.sprint_speed", "1", yard},
		{20, "crate.body.mass", "3", yard},
	}
	fork := NewFork(g.History, g.History, 20, changes)
	fork.Await(Never)

	want := frameAt(t, g.History, 20)
	for m := Moment(21); m <= 120; m++ {
		input := world.Input{Players: g.Input(m).Players}
		if m == 21 {
			input.Commands = []world.Command{changes[0].Command(), changes[1].Command(), changes[2].Command()}
		}
		want.Step(&input)
	}
	if got := frameAt(t, fork.History, 120).Checksum(); got != want.Checksum() || got == g.sums[120] {
		t.Error("the fork does not end as the changed game does")
	}
	outcome := fork.Outcome()
	if !outcome.Parted || outcome.Entity != "player0" || outcome.At <= 20 || outcome.At > 30 {
		t.Fatalf("they part at %d, at %q", outcome.At, outcome.Entity)
	}
	if trail := outcome.Trails[0].New; trail[len(trail)-1] != want.Center(want.Find("player0")) {
		t.Error("the trail does not end where the player does")
	}
	g.wantEverySeekRight()

	idle := NewFork(g.History, g.History, 20, []Change{{20, "config.settings.fog.density", "0.1", yard}})
	idle.Await(Never)
	if idle.Outcome().Parted {
		t.Errorf("fog parts the runs: %+v", idle.Outcome())
	}
}

func TestASamplerReadsEveryTickAndStopsWhenTold(t *testing.T) {
	g := playYard(t)
	g.run(20)
	g.run(5, set("crate.delete", "true"))
	s := Sampler{Probes: []Probe{func(f *world.Frame) (float32, bool) {
		return f.Pose(f.Find("crate")).Position.Y, f.Find("crate") != 0
	}}}
	allowed := 10
	s.Fill(g.History, 0, 100, func() bool { allowed--; return allowed >= 0 })
	if line := s.Line(0, 9, 10); math.IsNaN(float64(line[0])) || !math.IsNaN(float64(line[1])) {
		t.Errorf("ten samples end in %v", line)
	}
	s.Fill(g.History, 0, 100, func() bool { return true })
	for tick, height := range s.Line(0, 0, 25) {
		seconds := float32(tick) * world.Dt
		if falls := geom.Abs(height-(2-9.81*seconds*seconds/2)) < 0.03; falls != (tick <= 20) {
			t.Errorf("at tick %d the crate is at %g", tick, height)
		}
	}
}

func TestTheTrailOfAFallenCharacterFollowsItsHips(t *testing.T) {
	g := playYard(t)
	g.run(30, set("crate.position", "[18.5, 0.7, 20]"), set("crate.body.velocity", "[15, 0, 0]"))
	fork := NewFork(g.History, g.History, 20, []Change{{20, "dummy.position", "[5, 3, 5]", g.frame.Library()}})
	fork.Await(Never)
	trail := fork.Outcome().Trails[0].Old // The dummy comes before the crate.
	if end, hips := trail[len(trail)-1], g.frame.Pose(g.frame.Find("dummy/hips")).Position; end.Distance(hips) > 0.1 {
		t.Errorf("the trail ends at %v, and the hips are at %v", end, hips)
	}
}
