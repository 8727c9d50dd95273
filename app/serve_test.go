package app

import (
	"bufio"
	"bytes"
	"context"
	"debug/elf"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"tumbledown/netplay"
	"tumbledown/sim"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/replay"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

// serverLog is any line of a server's log.
type serverLog struct{ Level, Msg, Room, Address, Name string }

// served is a server in a process of its own.
type served struct {
	*exec.Cmd
	invites []string
	log     *bufio.Scanner
}

func startServer(t *testing.T, program string, rooms int, args ...string) *served {
	t.Helper()
	s := &served{
		Cmd: exec.CommandContext(t.Context(), program,
			append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...),
	}
	stdout, _ := s.StdoutPipe()
	stderr, _ := s.StderrPipe()
	if err := s.Start(); err != nil {
		t.Fatal(err)
	}
	s.log = bufio.NewScanner(stderr)
	for lines := bufio.NewScanner(stdout); len(s.invites) < rooms && lines.Scan(); {
		s.invites = append(s.invites, parse[struct{ Invite string }](t, lines.Text()).Invite)
	}
	if len(s.invites) < rooms {
		s.await(t, "listening")
	}
	return s
}

// await reads the log up to a message. Every line must be JSON.
func (s *served) await(t *testing.T, message string) serverLog {
	t.Helper()
	for s.log.Scan() {
		if line := parse[serverLog](t, s.log.Text()); line.Msg == message {
			return line
		}
	}
	t.Fatalf("the log has ended without %q", message)
	return serverLog{}
}

// startProcess starts a command with a cache folder of its own.
func startProcess(t *testing.T, program, cache string, args []string) (finish func() outcome) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	process := exec.CommandContext(t.Context(), program, args...)
	process.Env = append(os.Environ(), "XDG_CACHE_HOME="+cache)
	process.Stdout = &stdout
	process.Stderr = &stderr
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	return func() outcome {
		_ = process.Wait()
		return outcome{process.ProcessState.ExitCode(), stdout.String(), stderr.String()}
	}
}

func get(t *testing.T, url string) string {
	t.Helper()
	response, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return response.Status + "\n" + string(body)
}

const yardLevel = `{"entities": [
	{"name": "floor", "position": [0, -0.5, 0], "components": {"collider": {"size": [40, 1, 40]}}},
	{"name": "box", "prefab": %q, "position": [0, 0.5, -2], "components": {"collider": {"size": [1, 1, 1]},
	  "body": {"mass": 9}, "grabbable": {}}},
	{"prefab": "spawn", "position": [5, 0, 0]}, {"prefab": "spawn"}]}`

func TestAServerAndBotsPlayAsProcessesOverLoopback(t *testing.T) {
	testenv.Need(t, runtime.GOOS == "linux", "Linux")
	model := write(t, "box.gltf", `{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{}]}`)
	program := build(t, "0")
	level := write(t, "yard.json", fmt.Sprintf(yardLevel, "../"+filepath.Base(filepath.Dir(model))+"/box.gltf"))
	if binary, err := elf.Open(program); err != nil || binary.Section(".interp") != nil {
		t.Errorf("the server is not one static binary (%v)", err)
	}
	folder := filepath.Dir(level)
	server := startServer(t, program, 2, level,
		"--rooms", "2", "--metrics", "127.0.0.1:0", "--record", filepath.Join(folder, "match.replay"))
	web := "http://" + server.await(t, "metrics").Address
	startBot := func(args ...string) func() outcome {
		return startProcess(t, program, folder, append([]string{"bot", "--join"}, args...))
	}

	stayer := startBot(server.invites[0], "--name", "Stayer", "--script", write(t, "still.jsonl", ""))
	if line := server.await(t, "player connected"); line.Room != "1" || line.Name != "Stayer" {
		t.Errorf("the log says %+v", line)
	}
	// The script's player 0 is the room's player 1, and its tick 20 is some later one.
	scripted := startBot(server.invites[0], "--script", write(t, "grab.jsonl", `{"tick": 1, "player": 0, "aim": "box"}
		{"tick": 20, "player": 0, "buttons": ["grab"]}
		{"tick": 21, "set": "box.body.mass", "value": 1}
		{"tick": 120, "leave": 0}`))
	crowd := startBot(server.invites[1], "--count", "3", "--seconds", "3", "--lag", "60ms",
		"--loss", "0.05", "--record", filepath.Join(folder, "guest.replay"))
	if o := startBot(server.invites[1] + "x")(); o.status != 1 || o.stdout != "" ||
		!strings.Contains(o.stderr, "secret is wrong") {
		t.Errorf("a wrong secret gave %+v", o)
	}
	if o := scripted(); o.status != 0 || parse[botLine](t, o.stdout).Player != 1 ||
		!strings.Contains(o.stderr, "only the host may edit") {
		t.Errorf("the scripted bot gave %+v", o)
	}
	wantBotLines(t, crowd(), 3)
	if kept, _ := filepath.Glob(filepath.Join(folder, "tumbledown", "levels", "*")); len(kept) != 2 {
		t.Errorf("the cache has %v, want the level and its model", kept)
	}
	for path, want := range map[string]string{
		"/healthz": "200 OK\nok: 2 of 2", "/metrics": "\ntumbledown_room_joins_total{room=\"2\"} 3\n",
	} {
		if got := get(t, web+path); !strings.Contains(got, want) {
			t.Errorf("%s gave %s", path, got)
		}
	}

	_ = server.Process.Signal(syscall.SIGTERM)
	server.await(t, "stopped")
	if server.Wait() != nil {
		t.Errorf("after SIGTERM: %v", server.ProcessState)
	}
	if o := stayer(); o.status != 1 || !strings.Contains(o.stderr, "the host has ended the game") ||
		parse[botLine](t, o.stdout).VerifiedTick < 100 {
		t.Errorf("the bot that stayed gave %+v", o)
	}
	wantReplays(t, folder)
}

