package netsim

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"tumbledown/netplay/internal/client"
	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/action"
	"tumbledown/sim/world"
)

func spectating(o *client.Options) { o.Hello.Spectate = true }

// untilAnswered waits for the answer to a spectator's request for a seat.
func (m *machine) untilAnswered() {
	m.tb.Helper()
	m.until("an answer", 10*time.Second, func() bool { return !m.client.Status().WantsSeat })
}

func TestASpectatorFollowsTheGameAndHasNoPartInIt(t *testing.T) {
	t.Parallel()
	n, host, _ := pair(t, poor, "")
	host.room.AllowEdits(true)
	roster := host.room.Roster()
	spectator := n.machine(poor).join(host, spectating)
	spectator.pilot = func(*world.Frame, int, *world.Input) error {
		t.Error("it was asked for input")
		return nil
	}
	n.untilPlaying(spectator)
	spectator.client.Hold(action.State{Forward: 127}, world.Kick)
	spectator.client.Say([]byte("boo"), spectator.time())
	host.room.Edit("crate.position", "[5, 0.4, -2]")
	n.run(2 * time.Second)

	f, status := spectator.scene.Frame, spectator.client.Status()
	want(t, f.Pose(f.Find("crate")).Position.X > 4.9 && f.Avatar(1) != 0 && f.Avatar(2) == 0,
		"it does not see the edit or the guest, or has an avatar")
	want(t, status.Player == wire.NoPlayer && reflect.DeepEqual(status.Roster, roster), "its status is %+v", status)
	want(t, f.Tick-spectator.lastTick <= 3 && spectator.client.Stats().Stalled == 0,
		"it shows tick %d, and has verified %d: %+v", f.Tick, spectator.lastTick, spectator.client.Stats())
	want(t, host.room.Counters().Dropped == 0 && len(host.heard) == 0, "it sent input or a voice")
	want(t, spectator.client.MayEdit("crate.body.mass", "1") != nil, "it may edit")

	host.room.ChangeLevel(load(t, `, {"name": "keg", "prefab": "barrel", "position": [4, 0, 4]}`))
	n.until("it follows to a new level", 5*time.Second, func() bool { return spectator.scene.Frame.Find("keg") != 0 })
}

func TestWhatOnlyAPlayerMaySayIsDroppedFromASpectator(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, 1)
	host := n.machine(path{}).host(load(t, ""))
	host.room.AllowEdits(true)
	n.run(100 * ms)
	host.onTick = func(tick play.Tick) {
		want(t, tick.Input.Players == wire.Inputs{} && len(tick.Input.Commands) == 0, "a tick has %+v", tick.Input)
	}
	p := greeter(host, true)
	p.say(&wire.Started{Epoch: 1})
	p.link.SendUnreliable([]byte("boo"))
	p.say(&wire.Input{Later: 30, Delta: wire.Delta{Right: 127}}, &wire.Edit{Number: 1, Path: "crate.delete"})
	n.run(time.Second)
	want(t, p.blobs == 1 && host.room.Counters().Dropped == 3 && len(host.heard) == 0,
		"it had %d snapshots, and the room: %+v", p.blobs, host.room.Counters())
}

func TestSpectatorsCostAPlayerNothing(t *testing.T) {
	t.Parallel()
	type outcome struct {
		joinTicks, bytes int
		checksum         uint64
	}
	run := func(spectators int) outcome {
		n := newNetwork(t, 1)
		host := n.machine(path{})
		host.capacity = wire.Capacity{Seats: 2, Spectators: spectators}
		host.host(load(t, ""))
		for range spectators { // They use up all the snapshots that they may have.
			p := greeter(host, true)
			n.every(100*ms, func() { p.link.Send(wire.Encode(&wire.Resync{Epoch: 1})) })
		}
		n.run(2 * time.Second)
		began := host.lastTick
		guest := greeter(host, false)
		n.until("an avatar", time.Second, func() bool { return host.room.Frame().Avatar(1) != 0 })
		joinTicks := int(host.lastTick - began)
		n.run(time.Second)
		return outcome{joinTicks, guest.messageBytes, host.room.Frame().Checksum()}
	}
	alone, watched := run(0), run(40)
	want(t, alone == watched, "alone, a player had %+v, and watched %+v", alone, watched)
}

