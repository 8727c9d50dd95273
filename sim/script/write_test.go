package script_test

import (
	"slices"
	"testing"

	"tumbledown/sim"
	"tumbledown/sim/action"
	"tumbledown/sim/geom"
	"tumbledown/sim/script"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestAWrittenScriptGivesTheSameInputs(t *testing.T) {
	random, inputs := geom.Random(1), make([]world.Input, 6000)
	for i := range inputs {
		state := &inputs[i].Players[0]
		state.SetMove(random.Between(-1.5, 1.5), random.Between(-1.5, 1.5))
		state.Buttons = action.Buttons(random.Below(16))
		if random.Below(8) > 0 {
			state.SetLook(random.Between(-200, 200), random.Between(-100, 100))
		}
	}
	inputs[5].Commands = []world.Command{
		{Kind: world.Join, Player: 3}, {Kind: world.Set, Path: `a "b".position`, Value: "[1,2,3]"},
		{Kind: world.Leave, Player: 3},
	}
	parsed, err := script.Parse("written", script.Write(inputs, sim.NewGame().Actions()), sim.NewGame().Actions())
	if err != nil {
		t.Fatal(err)
	}
	f := simtest.Arena(t).Player(0, geom.Vec3{}).Frame().Clone()
	run := parsed.Start(f)
	for _, want := range inputs {
		var got world.Input
		if err := run.Fill(f, &got); err != nil || got.Players != want.Players ||
			!slices.Equal(got.Commands, want.Commands) {
			t.Fatalf("tick %d has %v %v, want %v %v (%v)",
				f.Tick+1, got.Players[0], got.Commands, want.Players[0], want.Commands, err)
		}
		f.Tick++
	}
}
