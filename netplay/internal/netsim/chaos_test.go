package netsim

import (
	"flag"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"testing"
	"time"

	"tumbledown/netplay/internal/client"
	"tumbledown/netplay/internal/content"
	"tumbledown/sim/action"
	"tumbledown/sim/world"
)

var (
	firstSeed   = flag.Uint64("seed", 0, "the first seed of TestChaos")
	seeds       = flag.Uint64("seeds", 6, "how many seeds it runs")
	span        = flag.Duration("span", time.Minute, "the simulated time of each")
	guests      = flag.Int("guests", 4, "the most guests at one time")
	every       = flag.Int64("every", 1, "it compares the frames of every tick that this divides")
	changeEvery = flag.Int("whim", 20, "a player changes their input once in so many ticks")
	weightless  = flag.Bool("weightless", false, "no physics and no walking, which are most of the cost")
)

// chaos is a room to which everything happens.
type chaos struct {
	*network
	levels [2]*content.Level
	host   *machine
	guests []*machine
	tally  map[string]int

	longestSplit time.Duration // with two hosts
}

func TestChaos(t *testing.T) {
	t.Parallel()
	levels := [2]*content.Level{load(t, ""), load(t, `, {"prefab": "spawn", "position": [1, 0, 1]}`)}
	if *weightless {
		for i, level := range levels {
			const off = `{"configs": {"systems": {"physics": false, "movement": false, "ground_tracker": false}}, `
			levels[i] = loadSource(t, tumbledown.FromText("yard.json", append([]byte(off), level.Assets.Text[1:]...)))
		}
	}
	var lock sync.Mutex
	total := map[string]int{}
	var longestSplit time.Duration
	t.Cleanup(func() {
		t.Logf("%v simulated, with two hosts for at most %v: %v", *span*time.Duration(*seeds), longestSplit, total)
	})
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			c := &chaos{network: newNetwork(t, seed), levels: levels, tally: map[string]int{}}
			if seed%2 == 1 {
				c.useRelay(path{lag: c.between(0, 30*ms)})
			}
			c.host = c.newMachine(path{})
			if seed%3 == 0 {
				c.host.serve(levels[0])
			} else {
				c.host.host(levels[0])
			}
			c.host.room.AllowEdits(true)
			for c.join(); c.now < *span; c.run(c.between(0, *span/100+4*time.Second)) {
				c.disturb()
			}
			c.settle()
			for _, m := range c.guests {
				c.account(m)
			}
			c.tally["frames compared"] = c.compared
			lock.Lock()
			defer lock.Unlock()
			longestSplit = max(longestSplit, c.longestSplit)
			for what, count := range c.tally {
				total[what] += count
			}
		})
	}
}

func (c *chaos) newMachine(p path) *machine {
	m := c.machine(p)
	m.drift = (c.random.Float64() - 0.5) * 0.004
	if c.relay != nil {
		m.nat = nats[c.random.IntN(len(nats))]
	}
	m.checkEvery = world.Tick(*every)
	if c.random.IntN(4) == 0 {
		m.step = steps[c.random.IntN(len(steps))]
	}
	var held action.State
	m.pilot = func(_ *world.Frame, player int, input *world.Input) error {
		if c.random.IntN(*changeEvery) == 0 {
			held.SetLook(c.random.Float32()*360, c.random.Float32()*60-50)
			held.SetMove(float32(c.random.IntN(3)-1), float32(c.random.IntN(3)-1))
			held.Buttons = action.Buttons(c.random.IntN(16) & c.random.IntN(16))
		}
		input.Players[player] = held
		return nil
	}
	return m
}

func (c *chaos) randomize(p *path) {
	limits := [...]int{0, 0, 0, 0, 1000, 548}
	p.lag = c.between(0, 120*ms)
	p.jitter = c.between(0, 40*ms)
	p.down.limit = limits[c.random.IntN(len(limits))]
	p.up.limit = limits[c.random.IntN(len(limits))]
	p.loss = float64(c.random.IntN(6)) * 0.05
	p.duplicate = float64(c.random.IntN(3)) * 0.05
}

