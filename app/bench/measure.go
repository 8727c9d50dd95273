package bench

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"

	"tumbledown/sim/feature/player"
	"tumbledown/sim/world"
)

// Result is what one scene costs. Times are the best of several runs, on one thread unless they say otherwise.
type Result struct {
	Scene          string  `json:"scene"`
	Bodies         int     `json:"bodies"`
	Ticks          int     `json:"ticks"`
	TickMs         float64 `json:"tick_ms"`
	TickP99Ms      float64 `json:"tick_p99_ms"`
	AllCoresTickMs float64 `json:"all_cores_tick_ms"`
	AllocsPerTick  float64 `json:"allocs_per_tick"`
	MemoryBytes    int     `json:"memory_bytes"` // of a frame that has played the scene, working memory included
	SnapshotBytes  int     `json:"snapshot_bytes"`
	SnapshotMicros float64 `json:"snapshot_us"`
	RollbackMs     float64 `json:"rollback_ms"`

	Mispredicted *Mispredicted `json:"mispredicted,omitempty"` // if it has players
	Checksum     string        `json:"checksum"`
}

// Measure runs a scene once so that its memory grows, and then times it.
func Measure(ctx context.Context, scene Scene, runs int) (Result, error) {
	start, inputs, err := scene.Prepare()
	if err != nil {
		return Result{}, err
	}
	quickest := slices.Repeat([]float64{math.Inf(1)}, len(inputs)) // seconds, for each tick
	before := liveBytes()
	f, half := start.Clone(), len(inputs)/2
	step := func(from, to int) {
		for i := from; i < to && ctx.Err() == nil; i++ {
			quickest[i] = min(quickest[i], timed(func() { f.Step(&inputs[i]) }))
		}
	}
	whole := func() { f.CopyFrom(start); step(0, len(inputs)) }
	f.Physics.SetThreads(1)
	whole()
	result := Result{
		Scene: scene.Name, Bodies: world.Bodies.Len(start), Ticks: len(inputs), MemoryBytes: liveBytes() - before,
		Checksum: fmt.Sprintf("%016x", f.Checksum()),
	}
	f.CopyFrom(start)
	step(0, half)
	middle := f.Clone()
	result.SnapshotBytes = middle.Size()

	ticks := float64(len(inputs))
	seconds, allocations := best(runs, whole)
	result.TickMs = rounded(seconds * 1e3 / ticks)
	result.AllocsPerTick = rounded(float64(allocations) / ticks)
	if ctx.Err() != nil {
		return result, ctx.Err()
	}
	result.TickP99Ms = rounded(p99(quickest) * 1e3)
	seconds, _ = best(10*runs, func() { f.CopyFrom(middle) })
	result.SnapshotMicros = rounded(seconds * 1e6)
	seconds, _ = best(runs, func() { f.CopyFrom(middle); step(half, half+rollbackTicks) })
	result.RollbackMs = rounded(seconds * 1e3)

	f.Physics.SetThreads(0)
	seconds, _ = best(runs, whole)
	result.AllCoresTickMs = rounded(seconds * 1e3 / ticks)
	if player.Players.Len(start) > 0 {
		if result.Mispredicted, err = mispredict(ctx, start, inputs, runs); err != nil {
			return result, err
		}
	}
	return result, ctx.Err()
}

func timed(work func()) (seconds float64) {
	began := time.Now()
	work()
	return time.Since(began).Seconds()
}

func best(runs int, work func()) (seconds float64, allocations uint64) {
	seconds, allocations = math.Inf(1), math.MaxUint64
	var before, after runtime.MemStats
	for range runs {
		runtime.ReadMemStats(&before)
		seconds = min(seconds, timed(work))
		runtime.ReadMemStats(&after)
		allocations = min(allocations, after.Mallocs-before.Mallocs)
	}
	return seconds, allocations
}

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func p99(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)*99/100] }

func rounded(x float64) float64 { return math.Round(x*1e4) / 1e4 }
