package world_test

import (
	"slices"
	"testing"

	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestAnEventThatACorrectionMovesShowsOnce(t *testing.T) {
	thud := world.NewPredictedEvent("thud")
	empty := simtest.Void(t).Frame()
	var gate world.EventGate
	var shown []world.Tick
	play := func(from, to world.Tick, verified bool, at ...world.Tick) {
		for tick := from; tick <= to; tick++ {
			f := empty.Clone()
			f.Tick = tick
			if slices.Contains(at, tick) {
				f.Emit(world.Event{Kind: thud})
			}
			for _, event := range gate.Admit(nil, f, verified) {
				shown = append(shown, event.Tick)
			}
		}
	}
	play(1, 10, false, 5)
	play(1, 2, true)
	play(3, 12, false, 7)    // It is late.
	play(3, 13, false, 6, 9) // It bounces.
	play(3, 40, true, 4, 10, 30)
	if want := []world.Tick{5, 9, 30}; !slices.Equal(shown, want) {
		t.Errorf("thuds showed for ticks %v, want %v", shown, want)
	}
}
