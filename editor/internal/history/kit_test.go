package history

import (
	"path/filepath"
	"testing"

	"tumbledown/assets"
	"tumbledown/sim/bot"
	"tumbledown/sim/replay"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

const yard = `{"entities": [
	{"name": "floor", "position": [0, -0.5, 0], "components": {"collider": {"size": [60, 1, 60]}}},
	{"prefab": "spawn", "position": [0, 0, 4]},
	{"name": "dummy", "prefab": "dummy", "position": [20, 0, 20]},
	{"name": "crate", "prefab": "crate", "position": [1, 2, 0]}
]}`

// game is a match that is played into a history, with the checksum of each moment.
type game struct {
	testing.TB
	*History
	epoch Epoch
	frame *world.Frame
	bots  *bot.Crowd
	sums  []uint64
}

func play(tb testing.TB, level *assets.Level, players int, keep Moment) *game {
	tb.Helper()
	start, err := level.Load(0)
	if err != nil {
		tb.Fatal(err)
	}
	g := &game{TB: tb, History: New(keep), bots: bot.NewCrowd(1, bot.Wander)}
	g.epoch = Epoch{
		Level: level, Start: start, Segment: replay.Segment{Level: level.File, Files: level.Files(), Players: players},
	}
	g.restart()
	return g
}

func playYard(tb testing.TB, extensions ...world.System) *game {
	tb.Helper()
	return play(tb, simtest.Tumbledown(extensions...).FromText("yard.json", []byte(yard)), 1, 0)
}

func (g *game) restart() {
	g.frame = g.epoch.Start.Clone()
	for number := range g.epoch.Segment.Players {
		world.Joining.Raise(g.frame, number)
	}
	g.Begin(g.epoch, g.frame)
	g.sums = append(g.sums, g.frame.Checksum())
}

// run plays some ticks, of which the first has the commands.
func (g *game) run(ticks Moment, commands ...world.Command) {
	for range ticks {
		input := world.Input{Commands: commands}
		g.bots.Fill(g.frame, &input)
		g.Add(g.frame, &input, g.frame.Step(&input))
		g.sums = append(g.sums, g.frame.Checksum())
		commands = nil
	}
}

func set(path, value string) world.Command { return Change{Path: path, Value: value}.Command() }

func frameAt(tb testing.TB, h *History, m Moment) *world.Frame {
	tb.Helper()
	var cursor Cursor
	if err := cursor.Seek(h, m); err != nil || cursor.At != m {
		tb.Fatalf("a seek to %d ends at %d: %v", m, cursor.At, err)
	}
	return cursor.Frame
}

func (g *game) save(from, to Moment) string {
	g.Helper()
	name := filepath.Join(g.TempDir(), "clip.replay")
	if err := g.Clip(from, to).Save(name); err != nil {
		g.Fatal(err)
	}
	return name
}

func open(tb testing.TB, name string, again bool, extensions ...world.System) *Replay {
	tb.Helper()
	r, err := Open(simtest.Tumbledown(extensions...), name, again)
	if err != nil {
		tb.Fatal(err)
	}
	r.Recorded.Await(Never)
	return r
}
