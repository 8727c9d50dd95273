package netplay_test

import (
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"tumbledown/netplay"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

func TestAJoinThatCannotWorkSaysWhy(t *testing.T) {
	t.Parallel()
	rooms := serve(t, yard(t, ""), netplay.ServerOptions{Rooms: 2}).Rooms()
	good := rooms[0].Invite
	silent, err := net.ListenPacket("udp", loopback)
	testenv.Must(t, err)
	t.Cleanup(func() { silent.Close() })

	for name, c := range map[string]struct {
		invite     netplay.Invite
		extensions []world.System
		want       string
	}{
		"wrong secret": {
			netplay.Invite{Address: good.Address, Room: good.Room, Secret: "wrong"}, nil, "secret is wrong",
		},
		"another room's secret": {
			netplay.Invite{Address: good.Address, Room: good.Room, Secret: rooms[1].Invite.Secret},
			nil, "secret is wrong",
		},
		"another build": {good, []world.System{{Name: "extra"}}, "another build"},
		"dead address": {
			netplay.Invite{Address: silent.LocalAddr().String(), Room: good.Room, Secret: good.Secret},
			nil, "no answer from",
		},
	} {
		w := open(t, netplay.Join(simtest.Tumbledown(c.extensions...), c.invite, netplay.Options{}))
		defer t.Run(name, func(t *testing.T) { w.wantEnd(t, c.want) })
	}
}

func TestAFaultEndsItsRoomAlone(t *testing.T) {
	t.Parallel()
	fragile := world.System{Name: "fragile", Run: func(f *world.Frame) {
		if crateWeighs(13)(f) {
			panic("an unlucky crate")
		}
	}}
	server := serve(t, yard(t, "", fragile), netplay.ServerOptions{Rooms: 2, AllowEdits: true})
	var options netplay.Options
	unlucky := join(t, server.Rooms()[0].Invite, options, fragile)
	other := join(t, server.Rooms()[1].Invite, options, fragile)
	testenv.Must(t, unlucky.Edit("crate.body.mass", "13"))
	unlucky.wantEnd(t, "a fault on the host")
	open(t, netplay.Join(simtest.Tumbledown(fragile), server.Rooms()[0].Invite, options)).
		wantEnd(t, "a fault on the host")
	other.keepStep(t, 2)
	if rooms := server.Rooms(); rooms[0].Err == nil ||
		!strings.Contains(rooms[0].Err.Error(), "an unlucky crate") || rooms[1].Err != nil {
		t.Errorf("the rooms' faults are %v and %v", rooms[0].Err, rooms[1].Err)
	}
	server.Close()
	other.wantEnd(t, "has ended the game")
}

func TestAPortInUseIsRefusedPlainly(t *testing.T) {
	level := yard(t, "")
	taken := serve(t, level, netplay.ServerOptions{}).Listening().String()
	w := open(t, netplay.Play(level, netplay.Options{}))
	if err := w.Host(taken); err == nil || !strings.Contains(err.Error(), "another program has that port") {
		t.Errorf("got %v", err)
	}
	testenv.Must(t, w.Host(loopback))
}

// router stands between one guest and a server.
type router struct {
	invite netplay.Invite // that leads through it
	rebind func()         // gives the guest another port, and drops what comes to the old one
}

// newRouter hands the datagrams on their way up to a function.
func newRouter(t *testing.T, invite netplay.Invite, up func(datagram []byte, send func([]byte))) router {
	t.Helper()
	inside, err := net.ListenPacket("udp", loopback)
	testenv.Must(t, err)
	t.Cleanup(func() { inside.Close() })
	pump := func(from net.PacketConn, to func(datagram []byte, sender net.Addr)) {
		for buffer := make([]byte, 1<<16); ; {
			size, sender, err := from.ReadFrom(buffer)
			if err != nil {
				return
			} else if size > 1200 {
				t.Errorf("a datagram of %d bytes", size)
			}
			to(buffer[:size], sender)
		}
	}
	var guest atomic.Pointer[net.Addr]
	var outside atomic.Pointer[net.Conn]
	r := router{invite: invite, rebind: func() {
		socket, err := net.Dial("udp", invite.Address)
		testenv.Must(t, err)
		t.Cleanup(func() { socket.Close() })
		go pump(socket.(net.PacketConn), func(datagram []byte, _ net.Addr) {
			if outside.Load() == &socket {
				_, _ = inside.WriteTo(datagram, *guest.Load())
			}
		})
		outside.Store(&socket)
	}}
	r.rebind()
	go pump(inside, func(datagram []byte, sender net.Addr) {
		guest.Store(&sender)
		up(datagram, func(datagram []byte) { _, _ = (*outside.Load()).Write(datagram) })
	})
	r.invite.Address = inside.LocalAddr().String()
	return r
}

func TestAGuestWhosePortChangesKeepsItsConnection(t *testing.T) {
	t.Parallel()
	server := serve(t, yard(t, ""), netplay.ServerOptions{})
	r := newRouter(t, server.Rooms()[0].Invite, func(datagram []byte, send func([]byte)) { send(datagram) })
	g := join(t, r.invite, netplay.Options{})
	for range 2 {
		r.rebind()
		g.keepStep(t, 2)
	}
	if g.Stats().Reconnects != 0 {
		t.Errorf("it had to connect again: %+v", g.Stats())
	}
}

func TestBadDatagramsAreDroppedAndCounted(t *testing.T) {
	t.Parallel()
	const encrypted = 25 // a record with a connection ID
	for name, spoil := range map[string]func(datagram []byte) []byte{
		"repeated":  func(d []byte) []byte { return d },
		"cut short": func(d []byte) []byte { return d[:len(d)/2] },
		"oversized": func(d []byte) []byte { return append(d, make([]byte, 1200)...) },
		"altered":   func(d []byte) []byte { d[9] ^= 0x80; return d },
		"garbage":   func([]byte) []byte { return []byte("GET / HTTP/1.1\r\n\r\n") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// Its text is long, so that the datagrams down are as full as any.
			server := serve(t, yard(t, "/*"+noise(20_000)+"*/"), netplay.ServerOptions{})
			g := join(t, newRouter(t, server.Rooms()[0].Invite, func(datagram []byte, send func([]byte)) {
				send(datagram)
				if datagram[0] == encrypted {
					send(spoil(datagram))
				}
			}).invite, netplay.Options{})
			until(t, "they are counted", func() bool {
				_, _, dropped := server.Traffic()
				return dropped >= 30
			})
			g.keepStep(t, 1)
		})
	}
}

func TestAFloodOfDatagramsNeverReachesTheRoom(t *testing.T) {
	t.Parallel()
	server := serve(t, yard(t, ""), netplay.ServerOptions{})
	invite := server.Rooms()[0].Invite
	flooder, other := join(t, invite, netplay.Options{}), join(t, invite, netplay.Options{})
	began := time.Now()
	until(t, "the flood is cut off at the socket", func() bool {
		for range 100 {
			flooder.Say([]byte("a"))
		}
		_, _, dropped := server.Traffic()
		return dropped > 3000
	})
	if reached, most := server.Rooms()[0].Dropped, 500*(2+time.Since(began).Seconds()); float64(reached) > most {
		t.Errorf("%d packets of the flood reached the room, want at most %.0f", reached, most)
	}
	other.keepStep(t, 1)
}
