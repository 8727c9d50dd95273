package netsim

import (
	"fmt"
	"log/slog"
	"net/netip"
	"slices"
	"sync"
	"testing"
	"time"

	"tumbledown/assets"
	"tumbledown/netplay/internal/client"
	"tumbledown/netplay/internal/content"
	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/room"
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

// machine is a computer with a clock of its own, that runs a room or a client.
type machine struct {
	*network
	path
	router
	address netip.AddrPort
	drift   float64       // by how much its clock runs fast
	step    time.Duration // by which its clock and its timers move, if they are coarse
	crashed bool

	capacity wire.Capacity // of a room that it starts
	scene    play.Scene
	room     *room.Room
	client   *client.Client
	dialing  map[string]bool
	heir
	hosting *relaySocket // with a relay, where its room is registered
	joined  *relaySocket // with a relay, that of its last connection

	pilot      func(f *world.Frame, player int, input *world.Input) error
	bot        play.Bot
	onTick     func(play.Tick)
	timed      func(update func())
	heard      []string
	read       []wire.Said
	lastTick   world.Tick
	verifiedAt time.Duration
	checkEvery world.Tick
	faulty     bool // its frames are meant to differ
}

const port = 47800

func (n *network) machine(p path) *machine {
	number := len(n.machines) + 1
	m := &machine{
		network: n, path: p, dialing: map[string]bool{}, checkEvery: 1,
		capacity: wire.Capacity{Seats: wire.MaxSeats, Spectators: 8},
		address:  netip.AddrPortFrom(netip.AddrFrom4([4]byte{10, 0, byte(number >> 8), byte(number)}), port),
	}
	n.machines = append(n.machines, m)
	return m
}

func (m *machine) time() time.Time {
	return m.trueTime().Truncate(m.step)
}

func (m *machine) trueTime() time.Time {
	return time.Unix(1e9+int64(m.address.Addr().As4()[3])*1000, 0).Add(m.now + time.Duration(float64(m.now)*m.drift))
}

func (m *machine) identity() wire.Identity { return wire.NewIdentity(m.address.String()) }

func (m *machine) hooks() play.Hooks {
	return play.Hooks{
		Log: slog.New(slog.DiscardHandler), Verified: m.check, Bot: m.bot,
		Work: func(job func() func()) {
			m.after(m.between(ms, 20*ms), func() {
				if !m.crashed {
					job()()
				}
			})
		},
		Hear: func(speaker int, packet []byte) { m.heard = append(m.heard, fmt.Sprint(speaker, " ", string(packet))) },
		Read: func(line *wire.Said) { m.read = append(m.read, *line) },
		Pilot: func(f *world.Frame, player int, input *world.Input) error {
			if m.pilot == nil {
				return nil
			}
			return m.pilot(f, player, input)
		},
	}
}

// check holds every machine to ticks that follow one another, and a client to frames that a room has had.
func (m *machine) check(tick play.Tick) error {
	f := tick.Frame
	if tick.Segment == nil && f.Tick != m.lastTick+1 {
		m.tb.Fatalf("%v: tick %d follows %d", m.address, f.Tick, m.lastTick)
	}
	m.lastTick = f.Tick
	m.verifiedAt = m.now
	if m.onTick != nil {
		m.onTick(tick)
	}
	switch {
	case f.Tick%m.checkEvery != 0 || m.faulty:
	case m.room != nil:
		m.verified[f.Checksum()] = true
	case !m.verified[f.Checksum()]:
		m.tb.Fatalf("%v at %v: its tick %d is not the room's", m.address, m.now, f.Tick)
	default:
		m.compared++
	}
	return nil
}

// runClock updates the machine whenever it is due, a little late, as timers are.
func (m *machine) runClock() {
	if m.crashed {
		return
	}
	if m.room != nil {
		m.keepRegistered()
		m.room.Update(m.time())
		m.seekRival()
	} else {
		if m.timed != nil {
			m.timed(func() { m.client.Update(m.time()) })
		}
		m.client.Update(m.time())
		m.succeed()
	}
	var due time.Time
	if m.room != nil {
		due = m.room.Due()
	} else {
		due = m.client.Due()
	}
	if caller := m.caller(); caller != nil {
		for _, address := range caller.Dials() {
			m.dial(address)
		}
	}
	if m.step > 0 {
		due = due.Add(m.step - 1).Truncate(m.step)
	}
	m.after(due.Sub(m.trueTime())+m.between(ms/20, ms), m.runClock)
}

func (m *machine) dial(address string) {
	if m.relay != nil {
		m.dialByRelay(address)
		return
	}
	at, _ := netip.ParseAddrPort(address) // No machine has the zero address.
	index := slices.IndexFunc(m.machines, func(other *machine) bool { return other.address.Addr() == at.Addr() })
	if m.dialing[address] || index < 0 {
		return
	}
	host := m.machines[index]
	m.dialing[address] = true
	punches := m.caller().Punches(address)
	if punches {
		m.caller().Disconnect()
	}
	if !punches && m.nat != noNAT && host.nat != noNAT { // It comes from a new port, which no punch has let in.
		at = netip.AddrPortFrom(at.Addr(), 0)
	}
	m.after(2*handshakeTrips*(m.lag+host.lag)+m.between(0, 100*ms), func() {
		delete(m.dialing, address)
		if !host.listens() || m.caller() == nil || !m.open(m, host) || !m.reaches(host, at) {
			return
		}
		unknown := func(secret string) bool { return !slices.Contains(host.secrets(), secret) }
		secrets := slices.DeleteFunc(m.caller().Secrets(), unknown)
		if len(secrets) == 0 {
			m.caller().DialFailed(client.ErrRefused)
			return
		}
		var connection *client.Connection
		up, down := m.connect(m, host, secrets[0])
		up.receive = host.accept(down)
		down.receive = func(packet []byte) {
			if connection != nil {
				connection.Receive(packet, m.time())
			}
		}
		connection = m.caller().Connect(up, address, m.time())
	})
}

// host starts a room with a player in it.
func (m *machine) host(level *content.Level) *machine {
	host := room.Host{Name: "Host", Identity: m.identity(), Scene: &m.scene}
	m.room = room.NewHosted(level, m.capacity, m.hooks(), host)
	m.after(0, m.runClock)
	return m
}

// serve starts a room with nobody in it.
func (m *machine) serve(level *content.Level) *machine {
	m.room = room.New(level, m.capacity, m.hooks())
	m.after(0, m.runClock)
	return m
}

func (m *machine) guestOptions(host *machine) client.Options {
	return client.Options{
		Game: tumbledown, Address: host.address.String(), Identity: m.identity(),
		Hello: wire.Hello{Instance: m.random.Uint64(), CanHost: true, Relayed: m.relay != nil},
	}
}

func (m *machine) join(host *machine, change ...func(*client.Options)) *machine {
	options := m.guestOptions(host)
	if host.room != nil {
		options.Secret = host.room.Secret()
	}
	for _, change := range change {
		change(&options)
	}
	m.client = client.New(options, m.hooks(), &m.scene, m.time())
	m.after(0, m.runClock)
	return m
}

func (m *machine) in(phase client.Phase) bool {
	return m.client != nil && m.client.Status().Phase == phase
}

func (m *machine) avatar(f *world.Frame) ecs.Entity { return f.Avatar(m.client.Player()) }

func (n *network) untilPlaying(guests ...*machine) time.Duration {
	n.tb.Helper()
	return n.until("playing", time.Minute, func() bool {
		return !slices.ContainsFunc(guests, func(m *machine) bool { return !m.in(client.Playing) })
	})
}

func (n *network) describe() (text string) {
	for _, m := range n.machines {
		if m.hosts() {
			text += fmt.Sprintf("\n%v: hosts, at tick %d, %+v", m.address, m.lastTick, m.room.Rival().Claim)
		}
		if m.client != nil && !m.crashed {
			s := m.client.Status()
			text += fmt.Sprintf("\n%v: %v %q, tick %d, by relay %v, %+v, %+v",
				m.address, s.Phase, s.Message, m.lastTick, s.Roster.Relayed, m.client.Stats(), m.path)
		}
	}
	return text
}

const yard = `{"entities": [
	{"name": "floor", "position": [0, -0.5, 0], "components": {"collider": {"size": [400, 1, 400]}}},
	{"name": "crate", "position": [0, 0.4, -2],
		"components": {"collider": {"size": [0.8, 0.8, 0.8]}, "body": {"mass": 20}, "grabbable": {}}}
	%s]}`

// yards holds what load has loaded for the plain game, as levels never change.
var yards sync.Map

// load loads a yard with a crate and some more entities in it.
func load(tb testing.TB, more string, extensions ...world.System) *content.Level {
	tb.Helper()
	text := fmt.Appendf(nil, yard, more)
	if len(extensions) > 0 {
		return loadSource(tb, simtest.Tumbledown(extensions...).FromText("yard.json", text))
	}
	level, loaded := yards.Load(more)
	if !loaded {
		level, _ = yards.LoadOrStore(more, loadSource(tb, tumbledown.FromText("yard.json", text)))
	}
	return level.(*content.Level)
}

func loadSource(tb testing.TB, source *assets.Level) *content.Level {
	tb.Helper()
	level, err := content.Load(source)
	if err != nil {
		tb.Fatal(err)
	}
	return level
}

func want(tb testing.TB, holds bool, format string, args ...any) {
	tb.Helper()
	if !holds {
		tb.Errorf(format, args...)
	}
}

var tumbledown = simtest.Tumbledown()
