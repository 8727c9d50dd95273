package physics

import (
	"fmt"
	"testing"

	"tumbledown/sim/geom"
)

// benchTicks times the next ticks of a lab, from the same start each time.
func benchTicks(b *testing.B, l *lab, ticks int) {
	b.Helper()
	start := NewWorld()
	start.CopyFrom(l.World)
	l.run(ticks) // Let its memory grow.
	b.ReportAllocs()
	for b.Loop() {
		l.CopyFrom(start)
		l.run(ticks)
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*ticks), "ms/tick")
	b.ReportMetric(float64(l.Size())/1e6, "MB")
}

func BenchmarkScene(b *testing.B) {
	for _, name := range []string{"pyramid", "pile", "chains"} {
		b.Run(name, func(b *testing.B) {
			l, _ := scene(b, name)
			benchTicks(b, l, 600)
		})
	}
}

func BenchmarkRollback(b *testing.B) {
	l, _ := scene(b, "pile")
	l.run(300)
	benchTicks(b, l, 10)
}

func BenchmarkAppendState(b *testing.B) {
	l, _ := scene(b, "pile")
	l.run(300)
	var bytes []byte
	for b.Loop() {
		bytes = l.AppendState(bytes[:0])
	}
}

// BenchmarkHeaps shows how a tick grows with the bodies, in one island and in many.
func BenchmarkHeaps(b *testing.B) {
	for _, c := range []struct{ heaps, side int }{{1, 3}, {1, 10}, {10, 10}, {1, 32}} {
		b.Run(fmt.Sprintf("%d of %d", c.heaps, c.side*c.side*10), func(b *testing.B) {
			l := newLab(b)
			for i := range c.heaps {
				l.origin.X = 50 * float32(i)
				l.heap(c.side, 10)
			}
			l.run(100)
			benchTicks(b, l, 30)
		})
	}
}

func BenchmarkTenThousandAsleep(b *testing.B) {
	l := newLab(b)
	l.Sleep = true
	l.floor()
	for i := range 10_000 {
		l.drop(cube(0.8), v(float32(i%100)-50, 0.4, float32(i/100)-50), 20)
	}
	l.run(60)
	l.want("all asleep", l.Counts().Awake == 0)
	for b.Loop() {
		l.run(1)
	}
}

func BenchmarkAddInSortedOrder(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				l := newLab(b)
				for i := range count {
					l.drop(Sphere(0.04), geom.V(float32(i)/10, 0, 0), 1)
				}
			}
		})
	}
}
