package script_test

import (
	"strings"
	"testing"

	"tumbledown/sim"
	"tumbledown/sim/action"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/script"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

// play returns the input of each tick, with none for tick 0.
func play(t *testing.T, text string, ticks int) (inputs []world.Input, last *world.Frame, err error) {
	t.Helper()
	f := simtest.Arena(t).Entry(`{"prefab": "spawn", "rotation": [0, 90, 0]}`).Prop("crate", geom.V(3, 0, 0)).Frame()
	parsed, err := script.Parse("s.jsonl", []byte(text), sim.NewGame().Actions())
	if err != nil {
		return nil, nil, err
	}
	run, inputs := parsed.Start(f), make([]world.Input, ticks+1)
	for tick := 1; tick <= ticks && err == nil; tick++ {
		if err = run.Fill(f, &inputs[tick]); err == nil {
			err = run.Explain(f.Step(&inputs[tick]))
		}
	}
	return inputs, f, err
}

func TestEachFieldHoldsUntilALaterLineChangesIt(t *testing.T) {
	inputs, _, err := play(t, `
		// Lines need not be in order.
		{"tick": 5, "player": 0, "buttons": []},
		{"tick": 1, "join": 0}
		{"Tick": 2, "player": 0, "move": [0, 1], "look": [90, -45], "buttons": ["Sprint", "grab"]} // go
		{"tick": 4, "player": 0, "move": [-3, 0]}`, 5)
	if err != nil {
		t.Fatal(err)
	}
	going := action.State{Forward: 127, Yaw: 16384, Pitch: -8192, Looks: true, Buttons: world.Sprint | world.Grab}
	turned := going
	turned.Right = -127
	turned.Forward = 0
	released := turned
	released.Buttons = 0
	for tick, want := range []action.State{{}, {}, going, going, turned, released} {
		if got := inputs[tick].Players[0]; got != want {
			t.Errorf("tick %d: %+v, want %+v", tick, got, want)
		}
	}
}

func TestTheLookStartsAsTheSpawnFacesAndAimFollowsItsTarget(t *testing.T) {
	const start = `{"tick": 1, "join": 0}` + "\n" + `{"tick": 1, "player": 0, "buttons": []}` + "\n"
	const aim = start + `{"tick": 2, "player": 0, "aim": "crate"}` + "\n"
	const moved = aim + `{"tick": 3, "set": "crate.position", "value": [0, 0, -1.2]}` + "\n"
	const spawned = start + `{"tick": 2, "set": "new.spawn", "value": {"position": [5, 1.6, 0]}}
		{"tick": 2, "player": 0, "aim": "new"}`
	for text, want := range map[string][2]float32{
		start: {90, 0}, aim: {-90, -21.8}, moved: {0, -45}, spawned: {-90, 0},
		moved + `{"tick": 5, "player": 0, "look": [370, 5]}`: {10, 5},
	} {
		_, f, err := play(t, text, 6)
		if err != nil {
			t.Fatal(err)
		}
		if yaw, pitch := player.AllControls.Get(f, f.Find("player0")).
			Angles(); geom.Abs(yaw-want[0])+geom.Abs(pitch-want[1]) > 0.2 {
			t.Errorf("the look is %g, %g, want %v, after\n%s", yaw, pitch, want, text)
		}
	}
}

func TestAScriptMayBeOneListAndAnObjectMayRunOverLines(t *testing.T) {
	const join, move = `{"tick": 1, "join": 0}`, `{"tick": 2, "player": 0, "move": [0, 1]}`
	const pretty = "{\n  \"tick\": 2.0, // }\n  \"player\": 0,\n  \"move\": [\n0,\n1],\n}"
	for _, text := range []string{
		join + "\n" + pretty, join + move, "/* a\n{ */ [\n" + move + ",\n" + join + ",\n] // the end",
		"[" + join + "," + pretty + "]",
	} {
		if inputs, _, err := play(t, text, 2); err != nil || inputs[1].Players[0].Forward != 0 ||
			inputs[2].Players[0].Forward != 127 {
			t.Errorf("%s\n gave %v", text, err)
		}
	}
	for text, want := range map[string]string{
		join + "\n" + strings.Replace(pretty, "player", "playr", 1): `s.jsonl:4: unknown script key "playr"`,
		join + "\n" + strings.TrimSuffix(move, "}") + "\n" + move:   `s.jsonl:2: not valid JSON: it ends before`,
		join + "\n" + `{"tick: 2}` + "\n" + move:                    `s.jsonl:2: not valid JSON`,
		join + "\n" + join + "}\n" + move:                           `s.jsonl:2: not valid JSON`,
		join + "\n/* " + move:                                       `s.jsonl:2: not valid JSON`,
		join + "\n[1]":                                              `s.jsonl:2: this must be an object`,
		join + "\n// caf\xe9":                                       `s.jsonl:2: this text is not UTF-8`,
		"[\n" + join + ",\n": `s.jsonl:2: not valid JSON: ` +
			`it ends before its list is closed`,
		strings.Repeat("[", 1000): `s.jsonl:1: JSON is nested more than 64 deep`,
	} {
		if _, _, err := play(t, text, 2); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.90s\n gave %v\n want %s", text, err, want)
		}
	}
}

func TestABadLineIsRefusedWithItsNumberAndCause(t *testing.T) {
	for line, want := range map[string]string{
		`{"tick": 1, "player": 0`:                               `not valid JSON`,
		`{"player": 0}`:                                         `needs a "tick"`,
		`{"tick": 0, "player": 0}`:                              `"tick" must be a whole number from 1`,
		`{"tick": 1}`:                                           `exactly one of`,
		`{"tick": 1, "join": 1, "leave": 1}`:                    `exactly one of`,
		`{"tick": 1, "join": 16}`:                               `from 0 to 15`,
		`{"tick": 1, "join": 1, "move": [0, 1]}`:                `"move" belongs on a line with "player"`,
		`{"tick": 1, "player": 0, "mov": [0, 1]}`:               `the nearest is "move"`,
		`{"tick": 1, "player": 0, "move": [1]}`:                 `a list of 2 numbers`,
		`{"tick": 1, "player": 0, "buttons": ["kik"]}`:          `the nearest is "kick"`,
		`{"tick": 1, "player": 0, "buttons": "kick"}`:           `must be a list`,
		`{"tick": 1, "player": 0, "aim": "crat"}`:               `the nearest is "crate"`,
		`{"tick": 1, "player": 0, "aim": "a", "look": [0, 0]}`:  `not both`,
		`{"tick": 1, "player": 3}`:                              `player 3 is not in the match`,
		`{"tick": 1, "set": "crate.position"}`:                  `go together`,
		`{"tick": 2, "set": "crate.body.mass", "value": "ten"}`: `"crate": "mass" must be a number, not "ten"`,
	} {
		_, _, err := play(t, "{\"tick\": 1, \"join\": 0}\r\n\r\n"+line, 3)
		if err == nil || !strings.HasPrefix(err.Error(), "s.jsonl:3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n gave %v\n want %s", line, err, want)
		}
	}
}
