package feature

import (
	"fmt"
	"slices"
	"testing"

	"tumbledown/app/present"
	"tumbledown/app/present/figure"
	"tumbledown/app/present/particle"
	"tumbledown/app/present/presenttest"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

// meet returns a game in which player 0 faces a monster from some metres.
func meet(t *testing.T, prefab string, metres float32, components ...string) *simtest.Game {
	t.Helper()
	return simtest.Void(t).Box("floor", geom.Up(-0.5), geom.V(24, 1, 24)).Config("navmesh", `"cell_size": 0.3`).
		Player(0, simtest.At(0, metres)).Prop(prefab, simtest.At(0, 0), components...)
}

func untilState(g *simtest.Game, name string, state monster.State) {
	g.Until(name+" is in "+state.Words()[state], 15, func() bool {
		return monster.Monsters.Get(g.Frame(), g.Entity(name)).State == state
	})
}

// listen returns a function that reports whether a cue has been played.
func listen(g *simtest.Game, v *present.View) func(*present.Cue) bool {
	heard := map[*present.Cue]bool{}
	g.Watch(func() {
		for _, shot := range v.Output().Shots {
			heard[shot.Cue] = true
		}
	})
	return func(cue *present.Cue) bool { return heard[cue] }
}

// placeOf returns where a puppet's part is drawn, and reports whether it is.
func placeOf(g *simtest.Game, v *present.View, name, node string) (geom.Affine, bool) {
	for _, part := range v.Style(g.Entity(name)).Parts {
		if part.Node == node {
			return part.Place, true
		}
	}
	return geom.Affine{}, false
}

func TestEachMonsterHasItsOwnStepAndItsOwnHint(t *testing.T) {
	var steps []string
	for i, name := range []string{"ogre", "imp", "ram", "stilt_knight", "glutton"} {
		g := meet(t, name, 5, `"senses": {}`)
		v, _ := follow(g)
		heard := listen(g, v)
		g.Wait(1.2)
		step := v.Traits(g.Entity(name)).Voice.Step
		g.Want(heard(step) && !slices.Contains(steps, step.Clips[0]), "%s is not known by its steps", name)
		steps = append(steps, step.Clips[0])
		for j, hint := range monsterHints {
			g.Want(hint.Due(v) == (i == j), "before %s, %q is due: %v", name, hint.Text, hint.Due(v))
		}
	}
}

func TestWhateverChargesShowsItsLaneUpToAWall(t *testing.T) {
	const mixed = `"charge": {}, "senses": null`
	rigged := fmt.Sprintf(`%s, "character": {"model": %q}`, mixed, simtest.Mannequin(t))
	for name, parts := range map[string]string{"ram": `"charge": {}`, "ogre": mixed, "imp": rigged} {
		g := meet(t, name, 11, parts).Prop("crate", geom.V(5, 2, 0)).Box("wall", geom.V(7.5, 1, 0), geom.V(1, 2, 8))
		v, _ := follow(g)
		heard := listen(g, v)
		untilState(g, name, monster.Paw)
		g.Wait(1)
		var farthest float32
		for _, rod := range v.Draw().Rods {
			g.WantBetween("a chevron's way off the line", rod.To.Z, -0.5, 0.5)
			farthest = max(farthest, rod.To.X)
		}
		g.WantBetween("the end of the lane", farthest, 5.8, 7)
		g.Want(heard(snortCue) && heard(pawCue), "%s was not heard to snort and paw", name)
	}
}

func TestARamsHoofKeepsItsPlaceWhileItIsDown(t *testing.T) {
	g := meet(t, "ram", 7, `"senses": {}`)
	v, _ := follow(g)
	g.Wait(1.2)
	var last geom.Vec3
	planted := 0
	for range 60 {
		g.Step(1)
		leg, _ := placeOf(g, v, "ram", "foreleg_l")
		hoof := leg.Apply(geom.Up(-0.6))
		if hoof.Distance(last) < 0.003 && geom.Abs(hoof.Y) < 0.02 {
			planted++
		}
		last = hoof
	}
	g.WantBetween("the ticks of a second for which it is down", float32(planted), 20, 35)
}

func TestAGluttonGapesAndSwellsAndItsMealLooksOnFromOutside(t *testing.T) {
	g := meet(t, "glutton", 2)
	v, _ := follow(g)
	heard := listen(g, v)
	untilState(g, "glutton", monster.Gape)
	empty, _ := placeOf(g, v, "glutton", "belly")
	g.Wait(0.5)
	lid, _ := placeOf(g, v, "glutton", "lid")
	g.Want(lid.Linear.Z.Unit().Y < -0.7 && heard(gapeCue), "its mouth is not seen and heard to be wide")

	untilState(g, "glutton", monster.Full)
	g.Wait(1)
	full, _ := placeOf(g, v, "glutton", "belly")
	g.Want(full.Linear.X.Length() > empty.Linear.X.Length(), "it has not grown")
	g.WantNear("its radius", 0.6*full.Linear.Y.Length(),
		world.Colliders.Get(g.Frame(), g.Entity("glutton")).Radius, 0.02)
	g.Want(v.Camera.Outside && slices.Contains(presenttest.DrawHUD(v).Texts, "Swallowed!"), "the meal is not told")
	knee := v.Character(v.Avatar).Places[figure.LowerLegL].Position
	g.WantBetween("the meal's knee from its middle", knee.Distance(g.Center("glutton")), 0.7, 1.3)
}

func TestAFallenMonsterIsDazedAndStirsBeforeItWakes(t *testing.T) {
	for _, name := range []string{"ogre", "ram"} {
		g := meet(t, name, 11).Extend(world.System{Name: "stunner", Run: func(f *world.Frame) {
			for e := range monster.Monsters.All(f) {
				if f.Tick == 5 {
					monster.Stun.Raise(f, monster.Stunning{Entity: e, Seconds: 4})
				}
			}
		}})
		v, _ := follow(g)
		heard := listen(g, v)
		e := g.Entity(name)
		dazed := func() bool {
			if c := v.Character(e); c != nil {
				part, _ := partOf(c, "dazed_eyes")
				return part != nil
			}
			_, drawn := placeOf(g, v, name, "dazed_eyes")
			return drawn
		}
		g.Wait(1.5)
		stir := breedOf(g.Frame(), e).stir
		g.Want(dazed() && !heard(stir), "%s is not out cold", name)
		g.Until("it opens its eyes", 15, func() bool { return !dazed() })
		g.Want(heard(stir), "%s came round in silence", name)
		g.WantBetween("the warning", g.Until("it is up", 5, func() bool {
			return !isDazed(monster.Monsters.Get(g.Frame(), e))
		}), 0.8, 2.2)
	}
}

func TestAnEnragedMonsterSteams(t *testing.T) {
	g := meet(t, "enemy", 1.5, `"attack_multiplier": {"scale": 0}`).Config("enemy", `"aggro_range": 0, "rage_time": 4`)
	v, _ := follow(g)
	steams := func() bool {
		return slices.ContainsFunc(v.Draw().Particles, func(s particle.Sprite) bool { return s.Position.Y > 2 })
	}
	for range 3 {
		g.Put("player0", g.Center("enemy").Flat().Add(simtest.At(0, 1.6)))
		g.Kick(0)
		g.Wait(0.5)
	}
	g.Wait(2)
	g.Want(steams(), "it does not steam")
	g.Wait(3)
	g.Want(!steams(), "it still steams")
}
