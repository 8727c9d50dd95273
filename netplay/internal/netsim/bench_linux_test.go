package netsim

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func threadTime() time.Duration {
	var spent unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &spent) // Linux has that clock.
	return time.Duration(spent.Nano())
}

// BenchmarkRollback plays a second in each iteration, and gives the CPU time of a guest's whole
// tick when that rolls back ten ticks or more: verifying, restoring, simulating again and predicting.
func BenchmarkRollback(b *testing.B) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	n, guests := dungeon(b, *firstSeed)
	var times []time.Duration
	depths := 0
	for _, m := range n.machines {
		m.checkEvery = 600
	}
	for _, m := range guests {
		m.timed = func(update func()) {
			began, rollbacks := threadTime(), m.client.Stats().Rollbacks
			update()
			if took, stats := threadTime()-began, m.client.Stats(); stats.Rollbacks > rollbacks && stats.Depth >= 10 {
				times = append(times, took)
				depths += stats.Depth
			}
		}
	}
	for b.Loop() {
		n.run(time.Second)
	}
	slices.Sort(times)
	b.ReportMetric(float64(len(times)), "rollbacks")
	b.ReportMetric(float64(depths)/float64(len(times)), "mean-depth")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
}
