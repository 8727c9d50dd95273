package netsim

import (
	"fmt"
	"testing"
	"time"

	"tumbledown/netplay/internal/client"
	"tumbledown/sim/action"
	"tumbledown/sim/world"
)

const kbit = 125 // bytes a second

// crowded returns a host and a guest, in a room whose ticks are as long as if some number of players never held still.
func crowded(t *testing.T, players int, p path) (n *network, host, guest *machine) {
	t.Helper()
	n, host, guest = pair(t, p, "")
	host.checkEvery = 60
	guest.checkEvery = 60
	fidget := func(input *action.State) {
		*input = action.State{Yaw: int16(n.random.IntN(600)), Pitch: int16(n.random.IntN(100)), Looks: true}
	}
	host.pilot = func(_ *world.Frame, _ int, input *world.Input) error {
		for player := 2; player < players; player++ {
			fidget(&input.Players[player])
		}
		return nil
	}
	guest.pilot = func(_ *world.Frame, player int, input *world.Input) error {
		fidget(&input.Players[player])
		return nil
	}
	return n, host, guest
}

// wantPlayable runs for some time, in which a guest's ping must stay near its path's, and its game go on.
func (m *machine) wantPlayable(span time.Duration) {
	m.tb.Helper()
	const every = 100 * ms
	before, sum := m.client.Stats().Stalled, time.Duration(0)
	for range span / every {
		m.run(every)
		ping, _ := m.client.Link()
		sum += ping
	}
	queue, stalled := sum/(span/every)-2*m.lag, m.client.Stats().Stalled-before
	want(m.tb, queue < 100*ms && stalled < span/50, "its ping is up by %v, and it stalled for %v", queue, stalled)
}

func TestASlowPathsQueueDoesNotFeedItself(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		players, voices int
		down, up        float64 // kbit/s
		lag             time.Duration
	}{
		{16, 0, 256, 0, 75 * ms}, {16, 0, 256, 0, 130 * ms}, {16, 0, 128, 0, 75 * ms}, {8, 0, 96, 0, 75 * ms},
		{4, 0, 0, 64, 75 * ms}, {16, 5, 256, 0, 75 * ms},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			n, host, guest := crowded(t, c.players, path{lag: c.lag, jitter: 5 * ms, loss: 0.05})
			for range c.voices {
				speaker := badGuest(host)
				n.every(20*ms, func() { speaker.link.SendUnreliable(make([]byte, 53)) })
			}
			guest.down = lane{rate: c.down * kbit, busyUntil: n.now + 400*ms} // Something else has had the path.
			guest.up = lane{rate: c.up * kbit}
			n.run(4 * time.Second)
			guest.heard = nil
			guest.wantPlayable(20 * time.Second)
			want(t, c.voices == 0 || len(guest.heard) > 20*50, "only %d voice packets came", len(guest.heard))
		})
	}
}

func TestAHostsSlowPathServesAFullRoom(t *testing.T) {
	t.Parallel()
	n, host, guest := crowded(t, 16, poor)
	for range 14 {
		badGuest(host).lag = poor.lag
	}
	host.up.rate = 1500 * kbit
	n.run(4 * time.Second)
	guest.wantPlayable(15 * time.Second)
}

// Copies are what keeps inputs on time under loss, so a path with room for them must carry them all.
func TestNeitherLossNorALongerRouteIsTakenForAQueue(t *testing.T) {
	t.Parallel()
	n, host, guest := crowded(t, 16, poor)
	for _, c := range []struct {
		lag, settle time.Duration
		least       int // kbit/s
	}{{75 * ms, 2 * time.Second, 150}, {120 * ms, 25 * time.Second, 220}} {
		guest.lag = c.lag
		n.run(c.settle)
		bytes, late := guest.received, host.room.Counters().LateInputs
		guest.wantPlayable(10 * time.Second)
		rate, late := (guest.received-bytes)/10/kbit, host.room.Counters().LateInputs-late
		want(t, rate > c.least && late < 6, "at %v, %d kbit/s came, and %d inputs were late", c.lag, rate, late)
	}
}

