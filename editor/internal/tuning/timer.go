package tuning

import (
	"time"

	"tumbledown/sim/action"
	"tumbledown/sim/world"
)

// Cost is what something takes in a tick.
type Cost struct {
	Mean, Peak time.Duration // of late
}

func (c Cost) with(took time.Duration) Cost {
	const memory = 20 // measurements
	if c.Peak == 0 {
		return Cost{took, took}
	}
	return Cost{c.Mean + (took-c.Mean)/memory, max(took, c.Peak-c.Peak/(3*memory))}
}

// Timer times the systems by stepping a copy of a frame. So it works in the past, in a
// replay and on a guest, and the simulation needs no clock. Its zero value is ready.
type Timer struct {
	Systems map[string]Cost // of those that ran
	Tick    Cost

	copied *world.Frame
}

// Measure times the step that follows a frame.
func (t *Timer) Measure(f *world.Frame, players [world.MaxPlayers]action.State) {
	if t.copied == nil || t.copied.Library() != f.Library() {
		*t = Timer{copied: world.NewFrame(f.Library())}
	}
	t.copied.CopyFrom(f)
	before, total := t.Systems, time.Duration(0)
	t.Systems = map[string]Cost{}
	t.copied.StepThrough(&world.Input{Players: players}, func(f *world.Frame, system *world.System) {
		began := time.Now()
		system.Run(f)
		took := time.Since(began)
		t.Systems[system.Name] = before[system.Name].with(took)
		total += took
	})
	t.Tick = t.Tick.with(total)
}
