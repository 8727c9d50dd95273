package load

import (
	"bufio"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"runtime/pprof"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"tumbledown/netplay"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

var (
	rooms   = flag.Int("rooms", 50, "how many rooms the server holds")
	listen  = flag.String("listen", "127.0.0.1:0", "where it listens; on every interface it has more to do")
	profile = flag.String("profile", "", "a file for its CPU profile")
	serving = flag.Bool("serve", false, "be that server")
)

// TestMain is the server too, so that it has a process whose CPU time is its own.
func TestMain(m *testing.M) {
	flag.Parse()
	if !*serving {
		m.Run()
	} else if err := serve(); err != nil {
		panic(err)
	}
}

// usage is what a server has spent and done so far.
type usage struct {
	cpu, uptime                time.Duration
	ticks, late, dropped, peak int64 // peak is its resident size in KiB
}

// spent returns this process's CPU time, the kernel's part included, and its largest resident size in KiB.
func spent() (cpu time.Duration, peak int64) {
	var u unix.Rusage
	_ = unix.Getrusage(unix.RUSAGE_SELF, &u) // Only a wrong argument fails.
	return time.Duration(u.Utime.Nano() + u.Stime.Nano()), u.Maxrss
}

// serve prints the invites, and then its usage for each line that it reads. The profile is from the first to the last.
func serve() error {
	source, err := simtest.Tumbledown().Open("dungeon")
	if err != nil {
		return err
	}
	level, err := netplay.Load(source)
	if err != nil {
		return err
	}
	server, err := netplay.Serve(level, netplay.ServerOptions{Listen: *listen, Rooms: *rooms})
	if err != nil {
		return err
	}
	for _, room := range server.Rooms() {
		fmt.Println(room.Invite)
	}
	defer pprof.StopCPUProfile()
	began := time.Now()
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); *profile = "" {
		if file, err := os.Create(*profile); err == nil {
			_ = pprof.StartCPUProfile(file) // No other has been started.
		}
		var u usage
		for _, room := range server.Rooms() {
			u.ticks += int64(room.Tick)
			u.late += int64(room.LateInputs)
			u.dropped += int64(room.Dropped)
		}
		cpu, peak := spent()
		fmt.Println(int64(cpu), int64(time.Since(began)), u.ticks, u.late, u.dropped, peak)
	}
	return nil
}

func startServer(b *testing.B) (invites []netplay.Invite, ask func() usage) {
	b.Helper()
	process := exec.Command(os.Args[0], append(os.Args[1:], "-serve")...)
	process.Env = append(os.Environ(), "GOMAXPROCS=1", "GOGC=100")
	process.Stderr = os.Stderr
	in, _ := process.StdinPipe()
	out, _ := process.StdoutPipe()
	testenv.Must(b, process.Start())
	b.Cleanup(func() {
		_ = in.Close()
		_ = process.Wait()
	})
	invites = make([]netplay.Invite, *rooms)
	for i := range invites {
		var line string
		_, err := fmt.Fscan(out, &line)
		testenv.Must(b, err)
		testenv.Must(b, invites[i].UnmarshalText([]byte(line)))
	}
	return invites, func() (u usage) {
		fmt.Fprintln(in)
		_, err := fmt.Fscan(out, &u.cpu, &u.uptime, &u.ticks, &u.late, &u.dropped, &u.peak)
		testenv.Must(b, err)
		return u
	}
}
