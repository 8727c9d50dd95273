package relay

import (
	"crypto/rand"
	"flag"
	"fmt"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"tumbledown/netplay/internal/transport"
	"tumbledown/netplay/internal/udp"
	"tumbledown/tests/testenv"
)

var (
	loadRooms  = flag.Int("rooms", 200, "how many rooms BenchmarkRooms has")
	loadListen = flag.String("listen", "127.0.0.1:0", "where its relay listens; on every interface it has more to do")
)

// TestMain is the relay of [BenchmarkRooms] too, so that it has a process whose CPU time is its own.
func TestMain(m *testing.M) {
	if os.Getenv("RELAY_LISTEN") == "" {
		m.Run()
		return
	}
	socket, err := udp.Listen(os.Getenv("RELAY_LISTEN"))
	if err != nil {
		panic(err)
	}
	const plenty = 1e9 // All come from one address.
	Serve(socket, Quotas{RoomsPerAddress: DefaultQuotas.Rooms, AddressRate: plenty})
	fmt.Println(transport.AddrPort(socket.LocalAddr()).Port())
	for line := ""; err == nil; _, err = fmt.Scanln(&line) {
		var spent unix.Timespec
		_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &spent) // Linux has that clock.
		fmt.Println(spent.Nano())
	}
}

// player is a client on a real socket that reaches only the relay, as behind a symmetric NAT.
type player struct {
	*Client
	testing.TB
	socket net.PacketConn
	others []net.Addr
	buffer [transport.MaxDatagram]byte
}

func newPlayer(b *testing.B, relay netip.AddrPort) *player {
	b.Helper()
	socket, err := udp.Listen("127.0.0.1:0")
	testenv.Must(b, err)
	b.Cleanup(func() { socket.Close() })
	return &player{TB: b, socket: socket, Client: NewClient(relay, rand.Reader, func(datagram []byte, to net.Addr) {
		if transport.AddrPort(to) == relay {
			_, _ = socket.WriteTo(datagram, to) // Its loss would show.
		}
	})}
}

// read takes one datagram, and returns the sender if it is a payload.
func (p *player) read() net.Addr {
	_ = p.socket.SetReadDeadline(time.Now().Add(forgetAfter)) // It is open.
	size, from, err := p.socket.ReadFrom(p.buffer[:])
	if err != nil {
		p.Fatalf("a datagram is lost; is net.core.rmem_max at least 4 MB? %v", err)
	}
	_, sender := p.Receive(p.buffer[:size], from, time.Now())
	return sender
}

func (p *player) readPayload() (sender net.Addr) {
	for sender == nil {
		sender = p.read()
	}
	return sender
}

// newRoom returns a server and its guests.
func newRoom(b *testing.B, relay netip.AddrPort, guests int) []*player {
	b.Helper()
	room, host := transport.Key{Room: "1", Secret: rand.Text()}, newPlayer(b, relay)
	host.Host([]transport.Key{room}, time.Now())
	for host.Status(room, time.Now()).State != Registered {
		host.read()
	}
	players := []*player{host}
	for range guests {
		guest := newPlayer(b, relay)
		guest.others = []net.Addr{Addr{}}
		guest.Join(room, nil, time.Now())
		guest.Send([]byte("hello"), Addr{}, time.Now())
		guest.read()
		host.others = append(host.others, host.readPayload())
		players = append(players, guest)
	}
	return players
}

// BenchmarkRooms has a server and four guests in each room, and none finds a direct path. Each iteration is a tick, in
// which every guest sends and is sent a datagram as large as a game's. Ticks follow as fast as the relay carries them,
// so it is as busy as a full one is, and its CPU time for a tick gives the rooms that a core holds at 60 a second.
func BenchmarkRooms(b *testing.B) {
	const guests, ticksPerSecond, size = 4, 60, 120
	relay, cpuTime := startRelayProcess(b)
	var players []*player
	update := func() {
		for _, p := range players {
			p.Update(time.Now())
		}
	}
	for range *loadRooms {
		players = append(players, newRoom(b, relay, guests)...)
	}
	payload := make([]byte, size)
	tick := func() {
		for _, p := range players {
			for _, other := range p.others {
				p.Send(payload, other, time.Now())
			}
		}
		for _, p := range players {
			for range p.others {
				p.readPayload()
			}
		}
	}
	before, ticks := cpuTime(), 0
	for ; b.Loop(); ticks++ {
		if ticks%int(ticksPerSecond*pingEvery/time.Second) == 0 {
			update()
		}
		tick()
	}
	spent := (cpuTime() - before).Seconds() / float64(b.N**loadRooms) // on one room's tick
	b.ReportMetric(spent/(2*guests)*1e6, "µs/datagram")
	b.ReportMetric(1/(spent*ticksPerSecond), "rooms/core")
}

func startRelayProcess(b *testing.B) (address netip.AddrPort, cpuTime func() time.Duration) {
	b.Helper()
	process := exec.CommandContext(b.Context(), os.Args[0])
	process.Env = append(os.Environ(), "RELAY_LISTEN="+*loadListen, "GOMAXPROCS=1")
	in, _ := process.StdinPipe()
	out, _ := process.StdoutPipe()
	testenv.Must(b, process.Start())
	b.Cleanup(func() { _ = process.Wait() })
	var text string
	var spent time.Duration
	_, err := fmt.Fscan(out, &text, &spent)
	testenv.Must(b, err)
	return netip.MustParseAddrPort("127.0.0.1:" + text), func() time.Duration {
		fmt.Fprintln(in, "now")
		_, err := fmt.Fscan(out, &spent)
		testenv.Must(b, err)
		return spent
	}
}
