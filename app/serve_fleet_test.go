package app

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"tumbledown/netplay"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

// gameServer is what a sidecar knows.
type gameServer struct {
	state                string
	count, capacity      int // of rooms
	invites, mostInvites int // it has no such counter if the second is 0
	annotations          map[string]string
	atReady              int // annotations
	pings, reads         int
	down                 bool
}

// sidecar answers as that of Agones 1.57 does.
type sidecar struct {
	lock sync.Mutex
	gameServer
}

func (s *sidecar) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.lock.Lock()
	defer s.lock.Unlock()
	var body map[string]string
	if r.Method != http.MethodGet && json.NewDecoder(r.Body).Decode(&body) != nil || s.down {
		http.Error(w, "", http.StatusServiceUnavailable)
		return
	}
	answer := "{}"
	switch r.Method + " " + r.URL.Path {
	case "POST /ready":
		s.state = "Ready"
		s.atReady = len(s.annotations)
	case "POST /allocate":
		s.state = "Allocated"
	case "POST /shutdown":
		s.state = "Shutdown"
	case "POST /health":
		s.pings++
	case "PUT /metadata/annotation":
		s.annotations["agones.dev/sdk-"+body["key"]] = body["value"]
	case "PATCH /v1beta1/counters/rooms":
		answer = s.updateCounter(w, body)
	case "PATCH /v1beta1/counters/invites":
		s.invites, _ = strconv.Atoi(body["count"])
	case "GET /gameserver":
		answer = s.describe()
	default:
		w.WriteHeader(http.StatusNotFound)
	}
	fmt.Fprint(w, answer)
}

func (s *sidecar) updateCounter(w http.ResponseWriter, body map[string]string) string {
	if capacity, err := strconv.Atoi(body["capacity"]); err == nil {
		s.capacity = capacity
	}
	if diff, err := strconv.Atoi(body["countDiff"]); err == nil {
		body["count"] = strconv.Itoa(s.count + diff)
	}
	if count, err := strconv.Atoi(body["count"]); err == nil && (count < 0 || count > s.capacity) {
		w.WriteHeader(http.StatusInternalServerError)
		return `{"code":2,"message":"out of range. …","details":[]}`
	} else if err == nil {
		s.count = count
	}
	return fmt.Sprintf(`{"name":"rooms","count":"%d","capacity":"%d"}`, s.count, s.capacity)
}

// describe has no address at first, as a pod that is starting.
func (s *sidecar) describe() string {
	s.reads++
	address := "192.0.2.7"
	if s.reads < 3 {
		address = ""
	}
	annotations, _ := json.Marshal(s.annotations)
	invites := ""
	if s.mostInvites > 0 {
		invites = fmt.Sprintf(`,"invites":{"count":"%d","capacity":"%d"}`, s.invites, s.mostInvites)
	}
	return fmt.Sprintf(`{"object_meta":{"name":"t","namespace":"","uid":"","resource_version":"","generation":"0",
		"creation_timestamp":"-62135596800","deletion_timestamp":"0","annotations":%s,"labels":{}},
		"spec":{"health":{"disabled":false,"period_seconds":0,"failure_threshold":0,"initial_delay_seconds":0}},
		"status":{"state":%q,"address":%q,"addresses":[],"ports":[{"name":"game","port":7654}],"players":null,
		"counters":{"rooms":{"count":"%d","capacity":"%d"}%s},"lists":{"players":{"capacity":"128","values":["a"]}}}}`,
		annotations, s.state, address, s.count, s.capacity, invites)
}

// allocate does what packaging/server/agones/allocation.yaml asks for.
func (g *gameServer) allocate() {
	g.state = "Allocated"
	g.count++
	g.invites++
}

func (s *sidecar) change(change func(*gameServer)) {
	s.lock.Lock()
	defer s.lock.Unlock()
	change(&s.gameServer)
}

func (s *sidecar) now() (g gameServer) {
	s.change(func(present *gameServer) {
		g = *present
		g.annotations = maps.Clone(g.annotations)
	})
	return g
}

