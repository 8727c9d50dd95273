package netsim

import (
	"testing"
	"time"

	"tumbledown/netplay/internal/play"
	"tumbledown/sim/action"
	"tumbledown/sim/world"
)

// withWalker gives a machine a bot that only walks forward.
func (m *machine) withWalker() *machine {
	m.bot = func(*world.Frame, int) (action.State, bool) { return action.State{Forward: 127}, true }
	return m
}

// walks reports whether a player's avatar goes some way in the next second.
func (m *machine) walks(player int) bool {
	place := func() float32 { return m.room.Frame().Pose(m.room.Frame().Avatar(player)).Position.Z }
	from := place()
	m.run(time.Second)
	return from-place() > 2
}

func TestABotKeepsItsSeatThroughARestartAndAChangeOfHost(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, 1)
	host := n.machine(path{}).withWalker().host(load(t, ""))
	want(t, host.room.AddBot("Pebble") == nil, "there was no seat for it")
	var recorded action.State
	host.onTick = func(tick play.Tick) {
		if tick.Input != nil {
			recorded = tick.Input.Players[1]
		}
	}
	guest := n.machine(poor).withWalker().join(host)
	n.untilPlaying(guest)
	want(t, host.walks(1) && recorded.Forward == 127, "it does not play by the tick's input, which is %+v", recorded)
	seat := guest.client.Status().Roster.Seats[1]
	want(t, seat.Name == "Pebble" && seat.Bot && !seat.Away, "the guest sees %+v", seat)

	host.room.Restart()
	n.run(3 * time.Second)
	want(t, host.walks(1), "it was lost in the restart")
	host.crashed = true
	guest.succeeds()
	want(t, guest.walks(1), "it was lost with the host")

	secret := guest.room.Secret()
	want(t, guest.room.Remove(1) == nil && guest.room.Secret() == secret, "sending it home changed the invite")
	n.run(100 * ms)
	want(t, guest.room.Frame().Avatar(1) == 0, "its avatar stayed")
}

func TestABotGivesWayToAFriendWhenTheRoomIsFull(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, 1)
	host := n.machine(path{}).withWalker()
	host.capacity.Seats = 2
	host.host(load(t, ""))
	want(t, host.room.AddBot("Pebble") == nil && host.room.AddBot("Cobble") != nil, "one bot fits, and no more")
	n.run(time.Second)
	guest := n.machine(path{}).join(host)
	n.untilPlaying(guest)
	n.run(time.Second)
	want(t, guest.client.Player() == 1 && guest.avatar(host.room.Frame()) != 0 && !host.walks(1),
		"the seats are %+v", host.room.Roster().Seats)
}

func TestABotStandsInUntilAPlayerIsBack(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, 1)
	server := n.machine(path{}).withWalker().serve(load(t, ""))
	guest := n.machine(poor).join(server)
	n.untilPlaying(guest)
	n.run(time.Second)
	want(t, !server.walks(0), "a bot plays for a player who is there")
	guest.downUntil = n.now + 4*time.Second
	n.run(2 * time.Second)
	want(t, server.walks(0), "nobody stands in")
	n.run(time.Second)
	n.untilPlaying(guest)
	n.run(time.Second)
	want(t, !server.walks(0), "the bot plays on")
}