func wantReplays(t *testing.T, folder string) {
	t.Helper()
	for _, name := range []string{"match-1.replay", "match-2.replay", "guest.replay"} {
		if o := tumbledown(t, "replay", "--verify", filepath.Join(folder, name)); o.status != 0 ||
			o.stderr != "" || parse[line](t, o.stdout).Tick < 60 {
			t.Errorf("%s gave %+v", name, o)
		}
	}
	if events := recordedEvents(t, filepath.Join(folder, "match-1.replay")); !strings.Contains(events,
		"grabbed player1 box\n") {
		t.Errorf("the room's events were:\n%s", events)
	}
}

func wantBotLines(t *testing.T, o outcome, count int) {
	t.Helper()
	lines := strings.Split(strings.TrimSpace(o.stdout), "\n")
	if o.status != 0 || len(lines) != count {
		t.Fatalf("the bots gave %+v", o)
	}
	for i, text := range lines {
		l := parse[botLine](t, text)
		if l.Player != i || l.JoinMs < 180 || l.JoinBytes <= 0 || l.BytesDown <= l.JoinBytes || l.BytesUp <= 0 ||
			l.Rollbacks == 0 || l.MaxRollback < 3 || l.ChecksumsCompared == 0 || l.Desyncs != 0 {
			t.Errorf("client %d gave %s", i, text)
		}
	}
}

func recordedEvents(t *testing.T, name string) (events string) {
	t.Helper()
	data, _ := os.ReadFile(name)
	reader, err := replay.NewReader(bytes.NewReader(data), sim.NewGame().Actions())
	if err != nil {
		t.Fatal(err)
	}
	for tick, err := reader.Next(); err == nil; tick, err = reader.Next() {
		for _, event := range tick.Events {
			events += event.Kind + " " + event.Entity + " " + event.Other + "\n"
		}
	}
	return events
}

func TestAnInviteCarriesTheAdvertisedAddress(t *testing.T) {
	for flag, want := range map[string]string{
		"example.org:9": "example.org:9", "example.org": "example.org:7", "example.org:0": "example.org:7",
		"[2001:db8::1]:9": "[2001:db8::1]:9", "2001:db8::1": "[2001:db8::1]:7",
	} {
		var a advertised
		if err := a.UnmarshalText([]byte(flag)); err != nil || a.address(netip.MustParseAddrPort("0.0.0.0:7")) != want {
			t.Errorf("--advertise %s gave %+v (%v), want %s", flag, a, err, want)
		}
	}
}

