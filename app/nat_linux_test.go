package app

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"tumbledown/tests/routertest"
	"tumbledown/tests/testenv"
)

// These tests run real processes behind Linux's own NATs. They judge no time, as the machine may be busy.

// process is the program, on some machine.
type process struct {
	t       *testing.T
	command *exec.Cmd
	lines   *bufio.Scanner

	lock sync.Mutex
	log  bytes.Buffer
}

func startOn(t *testing.T, machine routertest.Namespace, args ...string) *process {
	t.Helper()
	p := &process{t: t, command: machine.Command(os.Args[0], args...)}
	p.command.Env = append(os.Environ(), asProgram+"=1", "XDG_CACHE_HOME="+t.TempDir(), "GOMAXPROCS=1")
	p.command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	p.command.Stderr = p
	output, err := p.command.StdoutPipe()
	testenv.Must(t, err)
	p.lines = bufio.NewScanner(output)
	testenv.Must(t, p.command.Start())
	t.Cleanup(func() {
		p.kill()
		t.Logf("%s:\n%s", args[0], p.logged())
	})
	return p
}

func (p *process) Write(text []byte) (int, error) {
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.log.Write(text)
}

func (p *process) logged() string {
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.log.String()
}

func (p *process) kill() {
	_ = p.command.Process.Kill() // It may have ended.
	_ = p.command.Wait()
}

func (p *process) line() string {
	p.t.Helper()
	if !p.lines.Scan() {
		p.t.Fatal("a process has ended with no more to say")
	}
	return p.lines.Text()
}

// await waits for some words in its log.
func (p *process) await(words string) {
	p.t.Helper()
	awaitThat(p.t, "a process says "+words, func() bool { return strings.Contains(p.logged(), words) })
}

func awaitThat(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			t.Fatalf("still not: %s", what)
		}
	}
}

// stop ends a bot, which must have kept in step, and returns its last line.
func (p *process) stop() botLine {
	p.t.Helper()
	testenv.Must(p.t, p.command.Process.Signal(os.Interrupt))
	line := p.line()
	p.t.Log(line)
	result := parse[botLine](p.t, line)
	if result.Desyncs > 0 || result.ChecksumsCompared == 0 {
		p.t.Error("a bot was out of step, or never found out")
	}
	return result
}

// game is a relay on the internet, and a host in a home.
type game struct {
	*routertest.Internet
	relay, host *process
	home        routertest.Home
	invite      string
}

func floor(t *testing.T) string {
	t.Helper()
	return write(t, "floor.json", `{"entities": [{"name": "floor", "position": [0, -0.5, 0],
		"components": {"collider": {"size": [200, 1, 200]}}}]}`)
}

// hostBehind runs the test again in a network of its own, and there returns a game. Elsewhere it returns nil.
func hostBehind(t *testing.T, nat routertest.NAT, command ...string) *game {
	t.Helper()
	t.Parallel()
	if !testenv.InOwnNetwork(t) {
		return nil
	}
	g := &game{Internet: routertest.NewInternet(t)}
	g.home = g.Home(nat)
	g.relay = startOn(t, routertest.Namespace{}, "relay", "--listen", routertest.PublicAddress+":0")
	relay := parse[struct{ Relay string }](t, g.relay.line()).Relay
	g.host = startOn(t, g.home.Namespace, append(command, floor(t), "--relay", relay)...)
	g.invite = parse[struct{ Invite string }](t, g.host.line()).Invite
	return g
}

// join starts a bot in a home, and waits until it plays.
func (g *game) join(t *testing.T, home routertest.Home, name string) *process {
	t.Helper()
	guest := startOn(t, home.Namespace, "bot", "--join", g.invite, "--name", name, "--chat", name+" is in")
	guest.await(name + " is in")
	return guest
}

// stillPlays shows that a guest hears the host, by a line of chat from a newcomer.
func (g *game) stillPlays(t *testing.T, guest *process, newcomer string) {
	t.Helper()
	g.join(t, g.Home(routertest.PortRestricted), newcomer)
	guest.await(newcomer + " is in")
	time.Sleep(time.Second) // for a checksum, and for the path to settle
}

func TestBehindPortRestrictedNATsAGuestGoesDirectAndNeedsTheRelayNoMore(t *testing.T) {
	g := hostBehind(t, routertest.PortRestricted, "serve")
	if g == nil {
		return
	}
	guest := g.join(t, g.Home(routertest.PortRestricted), "Ann")
	time.Sleep(2 * time.Second)
	g.relay.kill()
	g.join(t, g.home, "Bo") // By the invite's local address.
	guest.await("Bo is in")
	if line := guest.stop(); line.Path != "direct" || line.Reconnects > 0 {
		t.Error("it was to go direct, on its first connection")
	}
}

func TestBehindASymmetricNATAGuestStaysWithTheRelay(t *testing.T) {
	g := hostBehind(t, routertest.Symmetric, "serve")
	if g == nil {
		return
	}
	guest := g.join(t, g.Home(routertest.PortRestricted), "Ann")
	g.stillPlays(t, guest, "Bo")
	if line := guest.stop(); line.Path != "relay" || line.Reconnects > 0 {
		t.Error("it was to stay with the relay, on its first connection")
	}
}

func TestAConnectionOutlastsANATsNewPortsAndAMoveToTheCable(t *testing.T) {
	g := hostBehind(t, routertest.PortRestricted, "serve")
	if g == nil {
		return
	}
	home := g.Home(routertest.PortRestricted)
	guest := g.join(t, home, "Ann")
	time.Sleep(time.Second)
	changed := home.ChangePorts()
	g.stillPlays(t, guest, "Bo")
	home.PlugIn()
	g.home.PlugIn()
	g.stillPlays(t, guest, "Cy")
	if line := guest.stop(); !changed() || line.Reconnects > 0 {
		t.Errorf("it was to stay on its first connection, at a new port (%v)", changed())
	}
}

func TestWithNoRelayAServerFollowsAGuestWhoseNATChanges(t *testing.T) {
	t.Parallel()
	if !testenv.InOwnNetwork(t) {
		return
	}
	g := &game{Internet: routertest.NewInternet(t)}
	g.host = startOn(t, routertest.Namespace{}, "serve", floor(t), "--listen", routertest.PublicAddress+":47800")
	g.invite = parse[struct{ Invite string }](t, g.host.line()).Invite
	if !strings.HasPrefix(g.invite, "tumbledown://"+routertest.PublicAddress+":47800/1#") {
		t.Errorf("a server on one address offers more: %s", g.invite)
	}
	home := g.Home(routertest.Symmetric)
	guest := g.join(t, home, "Ann")
	awaitThat(t, "the NAT uses a new port", home.ChangePorts())
	home.PlugIn()
	g.stillPlays(t, guest, "Bo")
	if guest.stop().Reconnects > 0 {
		t.Error("it was to stay on its first connection")
	}
}
