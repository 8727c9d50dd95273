package netplay_test

import (
	"testing"
	"time"

	"tumbledown/netplay"
	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
	"tumbledown/tests/testenv"
)

// trail is the last verified frame, and the inputs that Stepping was given after it.
type trail struct {
	frame  *world.Frame
	inputs []world.Input
}

func (tr *trail) options() netplay.Options {
	return netplay.Options{
		Stepping: func(input *world.Input) { tr.inputs = append(tr.inputs, *input) },
		Verified: func(tick netplay.Tick) error {
			tr.frame = tick.Frame.Clone()
			tr.inputs = nil
			return nil
		},
	}
}

func (tr *trail) wantPanic(t *testing.T, want string) {
	t.Helper()
	defer func() {
		if cause := recover(); cause != want {
			t.Errorf("%d inputs led to %v, want %q", len(tr.inputs), cause, want)
		}
	}()
	for i := range tr.inputs {
		tr.frame.Step(&tr.inputs[i])
	}
}

func TestSteppingIsToldTheWayToAPanicInAPrediction(t *testing.T) {
	t.Parallel()
	fragile := world.System{Name: "fragile", Run: func(f *world.Frame) {
		if f.Input(1).Buttons&world.Kick != 0 {
			panic("an unlucky kick")
		}
	}}
	_, invite := host(t, yard(t, "", world.System{Name: "fragile"}), netplay.Options{})
	var way trail
	options := way.options()
	options.Conditions.Lag = 100 * time.Millisecond
	guest := join(t, invite, options, fragile)
	guest.keepStep(t, 1)
	guest.Hold(action.State{Buttons: world.Kick}, world.Kick)
	guest.wantEnd(t, "an unlucky kick")
	guest.Close()
	way.wantPanic(t, "an unlucky kick")
}

func TestSteppingIsToldTheWayToAPanicInAnEdit(t *testing.T) {
	fragile := world.System{Name: "fragile",
		Checks: []world.Check{{Kind: world.Bodies, Test: func(f *world.Frame, e ecs.Entity) error {
			if world.Bodies.Get(f, e).Mass.Value == 13 {
				panic("an unlucky crate")
			}
			return nil
		}}}}
	var way trail
	alone := open(t, netplay.Play(yard(t, "", fragile), way.options()))
	testenv.Must(t, alone.Step())
	testenv.Must(t, alone.Edit("crate.body.mass", "13"))
	alone.wantEnd(t, "an unlucky crate")
	way.wantPanic(t, "an unlucky crate")
}
