package wiring_test

import (
	"fmt"
	"testing"

	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestEachListOfALogicMustHold(t *testing.T) {
	g := simtest.Void(t)
	for i := range 5 {
		bare(g, fmt.Sprint("s", i), "switch", "")
	}
	bare(g, "logic", "logic", `"all": ["s0", "s1"], "any": ["s2", "s3"], "none": ["s4"]`)
	for bits := range 32 {
		for i := range 5 {
			g.Set(fmt.Sprint("s", i, ".switch.on"), fmt.Sprint(bits>>i&1 == 1))
		}
		g.Step(1)
		wantOn(t, g, "logic", "logic", bits&3 == 3 && bits&12 != 0 && bits&16 == 0)
	}
}

func TestALogicKeepsItsModeDelayAndHold(t *testing.T) {
	const input = "..#####.....##......"
	for keys, want := range map[string]string{
		`"mode": "follow"`:               "...#####.....##.....",
		`"delay": 0.05`:                  "......##............",
		`"hold": 0.05`:                   "...########..#####..",
		`"hold": 0.1`:                    "...#################",
		`"mode": "latch"`:                "...#################",
		`"mode": "latch", "delay": 0.05`: "......##############",
		`"mode": "latch", "delay": 0.1`:  "....................",
		`"mode": "toggle"`:               "...##########.......",
		`"mode": "toggle", "hold": 0.05`: "...#############....",
	} {
		g := simtest.Void(t)
		bare(g, "lever", "switch", "")
		bare(g, "logic", "logic", `"any": ["lever"], `+keys)
		got := ""
		for _, mark := range input {
			g.Set("lever.switch.on", fmt.Sprint(mark == '#'))
			got += map[bool]string{false: ".", true: "#"}[isOn(g, "logic", "logic")]
		}
		g.Want(got == want, "with %s it is\n%s, want\n%s", keys, got, want)
	}
}

func TestEachWireTakesATickInAnyOrderSoALoopIsAClock(t *testing.T) {
	g := simtest.Void(t)
	bare(g, "third", "logic", `"all": ["second"]`)
	bare(g, "first", "logic", `"all": ["lever"]`)
	bare(g, "second", "logic", `"all": ["first"]`)
	bare(g, "lever", "switch", "")
	bare(g, "clock", "logic", `"none": ["clock"]`)
	g.Set("lever.switch.on", "true")
	g.Step(9)
	for i, name := range []string{"lever", "first", "second", "third"} {
		g.Want(g.Events("switched", name)[0].Tick == world.Tick(1+i), "%s came on out of turn", name)
	}
	g.WantEvents("switched", "clock", 10)
}
