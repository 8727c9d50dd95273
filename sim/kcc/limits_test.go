package kcc_test

import (
	"fmt"
	"strings"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/kcc"
	"tumbledown/tests/simtest"
)

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("the error is %v, want one with %s", err, part)
		}
	}
}

func TestBadInputIsRefusedAtLoadWithItsPlaceAndCause(t *testing.T) {
	for components, want := range map[string]string{
		`"collider": {"processor": "icy"}`:                             `"ice"`,
		`"collider": {"processor": "movement"}`:                        `unknown processor`,
		`"kcc": {"processors": ["environment", "stepup"]}`:             `"step_up"`,
		`"kcc": {"processors": "environment"}`:                         `a list`,
		`"kcc": {"modifiers": [null]}`:                                 `null`,
		`"kcc": {"modifiers": ["", "ice"]}`:                            `modifiers`,
		`"kcc": {"modifiers": [` + strings.Repeat(`"ice", `, 9) + `]}`: `the limit is 8`,
		`"kcc": {"running": []}`:                                       `running`,
		`"collider": {"shape": "box"}`:                                 `capsule`,
		`"body": {"kinematic": true}`:                                  `not kinematic`,
	} {
		wantError(t, void(t).Prop("kcc_player", at(0, 0), components).Load(), "test.json:2:", want)
	}
}

func TestARefusedEditChangesNothing(t *testing.T) {
	g := arena(t).Player(0, at(0, 0))
	g.Set(me+".kcc.modifiers", `["ice"]`)
	wantError(t, g.TrySet(me+".kcc.modifiers", `["mud", "watter"]`), `"water"`)
	wantRunning(t, g, "step_up ground_snap ice environment")
}

func TestCheckWarnsOfAProcessorInALevelWithNoKCC(t *testing.T) {
	check := func(settings, more string) error {
		level := simtest.Tumbledown().FromText("a.json",
			fmt.Appendf(nil, `{"format": 1, "settings": {%s}, "entities": [{"prefab": "ice_zone"}, %s]}`,
				settings, more))
		return level.Check()
	}
	wantError(t, check("", ""), "a.json:1:", "only on a KCC")
	for _, err := range []error{check(avatar, ""), check("", `{"prefab": "kcc_player"}`)} {
		if err != nil {
			t.Error(err)
		}
	}
}

func TestTooManyProcessorsAreReportedOnceAndWaitTheirTurn(t *testing.T) {
	g := arena(t).Config("slowdown", `"factor": 1`).Player(0, at(0, 0))
	for i := range kcc.MaxRegistrations {
		zone(g, fmt.Sprint("zone", i), "slowdown", at(0, 0), geom.V(4, 4, 4))
	}
	zone(g, "mud", "mud", at(0, 0), everywhere)
	g.Move(0, 0, 1)
	g.Wait(0.3)
	g.WantNear("the speed", g.Velocity(me).Length(), 6, 0.01)
	g.Wait(0.5)
	wantRunning(t, g, "step_up ground_snap mud environment")
	g.WantEvents("kcc_limit", me, 1)
}

func TestTooManyModifiersAreRefusedAndReported(t *testing.T) {
	g := arena(t).Extend(roguery).Player(0, at(0, 0))
	mistake = func(m *kcc.Move) { g.Want(!m.AddModifier(processor(m.Frame, "jump_pad")), "a ninth was added") }
	g.Set(me+".kcc.modifiers", `["rogue", "ice", "mud", "water", "low_gravity", "slowdown", "speed_boost", "step_up"]`)
	g.Wait(0.2)
	g.WantEvents("kcc_limit", me, 1)
}

func TestTooManyContactsAreReportedAndStillHoldIt(t *testing.T) {
	g := arena(t).Player(0, at(0, 0))
	const staves = 2 * kcc.MaxContacts
	for i := range staves {
		g.Entry(`{"rotation": [0, %g, 0], "components": {"collider": {"size": [1, 9, 0.1], "offset": [0, 0, 0.402]}}}`,
			360*float32(i)/staves)
	}
	g.Move(0, 0, 1)
	g.Watch(func() { g.WantAt(me, at(0, 0), 0.01) })
	for yaw := range 90 {
		g.Look(0, float32(7*yaw), 0)
		g.Step(1)
	}
	g.Want(len(g.Events("kcc_limit", me)) > 0, "the limit was not reported")
	g.Want(grounded(g), "it has lost the floor")
}