func (c *chaos) join() {
	m := c.newMachine(path{})
	c.randomize(&m.path)
	if len(c.guests) > 0 && c.random.IntN(3) == 0 {
		m.join(c.host, spectating)
		c.tally["spectators"]++
		c.after(c.between(0, 20*time.Second), func() {
			if m.client != nil {
				m.client.TakeSeat()
			}
		})
	} else {
		m.join(c.host)
	}
	c.guests = append(c.guests, m)
	c.tally["joins"]++
}

// disturb does one random thing to the room.
func (c *chaos) disturb() {
	if hosts := c.hosts(); len(hosts) != 1 || hosts[0] != c.host {
		c.tb.Fatalf("at %v the host has changed for no cause:%s", c.now, c.describe())
	}
	if len(c.guests) == 0 {
		c.join()
	}
	guest, what := c.guests[c.random.IntN(len(c.guests))], ""
	switch roll := c.random.IntN(23); {
	case roll < 4 && len(c.guests) < *guests:
		c.join()
	case roll < 6:
		what = "leaves"
		guest.client.Leave()
		c.drop(guest, 3*time.Second)
	case roll < 7 && len(c.host.room.Roster().Seats) < 10:
		what = "crashes"
		c.drop(guest, 0)
	case roll < 11 && guest.client.Player() >= 0 && c.now > guest.downUntil+10*time.Second:
		what = "outages"
		guest.downUntil = c.now + c.between(100*ms, 15*time.Second)
	case roll < 12:
		what = "changes of level"
		c.host.room.ChangeLevel(c.levels[c.random.IntN(2)])
	case roll < 15 && guest.client.Player() >= 0:
		what = "edits"
		guest.client.SetDelay(c.random.IntN(11))
		guest.client.Edit("crate.position", fmt.Sprintf("[0, %d, -2]", 1+c.random.IntN(3)))
	case roll < 17 && c.host.scene.Frame != nil:
		what = c.strikeHost()
	case roll < 20 && c.relay != nil:
		what = c.changePaths(guest)
	default:
		what = "changes of conditions"
		c.randomize(&guest.path)
	}
	if what != "" {
		c.tally[what]++
	}
}

func (c *chaos) drop(m *machine, after time.Duration) {
	c.guests = slices.DeleteFunc(c.guests, func(other *machine) bool { return other == m })
	c.account(m)
	c.after(after, func() {
		m.crashed = true
		m.standsBy = false
		m.scout = nil
		m.client = nil
		m.room = nil
		m.scene.Frame = nil
		m.scene.Previous = nil
	})
}

func (c *chaos) account(m *machine) {
	want(c.tb, m.past.Desyncs == 0, "%v: %+v", m.address, m.past)
	if m.client != nil {
		stats := m.client.Stats()
		want(c.tb, stats.Desyncs == 0 && m.client.Status().Err == nil, "%v: %+v, %v",
			m.address, stats, m.client.Status().Err)
		c.tally["rollbacks"] += stats.Rollbacks
		c.tally["reconnects"] += stats.Reconnects
	}
}

// changePaths does one random thing to the ways between the machines.
func (c *chaos) changePaths(guest *machine) (what string) {
	switch roll := c.random.IntN(5); {
	case roll == 0:
		guest.forgetPorts()
		return "new ports"
	case roll == 1:
		c.host.forgetPorts()
		return "new ports"
	case roll == 2 && guest.blocks == nil:
		guest.blocks = func(remote netip.AddrPort) bool { return remote != c.relay.address }
		c.after(c.between(0, 20*time.Second), func() { guest.blocks = nil })
		return "direct paths lost"
	}
	c.untilAllHaveJoined()
	c.relay.downUntil = c.now + c.between(0, 12*time.Second)
	c.run(c.relay.downUntil - c.now)
	if c.random.IntN(2) == 0 {
		c.relay.restart()
	}
	c.run(time.Second)
	return "outages of the relay"
}

