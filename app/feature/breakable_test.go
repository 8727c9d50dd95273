package feature

import (
	"slices"
	"testing"

	"tumbledown/app/present"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func TestWhatBreaksCrashesByItsMaterialAndRaisesDust(t *testing.T) {
	crashes := map[string]string{`"stone"}, "body": {"mass": 8`: "pottery"}
	for _, material := range world.Material(0).Words() {
		crashes[`"`+material+`"}, "body": {"mass": 200`] = material
	}
	for keys, crash := range crashes {
		g := simtest.Arena(t).Player(0, simtest.At(0, 0)).
			Prop("urn", geom.V(0, 0.5, -5), `"collider": {"material": `+keys+`}, "breakable": {"impulse": 5}`)
		v, _ := follow(g)
		g.UntilEvent("broken", "urn", 1)
		heard := slices.ContainsFunc(v.Output().Shots, func(shot present.Shot) bool {
			return slices.Equal(shot.Cue.Clips, clips("crash_"+crash))
		})
		_, err := g.Frame().Names().Find(world.Clip(0).Target(), "crash_"+crash)
		g.Want(heard && err == nil, "%s: heard is %v, and its recording %v", crash, heard, err)
		dust := 0
		for _, p := range v.Draw().Particles {
			if p.Hardness == crashDust[0].Hardness {
				dust++
			}
		}
		g.Want(dust >= 5, "%s: there are %d puffs of dust", crash, dust)
	}
}

func TestAPieceShrinksAwayAndDoesNotPop(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).
		Prop("urn", geom.V(0, 0.5, -5), `"breakable": {"impulse": 5, "life": 1}`)
	v, _ := follow(g)
	g.UntilEvent("broken", "urn", 1)
	piece := g.Entity("urn/piece0")
	var shrunk float32
	g.Until("it goes", 2, func() bool {
		if style := v.Style(piece); style != nil {
			g.WantBetween("a tick's shrinking", style.Shrink-shrunk, 0, 0.1)
			shrunk = style.Shrink
		}
		return !g.Exists("urn/piece0")
	})
	g.WantNear("how far it had shrunk", shrunk, 1, 0.01)
}
