package feature

import (
	"slices"
	"strings"
	"testing"

	"tumbledown/app/present"
	"tumbledown/app/present/canvas"
	"tumbledown/app/present/presenttest"
	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

func TestASignIsReadFromNearByLookingAtIt(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).
		Entry(`{"name": "note", "position": [0, 0, -2.5], "components": {"sign": {"text": `+
			`"100%%d ##\nMind the gap"}}}`).
		Box("wall", geom.V(9, 1.5, -1.5), geom.V(3, 3, 0.2))
	v, look := follow(g)
	want := func(texts ...string) {
		t.Helper()
		g.Wait(0.3)
		got := presenttest.DrawHUD(v).Texts
		g.Want(slices.Equal(got, texts), "the HUD says %q, want %q", got, texts)
	}
	want("100%d ##", "Mind the gap")
	look(90, 0, 1)
	want()
	look(0, 0, 1)
	g.Put("note", simtest.At(0, -8))
	want()
	g.Put("note", simtest.At(0, -2.5))
	g.Put("wall", geom.V(0, 1.5, -1.5))
	want()
}

func TestALongTextWrapsAtSpacesAndWithinAWordThatIsTooLong(t *testing.T) {
	lines := canvas.Wrap("one two three\n\nincomprehensibly so", 8, func(rune) float32 { return 1 })
	if got := strings.Join(lines, "|"); got != "one two|three||incompre|hensibly|so" {
		t.Errorf("it wraps as %q", got)
	}
}

func TestASwitchIsOfferedAndHeardAndItsGateRumblesWhileItMoves(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Box("lever", geom.V(0, 1.5, -2.5), geom.V(1, 1, 1),
		`"switch": {}`).
		Box("gate", geom.V(5, 2, 0), geom.V(1, 1, 1), `"body": {"kinematic": true}`,
			`"mover": {"when": "lever", "time": 1}`)
	v, _ := follow(g)
	pulls := 0
	g.Watch(func() {
		if slices.ContainsFunc(v.Output().Shots, func(s present.Shot) bool { return s.Cue == leverCue }) {
			pulls++
		}
	})
	want := func(prompt string, rumbles bool) {
		t.Helper()
		g.Want(slices.Contains(presenttest.DrawHUD(v).Texts, prompt), "the HUD does not say %q", prompt)
		heard := slices.ContainsFunc(v.Output().Loops, func(l present.Loop) bool { return l.Clip == "builtin:gate" })
		g.Want(heard == rumbles, "the gate rumbles: %v", heard)
	}
	g.Step(2)
	want("Switch on", false)
	g.Grab(0, "lever")
	g.Wait(0.5)
	want("Switch off", true)
	g.Wait(0.6)
	want("Switch off", false)
	g.Want(pulls == 1, "it was heard %d times", pulls)
}

func TestAPlayerAtAGoalForAllIsToldToWait(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Player(1, simtest.At(0, 9)).
		Trigger("exit", geom.Up(1), geom.V(2, 2, 2), `"goal": {"players": "all"}`)
	v, _ := follow(g)
	g.Step(2)
	texts := presenttest.DrawHUD(v).Texts
	g.Want(slices.Contains(texts, "Waiting for everyone: 1 of 2"), "the HUD says %q", texts)
}

func TestAHandleASlabAndAFlagShowTheirStates(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Prop("lever", simtest.At(0, -2)).Prop("plate", simtest.At(9, 0)).
		Prop("checkpoint", simtest.At(9, 0))
	v, _ := follow(g)
	moved := func(name string) geom.Pose {
		if style := v.Style(g.Entity(name)); style != nil && len(style.Moved) > 0 {
			return style.Moved[0].Pose
		}
		return geom.At(geom.Vec3{})
	}
	want := func(handle, slab, flag float32) {
		t.Helper()
		g.WantNear("the handle's turn", moved("lever").Orientation.Turn().X/geom.Degree, handle, 1.5)
		g.WantNear("the slab's height", moved("plate").Position.Y, slab, 0.001)
		g.WantNear("the flag's height", moved("checkpoint").Position.Y, flag, 0.02)
	}
	g.Step(2)
	want(35, 0, 0)
	g.Grab(0, "lever")
	g.Put("player0", simtest.At(9, 0))
	g.Wait(1.5)
	want(-35, -0.04, 1.4)
}