// output is what a command has written so far.
type output struct {
	lock sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(text []byte) (int, error) {
	o.lock.Lock()
	defer o.lock.Unlock()
	return o.text.Write(text)
}

func (o *output) String() string {
	o.lock.Lock()
	defer o.lock.Unlock()
	return o.text.String()
}

// member is a server in this process.
type member struct {
	sidecar
	t           *testing.T
	stdout, log output
	terminate   func()
	status      chan int
}

func startMember(t *testing.T, args ...string) *member {
	t.Helper()
	m := &member{t: t, status: make(chan int, 1)}
	m.gameServer = gameServer{
		state: "Scheduled", count: 1, capacity: 10, mostInvites: 4, annotations: map[string]string{},
	}
	web := httptest.NewServer(m)
	t.Cleanup(web.Close)
	t.Setenv("AGONES_SDK_HTTP_PORT", web.URL[strings.LastIndex(web.URL, ":")+1:])
	usual := beat
	beat = 20 * time.Millisecond
	t.Cleanup(func() { beat = usual })
	ctx, terminate := context.WithCancel(t.Context())
	m.terminate = terminate
	args = append([]string{"serve", bareLevel(t), "--agones", "--listen=127.0.0.1:0", "--rooms=3"}, args...)
	go func() { m.status <- run(ctx, args, &m.stdout, &m.log) }()
	m.until("it is ready", func() bool { return m.now().state == "Ready" })
	return m
}

func bareLevel(t *testing.T) string {
	t.Helper()
	return write(t, "bare.json", `{"entities": [{"components": {"collider": {"size": [9, 1, 9]}}}]}`)
}

func (m *member) until(what string, holds func() bool) {
	m.t.Helper()
	for began := time.Now(); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			m.t.Fatalf("still not: %s: %+v\n%s", what, m.now(), &m.log)
		}
	}
}

// join goes to the socket itself, where a cluster would forward the advertised address.
func (m *member) join(number int) *netplay.Session {
	m.t.Helper()
	invite, err := netplay.ParseInvite(m.now().annotations[fmt.Sprint("agones.dev/sdk-invite-", number)])
	testenv.Must(m.t, err)
	_, listening, _ := strings.Cut(m.log.String(), `"listen":"`)
	invite.Address, _, _ = strings.Cut(listening, `"`)
	guest := netplay.Join(simtest.Tumbledown(), invite, netplay.Options{})
	m.t.Cleanup(guest.Close)
	m.until("it has an answer", func() bool { return guest.Status().Player >= 0 || guest.Status().Err != nil })
	return guest
}

func (m *member) stop() {
	m.t.Helper()
	m.terminate()
	m.wantEnd()
}

func (m *member) wantEnd() {
	m.t.Helper()
	m.until("it has ended", func() bool { return len(m.status) > 0 })
	if status := <-m.status; status != 0 || m.now().state != "Shutdown" {
		m.t.Errorf("it ended with %d, as %+v\n%s", status, m.now(), &m.log)
	}
}

func TestAFleetsServerPublishesItsInvitesCountsItsRoomsAndDrains(t *testing.T) {
	m := startMember(t)
	g := m.now()
	invite := g.annotations["agones.dev/sdk-invite-3"]
	if g.atReady != 3 || g.count != 0 || g.capacity != 3 ||
		!strings.HasPrefix(invite, "tumbledown://192.0.2.7:7654/3#") {
		t.Fatalf("it was ready as %+v", g)
	}
	guest := m.join(2)
	m.until("it is allocated", func() bool { return m.now().state == "Allocated" && m.now().count == 2 })

	m.change(func(g *gameServer) { g.down = true })
	m.until("it notes the outage", func() bool { return strings.Contains(m.log.String(), "503") })
	m.change(func(g *gameServer) { g.down = false })

	m.terminate()
	m.until("it takes no allocation", func() bool { return m.now().capacity == 2 })
	pings := m.now().pings
	m.until("it stays healthy", func() bool { return m.now().pings > pings+3 })
	if late := m.join(1).Status(); late.Err == nil || guest.Status().Err != nil || m.now().state != "Allocated" {
		t.Errorf("while it drains, a newcomer has %+v, and the player %+v", late, guest.Status())
	}
	guest.Close()
	m.wantEnd()
	_, secret, _ := strings.Cut(invite, "#")
	if m.stdout.String() != "" || strings.Contains(m.log.String(), secret) {
		t.Errorf("an invite has got out:\n%s%s", &m.stdout, &m.log)
	}
}

