package netplay_test

import (
	"crypto/rand"
	"flag"
	"fmt"
	"strings"
	"testing"
	"time"

	"tumbledown/netplay"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

// These tests play in real time, and mostly wait. So they all run at once, however few cores there are.
func TestMain(m *testing.M) {
	if err := flag.Set("test.parallel", "32"); err != nil {
		panic(err)
	}
	m.Run()
}

const loopback = "127.0.0.1:0"

// yard is a floor, a crate, and perhaps more.
func yard(t *testing.T, more string, extensions ...world.System) *netplay.Level {
	t.Helper()
	level, err := netplay.Load(simtest.Tumbledown(extensions...).FromText("yard.json", fmt.Appendf(nil, `{"entities": [
		{"name": "floor", "position": [0, -0.5, 0], "components": {"collider": {"size": [400, 1, 400]}}},
		{"name": "crate", "position": [9, 0.5, 9],
			"components": {"collider": {"size": [1, 1, 1]}, "body": {"mass": 20}}}
		%s]}`, more)))
	testenv.Must(t, err)
	return level
}

func until(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			t.Fatalf("still not: %s", what)
		}
	}
}

// window is a session and its picture.
type window struct {
	*netplay.Session
	netplay.Picture
}

func open(t *testing.T, session *netplay.Session) *window {
	t.Helper()
	t.Cleanup(session.Close)
	return &window{Session: session}
}

func host(t *testing.T, level *netplay.Level, options netplay.Options) (*window, netplay.Invite) {
	t.Helper()
	w := open(t, netplay.Play(level, options))
	testenv.Must(t, w.Host(loopback))
	return w, w.Status().Invite
}

func serve(t *testing.T, level *netplay.Level, options netplay.ServerOptions) *netplay.Server {
	t.Helper()
	options.Listen = loopback
	server, err := netplay.Serve(level, options)
	testenv.Must(t, err)
	t.Cleanup(server.Close)
	return server
}

func join(t *testing.T, invite netplay.Invite, options netplay.Options, extensions ...world.System) *window {
	t.Helper()
	w := open(t, netplay.Join(simtest.Tumbledown(extensions...), invite, options))
	w.reach(t, netplay.Playing)
	return w
}

func (w *window) reach(t *testing.T, phase netplay.Phase) netplay.Status {
	t.Helper()
	var status netplay.Status
	until(t, phase.String(), func() bool {
		status = w.Status()
		return status.Phase == phase || status.Phase == netplay.Ended
	})
	if status.Phase != phase {
		t.Fatalf("it has ended, and is not %v: %s", phase, status.Message)
	}
	return status
}

func (w *window) wantEnd(t *testing.T, words string) {
	t.Helper()
	if status := w.reach(t, netplay.Ended); status.Err == nil || !strings.Contains(status.Message, words) {
		t.Errorf("it ended with %q, want %q in that", status.Message, words)
	}
}

// hearOf waits to be told of a change of host.
func (w *window) hearOf(t *testing.T, news string) {
	t.Helper()
	until(t, news, func() bool { return w.Status().HostChange == news })
	w.reach(t, netplay.Playing)
}

// see waits until the picture shows something.
func (w *window) see(t *testing.T, what string, holds func(*world.Frame) bool) {
	t.Helper()
	until(t, what, func() bool {
		w.Show(&w.Picture)
		return w.Frame != nil && holds(w.Frame)
	})
}

// keepStep waits for some more checksums, which must all agree.
func (w *window) keepStep(t *testing.T, checksums int) {
	t.Helper()
	checksums += w.Stats().ChecksumsCompared
	until(t, "checksums are compared", func() bool {
		return w.Stats().ChecksumsCompared >= checksums || w.Status().Err != nil
	})
	if stats, status := w.Stats(), w.Status(); stats.Desyncs > 0 || status.Err != nil {
		t.Fatalf("out of step: %+v %s%s", stats, status.Message, status.Report)
	}
}

func has(name string) func(*world.Frame) bool {
	return func(f *world.Frame) bool { return f.Find(name) != 0 }
}

func lacks(name string) func(*world.Frame) bool {
	return func(f *world.Frame) bool { return f.Find(name) == 0 }
}

func crateWeighs(mass float32) func(*world.Frame) bool {
	return func(f *world.Frame) bool { return world.Bodies.Get(f, f.Find("crate")).Mass.Value == mass }
}

// noise returns letters that hardly compress.
func noise(length int) string {
	var text strings.Builder
	for text.Len() < length {
		text.WriteString(rand.Text())
	}
	return text.String()
}