// untilAllHaveJoined comes before what would rightly have a newcomer give up.
func (c *chaos) untilAllHaveJoined() {
	c.until("all have joined", time.Minute, func() bool {
		return !slices.ContainsFunc(c.guests, func(m *machine) bool { return m.client.Stats().JoinTime == 0 })
	})
}

// strikeHost has the host quit, crash or be cut off. With a relay, the guests may be in any state as it crashes.
func (c *chaos) strikeHost() (what string) {
	old, roll := c.host, c.random.IntN(4)
	c.untilAllHaveJoined()
	seated := slices.ContainsFunc(c.guests,
		func(m *machine) bool { return m.in(client.Playing) && m.client.Player() >= 0 })
	if c.relay == nil || roll == 0 || !seated || c.random.IntN(2) == 0 {
		c.settle()
	}
	switch roll {
	case 0:
		what = "hosts who quit"
		old.quit()
		c.drop(old, time.Second/2)
	case 1:
		what = "hosts who crashed"
		c.drop(old, 0)
		c.run(ms)
	case 2:
		what = "hosts cut off"
		old.downUntil = c.now + c.between(time.Second, 15*time.Second)
	default:
		what = "hosts cut off with a guest"
		neighbour := c.guests[c.random.IntN(len(c.guests))].address.Addr()
		old.blocks = func(remote netip.AddrPort) bool { return remote.Addr() != neighbour }
		c.run(c.between(time.Second, 15*time.Second))
		old.blocks = nil
	}
	c.guests = slices.DeleteFunc(append(c.guests, old), func(m *machine) bool { return m == old && roll < 2 })
	if c.relay == nil && len(c.guests) == 1 && roll < 2 { // It is asked after a crash, or if the goodbye was lost.
		c.guests[0].succeeds()
	}
	c.run(max(0, old.downUntil-c.now))
	c.untilOneGame()
	if c.host != old {
		c.tally["new hosts"]++
	}
	c.host.path = path{} // The paths of the others alone may lose a quarter.
	c.host.blocks = nil
	c.guests = slices.DeleteFunc(c.guests, func(m *machine) bool { return m == c.host })
	c.run(time.Second)
	return what
}

func (c *chaos) hosts() (hosts []*machine) {
	for _, m := range c.machines {
		if m.hosts() {
			hosts = append(hosts, m)
		}
	}
	return hosts
}

// untilOneGame waits for all to be with one host, whoever that is.
func (c *chaos) untilOneGame() {
	const longest = 10 * time.Second // that there may be two, while both are on the network
	var two time.Duration
	c.until("there is one game", time.Minute, func() bool {
		c.run(45 * ms)
		hosts := c.hosts()
		if len(hosts) > 1 && !slices.ContainsFunc(hosts, func(m *machine) bool { return m.downUntil > c.now }) {
			two += 50 * ms
		}
		if len(hosts) != 1 {
			return false
		}
		c.host = hosts[0]
		return !slices.ContainsFunc(c.guests, func(m *machine) bool { return m != c.host && !m.isWith(c.host) })
	})
	want(c.tb, two < longest, "at %v there have been two hosts for %v", c.now, two)
	c.longestSplit = max(c.longestSplit, two)
}

// settle waits for the outages to end, and then for every guest to be in its avatar, at the room's tick.
func (c *chaos) settle() {
	for _, m := range c.guests {
		m.client.TakeSeat()
		c.run(max(0, m.downUntil-c.now))
	}
	c.untilPlaying(c.guests...)
	c.run(3 * time.Second)
	for _, m := range c.guests {
		f := c.host.room.Frame()
		want(c.tb, m.in(client.Playing) && f.Avatar(m.client.Player()) != 0 && f.Tick-m.lastTick < 60,
			"%v is not in step with tick %d at %v:%s", m.address, f.Tick, c.now, c.describe())
		want(c.tb, m.client.Stats().Desyncs == 0, "%v: %+v", m.address, m.client.Stats())
	}
}