func TestARoomThatIsLeftIsHandedOutAgainByANewInvite(t *testing.T) {
	m := startMember(t, "--idle=5s", "--drain=0s")
	m.join(1) // Before any allocation, so that no room is idle on a slow machine.
	guest := m.join(2)
	m.until("both are in use", func() bool { return m.now().count == 2 })
	guest.Close()
	m.until("the room is free", func() bool { return m.now().count == 1 })
	g := m.now()
	if !strings.HasPrefix(g.annotations["agones.dev/sdk-invite-4"], "tumbledown://192.0.2.7:7654/2#") ||
		g.invites != 2 || g.capacity != 3 {
		t.Fatalf("it is free as %+v", g)
	}
	m.change((*gameServer).allocate)
	m.change((*gameServer).allocate)
	if old, next := m.join(2).Status(), m.join(4).Status(); old.Err == nil || next.Err != nil || m.now().count != 3 {
		t.Errorf("the old invite gives %v, and the new one %v: %+v", old.Err, next.Err, m.now())
	}
	m.stop()
}

func TestWithNoCounterOfInvitesTheRoomsWithPlayersAreCountedAndKeepTheirInvites(t *testing.T) {
	m := startMember(t)
	m.change(func(g *gameServer) { g.mostInvites = 0 })
	for range 2 {
		guest := m.join(2)
		m.until("it is counted", func() bool { return m.now().count == 1 })
		guest.Close()
		m.until("it is free", func() bool { return m.now().count == 0 })
	}
	m.stop()
}

func TestADrainHasALimit(t *testing.T) {
	m := startMember(t, "--drain=50ms")
	guest := m.join(1)
	m.stop()
	m.until("the player is told", func() bool { return guest.Status().Err != nil })
}

func TestAServerWaitsForItsFirstAllocationButStopsIfNobodyComes(t *testing.T) {
	m := startMember(t, "--idle=100ms")
	m.until("it has waited longer", func() bool { return m.now().pings > 10 })
	m.change(func(g *gameServer) {
		if g.state != "Ready" || g.capacity != 3 {
			t.Errorf("before any allocation, it is %+v", g)
		}
		g.allocate()
	})
	m.wantEnd()
	if g := m.now(); g.capacity != 1 {
		t.Errorf("it stopped with rooms on offer: %+v", g)
	}
}

func TestASecretFileKeepsTheInvitesAndIsNeverReplaced(t *testing.T) {
	level, file := bareLevel(t), filepath.Join(t.TempDir(), "new", "secret")
	serve := func(rooms, file string) (secrets []string, o outcome) {
		ended, end := context.WithCancel(t.Context())
		end()
		var stdout, log bytes.Buffer
		args := []string{"serve", level, "--listen=127.0.0.1:0", "--rooms", rooms, "--secret-file", file}
		status := run(ended, args, &stdout, &log)
		for line := range strings.Lines(stdout.String()) {
			invite, err := netplay.ParseInvite(line)
			testenv.Must(t, err)
			secrets = append(secrets, invite.Secret)
		}
		return secrets, outcome{status, stdout.String(), log.String()}
	}
	first, _ := serve("2", file)
	again, _ := serve("3", file)
	other, _ := serve("1", file+"2")
	if len(again) != 3 || fmt.Sprint(first) != fmt.Sprint(again[:2]) || first[0] == first[1] || first[0] == other[0] {
		t.Fatalf("the secrets were %v, then %v, and by another file %v", first, again, other)
	}
	if info, _ := os.Stat(file); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("its mode is %v", info.Mode())
	}
	text, _ := os.ReadFile(file)
	changed := bytes.Clone(text)
	changed[20] ^= 1
	for _, damaged := range [][]byte{changed, text[:30], nil, []byte("{}")} {
		testenv.Must(t, os.WriteFile(file, damaged, 0o600))
		_, o := serve("1", file)
		after, _ := os.ReadFile(file)
		if o.status != 1 || !strings.Contains(o.stderr, file+": this file is damaged") || !bytes.Equal(after, damaged) {
			t.Errorf("%q gave %+v, and is now %q", damaged, o, after)
		}
	}
}