func TestAServerOnEveryInterfaceInvitesToOneThatFriendsCanReach(t *testing.T) {
	if !testenv.InOwnNetwork(t) {
		return
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	var stdout, stderr bytes.Buffer
	status := run(stopped, []string{"serve", write(t, "empty.json", "{}")}, &stdout, &stderr)
	if status != 0 || !strings.HasPrefix(stdout.String(), `{"invite":"tumbledown://`+testenv.OwnAddress+":47800/1#") ||
		!strings.Contains(stderr.String(), "local network only") {
		t.Errorf("exit %d: %s%s", status, &stdout, &stderr)
	}
}

// joinServed runs a server in this process until the test ends, and joins it.
func joinServed(t *testing.T, args ...string) *netplay.Session {
	t.Helper()
	output, stdout := io.Pipe()
	var server sync.WaitGroup
	t.Cleanup(server.Wait)
	server.Go(func() {
		defer stdout.Close()
		run(t.Context(), append([]string{"serve", "--listen", "127.0.0.1:0"}, args...), stdout, io.Discard)
	})
	var line struct{ Invite netplay.Invite }
	testenv.Must(t, json.NewDecoder(output).Decode(&line))
	guest := netplay.Join(simtest.Tumbledown(), line.Invite, netplay.Options{})
	t.Cleanup(guest.Close)
	return guest
}

func TestAServedModelGetsAFloor(t *testing.T) {
	guest := joinServed(t, "../assets/prefabs/crate.glb")
	var shown netplay.Picture
	for limit := time.Now().Add(time.Minute); shown.Frame == nil; time.Sleep(time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("the guest has %+v", guest.Status())
		}
		guest.Show(&shown)
	}
	f := shown.Frame
	spawn := f.Find("spawn")
	if spawn == 0 {
		t.Fatal("there is no spawn point")
	}
	if _, found := f.Physics.Ray(f.Pose(spawn).Position.Add(geom.Up(-2)), geom.Up(1.5), physics.Filter{}); !found {
		t.Error("there is nothing under the spawn point")
	}
}

func TestAServerStartsAFreshClimbAfterOneHasEnded(t *testing.T) {
	usual := resultsTime
	t.Cleanup(func() { resultsTime = usual })
	resultsTime = 100 * time.Millisecond
	guest := joinServed(t, "climb", "--crags", "testdata/crags")
	var shown netplay.Picture
	var first, now climb.Report
	for limit := time.Now().Add(time.Minute); now.Seed == first.Seed; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("the climb is still %+v", now)
		}
		guest.Show(&shown)
		if shown.Frame == nil {
			continue
		}
		if status, climbing := climb.Status(shown.Frame); climbing {
			now = status
		}
		if first.Seed == 0 {
			first = now
		}
	}
	if now.Crag != 1 || now.Tier != 1 {
		t.Errorf("the next climb is %+v", now)
	}
}

func TestWrongNetplayCommandLinesAreRefused(t *testing.T) {
	const invite = "tumbledown://127.0.0.1:9/1#abcdefghijklmnopqrstuvwxyz" // No line gets as far as to use it.
	old := write(t, "old.replay", "an old recording")
	for _, c := range []struct {
		status int
		want   string
		args   []string
	}{
		{2, "HOST:PORT", []string{"serve", "--listen", "47800"}},
		{2, "friends can reach", []string{"serve", "--listen", "127.0.0.1:0", "--advertise", "0.0.0.0:1"}},
		{2, "--rooms", []string{"serve", "--listen", "127.0.0.1:0", "--rooms", "0"}},
		{2, "from 1 to 16", []string{"serve", "--listen", "127.0.0.1:0", "--seats", "0"}},
		{2, "from 1 to 16", []string{"play", "--seats", "17"}},
		{2, "needs --join", []string{"play", "--spectate"}},
		{1, "cannot record", []string{"serve", "hall", "--listen", "127.0.0.1:0", "--record", filepath.Join(old, "x")}},
		{2, "--join", []string{"bot"}},
		{2, "not a whole invite", []string{"bot", "--join", "127.0.0.1:9"}},
		{2, "--host", []string{"bot", "--join", invite, "--host", ":0"}},
		{2, "takes no level", []string{"bot", "--join", invite, "hall"}},
		{2, "for the level climb", []string{"bot", "--host", "127.0.0.1:0", "--seed", "1"}},
		{2, "--count", []string{"bot", "--join", invite, "--count", "0"}},
		{2, "--seconds", []string{"bot", "--join", invite, "--seconds", "NaN"}},
		{2, "--loss", []string{"bot", "--join", invite, "--loss", "5"}},
		{1, "s.jsonl:1: player 1 is not one of",
			[]string{"bot", "--join", invite, "--script", write(t, "s.jsonl", `{"tick": 1, "player": 1}`)}},
		{1, `has no "join"`,
			[]string{"bot", "--join", invite, "--script", write(t, "s.jsonl", `{"tick": 1, "join": 0}`)}},
	} {
		if o := tumbledown(t, c.args...); o.status != c.status || !strings.Contains(o.stderr, c.want) {
			t.Errorf("%v gave %+v, want exit %d and %q", c.args, o, c.status, c.want)
		}
	}
}
