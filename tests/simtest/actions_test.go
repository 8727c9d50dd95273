package simtest_test

import (
	"bytes"
	"strings"
	"testing"

	"tumbledown/sim/action"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/replay"
	"tumbledown/sim/script"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

var (
	cast, otherBit  = action.NewButton(), action.NewButton()
	reel, otherAxis = action.NewAxis(), action.NewAxis()
)

func fishing(button action.Buttons, axis action.Axis) world.System {
	return world.System{Name: "fishing", Actions: action.List{
		{Name: "cast", Button: button}, {Name: "reel_in", Axis: axis}, {Name: "reel_out", Axis: axis, Negative: true},
	}}
}

func TestAFeaturesActionsGoFromAScriptToItsSystemAndThroughAReplay(t *testing.T) {
	const text = `{"tick":1,"player":0,"buttons":["jump","cast"],"axes":{"reel_in":-1},"hat":"crown"}` + "\n"
	level := simtest.Tumbledown(fishing(cast, reel)).FromText("pond.json", []byte(`{}`))
	actions := level.Game.Rules.Actions()
	f, err := level.Load(1)
	testenv.Must(t, err)
	var file bytes.Buffer
	writer, err := replay.NewWriter(&file)
	testenv.Must(t, err)
	testenv.Must(t, writer.Begin(&replay.Segment{Level: level.File}, f))

	parsed, err := script.Parse("s.jsonl", []byte(text), actions)
	testenv.Must(t, err)
	var input world.Input
	testenv.Must(t, parsed.Start(f).Fill(f, &input))
	f.Step(&input)
	if controls := player.AllControls.Get(f, f.Avatar(0)); !controls.Pressed(cast) || controls.Axis(reel) != -1 {
		t.Errorf("the avatar is told %+v", controls)
	}
	testenv.Must(t, writer.Add(f, &input))
	testenv.Must(t, writer.Close())

	renumbered := simtest.Tumbledown(fishing(otherBit, otherAxis)).Rules.Actions()
	reader, err := replay.NewReader(&file, renumbered)
	testenv.Must(t, err)
	_, err = reader.Next()
	testenv.Must(t, err)
	tick, err := reader.Next()
	testenv.Must(t, err)
	if written := script.Write([]world.Input{tick.Input}, renumbered); string(written) != text {
		t.Errorf("a build that numbers them otherwise reads %s", written)
	}

	_, err = script.Parse("s.jsonl", []byte(text), simtest.Tumbledown().Rules.Actions())
	if err == nil || !strings.Contains(err.Error(), `s.jsonl:1: unknown button "cast"`) {
		t.Errorf("a game without them says %v", err)
	}
}

func TestDeclaredActionsAreHeldAndPressedByName(t *testing.T) {
	g := simtest.Arena(t).Extend(fishing(cast, reel)).Player(0, simtest.At(0, 0))
	casts, reeled := 0, float32(0)
	g.Watch(func() {
		controls := player.AllControls.Get(g.Frame(), g.Entity("player0"))
		reeled += controls.Axis(reel)
		if controls.Down(cast) {
			casts++
		}
	})
	g.HoldAction(0, "reel_out")
	g.PressAction(0, "cast")
	g.Step(1)
	g.ReleaseAction(0, "reel_out")
	g.PressAction(0, "reel_in")
	g.Want(casts == 1 && reeled == -2, "it cast in %d ticks, and reeled %g", casts, reeled)
}
