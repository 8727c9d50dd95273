package bench

import (
	"context"
	"math"

	"tumbledown/sim/action"
	"tumbledown/sim/diff"
	"tumbledown/sim/world"
)

// rollbackTicks is how far a timed rollback goes.
const rollbackTicks = 10

// Mispredicted is what a rollback costs after a wrong guess about player 0, over every ten ticks of a
// scene: in full, and in a frame that remembers, as a netplay client's does. Each includes the restore.
type Mispredicted struct {
	FullMs       float64 `json:"full_ms"`
	FullP99Ms    float64 `json:"full_p99_ms"`
	ReusingMs    float64 `json:"reusing_ms"`
	ReusingP99Ms float64 `json:"reusing_p99_ms"`

	AllCoresReusingMs    float64 `json:"all_cores_reusing_ms"`
	AllCoresReusingP99Ms float64 `json:"all_cores_reusing_p99_ms"`
}

// mispredict returns an error if the ways give different frames.
func mispredict(ctx context.Context, start *world.Frame, inputs []world.Input, runs int) (*Mispredicted, error) {
	saved := start.Clone()
	full := start.Clone()
	reusing := start.Clone()
	full.Physics.SetThreads(1)
	reusing.Physics.Remember()
	play := func(f *world.Frame, inputs []world.Input) (ms float64) {
		return 1e3 * timed(func() {
			f.CopyFrom(saved)
			for i := range inputs {
				f.Step(&inputs[i])
			}
		})
	}
	var fulls, reusings, allCores []float64 // ms
	for ; len(inputs) >= rollbackTicks && ctx.Err() == nil; inputs = inputs[rollbackTicks:] {
		right := inputs[:rollbackTicks]
		wrong := [rollbackTicks]world.Input(right)
		for i := range wrong {
			wrong[i].Players[0] = action.State{Right: 127}
		}
		correct := func(threads int) float64 {
			reusing.Physics.SetThreads(threads)
			play(reusing, wrong[:])
			return play(reusing, right)
		}
		fullMs, reusingMs, allCoresMs := math.Inf(1), math.Inf(1), math.Inf(1)
		for range runs {
			reusingMs = min(reusingMs, correct(1))
			allCoresMs = min(allCoresMs, correct(0))
			fullMs = min(fullMs, play(full, right))
		}
		if difference, differs := diff.First(full, reusing); differs {
			return nil, difference
		}
		fulls = append(fulls, fullMs)
		reusings = append(reusings, reusingMs)
		allCores = append(allCores, allCoresMs)
		saved.CopyFrom(full)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return &Mispredicted{
		FullMs: rounded(mean(fulls)), FullP99Ms: rounded(p99(fulls)),
		ReusingMs: rounded(mean(reusings)), ReusingP99Ms: rounded(p99(reusings)),
		AllCoresReusingMs: rounded(mean(allCores)), AllCoresReusingP99Ms: rounded(p99(allCores)),
	}, nil
}

func mean(values []float64) (sum float64) {
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}
