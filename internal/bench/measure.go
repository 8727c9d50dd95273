package bench

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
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
	TickP99Ms      float64 `json:"tick_p99_ms"`
	AllocsPerTick  float64 `json:"allocs_per_tick"`
	SnapshotBytes  int     `json:"snapshot_bytes"`
	SnapshotMicros float64 `json:"snapshot_us"`
	RollbackMs     float64 `json:"rollback_ms"`
	Checksum       string  `json:"checksum"`
}

// Measure runs a scene once so that its memory grows, and then times it.
func Measure(ctx context.Context, scene Scene, runs int) (Result, error) {
	start, inputs, err := scene.Prepare()
	if err != nil {
		return Result{}, err
	}
	f, half := start.Clone(), len(inputs)/2
	quickest := slices.Repeat([]float64{math.Inf(1)}, len(inputs)) // seconds, for each tick
	step := func(from, to int) {
		for i := from; i < to && ctx.Err() == nil; i++ {
			began := time.Now()
			f.Step(&inputs[i])
			quickest[i] = min(quickest[i], time.Since(began).Seconds())
		}
	}
	step(0, half)
	middle := f.Clone()
	step(half, len(inputs))
	result := Result{
		Scene: scene.Name, Bodies: world.Bodies.Len(start), Ticks: len(inputs),
		SnapshotBytes: middle.Size(), Checksum: fmt.Sprintf("%016x", f.Checksum()),
	}

	ticks := float64(len(inputs))
	seconds, allocations := best(runs, func() { f.CopyFrom(start); step(0, len(inputs)) })
	result.TickMs, result.AllocsPerTick = rounded(seconds*1e3/ticks), rounded(float64(allocations)/ticks)
	if ctx.Err() != nil {
		return result, ctx.Err()
	}
	result.TickP99Ms = rounded(slices.Sorted(slices.Values(quickest))[len(inputs)*99/100] * 1e3)
	seconds, _ = best(10*runs, func() { f.CopyFrom(middle) })
	result.SnapshotMicros = rounded(seconds * 1e6)
	seconds, _ = best(runs, func() { f.CopyFrom(middle); step(half, half+rollbackTicks) })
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
