package netsim

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"tumbledown/netplay/internal/client"
	"tumbledown/netplay/internal/play"
	"tumbledown/sim"
	"tumbledown/sim/replay"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

// planted is a system that does nothing, or if it is given a tick, makes the crate fall faster from then on.
func planted(at world.Tick) world.System {
	return world.System{Name: "planted", Run: func(f *world.Frame) {
		if f.Tick == at {
			world.Bodies.Get(f, f.Find("crate")).GravityScale = 2
		}
	}}
}

func TestADesyncIsReportedAndMendedAndRecorded(t *testing.T) {
	t.Parallel()
	const fault = 200
	n := newNetwork(t, 1)
	host, guest := n.machine(path{}).host(load(t, "", planted(-1))), n.machine(poor)
	guest.faulty = true
	guest.join(host, func(o *client.Options) {
		o.Game = simtest.Tumbledown(planted(fault))
		o.Reports = t.TempDir()
	})
	guests, hosts := record(guest), record(host)
	n.until("a report", 10*time.Second, func() bool { return guest.client.Status().Report != "" })
	guest.faulty = false // From here on, every frame is the room's again.
	n.run(2 * time.Second)

	stats := guest.client.Stats()
	want(t, stats.Desyncs == 1 && host.room.Counters().Desyncs == 1 && stats.Stalled == 0 &&
		n.compared > 100, "%d frames agreed after: %+v", n.compared, stats)
	_, name, _ := strings.Cut(guest.client.Status().Report, "Its report is ")
	report, err := os.ReadFile(name)
	want(t, strings.Contains(string(report),
		"last agreed tick: 180\ntick: 210\nentity: \"crate\"\nfield: body.gravity_scale\n"), "the report (%v) is:\n%s",
		err, report)

	host.room.ChangeLevel(host.room.Level())
	n.run(2 * time.Second)
	host.room.ChangeLevel(load(t, `, {"prefab": "barrel", "position": [4, 0, 4]}`, planted(-1)))
	n.run(2 * time.Second)
	want(t, hosts(planted(-1)) == 3, "the host's replay lacks a segment for the start, the restart or the new level")
	want(t, guests(planted(fault)) == 4,
		"the guest's replay lacks a segment for the join, the resync, the restart or the new level")
}

// record saves what a machine verifies. The function that it returns simulates that again, and counts its segments.
func record(m *machine) func(extension world.System) (segments int) {
	var file bytes.Buffer
	writer, err := replay.NewWriter(&file)
	begun := 0
	m.onTick = func(tick play.Tick) {
		if tick.Segment != nil {
			err = errors.Join(err, writer.Begin(tick.Segment, tick.Frame))
			begun++
		} else {
			err = errors.Join(err, writer.Add(tick.Frame, tick.Input))
		}
	}
	return func(extension world.System) int {
		err = errors.Join(err, writer.Close())
		reader, unread := replay.NewReader(&file, sim.NewGame().Actions())
		if err = errors.Join(err, unread); err != nil {
			m.tb.Fatal(err)
		}
		player, err := replay.NewPlayer(reader, func(s *replay.Segment) (*world.Frame, error) {
			return sim.Load(s.Level, simtest.Tumbledown().FromFiles(s.Level, s.Files), s.Players, extension)
		})
		for err == nil {
			err = player.Step()
		}
		if !errors.Is(err, io.EOF) || player.Frame().Tick != m.lastTick {
			m.tb.Fatalf("%v: its replay ends with %v, and it verified up to tick %d", m.address, err, m.lastTick)
		}
		return begun
	}
}
