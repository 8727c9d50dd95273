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
}

// mispredict returns an error if the two ways give different frames.
func mispredict(ctx context.Context, start *world.Frame, inputs []world.Input, runs int) (*Mispredicted, error) {
	saved := start.Clone()
	full := start.Clone()
	reusing := start.Clone()
	full.Physics.SetThreads(1)
	reusing.Physics.SetThreads(1)
	reusing.Physics.Remember()
	play := func(f *world.Frame, inputs []world.Input) float64 {
		return timed(func() {
			f.CopyFrom(saved)
			for i := range inputs {
				f.Step(&inputs[i])
			}
		})
	}
	var fulls, reusings []float64
	for ; len(inputs) >= rollbackTicks; inputs = inputs[rollbackTicks:] {
		right := inputs[:rollbackTicks]
		wrong := [rollbackTicks]world.Input(right)
		for i := range wrong {
			wrong[i].Players[0] = action.State{Right: 127}
		}
		fullSeconds, reusingSeconds := math.Inf(1), math.Inf(1)
		for range runs {
			play(reusing, wrong[:])
			reusingSeconds = min(reusingSeconds, play(reusing, right))
			fullSeconds = min(fullSeconds, play(full, right))
		}
		if difference, differs := diff.First(full, reusing); differs {
			return nil, difference
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		fulls, reusings = append(fulls, fullSeconds), append(reusings, reusingSeconds)
		saved.CopyFrom(full)
	}
	return &Mispredicted{rounded(mean(fulls) * 1e3), rounded(p99(fulls) * 1e3),
		rounded(mean(reusings) * 1e3), rounded(p99(reusings) * 1e3)}, nil
}

func mean(values []float64) (sum float64) {
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}
