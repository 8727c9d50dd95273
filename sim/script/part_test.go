package script_test

import (
	"slices"
	"testing"

	"tumbledown/sim"
	"tumbledown/sim/script"
	"tumbledown/sim/world"
)

func TestAGuestsPartCountsFromItsJoinAndTakesItsNumber(t *testing.T) {
	_, f, _ := play(t, `{"tick": 1, "join": 5}`, 50)
	parsed, _ := script.Parse("s.jsonl", []byte(`
		{"tick": 2, "player": 1, "buttons": ["kick"], "aim": "crate"}
		{"tick": 3, "player": 1, "buttons": []}
		{"tick": 3, "leave": 1}
		{"tick": 1, "player": 0, "aim": "crait"}`), sim.NewGame().Actions())
	parts, err := parsed.Split(2)
	if err != nil {
		t.Fatal(err)
	}
	var inputs [3]world.Input
	for i := range inputs {
		if err := parts[1].Fill(f, 5, &inputs[i]); err != nil {
			t.Fatal(err)
		}
	}
	yaw, _ := inputs[1].Players[5].Look()
	if inputs[0].Players[5].Looks || inputs[1].Players[5].Buttons != world.Kick ||
		inputs[2].Players[5].Buttons != 0 || yaw != -90 ||
		!slices.Equal(inputs[2].Commands, []world.Command{{Kind: world.Leave, Player: 5}}) {
		t.Errorf("got %+v", inputs)
	}
	if parts[0].Fill(f, 5, &inputs[0]) == nil {
		t.Error("a name that is not in the match was taken")
	}
}
