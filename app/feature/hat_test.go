package feature

import (
	"slices"
	"testing"

	"tumbledown/app/present"
	"tumbledown/app/present/figure"
	"tumbledown/tests/simtest"
)

func TestAHatSitsOnTheHeadInPlaceOfTheHelmet(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 1.3)).Player(1, simtest.At(0, 0))
	v, _ := follow(g)
	hats := func() []present.Part {
		return slices.DeleteFunc(v.Draw().Parts, func(p present.Part) bool { return p.File != "hat_wizard" })
	}
	g.Step(1)
	c := v.Character(g.Entity("player1"))
	helmet, _ := partOf(c, "helmet")
	g.Want(helmet != nil && len(hats()) == 0, "one who has chosen no hat has no helmet")

	g.Wear(0, "wizard") // which its wearer does not see
	g.Wear(1, "wizard")
	g.Step(1)
	helmet, _ = partOf(c, "helmet")
	g.Want(helmet == nil && len(hats()) == 1, "there are %d hats, and the helmet is %v", len(hats()), helmet)
	g.WantBetween("its height over the neck", hats()[0].Place.Offset.Y-c.Places[figure.Head].Position.Y, 0.25, 0.4)

	g.Kick(0)
	g.Want(len(hats()) == 0 && v.Style(g.Entity("hat")).Tint == playerColor(1), "it is not off, in its owner's colour")
}
