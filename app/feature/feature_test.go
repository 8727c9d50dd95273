package feature

import (
	"tumbledown/app/present"
	"tumbledown/app/present/presenttest"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

// follow keeps a view on player 0, with the look that the returned function is given.
func follow(g *simtest.Game, settings ...func(*present.Context)) (*present.View, func(yaw, pitch, blend float32)) {
	v := present.NewView(Presenters)
	c := presenttest.Follow(g, v)
	for _, set := range settings {
		set(c)
	}
	return v, func(yaw, pitch, blend float32) {
		c.Yaw, c.Pitch = yaw, pitch
		c.Blend = blend
		v.Update(*c)
	}
}

// frozen returns a view of a copy of a game's frame, which nothing steps.
func frozen(g *simtest.Game) *present.View {
	v := present.NewView(Presenters)
	v.Update(present.Context{
		Previous: g.Frame().Clone(), Frame: g.Frame().Clone(), Avatar: g.Entity("player0"), Blend: 1, Elapsed: world.Dt,
	})
	return v
}

// partOf returns a part that a character shows, and its place, or nil.
func partOf(c *present.Character, node string) (*world.Part, geom.Affine) {
	for part, place := range c.Parts {
		if part.Node == node {
			return part, place
		}
	}
	return nil, geom.Affine{}
}