func TestASpectatorTakesAFreeSeatWithoutAHitch(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, 1)
	host := n.machine(path{})
	host.capacity.Seats = 2
	guest := n.machine(poor).join(host.host(load(t, "")))
	n.untilPlaying(guest)
	spectator := n.machine(poor).join(host, spectating)
	n.untilPlaying(spectator)
	spectator.client.TakeSeat()
	spectator.untilAnswered()
	want(t, spectator.client.Player() == wire.NoPlayer && spectator.in(client.Playing),
		"in a full room, its status is %+v", spectator.client.Status())

	guest.client.Leave()
	n.run(time.Second)
	epoch, late := spectator.scene.Epoch, host.room.Counters().LateInputs
	spectator.client.TakeSeat()
	spectator.untilAnswered()
	spectator.client.Hold(action.State{Right: 127}, 0)
	n.run(2 * time.Second)
	f, late := host.room.Frame(), host.room.Counters().LateInputs-late
	want(t, spectator.client.Player() == 1 && f.Pose(f.Avatar(1)).Position.X > 3, "it has not walked as player 1")
	want(t, spectator.scene.Epoch == epoch && spectator.client.Stats().Stalled == 0 && late < 10,
		"it began again, stalled, or %d inputs were late: %+v", late, spectator.client.Stats())

	avatar := f.Avatar(1)
	spectator.client.Disconnect()
	n.untilPlaying(spectator)
	want(t, spectator.avatar(spectator.scene.Frame) == avatar, "a new connection did not lead back to its seat")
}

func TestARequestForASeatHoldsWheneverItIsMade(t *testing.T) {
	t.Parallel()
	for after := time.Duration(0); after < 1500*ms; after += 150 * ms {
		for _, outage := range []bool{false, true} {
			n := newNetwork(t, 1)
			host := n.machine(path{}).host(load(t, ""))
			spectator := n.machine(poor).join(host, spectating)
			n.run(after)
			spectator.client.TakeSeat()
			if outage { // The room may have the request, but its answer is lost.
				n.run(100 * ms)
				spectator.client.Disconnect()
			}
			spectator.untilAnswered()
			n.untilPlaying(spectator)
			n.run(300 * ms)
			want(t, spectator.avatar(spectator.scene.Frame) != 0 && len(host.room.Roster().Seats) == 2,
				"asked after %v, with an outage %v: %+v", after, outage, spectator.client.Status())
		}
	}
}

func TestARoomTakesOnlySoManySpectators(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, 1)
	server := n.machine(path{})
	server.capacity.Spectators = 1
	first := n.machine(path{}).join(server.serve(load(t, "")), spectating)
	n.untilPlaying(first) // So a room with no player runs for it.
	n.machine(path{}).join(server, spectating).wantEnd("no more spectators")
	first.client.Disconnect()
	n.untilPlaying(first)
	first.client.Leave()
	n.run(100 * ms)
	n.untilPlaying(n.machine(path{}).join(server, spectating))
}

func TestSpectatorsOutstayARemovalButDoNotLearnTheNewInvite(t *testing.T) {
	t.Parallel()
	p := newParty(t)
	disguised := p.machine(path{}).join(p.host, spectating)
	undisguised := p.machine(path{}).join(p.host, spectating, as(p.removed))
	p.untilPlaying(disguised, undisguised)
	p.remove(p.removed)
	undisguised.wantEnd("removed you")
	disguised.wantUnfelt(time.Second) // It may as well be anybody else.
	disguised.client.Disconnect()
	p.untilPlaying(disguised)
	disguised.client.TakeSeat()
	disguised.wantEnd("changed the invite")
	want(t, disguised.client.Secret() == p.first, "a spectator was told the new secret")
	p.machine(path{}).join(p.host, spectating, by(p.first)).wantEnd("changed the invite")
	p.machine(path{}).join(p.host, spectating, as(p.removed)).wantEnd("removed you")
}

