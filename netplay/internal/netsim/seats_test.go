package netsim

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tumbledown/netplay/internal/client"
	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/world"
)

func (m *machine) wantEnd(words string) {
	m.tb.Helper()
	m.until("an end", 10*time.Second, func() bool { return m.in(client.Ended) })
	want(m.tb, strings.Contains(m.client.Status().Message, words), "it ended with %q, want %q in that",
		m.client.Status().Message, words)
}

func TestAnOutageStallsNobodyElseAndCostsNoSeat(t *testing.T) {
	t.Parallel()
	for _, outage := range []time.Duration{5 * time.Second, 30 * time.Second} {
		n, host, guest := pair(t, poor, "")
		other := n.machine(poor).join(host)
		n.untilPlaying(other)
		avatar, began := guest.avatar(host.scene.Frame), host.scene.Frame.Tick
		guest.downUntil = n.now + outage
		n.run(outage - 2*time.Second)
		stranger := n.machine(path{}).join(host, func(o *client.Options) {
			o.Hello.Instance = host.room.Roster().Seats[1].Instance
		})
		n.run(2 * time.Second)
		ticks := host.scene.Frame.Tick - began
		want(t, ticks >= world.Ticks(float32(outage.Seconds()))-1 && other.client.Stats().Stalled == 0,
			"in %v the host ran %d ticks, and the other guest: %+v", outage, ticks, other.client.Stats())
		want(t, !guest.in(client.Playing) && guest.client.Stats().Stalled > outage-2*time.Second,
			"the guest is not told: %+v", guest.client.Status())

		back := n.untilPlaying(guest)
		n.run(time.Second)
		want(t, back < 2*time.Second && guest.client.Player() == 1 &&
			guest.avatar(guest.scene.Frame) == avatar && stranger.client.Player() == 3,
			"after %v the guest is player %d, and the stranger %d",
			back, guest.client.Player(), stranger.client.Player())
	}
}

// The room drops a connection after ten seconds. A last packet on it would look to the guest like the outage's end.
func TestAGuestThatIsBackStaysBack(t *testing.T) {
	t.Parallel()
	for outage := 7800 * ms; outage <= 10400*ms; outage += 100 * ms {
		n, host, guest := pair(t, path{lag: 200 * ms}, "")
		guest.downUntil = n.now + outage
		n.run(outage)
		n.untilPlaying(guest)
		n.run(1500 * ms)
		want(t, guest.in(client.Playing) && host.lastTick-guest.lastTick < 30,
			"after an outage of %v, it was back and then not:%s", outage, n.describe())
	}
}

func TestAGameThatIsStartedAgainGetsItsAvatarBack(t *testing.T) {
	t.Parallel()
	n, host, guest := pair(t, poor, "")
	same := func(o *client.Options) { o.Identity = guest.identity() }
	twin := n.machine(poor).join(host, same)
	n.untilPlaying(twin)
	want(t, twin.client.Player() == 2 && guest.in(client.Playing), "a second window took the first one's seat")

	avatar := guest.avatar(host.scene.Frame)
	guest.crashed = true
	n.run(3 * time.Second)
	again := n.machine(poor).join(host, same)
	n.untilPlaying(again)
	want(t, again.avatar(again.scene.Frame) == avatar, "it came back as player %d", again.client.Player())

	again.crashed = true
	twin.crashed = true
	gone := n.until("the seat is freed", 3*time.Minute, func() bool { return host.scene.Frame.Avatar(1) == 0 })
	want(t, gone > 2*time.Minute, "the seat was kept for only %v", gone)
}

// A host sees its guests' hellos, and may be a guest in their next game.
func TestAHelloThatWasOverheardClaimsNoID(t *testing.T) {
	t.Parallel()
	n, host, guest := pair(t, path{}, "")
	_, overheard := n.connect(guest, host, "")
	p := caller(host)
	p.say(&wire.Hello{Build: host.room.Level().Build, Signature: guest.identity().Sign(overheard.binding)})
	seats := host.room.Roster().Seats
	want(t, len(seats) == 2 && seats[1].ID == guest.identity().ID(), "the seats are %+v", seats)
	want(t, host.room.Counters().Dropped == 1, "the room: %+v", host.room.Counters())
}

