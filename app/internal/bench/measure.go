package bench

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"time"

	"tumbledown/sim/world"
)

// rollbackTicks is how far the timed rollback goes, from the middle of a scene.
const rollbackTicks = 10

// Result is what one scene costs. Times are the best of several runs, on one thread.
type Result struct {
	Scene          string  `json:"scene"`
	Bodies         int     `json:"bodies"`
	Ticks          int     `json:"ticks"`
	TickMs         float64 `json:"tick_ms"`
	AllocsPerTick  float64 `json:"allocs_per_tick"`
	SnapshotBytes  int     `json:"snapshot_bytes"`
	SnapshotMicros float64 `json:"snapshot_us"`
	RollbackMs     float64 `json:"rollback_ms"`
	Checksum       string  `json:"checksum"`
}

// Measure runs a scene once so that its memory grows, and then times it.
func Measure(ctx context.Context, scene Scene, runs int) (Result, error) {
	start, err := scene.Load()
	if err != nil {
		return Result{}, err
	}
	f, input := start.Clone(), &world.Input{}
	step := func(ticks int) {
		for i := 0; i < ticks && ctx.Err() == nil; i++ {
			f.Step(input)
		}
	}
	step(scene.Ticks / 2)
	middle := f.Clone()
	step(scene.Ticks - scene.Ticks/2)
	result := Result{
		Scene: scene.Name, Bodies: world.Bodies.Len(start), Ticks: scene.Ticks,
		SnapshotBytes: middle.Size(), Checksum: fmt.Sprintf("%016x", f.Checksum()),
	}

	seconds, allocations := best(runs, func() { f.CopyFrom(start); step(scene.Ticks) })
	result.TickMs, result.AllocsPerTick = rounded(seconds*1e3/float64(scene.Ticks)), rounded(float64(allocations)/float64(scene.Ticks))
	seconds, _ = best(10*runs, func() { f.CopyFrom(middle) })
	result.SnapshotMicros = rounded(seconds * 1e6)
	seconds, _ = best(runs, func() { f.CopyFrom(middle); step(rollbackTicks) })
	result.RollbackMs = rounded(seconds * 1e3)
	return result, ctx.Err()
}

func best(runs int, work func()) (seconds float64, allocations uint64) {
	seconds, allocations = math.Inf(1), math.MaxUint64
	var before, after runtime.MemStats
	for range runs {
		runtime.ReadMemStats(&before)
		began := time.Now()
		work()
		seconds = min(seconds, time.Since(began).Seconds())
		runtime.ReadMemStats(&after)
		allocations = min(allocations, after.Mallocs-before.Mallocs)
	}
	return seconds, allocations
}

func rounded(x float64) float64 { return math.Round(x*1e4) / 1e4 }
