package feature

import (
	"slices"
	"testing"

	"tumbledown/app/present/particle"
	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

func TestKnocksRaiseDustAndOnMetalSparks(t *testing.T) {
	for prop, sparks := range map[string]bool{"crate": false, "light_bulb": true} {
		g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Prop(prop, geom.V(0, 4, -5))
		v, _ := follow(g)
		g.UntilEvent("object_impact", prop, 2)
		drawn := v.Draw().Particles
		count := func(glow bool) int {
			return len(slices.DeleteFunc(slices.Clone(drawn), func(p particle.Sprite) bool {
				return p.Glow != glow || p.Position.Distance(simtest.At(0, -5)) > 1
			}))
		}
		g.Want(count(false) >= 5 && count(true) >= 5 == sparks, "the %s raised %d specks of dust, and %d sparks",
			prop, count(false), count(true))
		g.Wait(3)
		g.Want(len(v.Draw().Particles) == 0, "%d are still in the air", len(v.Draw().Particles))
	}
}
