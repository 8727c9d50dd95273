package simtest

import "tumbledown/sim/geom"

// Want fails the test, which goes on, unless something holds. The format says what is wrong if it does not.
func (g *Game) Want(holds bool, format string, args ...any) {
	if !holds {
		g.t.Helper()
		g.t.Errorf("tick %d: "+format, append([]any{g.Frame().Tick}, args...)...)
	}
}

// WantNear wants a number within a tolerance of another.
func (g *Game) WantNear(what string, got, want, tolerance float32) {
	g.t.Helper()
	g.Want(geom.Abs(got-want) <= tolerance, "%s is %g, want %g ± %g", what, got, want, tolerance)
}

// WantBetween wants a number from low to high.
func (g *Game) WantBetween(what string, got, low, high float32) {
	g.t.Helper()
	g.Want(got >= low && got <= high, "%s is %g, want %g to %g", what, got, low, high)
}

// WantVec wants a vector within a distance of another.
func (g *Game) WantVec(what string, got, want geom.Vec3, tolerance float32) {
	g.t.Helper()
	g.Want(got.Distance(want) <= tolerance, "%s is %.4g, want within %g of %.4g", what, got, tolerance, want)
}

// WantAt wants an entity's origin within a distance of a place.
func (g *Game) WantAt(name string, place geom.Vec3, tolerance float32) {
	g.t.Helper()
	g.WantVec("the position of "+name, g.Position(name), place, tolerance)
}

// WantHolder wants an entity, or a limb of it, in a player's hands.
func (g *Game) WantHolder(name string, number int) {
	g.t.Helper()
	g.Want(g.Holder(name) == Avatar(number), "%s is held by %q, want %s", name, g.Holder(name), Avatar(number))
}

// WantLoose wants an entity in nobody's hands.
func (g *Game) WantLoose(name string) {
	g.t.Helper()
	g.Want(g.Holder(name) == "", "%s is held by %s, want it loose", name, g.Holder(name))
}

// WantDown wants a character to be a ragdoll.
func (g *Game) WantDown(name string) {
	g.t.Helper()
	g.Want(g.Down(name), "%s is on its feet, want it down", name)
}

// WantUp wants a character on its feet.
func (g *Game) WantUp(name string) {
	g.t.Helper()
	g.Want(!g.Down(name), "%s is down, want it on its feet", name)
}

// WantEvents wants a number of events so far, as [Game.Events] finds them.
func (g *Game) WantEvents(kind, entity string, count int) {
	g.t.Helper()
	got := len(g.Events(kind, entity))
	g.Want(got == count, "there have been %d %s events of %q, want %d", got, kind, entity, count)
}
