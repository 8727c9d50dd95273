//go:build cgo && linux

package app

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tumbledown/tests/soundtest"
	"tumbledown/tests/testenv"
)

// desk is a person at the real program: X events go in, and --watch tells what is on the screen.
type desk struct {
	t       *testing.T
	xdotool string
	game    *exec.Cmd
	stderr  bytes.Buffer
	ended   chan struct{}
	walking bool

	lock     sync.Mutex
	entities map[string]line
	events   []string
	invite   string
}

// windowed returns the full build's command, as for a new player with no sound card.
func windowed(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	testenv.Display(t)
	soundtest.Isolate(t)
	command := exec.Command(build(t, "1"), args...)
	command.Env = append(os.Environ(), "XDG_CONFIG_HOME="+t.TempDir(), "XDG_CACHE_HOME="+scratch)
	return command
}

func sitDown(t *testing.T, args ...string) *desk {
	t.Helper()
	d := &desk{t: t, xdotool: testenv.Program(t, "xdotool"), ended: make(chan struct{}), entities: map[string]line{}}
	d.game = windowed(t, append([]string{"play", "--every", "1", "--quality", "low"}, args...)...)
	d.game.Stderr = &d.stderr
	output, err := d.game.StdoutPipe()
	if err == nil {
		err = d.game.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	go d.watch(bufio.NewScanner(output))
	t.Cleanup(func() {
		d.walk(false)
		_ = d.game.Process.Kill() // It may have quit.
		<-d.ended
	})
	d.until("the game runs", func() bool { return d.see("player0").Tick > 10 })
	return d
}

func (d *desk) watch(lines *bufio.Scanner) {
	defer close(d.ended)
	for lines.Scan() {
		var l struct {
			line
			Invite string
		}
		if err := json.Unmarshal(lines.Bytes(), &l); err != nil {
			d.t.Error(err)
		}
		d.lock.Lock()
		switch {
		case l.Invite != "":
			d.invite = l.Invite
		case l.Event != "":
			d.events = append(d.events, l.Event+" "+l.Entity+" "+l.Other)
		default:
			d.entities[l.Entity] = l.line
		}
		d.lock.Unlock()
	}
	_ = d.game.Wait() // The tests look at its exit status.
}

func (d *desk) see(name string) line {
	d.lock.Lock()
	defer d.lock.Unlock()
	return d.entities[name]
}

func (d *desk) happened() []string {
	d.lock.Lock()
	defer d.lock.Unlock()
	return slices.Clone(d.events)
}

func (d *desk) do(format string, args ...int) {
	d.t.Helper()
	words := strings.Fields(format)
	for _, arg := range args {
		words = append(words, fmt.Sprint(arg))
	}
	if output, err := exec.Command(d.xdotool, words...).CombinedOutput(); err != nil {
		d.t.Fatalf("xdotool %v: %v: %s", words, err, output)
	}
}

// until waits for the game, not for the clock: its limit only keeps a broken one from hanging the tests.
func (d *desk) until(what string, done func() bool) {
	d.t.Helper()
	for limit := time.After(time.Minute); !done(); {
		select {
		case <-limit:
			d.t.Fatalf("waited in vain until %s; the player is %+v after %q", what, d.see("player0"), d.happened())
		case <-d.ended:
			d.t.Fatalf("the game ended before %s: %s", what, &d.stderr)
		case <-time.After(5 * time.Millisecond):
		}
	}
}

// wait lets ticks pass. A drawn frame is at most 15 of them.
func (d *desk) wait(ticks int) {
	d.t.Helper()
	end := d.see("player0").Tick + ticks
	d.until("time has passed", func() bool { return d.see("player0").Tick >= end })
}

func (d *desk) walk(walking bool) {
	if walking != d.walking {
		d.walking = walking
		d.do(map[bool]string{true: "keydown w", false: "keyup w"}[walking])
	}
}

// lookAt moves the mouse toward a point, and reports whether the look was already on it.
func (d *desk) lookAt(point [3]float64) bool {
	const countsPerDegree, nearEnough = 10, 4
	me := d.see("player0")
	x, y, z := point[0]-me.Position[0], point[1]-me.Position[1]-1.6, point[2]-me.Position[2]
	yaw := math.Remainder(math.Atan2(-x, -z)*180/math.Pi-me.Components.Controls.Yaw, 360)
	pitch := math.Atan2(y, math.Hypot(x, z))*180/math.Pi - me.Components.Controls.Pitch
	if math.Hypot(yaw, pitch) < nearEnough {
		return true
	}
	// A sweep of the mouse is many small moves, and one huge one would meet the screen's edge.
	d.do("mousemove_relative --", int(-countsPerDegree*max(-15, min(15, yaw))),
		int(-countsPerDegree*max(-15, min(15, pitch))))
	d.until("the look has moved", func() bool {
		now := d.see("player0")
		return now.Components.Controls != me.Components.Controls || now.Tick > me.Tick+45
	})
	return false
}
