package wiring_test

import (
	"fmt"
	"strings"
	"testing"

	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestCheckFindsBadWiresWithTheirLines(t *testing.T) {
	game := assets.NewGame(sim.NewGame())
	for components, want := range map[string]string{
		`"light": {"when": "levr"}`:                                         `"lever"`,
		`"light": {"when": "rock"}`:                                         `"when" names "rock", which is no source`,
		`"logic": {"any": ["lever", "rock"]}`:                               `"any" names "rock", which is no source`,
		`"logic": {"all": [` + strings.Repeat(`"lever",`, 16) + `"lever"]}`: "the limit is 16",
		`"scales": {"heavy": "lever"}`:                                      `"lever" has no "sensor"`,
		`"switch": {}, "logic": {}`:                                         "only one source",
		`"switch": {}, "lock": {}`:                                          "only one source",
		`"sign": {"text": "` + strings.Repeat("é", 1001) + `"}`:             "the limit is 1000",
		`"sensor": {}, "collider": {}`:                                      "nothing can turn it on",
		`"sensor": {"of": "monsters"}, "collider": {"trigger": true}`:       "nothing can turn it on",
		`"switch": {}`:                      "nothing can turn it on",
		`"scales": {}`:                      "nothing can turn it on",
		`"logic": {}`:                       "nothing can turn it on",
		`"logic": {"all": ["lever", "it"]}`: "nothing can turn it on",
		`"logic": {"all": ["lever"], "none": ["lever"]}`: "nothing can turn it on",
		`"lock": {}, "light": {"when": "it"}`:            "nothing can unlock it",
		`"spawner": {}`:                                  "nothing to make",
		`"logic": {"any": ["lever", "it"]}`:              "",
		`"logic": {"none": ["it"]}`:                      "",
	} {
		err := game.FromText("a.json", fmt.Appendf(nil, `{"entities": [{"name": "rock"},
			{"name": "lever", "components": {"switch": {}, "collider": {}}}, {"name": "it",
			"components": {%s}}]}`, components)).Check()
		found := strings.HasPrefix(fmt.Sprint(err), "a.json:3") && strings.Contains(err.Error(), want)
		if want == "" && err != nil || want != "" && !found {
			t.Errorf("%.60s: got %v, want %q", components, err, want)
		}
	}
}

func TestAnEditCannotWireToWhatIsNoSource(t *testing.T) {
	g := simtest.Arena(t)
	bare(g, "lamp", "light", "")
	g.Want(g.TrySet("lamp.light.when", `"floor"`) != nil, "the edit was taken")
	g.Set("floor.switch", `{"on": true}`)
	g.Set("lamp.light.when", `"floor"`)
	g.Want(g.Frame().On(g.Entity("floor")), "the new switch is off")
}

// BenchmarkIdleWires steps a level with no wires, with 10,000 idle ones of each sort, and with a clock among those.
func BenchmarkIdleWires(b *testing.B) {
	for _, sort := range []struct{ name, components string }{
		{"none", ""},
		{"logic", `"logic": {"all": ["lever"]}`},
		{"switch", `"switch": {}, "collider": {}`},
		{"sensor", `"sensor": {}, "collider": {"trigger": true}`},
		{"mover", `"mover": {"when": "lever"}, "body": {"kinematic": true}, "collider": {}`},
		{"logic_and_clock", `"logic": {"all": ["lever"]}`},
	} {
		b.Run(sort.name, func(b *testing.B) {
			g := simtest.Arena(b).Player(0, at(0, 0))
			plate(g, "plate", at(0, 0), "")
			bare(g, "lever", "switch", "")
			if strings.HasSuffix(sort.name, "clock") {
				bare(g, "clock", "logic", `"none": ["clock"]`)
			}
			for i := range 10_000 {
				g.Entry(`{"position": [%d, 10, %d], "components": {%s}}`, i%100*3, i/100*3, sort.components)
			}
			f, input := g.Frame(), &world.Input{}
			for range 60 {
				f.Step(input)
			}
			b.ReportAllocs()
			for b.Loop() {
				f.Step(input)
			}
		})
	}
}
