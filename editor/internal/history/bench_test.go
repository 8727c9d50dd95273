package history

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

// BenchmarkSeek jumps about in ten minutes of the dungeon with four bots. It takes a minute to play them first.
func BenchmarkSeek(b *testing.B) {
	level, err := simtest.Tumbledown().Open("dungeon")
	if err != nil {
		b.Fatal(err)
	}
	g := play(b, level, 4, 10*Minute)
	before := heap()
	g.run(11 * Minute)
	held, random := heap()-before, geom.Random(1)
	first, last := g.Span()

	var cursor Cursor
	var times []time.Duration
	for b.Loop() {
		m, began := first+Moment(random.Below(int(last-first))), time.Now()
		if err := cursor.Seek(g.History, m); err != nil {
			b.Fatal(err)
		}
		times = append(times, time.Since(began))
		b.StopTimer()
		if cursor.Frame.Checksum() != g.sums[m] {
			b.Fatalf("moment %d is not as it was", m)
		}
		b.StartTimer()
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "worst-ms")
	b.ReportMetric(float64(held)/1e6, "MB")
	b.ReportMetric(float64(last-first)/float64(Minute), "minutes")
}

func heap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
