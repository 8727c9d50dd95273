package load

import (
	"context"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"tumbledown/netplay"
	"tumbledown/netplay/internal/content"
	"tumbledown/netplay/internal/link"
	"tumbledown/netplay/internal/transport"
	"tumbledown/netplay/internal/udp"
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/action"
	"tumbledown/sim/bot"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

const players = 4

// BenchmarkRooms has four guests in each room of a server, in the dungeon, for a second in each iteration. Each sends
// a recorded input 60 times a second, at a moment of its own. The rooms that a core holds follow from the server's
// CPU time for each tick that it ran. That holds only if they ran 60 ticks a second, few inputs were late, and the
// guests left the server a core: a server that is held up runs ticks in a row, which is cheaper.
func BenchmarkRooms(b *testing.B) {
	source, err := simtest.Tumbledown().Open("dungeon")
	testenv.Must(b, err)
	level, err := content.Load(source)
	testenv.Must(b, err)
	testenv.Must(b, level.Prepare())
	recording := record(b, level)
	invites, ask := startServer(b)
	var guests []*guest
	for _, invite := range invites {
		for range players {
			guests = append(guests, join(b, invite, level, recording))
		}
	}
	time.Sleep(2 * time.Second) // for the snapshots
	sent := func() (inputs int) {
		for _, g := range guests {
			g.lock.Lock()
			inputs += g.inputs
			g.lock.Unlock()
		}
		return inputs
	}
	before, sentBefore := ask(), sent()
	ownBefore, _ := spent()
	for b.Loop() {
		time.Sleep(time.Second)
	}
	after, inputs := ask(), float64(sent()-sentBefore)
	own, _ := spent()
	seconds := (after.uptime - before.uptime).Seconds()
	ticks := float64(after.ticks - before.ticks)
	each := (after.cpu - before.cpu).Seconds() / ticks
	if after.dropped > before.dropped {
		b.Errorf("the rooms dropped %d messages", after.dropped-before.dropped)
	}
	b.ReportMetric(each*1e6, "µs/tick")
	b.ReportMetric(1/(each*physics.TickRate), "rooms/core")
	b.ReportMetric(ticks/seconds/float64(len(invites)), "ticks/s")
	b.ReportMetric(100*(after.cpu-before.cpu).Seconds()/seconds, "%server")
	b.ReportMetric(100*(own-ownBefore).Seconds()/seconds, "%guests")
	b.ReportMetric(inputs/ticks, "inputs/tick")
	b.ReportMetric(100*float64(after.late-before.late)/inputs, "%late")
	b.ReportMetric(float64(after.peak)/1024, "MiB")
}

// record has bots wander for a minute.
func record(b *testing.B, level *content.Level) []wire.Inputs {
	b.Helper()
	f, crowd := level.Start(), bot.NewCrowd(1, bot.Wander)
	for player := range players {
		testenv.Must(b, f.Apply(world.Command{Kind: world.Join, Player: player}))
	}
	recording := make([]wire.Inputs, 60*physics.TickRate)
	for i := range recording {
		for player := range players {
			recording[i][player] = f.Library().Game().Actions().Limit(crowd.Input(f, player))
		}
		f.Step(&world.Input{Players: recording[i]})
	}
	return recording
}

// guest speaks the whole protocol, and simulates nothing.
type guest struct {
	lock      sync.Mutex
	link      *link.Link
	recording []wire.Inputs

	player          int
	confirmed, sent world.Tick
	playing         bool
	last            action.State
	inputs          int
}

func join(b *testing.B, invite netplay.Invite, level *content.Level, recording []wire.Inputs) *guest {
	b.Helper()
	key := transport.Key{Room: invite.Room, Secret: invite.Secret}
	conn, err := udp.Dial(b.Context(), invite.Address, 0, key, &transport.Meter{})
	testenv.Must(b, err)
	b.Cleanup(conn.Close)
	limits := link.Options{MaxMessage: wire.MaxToClient, MaxBlob: wire.MaxPacked}
	g := &guest{link: link.New(conn.Send, limits, time.Now()), recording: recording}
	g.link.Send(wire.Encode(&wire.Hello{
		Build: level.Build, Has: level.Hash(), Signature: wire.NewIdentity(wire.NewSecret()).Sign(conn.Binding()),
	}))
	go conn.Serve(func(packet []byte) {
		g.lock.Lock()
		defer g.lock.Unlock()
		_ = g.link.Receive(packet, time.Now(), g) // A repeat is dropped.
	})
	go g.play(b.Context())
	return g
}

func (g *guest) play(ctx context.Context) {
	const lead = 4 // ticks, since these guests share the machine
	time.Sleep(rand.N(wire.TickLength))
	ticker := time.NewTicker(wire.TickLength)
	defer ticker.Stop()
	for ; ctx.Err() == nil; <-ticker.C {
		g.lock.Lock()
		if tick := max(g.sent+1, g.confirmed+lead); g.playing && tick < g.confirmed+physics.TickRate {
			input := g.recording[int(tick)%len(g.recording)][g.player]
			g.link.Send(wire.Encode(&wire.Input{Later: tick - g.sent, Delta: wire.Between(g.last, input)}))
			g.sent = tick
			g.last = input
			g.inputs++
		}
		g.link.Flush(time.Now())
		g.lock.Unlock()
	}
}

func (g *guest) Message(bytes []byte) {
	switch m, _ := wire.Decode(bytes); m := m.(type) {
	case *wire.Welcome:
		g.player = m.Player
	case *wire.Begin:
		g.confirmed = m.Tick
		g.playing = true
		g.link.Send(wire.Encode(&wire.Started{Epoch: m.Epoch}))
	case *wire.Tick:
		g.confirmed++
	}
}

func (*guest) Blob(_, _ []byte)  {}
func (*guest) Unreliable([]byte) {}
