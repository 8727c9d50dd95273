package netsim

import (
	"flag"
	"slices"
	"testing"
	"time"

	"tumbledown/netplay/internal/play"
	"tumbledown/sim/action"
	"tumbledown/sim/bot"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

var measureFor = flag.Duration("measure", 4*time.Second,
	"the simulated time for which TestFourPlayersInTheDungeon plays")

// poor is the connection that the game must feel local on: 150 ms there and back, and 5% lost each way.
var poor = path{lag: 75 * ms, jitter: 5 * ms, loss: 0.05}

// dungeon returns a server and four guests on poor connections, who join one after another and wander.
func dungeon(tb testing.TB, seed uint64) (n *network, guests []*machine) {
	tb.Helper()
	source, err := simtest.Tumbledown().Open("dungeon")
	if err != nil {
		tb.Fatal(err)
	}
	n = newNetwork(tb, seed)
	server := n.machine(path{}).serve(loadSource(tb, source))
	for range 4 {
		m, crowd := n.machine(poor).join(server), bot.NewCrowd(seed, bot.Wander)
		m.pilot = func(f *world.Frame, player int, input *world.Input) error {
			input.Players[player] = crowd.Input(f, player)
			return nil
		}
		guests = append(guests, m)
		n.run(100 * ms)
	}
	n.untilPlaying(guests...)
	return n, guests
}

func TestFourPlayersInTheDungeon(t *testing.T) {
	t.Parallel()
	n, guests := dungeon(t, *firstSeed)
	var before []path
	for _, m := range guests {
		before = append(before, m.path)
	}
	n.run(*measureFor)
	for i, m := range guests {
		stats, seconds := m.client.Stats(), measureFor.Seconds()
		down := float64(m.received-before[i].received) / seconds
		up := float64(m.sent-before[i].sent) / seconds
		t.Logf("player %d: %.0f B/s down, %.0f B/s up, %+v", m.client.Player(), down, up, stats)
		want(t, down < 12_000, "%.0f bytes a second came down", down)
		want(t, stats.LongestStall <= 100*ms && stats.JoinTime < 2*time.Second, "it stalled, or joined slowly")
		want(t, stats.Rollbacks > 0 && stats.Desyncs == 0 && float64(stats.ChecksumsCompared) >= 2*seconds-1,
			"it did not roll back, or did not compare twice a second")
	}
	t.Logf("the room: %+v", n.machines[0].room.Counters())
}

// pair returns a host, and a guest on a path who stands at the origin with the crate in reach.
func pair(t *testing.T, p path, more string) (n *network, host, guest *machine) {
	t.Helper()
	n = newNetwork(t, 1)
	host = n.machine(path{}).host(load(t, `, {"prefab": "spawn", "position": [8, 0, 0]}, {"prefab": "spawn"}`+more))
	guest = n.machine(p).join(host)
	n.untilPlaying(guest)
	n.run(2 * time.Second)
	guest.scene.Events = nil
	return n, host, guest
}

// ticksUntil returns how many ticks a machine shows before one in which something holds.
func (m *machine) ticksUntil(what string, holds func(*world.Frame) bool) world.Tick {
	m.tb.Helper()
	began := m.scene.Frame.Tick
	m.until(what, 5*time.Second, func() bool { return holds(m.scene.Frame) })
	return m.scene.Frame.Tick - began
}

func (m *machine) shown(kind string) (count int) {
	for _, event := range m.scene.Events {
		if event.Kind.String() == kind {
			count++
		}
	}
	return count
}

func TestAGuestsOwnMoveGrabAndKickShowOnTheNextTick(t *testing.T) {
	t.Parallel()
	for _, delay := range []world.Tick{0, 4} {
		n, host, guest := pair(t, poor, "")
		guest.client.SetDelay(int(delay))
		var held action.State
		held.SetLook(0, -31)
		guest.client.Hold(held, 0)
		n.run(time.Second)
		took := func(what string, holds func(*world.Frame) bool) {
			ticks := guest.ticksUntil(what, holds)
			want(t, ticks == 1+delay, "with a delay of %d, the %s took %d ticks", delay, what, ticks)
			want(t, !holds(host.scene.Frame), "the host has the %s already, so it was no prediction", what)
			host.ticksUntil("the host's "+what, holds)
		}
		guest.client.Hold(held, world.Grab)
		took("grab", func(f *world.Frame) bool { return grab.Carrier(f, f.Find("crate")) == guest.avatar(f) })
		held.SetMove(1, 0)
		guest.client.Hold(held, 0)
		took("move", func(f *world.Frame) bool { return f.Physics.Velocity(f.Body(guest.avatar(f))).X > 0.1 })
		guest.client.Hold(held, world.Kick)
		took("kick", func(f *world.Frame) bool {
			return slices.ContainsFunc(f.Events(), func(e world.Event) bool { return e.Kind.String() == "attack" })
		})
	}
}

func TestPredictedEventsShowOnceAndSyncedOnesWhenVerified(t *testing.T) {
	t.Parallel()
	n, host, guest := pair(t, poor, `, {"prefab": "dummy", "position": [-1.2, 0, 0]}`)
	host.pilot = func(f *world.Frame, _ int, input *world.Input) error { // The guest never guesses this.
		input.Players[0].SetLook(float32(f.Tick), 0)
		return nil
	}
	var held action.State
	held.SetLook(90, 0)
	guest.client.Hold(held, world.Kick)
	guest.ticksUntil("the hit", func(*world.Frame) bool { return guest.shown("attack_hit") > 0 })
	hit := guest.scene.Frame.Tick
	want(t, guest.client.VerifiedTick() < hit-5 && guest.shown("ragdoll_changed") == 0,
		"the hit was not predicted, or the knockdown was")
	guest.ticksUntil("the knockdown", func(*world.Frame) bool { return guest.shown("ragdoll_changed") > 0 })
	want(t, guest.client.VerifiedTick() >= hit, "the knockdown showed before tick %d was verified", hit)
	n.run(time.Second)
	want(t, guest.client.Stats().Rollbacks > 20, "only %d rollbacks", guest.client.Stats().Rollbacks)
	for _, kind := range []string{"attack", "attack_hit", "ragdoll_changed"} {
		want(t, guest.shown(kind) == 1, "%s showed %d times", kind, guest.shown(kind))
	}
}

func TestACorrectionSaysWhereTheBodyWasShown(t *testing.T) {
	t.Parallel()
	n, host, guest := pair(t, poor, "")
	clear(guest.scene.Corrections)
	host.room.Edit("crate.position", "[5, 0.4, -2]")
	n.run(time.Second / 2)
	correction := guest.scene.Corrections[guest.scene.Frame.Find("crate")]
	want(t, correction.Shift.X > -5.01 && correction.Shift.X < -4.99,
		"the crate jumped 5 m along X, and its correction is %+v", correction)
}

func TestWhatIsFarAwayIsNotPredicted(t *testing.T) {
	t.Parallel()
	const ball = `"components": {"collider": {"shape": "sphere", "radius": 0.5},
		"body": {"gravity_scale": 0, "velocity": [0, 1, 0]}}`
	n, _, guest := pair(t, poor,
		`, {"name": "near", "position": [5, 2, 5], `+ball+`}, {"name": "far", "position": [100, 2, 0], `+ball+`}`)
	var verified float32
	guest.onTick = func(tick play.Tick) { verified = tick.Frame.Pose(tick.Frame.Find("far")).Position.Y }
	// Each is the room's own frame, or the network ends the test.
	for compared := n.compared; n.compared < compared+120; {
		n.run(100 * ms)
		f := guest.scene.Frame.Clone()
		want(t, f.Physics.Asleep(f.Body(f.Find("far"))), "the far ball is simulated in the prediction")
		guest.client.Uncull(f)
		near, far := f.Pose(f.Find("near")).Position.Y, f.Pose(f.Find("far")).Position.Y
		want(t, far == verified && near > verified+5*world.Dt,
			"the balls are shown at %v and %v, and were verified at %v", near, far, verified)
	}
}

func TestAGuestBendsItsClockToTheRooms(t *testing.T) {
	t.Parallel()
	for _, drift := range []float64{-0.005, 0.005} {
		n := newNetwork(t, 1)
		host, guest := n.machine(path{}).host(load(t, "")), n.machine(path{lag: 50 * ms})
		guest.drift = drift
		n.untilPlaying(guest.join(host))
		n.run(5 * time.Second)
		late := host.room.Counters().LateInputs
		n.run(20 * time.Second)
		lead := guest.scene.Frame.Tick - host.scene.Frame.Tick
		want(t, lead >= 3 && lead <= 9 && host.room.Counters().LateInputs == late && guest.client.Stats().Stalled == 0,
			"with a drift of %v, the guest is %d ticks ahead, and %d inputs were late: %+v",
			drift, lead, host.room.Counters().LateInputs-late, guest.client.Stats())
	}
}

func TestAVoiceReachesThoseInEarshot(t *testing.T) {
	t.Parallel()
	n, host, guest := pair(t, path{lag: 20 * ms}, "")
	talk := func(words string) {
		host.room.Say([]byte(words), host.time())
		guest.client.Say([]byte(words), guest.time())
		n.run(time.Second / 2)
	}
	talk("near")
	host.room.Edit("player0.position", "[100, 0, 0]")
	n.run(100 * ms)
	talk("far")
	host.room.Edit("config.voice_occlusion.earshot", "150")
	n.run(100 * ms)
	talk("loud")
	want(t, slices.Equal(host.heard, []string{"1 near", "1 loud"}) &&
		slices.Equal(guest.heard, []string{"0 near", "0 loud"}), "they heard %q and %q", host.heard, guest.heard)
}