// limited returns a poor path that drops long datagrams on the way down, up, or both.
func limited(down, up int) path {
	p := poor
	p.down.limit = down
	p.up.limit = up
	return p
}

func TestAGuestJoinsAndEditsOnAPathThatDropsLongDatagrams(t *testing.T) {
	t.Parallel()
	level := heavy(t, 200e3, false)
	for _, limits := range [][2]int{{1199, 0}, {1000, 1000}, {0, 700}, {548, 0}, {512, 512}} {
		n := newNetwork(t, 1)
		host := n.machine(path{}).host(level)
		host.room.AllowEdits(true)
		guest := n.machine(limited(limits[0], limits[1])).join(host)
		took := n.untilPlaying(guest)
		guest.client.Edit("crate.body.mass", fmt.Sprintf("%4000d", 7))
		n.until("a long edit lands", 3*time.Second, func() bool { return len(guest.client.Waiting()) == 0 })
		stats := guest.client.Stats()
		want(t, took < 6*time.Second && stats.Reconnects == 0, "with limits of %v it took %v: %+v", limits, took, stats)
	}
}

func TestALimitThatComesInMidGameStallsNobody(t *testing.T) {
	t.Parallel()
	for _, limit := range []int{600, 548} {
		_, _, guest := crowded(t, 16, poor)
		guest.down.limit = limit
		guest.up.limit = limit
		guest.wantPlayable(10 * time.Second)
		want(t, guest.client.Stats().Reconnects == 0, "with a limit of %d: %+v", limit, guest.client.Stats())
	}
}

func TestADownloadGoesOnThroughALimitAndOutgrowsIt(t *testing.T) {
	t.Parallel()
	u := newUploads(t, 500e3, 0, path{lag: 10 * ms, jitter: 5 * ms, loss: 0.05})
	guest := u.ends[0]
	u.run(time.Second)
	guest.down.limit = 576
	u.run(3 * time.Second)
	u.wantPace(3*time.Second, 100*ms)

	guest.down.limit = 0
	u.run(5 * time.Second)
	bytes, arrived := guest.received, u.arrived()
	u.run(time.Second)
	payload := (u.arrived() - arrived) / float64(guest.received-bytes)
	want(t, payload > 0.93, "only %.0f%% of what comes is the blob, so packets are still short", 100*payload)
}

func TestFilesArriveWholeThroughALimitThatComesAndGoes(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, 1)
	host := n.machine(path{up: lane{rate: 300e3}}).host(heavy(t, 2e6, false))
	guest := n.machine(path{lag: 20 * ms, jitter: 20 * ms, loss: 0.1, duplicate: 0.1}).join(host)
	n.every(1500*ms, func() { guest.down.limit = 600 - guest.down.limit })
	n.untilPlaying(guest) // It checks their hashes.
}

func TestAPathThatDropsEvenShortDatagramsIsNamedAsTheCause(t *testing.T) {
	t.Parallel()
	const cause = "drops packets of 512 bytes"
	n := newNetwork(t, 1)
	n.machine(limited(400, 0)).join(n.machine(path{}).host(heavy(t, 200e3, false))).wantEnd(cause)

	_, host, guest := pair(t, limited(0, 300), "")
	host.room.AllowEdits(true)
	guest.client.Edit("crate.body.mass", fmt.Sprintf("%4000d", 7))
	guest.wantEnd(cause)
}

func TestAnOutageOneWayIsNotTakenForALimit(t *testing.T) {
	t.Parallel()
	for _, limits := range [][2]int{{1, 0}, {0, 1}} {
		n, _, guest := crowded(t, 16, poor)
		guest.down.limit = limits[0]
		guest.up.limit = limits[1]
		n.run(7 * time.Second)
		guest.down.limit = 0
		guest.up.limit = 0
		n.run(3 * time.Second)
		want(t, guest.in(client.Playing), "with limits of %v:%s", limits, n.describe())
	}
}