func TestAPlayerTooManyIsToldThatTheRoomIsFull(t *testing.T) {
	t.Parallel()
	for _, seats := range []int{1, 3, wire.MaxSeats} {
		n := newNetwork(t, 1)
		server := n.machine(path{})
		server.capacity.Seats = seats
		server.serve(load(t, ""))
		var guests []*machine
		for range seats {
			guests = append(guests, n.machine(path{}).join(server))
		}
		n.untilPlaying(guests...)
		n.machine(path{}).join(server).wantEnd(fmt.Sprint("the room is full: it holds ", seats, " player"))
		leaver := guests[seats/3]
		leaver.client.Leave()
		n.run(100 * ms)
		last := n.machine(path{}).join(server)
		n.untilPlaying(last)
		want(t, last.client.Player() == leaver.client.Player(), "of %d seats, the freed one was not given again", seats)
	}
}

func TestADeadAddressIsGivenUpWithinTenSeconds(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, 1)
	n.machine(poor).join(n.machine(path{})).wantEnd("no answer from 10.0.0.2:47800")
}

func TestAGuestWithNoSuccessorIsToldThatTheGameHasEnded(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, 1)
	host := n.machine(path{}).host(load(t, ""))
	guest := n.machine(poor).join(host, func(o *client.Options) { o.Hello.CanHost = false })
	n.untilPlaying(guest)
	host.room.Close(wire.Closed)
	guest.wantEnd("the host has ended the game")
}

func TestAServersRoomRestsWhileEmptyAndStartsAgainOnceWon(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, 1)
	server := n.machine(path{}).serve(load(t,
		`, {"position": [90, 1, 0], "components": {"collider": {"size": [2, 2, 2], "trigger": true}, "goal": {}}}`))
	visit := func(act func()) (arrival *world.Frame) {
		guest := n.machine(path{}).join(server)
		n.untilPlaying(guest)
		arrival = guest.scene.Frame.Clone()
		act()
		n.run(time.Second)
		guest.client.Leave()
		n.run(5 * time.Second)
		return arrival
	}
	visit(func() {})
	second := visit(func() { server.room.Edit("player0.position", "[90, 0, 0]") })
	want(t, second.Tick > 60 && second.Tick < 120 && server.room.Frame().ObjectiveComplete,
		"the second guest came at tick %d, or did not win", second.Tick)
	third := visit(func() {})
	want(t, third.Tick < 30 && !third.ObjectiveComplete, "the third guest came at tick %d, or found the game won",
		third.Tick)
}

func TestEachEditLandsInExactlyOneTick(t *testing.T) {
	t.Parallel()
	n, host, guest := pair(t, path{lag: 75 * ms, jitter: 40 * ms, loss: 0.25, duplicate: 0.1}, "")
	host.room.AllowEdits(true)
	var sent, landed []string
	host.onTick = func(tick play.Tick) {
		for _, command := range tick.Input.Commands {
			landed = append(landed, command.Value)
		}
	}
	for i := range 60 {
		if i%20 == 10 {
			guest.downUntil = n.now + 3*time.Second // Some are in flight, and a new connection sends them again.
		}
		sent = append(sent, "1"+strings.Repeat("0", i%4)+"."+strings.Repeat("5", 1+i/4))
		guest.client.Edit([]string{"crate.body.mass", "config.movement.acceleration"}[i%2], sent[i])
		n.run(50 * ms)
		if i%20 == 19 {
			n.run(3 * time.Second)
			guest.client.Disconnect()
			n.untilPlaying(guest)
		}
	}
	n.run(3 * time.Second)
	want(t, strings.Join(landed, " ") == strings.Join(sent, " ") && guest.client.Stats().Reconnects >= 3,
		"sent %v, and landed %v, over %d reconnects", sent, landed, guest.client.Stats().Reconnects)
	want(t, len(guest.client.Waiting()) == 0, "the guest still waits for %v", guest.client.Waiting())
}
