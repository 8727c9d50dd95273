package replay_test

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/bot"
	"tumbledown/sim/replay"
	"tumbledown/sim/world"
	"tumbledown/tests/testenv"
)

// benchmarkRecording reports what a tick takes to simulate, and to record.
func benchmarkRecording(b *testing.B, level *assets.Level, players int) {
	b.Helper()
	f, err := sim.Load(level.File, level, players)
	testenv.Must(b, err)
	crowd := bot.NewCrowd(1, bot.Wander)
	var input world.Input
	step := func() {
		crowd.Fill(f, &input)
		f.Step(&input)
	}
	for range 120 {
		step()
	}
	w, err := replay.NewWriter(io.Discard)
	testenv.Must(b, err)
	testenv.Must(b, w.Begin(&replay.Segment{Level: level.File}, f))
	var stepping, recording time.Duration
	for b.Loop() {
		began := time.Now()
		step()
		stepped := time.Now()
		testenv.Must(b, w.Add(f, &input))
		stepping += stepped.Sub(began)
		recording += time.Since(stepped)
	}
	b.ReportMetric(float64(stepping.Nanoseconds())/float64(b.N), "step-ns")
	b.ReportMetric(float64(recording.Nanoseconds())/float64(b.N), "record-ns")
}

func BenchmarkRecordingTheDungeon(b *testing.B) {
	for _, players := range []int{0, 4, 16} {
		b.Run(fmt.Sprint(players, " players"), func(b *testing.B) {
			level, err := assets.Open("dungeon")
			testenv.Must(b, err)
			benchmarkRecording(b, level, players)
		})
	}
}

func BenchmarkRecordingRestingCrates(b *testing.B) {
	for _, side := range []int{32, 100} {
		var text strings.Builder
		text.WriteString(`{"entities": [
			{"position": [0, -0.5, 0], "components": {"collider": {"size": [500, 1, 500]}}}`)
		for i := range side * side {
			fmt.Fprintf(&text, `, {"prefab": "crate", "position": [%d, 0, %d]}`, 2*(i%side), 2*(i/side))
		}
		b.Run(fmt.Sprint(side*side), func(b *testing.B) {
			benchmarkRecording(b, assets.FromText("crates.json", []byte(text.String()+"]}")), 0)
		})
	}
}
