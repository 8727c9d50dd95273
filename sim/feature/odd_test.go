// Package feature_test mixes the features in ways that none of them foresees.
package feature_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tumbledown/sim/action"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

// oddities are sets of components that are legal together, and that an author may put on anything.
var oddities = []string{
	`"grabbable": {}`, `"ragdollable": {}`, `"ground_tracker": {}`,
	`"key": {"return_after": 0.5}`, `"limb": {}`, `"ragdoll": {}`,
	`"controls": {}, "player": {}, "attacker": {}, "stamina": {}`, `"grabber": {}`,
	`"jump_pad": {"apex": 1, "distance": 2}`,
	`"lock": {"door": "thing0"}`, `"lock": {"door": "thing1", "key": "thing2"}`,
	`"goal": {}`, `"sleep_zone": {}`, `"spawn_point": {}`,
	`"attack_multiplier": {"scale": 5}`, `"joints": [{"type": "spring"}]`,
}

const things = 8

func oddLevel(t *testing.T, random *geom.Random) *simtest.Game {
	t.Helper()
	g := simtest.Void(t).Settings(`"fall_y": -3`).Config("ragdoll", `"down_time": 0.5`).
		Config("enemy_ragdoll", `"down_time": 0.5`).
		Box("floor", geom.Up(-0.5), geom.V(9, 1, 9)).Player(0, simtest.At(0, 0)).Player(1, simtest.At(1, 0))
	for i := range things {
		components := []string{`"body": {}`}
		if random.Below(4) == 0 {
			components = []string{`"body": {"kinematic": true}, "mover": {}, "rotating_obstacle": {}`}
		}
		for _, oddity := range oddities {
			kind, _, _ := strings.Cut(oddity, ":")
			if random.Below(4) == 0 && !strings.Contains(strings.Join(components, ""), kind) {
				components = append(components, oddity)
			}
		}
		name := fmt.Sprint("thing", i)
		place := geom.V(random.Between(-3, 3), random.Between(0, 2), random.Between(-3, 3))
		switch prefab := []string{"", "crate", "dummy", "enemy", "trigger"}[random.Below(5)]; prefab {
		case "":
			g.Ball(name, place, 0.3, components...)
		case "trigger":
			g.Trigger(name, place, geom.V(1, 1, 1), components...)
		default:
			g.Entry(`{"name": %q, "prefab": %q, "position": %s, "components": {%s}}`,
				name, prefab, simtest.JSON(place), strings.Join(components, ", "))
		}
	}
	return g
}

// meddle does one thing that a player or the inspector might. Many of the edits are refused.
func meddle(g *simtest.Game, random *geom.Random) {
	f, number := g.Frame(), random.Below(2)
	everything := slices.Collect(f.Stores().All())
	name := f.Name(everything[1+random.Below(len(everything)-1)])
	vector := simtest.JSON(geom.V(random.Between(-5, 5), random.Between(-4, 4), random.Between(-5, 5)))
	systems, _ := f.InspectConfig("systems")
	switch random.Below(10) {
	case 0:
		_ = g.TrySet(name+[]string{".position", ".body.velocity", ".rotation"}[random.Below(3)], vector)
	case 1:
		_ = g.TrySet(name+[]string{".body.kinematic", ".collider.trigger"}[random.Below(2)],
			fmt.Sprint(random.Below(2) == 0))
	case 2:
		_ = g.TrySet(name+[]string{".body.mass", ".body.gravity_scale"}[random.Below(2)],
			[]string{"0", "0.001", "1", "1000"}[random.Below(4)])
	case 3:
		system := "config.systems." + systems.Items[random.Below(len(systems.Items))].Name
		g.Set(system, "false")
		g.Step(5)
		g.Set(system, "true")
	case 4:
		g.Leave(number)
		g.Join(number)
	default:
		g.Aim(number, name)
		g.Move(number, 0, random.Between(0, 1))
		g.Press(number, action.Buttons(random.Below(16)))
	}
}

func TestOddLevelsAndEditsBreakNothing(t *testing.T) {
	for seed := range geom.Random(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := oddLevel(t, &seed)
			g.Watch(func() {
				f := g.Frame()
				for e := range world.Bodies.All(f) {
					held := grab.Carrier(f, e) != 0 && grab.Grabbers.Get(f, grab.Carrier(f, e)).Held() == e
					g.Want(f.Physics.Weightless(f.Body(e)) == held, "%s: held is %v, and weightless is not",
						f.Name(e), held)
				}
				for e := range ragdoll.Owners.All(f) {
					g.Want(f.Stores().Alive(ragdoll.Core(f, e)) && !f.Physics.Enabled(f.Body(e)), "%s is half down",
						f.Name(e))
				}
			})
			for range 60 {
				meddle(g, &seed)
				g.Step(2)
			}
		})
	}
}
