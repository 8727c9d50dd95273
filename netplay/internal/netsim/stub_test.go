package netsim

import (
	"testing"
	"time"

	"tumbledown/netplay/internal/client"
	"tumbledown/netplay/internal/content"
	"tumbledown/netplay/internal/link"
	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/snapshot"
	"tumbledown/sim/world"
)

// stub is the other end of a link, which sends whatever a test wants.
type stub struct {
	*machine
	link    *link.Link
	binding []byte

	blobs, messageBytes int // that it has been sent
}

func (p *stub) Blob(_, _ []byte)  { p.blobs++ }
func (p *stub) Unreliable([]byte) {}
func (p *stub) Message(m []byte)  { p.messageBytes += len(m) }

// stubFor connects a stub to a machine. That takes its end of the connection, and returns what takes its packets.
func (n *network) stubFor(other *machine, secret string, connect func(play.Conn) func([]byte, time.Time)) *stub {
	p := &stub{machine: n.machine(path{})}
	there, back := n.connect(p.machine, other, secret)
	p.binding = there.binding
	p.link = link.New(there.Send, link.Options{MaxMessage: wire.MaxToClient, MaxBlob: wire.MaxFile}, p.time())
	back.receive = func(packet []byte) { _ = p.link.Receive(packet, p.time(), p) }
	receive := connect(back)
	there.receive = func(packet []byte) { receive(packet, other.time()) }
	n.every(wire.TickLength, func() { p.link.Flush(p.time()) })
	return p
}

func (p *stub) say(messages ...wire.Message) {
	for _, m := range messages {
		p.link.Send(wire.Encode(m))
	}
	p.run(100 * ms)
}

// badGuest returns a stub that has joined a room properly.
func badGuest(host *machine) *stub {
	p := greeter(host, false)
	p.say(&wire.Started{Epoch: 1})
	return p
}

// caller returns a stub that has connected to a room, and said nothing.
func caller(host *machine) *stub {
	return host.stubFor(host, host.room.Secret(), func(c play.Conn) func([]byte, time.Time) {
		return host.room.Connect(c, host.time()).Receive
	})
}

// greeter returns a stub that has said hello to a room, and has its level.
func greeter(host *machine, spectate bool) *stub {
	p := caller(host)
	level := host.room.Level()
	hello := wire.Hello{Build: level.Build, Has: level.Hash(), Spectate: spectate}
	hello.Signature = p.identity().Sign(p.binding)
	p.link.Send(wire.Encode(&hello))
	return p
}

// badHost returns a guest, and a stub that has welcomed it.
func badHost(n *network, cache string) (*stub, *machine) {
	guest := n.machine(path{})
	guest.faulty = true
	guest.join(n.machine(path{}), func(o *client.Options) { o.Cache = content.Cache(cache) })
	p := n.stubFor(guest, "", func(c play.Conn) func([]byte, time.Time) {
		return guest.client.Connect(c, "", guest.time()).Receive
	})
	p.say(&wire.Welcome{})
	return p, guest
}

// fuzzMessages feeds a stub's other end with messages, each of which is its length and its bytes.
func fuzzMessages(f *testing.F, start func(*testing.T) *stub, seeds ...[]wire.Message) {
	f.Helper()
	for _, messages := range seeds {
		var talk []byte
		for _, m := range messages {
			talk = append(append(talk, byte(len(wire.Encode(m)))), wire.Encode(m)...)
		}
		f.Add(talk)
	}
	f.Fuzz(func(t *testing.T, talk []byte) {
		p := start(t)
		for talk = talk[:min(len(talk), 1000)]; len(talk) > 0; p.run(10 * ms) {
			end := min(1+int(talk[0]), len(talk))
			p.link.Send(talk[1:end])
			talk = talk[end:]
		}
		p.run(200 * ms)
	})
}

func FuzzRoom(f *testing.F) {
	level := load(f, "")
	fuzzMessages(f, func(t *testing.T) *stub {
		t.Helper()
		host := newNetwork(t, 1).machine(path{}).host(level)
		host.room.AllowEdits(true)
		t.Cleanup(func() { want(t, host.room.Err() == nil && host.scene.Frame.Tick >= 17, "the room stopped") })
		return badGuest(host)
	}, []wire.Message{
		&wire.Input{Later: 9, Delta: wire.Delta{Forward: 127, Buttons: world.Kick}}, &wire.Input{Later: 1},
		&wire.Edit{Number: 1, Path: "crate.position", Value: "[1,2,3]"},
		&wire.Resync{Epoch: 1, Tick: 3}, &wire.Started{Epoch: 2}, &wire.Want{Epoch: 1, Files: []int{1}},
		&wire.Chat{Number: 1, Text: "hi"},
		&wire.Ready{Epoch: 1}, &wire.TakeSeat{}, &wire.Bye{}, &wire.Input{Later: 1},
	})
}

func FuzzClient(f *testing.F) {
	level := load(f, "")
	packed := level.PackSnapshot(snapshot.Append(nil, level.Start()))
	fuzzMessages(f, func(t *testing.T) *stub {
		t.Helper()
		p, guest := begun(newNetwork(t, 1), level)
		p.link.SendBlob(wire.Encode(&wire.Snapshot{Epoch: 1}), packed)
		p.untilPlaying(guest)
		t.Cleanup(func() {
			if guest.client != nil && guest.client.Status().Err == nil && guest.client.CanTakeOver() {
				guest.takeOver()
				p.run(100 * ms)
			}
		})
		return p
	}, []wire.Message{
		&wire.Tick{Deltas: wire.Deltas{{Forward: 127}}}, &wire.Checksum{},
		&wire.Timing{Tick: 9, Slack: time.Second}, &wire.Edited{Number: 3},
		&wire.Said{Serial: 1, Text: "hi"}, &wire.Chatted{Number: 2},
		&wire.Tick{Commands: []world.Command{{Kind: world.Set, Path: "crate.body.mass", Value: "3"},
			{Kind: world.Leave}}}, &wire.Pings{},
		&wire.Begin{Epoch: 2, Tick: 99}, &wire.Level{Epoch: 3, Files: level.Entries()[:1]},
		&wire.Begin{Epoch: 3}, &wire.Tick{},
	}, []wire.Message{
		&wire.Roster{
			Capacity: wire.Capacity{Seats: 2}, Seats: []wire.Seat{{Successor: true}, {Player: 1, Host: true}},
			Successor: "10.0.0.9:1",
		},
		&wire.Tick{}, &wire.End{Reason: wire.Closed},
	})
}
