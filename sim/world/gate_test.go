package world

import (
	"slices"
	"testing"
)

func TestAnEventThatACorrectionMovesShowsOnce(t *testing.T) {
	thud := NewPredictedEvent("thud")
	var gate EventGate
	var shown []Tick
	play := func(from, to Tick, verified bool, at ...Tick) {
		for tick := from; tick <= to; tick++ {
			f := &Frame{Tick: tick}
			if slices.Contains(at, tick) {
				f.events = []Event{{Kind: thud, Tick: tick}}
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
	if want := []Tick{5, 9, 30}; !slices.Equal(shown, want) {
		t.Errorf("thuds showed for ticks %v, want %v", shown, want)
	}
}