func TestASuccessorKeepsTheRoomsCapacityAndItsSpectators(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, 1)
	host := n.machine(path{})
	host.capacity = wire.Capacity{Seats: 2, Spectators: 1}
	spectator := n.machine(poor).join(host.host(load(t, "")), spectating)
	n.untilPlaying(spectator)
	successor := n.machine(poor).join(host)
	n.untilPlaying(successor)
	n.run(time.Second)
	host.crashed = true
	successor.succeeds()
	want(t, spectator.room == nil && !spectator.client.CanTakeOver(), "the spectator can take over too")
	n.untilPlaying(spectator)
	n.machine(path{}).join(successor).wantEnd("it holds 2 players")
	n.machine(path{}).join(successor, spectating).wantEnd("no more spectators")
}

func TestASpectatorHearsAllAndIsHeardOnlyWhileTheHostAllowsIt(t *testing.T) {
	t.Parallel()
	n, host, guest := pair(t, path{}, "")
	spectator := n.machine(path{}).join(host, spectating, func(o *client.Options) { o.Hello.Name = "Cy" })
	n.untilPlaying(spectator)
	rude := greeter(host, true) // Its game does not ask whether it may.
	n.run(time.Second)
	number := uint32(0)
	talk := func() error {
		number++
		rude.link.SendUnreliable([]byte("boo"))
		rude.say(&wire.Chat{Number: number, Text: "boo"})
		spectator.client.Say([]byte("go on"), spectator.time())
		defer n.run(200 * ms)
		return spectator.client.Chat("go on", spectator.time())
	}
	want(t, talk() != nil && len(host.heard)+len(guest.heard)+len(host.read)+len(guest.read)+len(spectator.read) == 0,
		"unasked, the host heard %q and read %v", host.heard, host.read)
	want(t, len(host.room.Audience().Spectators) == 2 && guest.client.Status().Audience.Spectators == nil,
		"the host sees %+v, and the guest %+v", host.room.Audience(), guest.client.Status().Audience)

	guest.client.Say([]byte("hup"), guest.time())
	host.room.HearSpectators(true)
	n.run(200 * ms)
	want(t, slices.Equal(spectator.heard, []string{"1 hup"}), "the spectator heard %q", spectator.heard)
	want(t, talk() == nil && slices.Contains(host.heard, "16 go on") && slices.Contains(guest.heard, "17 boo") &&
		!slices.Contains(spectator.heard, "16 go on"), "the host heard %q, and the guest %q", host.heard, guest.heard)
	said := func(line wire.Said) bool { return line.Name == "Cy" && line.Player == wire.MaxSeats }
	want(t, len(guest.read) == 2 && slices.ContainsFunc(guest.read, said), "the guest read %+v", guest.read)
	want(t, reflect.DeepEqual(guest.client.Status().Audience, host.room.Audience()), "the guest cannot tell who talks")

	host.room.HearSpectators(false)
	n.run(200 * ms)
	heard := len(guest.heard)
	want(t, talk() != nil && len(guest.heard) == heard && len(guest.read) == 2, "they are still heard")
}

func TestARemovedSpectatorStaysOutAndTheOthersStayIn(t *testing.T) {
	t.Parallel()
	n, host, _ := pair(t, path{}, "")
	first := host.room.Secret()
	removed := n.machine(path{}).join(host, spectating)
	n.untilPlaying(removed)
	other := n.machine(path{}).join(host, spectating)
	n.untilPlaying(other)
	want(t, host.room.Remove(host.room.Audience().Spectators[0].Number) == nil, "it cannot be removed")
	removed.wantEnd("removed you")
	want(t, removed.client.Secret() == first, "it was told the new secret")
	n.machine(path{}).join(host, spectating, by(first)).wantEnd("changed the invite")
	n.machine(path{}).join(host, as(removed)).wantEnd("removed you")

	other.client.TakeSeat()
	other.untilAnswered()
	want(t, other.client.Player() == 2 && len(host.room.Audience().Spectators) == 0,
		"the other is player %d, and %+v watch", other.client.Player(), host.room.Audience())
}

func TestASpectatorWhoFallsSilentHoldsNobodyUp(t *testing.T) {
	t.Parallel()
	n, host, guest := pair(t, path{}, "")
	spectator := n.machine(poor).join(host, spectating)
	n.untilPlaying(spectator)
	spectator.crashed = true
	n.run(11 * time.Second)
	want(t, guest.client.Stats().Stalled == 0 && len(host.room.Audience().Spectators) == 0,
		"the guest has %+v, and %+v watch", guest.client.Stats(), host.room.Audience())
}
