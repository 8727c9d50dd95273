package relay

import (
	"context"
	"crypto/rand"
	"flag"
	"fmt"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"sync/atomic"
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

// walled is a socket that reaches only the relay, as behind a symmetric NAT.
type walled struct {
	net.PacketConn
	relay netip.AddrPort
}

func (w walled) WriteTo(datagram []byte, to net.Addr) (int, error) {
	if transport.AddrPort(to) != w.relay {
		return len(datagram), nil
	}
	return w.PacketConn.WriteTo(datagram, to)
}

// BenchmarkRooms has a server and four guests in each room, and none finds a direct path. Each guest sends and is sent
// 60 datagrams a second, as large as a game's, for a second in each iteration. The rooms that a core holds follow from
// the relay's CPU time for each datagram that arrives.
func BenchmarkRooms(b *testing.B) {
	const guests, rate, size = 4, 60, 120
	address, cpuTime := startRelayProcess(b)
	locate := func(context.Context, int) (netip.AddrPort, error) { return address, nil }
	open := func() net.PacketConn {
		socket, err := udp.Listen("127.0.0.1:0")
		testenv.Must(b, err)
		return walled{socket, address}
	}
	var arrived atomic.Int64
	read := func(c *Conn, answers bool) {
		buffer := make([]byte, size)
		for _, from, err := c.ReadFrom(buffer); err == nil; _, from, err = c.ReadFrom(buffer) {
			arrived.Add(1)
			if answers {
				_, _ = c.WriteTo(buffer, from) // It never fails.
			}
		}
	}
	var senders []*Conn
	for range *loadRooms {
		room := transport.Key{Room: "1", Secret: rand.Text()}
		host := Host(open(), locate, func() []transport.Key { return []transport.Key{room} }, false)
		defer host.Close()
		go read(host, true)
		for range guests {
			guest := Join(open(), locate, room)
			defer guest.Close()
			go read(guest, false)
			for guest.Status(room).State != Hosted {
				time.Sleep(time.Millisecond)
			}
			senders = append(senders, guest)
		}
	}
	payload, before, due := make([]byte, size), cpuTime(), time.Now()
	for b.Loop() {
		for i := range rate * len(senders) {
			_, _ = senders[i%len(senders)].WriteTo(payload, Addr{}) // It never fails.
			due = due.Add(time.Second / time.Duration(rate*len(senders)))
			time.Sleep(time.Until(due))
		}
	}
	time.Sleep(pingEvery)
	each := (cpuTime() - before).Seconds() / float64(arrived.Load())
	b.ReportMetric(each*1e6, "µs/datagram")
	b.ReportMetric(1/(each*2*guests*rate), "served-rooms/core")
	b.ReportMetric(1/(each*2*(guests-1)*rate), "hosted-rooms/core") // One of the four is the host.
	b.ReportMetric(100*float64(arrived.Load())/float64(2*b.N*rate*len(senders)), "%arrived")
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
