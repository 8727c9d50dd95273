package wiring_test

import (
	"encoding/json"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/inspect"
	"tumbledown/tests/simtest"
)

var at = simtest.At

// bothAvatars runs a test in an arena with each kind of avatar.
func bothAvatars(t *testing.T, test func(*simtest.Game)) {
	t.Helper()
	for _, avatar := range []string{"player", "kcc_player"} {
		t.Run(avatar, func(t *testing.T) { test(simtest.Arena(t).Settings(`"avatar": "` + avatar + `"`)) })
	}
}

// plate adds a thin sensor on the floor, 2 m square.
func plate(g *simtest.Game, name string, place geom.Vec3, keys string) {
	g.Trigger(name, place.Add(geom.Up(0.1)), geom.V(2, 0.2, 2), `"sensor": {`+keys+`}`)
}

// bare adds an entity with one component.
func bare(g *simtest.Game, name, component, keys string) {
	g.Entry(`{"name": %q, "components": {%q: {%s}}}`, name, component, keys)
}

// gate adds a slab 3 m high that rises by as much in a second.
func gate(g *simtest.Game, place geom.Vec3, when string) {
	g.Box("gate", place.Add(geom.Up(1.5)), geom.V(2, 3, 1), `"body": {"kinematic": true}`,
		`"mover": {"offset": [0, 3, 0], "time": 1, "pause": 2, "phase": 0.3, "when": "`+when+`"}`)
}

// state returns a component of an entity, as the inspector and --watch show it.
func state(g *simtest.Game, name, component string) (shown struct {
	On   *bool
	Mass float32
}) {
	var components map[string]json.RawMessage
	text, _ := json.Marshal(inspect.Components(g.Frame(), g.Entity(name)))
	g.Want(json.Unmarshal(text, &components) == nil && json.Unmarshal(components[component], &shown) == nil,
		"%s shows no %s", name, component)
	return shown
}

func isOn(g *simtest.Game, name, component string) bool { return *state(g, name, component).On }

func wantOn(t *testing.T, g *simtest.Game, name, component string, on bool) {
	t.Helper()
	if isOn(g, name, component) != on {
		t.Errorf("tick %d: %s is on: %v, want %v", g.Frame().Tick, name, !on, on)
	}
}
