package playtest

import (
	"bytes"
	"testing"

	"tumbledown/sim/feature/wiring"
	"tumbledown/sim/geom"
	"tumbledown/sim/inspect"
	"tumbledown/sim/snapshot"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

// solver is one player, who acts by input alone.
type solver struct {
	*simtest.Game
	number int
}

func (s solver) position() geom.Vec3 { return s.Position(simtest.Avatar(s.number)) }

// walk goes straight from place to place, given as X and Z.
func (s solver) walk(places ...float32) {
	for ; len(places) > 0; places = places[2:] {
		s.WalkTo(s.number, simtest.At(places[0], places[1]), 8)
	}
}

func (s solver) sprint(places ...float32) {
	s.Hold(s.number, world.Sprint)
	s.walk(places...)
	s.Release(s.number, world.Sprint)
}

// approach walks toward a place until that is at arm's length.
func (s solver) approach(place geom.Vec3) {
	const arm = 1.3 // m
	s.WalkTo(s.number, place.AddScaled(s.position().Sub(place).Flat().Unit(), arm), 8)
}

// use picks something up, or works it.
func (s solver) use(name string) {
	s.approach(s.Center(name))
	s.Grab(s.number, name)
	s.Wait(0.3)
}

func (s solver) putOn(place geom.Vec3) {
	s.approach(place)
	s.Wait(0.4)
	s.Press(s.number, world.Grab)
	s.Wait(0.5)
}

func (s solver) await(source string) {
	s.Until(source+" is on", 12, func() bool { return s.Frame().On(s.Entity(source)) })
}

func (s solver) rideTo(height float32) {
	s.Until("the ride is over", 14, func() bool { return s.position().Y > height-0.05 })
}

// madeBy returns the name of what a spawner has made first.
func (s solver) madeBy(spawner string) string {
	for _, event := range s.Events(wiring.Spawned.String(), "") {
		if event.Other == s.Entity(spawner) {
			return s.Frame().Name(event.Entity)
		}
	}
	return ""
}

// crossTheTerrace goes from the top of the lift to the guardroom.
func (s solver) crossTheTerrace() {
	s.walk(0, -33.5, -3, -39)
	s.use(s.madeBy("quarry"))
	s.walk(-3, -39.5, 0, -40.5)
	s.putOn(s.Position("catapult").Add(simtest.At(0, 2.3)))
	s.walk(2.2, -42.5)
	s.use("catapult/lever")
	s.await("breach")
	s.walk(2.8, -44.9, 2.8, -49.3, 1.2, -49.5)
	s.Wait(3)
	s.walk(0.5, -50.5, 0, -57, 0, -64.5)
}

// wantAGuestToSeeAll loads the level afresh and takes a snapshot into it, as one who joins now does.
func wantAGuestToSeeAll(t *testing.T, g *simtest.Game, level string) {
	t.Helper()
	host := g.Frame()
	guest, err := snapshot.Restore(simtest.Level(t, level, 0).Frame().Library(), snapshot.Append(nil, host))
	testenv.Must(t, err)
	g.Want(guest.Checksum() == host.Checksum(), "the guest has another checksum")
	for e := range host.Stores().All() {
		ours, _ := inspect.Components(host, e).MarshalJSON()
		theirs, _ := inspect.Components(guest, guest.Find(host.Name(e))).MarshalJSON()
		g.Want(bytes.Equal(ours, theirs) && guest.Pose(e) == host.Pose(e), "the guest sees %s as %s", host.Name(e),
			theirs)
	}
}

func TestOnePlayerSolvesTheGatehouseWithCrates(t *testing.T) {
	t.Parallel()
	s := solver{Game: simtest.Level(t, "gatehouse", 1)}
	s.use("crate1")
	s.walk(-5, 0)
	s.putOn(s.Position("left_plate"))
	s.walk(-3.5, -3, 5, -4)
	s.await("both_plates")
	s.Wait(1)
	s.sprint(0.2, -8.2, 0, -13.5)

	s.walk(6.5, -14.2)
	s.use(s.madeBy("dispenser"))
	s.walk(6.5, -14)
	s.putOn(simtest.At(6.5, -15.9))
	s.sprint(4.8, -14, 1.5, -15, 0, -26, 0, -28.4)
	s.rideTo(3)
	wantAGuestToSeeAll(t, s.Game, "gatehouse")
	s.rideTo(6)

	s.crossTheTerrace()
	wantAGuestToSeeAll(t, s.Game, "gatehouse")
	for i, crate := range []string{"crate3", "crate4"} {
		s.use(crate)
		s.walk(-3, -63.5, 0, -66)
		s.putOn(s.Position("weighbridge").Add(simtest.At(0.5, 1.2*float32(i)-0.6)))
		s.walk(0, -66, -3, -68-float32(i))
		s.walk(-3, -63.5)
	}
	s.walk(0, -66, 4, -68.6)
	s.await("paid")
	s.walk(0, -68, 0, -72.5)
	s.Move(0, 0, 1)
	next := s.UntilEvent("level_changed", "", 2)
	s.Want(next.Text == "The Battlements" && s.Exists("hoist"), "the exit leads to %q", next.Text)
	s.WantEvents("fall_respawned", "", 0)
}

func TestTwoPlayersSolveTheGatehouseWithNoCrate(t *testing.T) {
	t.Parallel()
	g := simtest.Level(t, "gatehouse", 2)
	a, b := solver{g, 0}, solver{g, 1}
	a.walk(-4, 1, -5, -4)
	b.walk(5, -4)
	g.Wait(1)
	a.sprint(-0.2, -8.2, 0, -13.5)
	b.walk(0, -8, 0, -11.5, -5, -13.5)

	a.walk(0, -28.4)
	b.use("low_lever")
	a.rideTo(6)
	a.walk(0, -32.6)
	a.use("high_lever")
	b.walk(-2, -14, 0, -25.5)
	g.Wait(1)
	b.walk(0, -28.4)
	a.use("high_lever")
	b.rideTo(6)

	a.crossTheTerrace()
	a.walk(5.6, -69)
	b.walk(0, -33.5, 2.8, -42, 2.8, -49.3, 1.2, -49.5, 0.5, -50.5, 0, -57, 0, -64.5, 4.5, -68.6)
	a.await("paid")
	g.WantEvents("fall_respawned", "", 0)
}

func TestOnePlayerSolvesTheBattlements(t *testing.T) {
	t.Parallel()
	s := solver{Game: simtest.Level(t, "battlements", 1)}
	s.walk(-3, -1)
	s.use(s.madeBy("quarry"))
	s.walk(-3, -1.5, 4.2, -7)
	s.putOn(simtest.At(4.2, -11.3))
	s.walk(0, -8.5, 0, -11.5)
	s.rideTo(6)

	s.walk(0, -15.6)
	s.use("crate1")
	s.walk(0.5, -17.5)
	s.putOn(s.Position("near_plate"))
	s.walk(0, -20, 0, -23.5, 1.6, -23.8, 1.6, -26.2, 0, -26.5, 0, -38, -3, -42)

	s.use(s.madeBy("dispenser"))
	s.walk(-3, -42.5, 5, -43.1)
	s.putOn(simtest.At(8.6, -43.1))
	s.await("belt_plate")
	s.walk(0, -47, 0, -49.5)
	s.UntilEvent("landed", "player0", 5)

	s.use("crate2")
	s.sprint(-5.5, -78)
	s.await("paid")
	s.Press(0, world.Grab)
	s.sprint(-1, -78, 0, -81, 0, -83.5)
	s.WantEvents("game_over", "player0", 1)
	s.WantEvents("fall_respawned", "", 0)
}

func TestTheGatehousesPuzzlesCannotBeWalkedThrough(t *testing.T) {
	s := solver{Game: simtest.Level(t, "gatehouse", 1)}
	s.walk(-4, 1, -5, -4)
	s.sprint(5, -4)
	s.WantEvents("switched", "gate_open", 0)

	s.Put("player0", simtest.At(-6, -13.5))
	s.use("low_lever")
	s.sprint(-3, -14, 0, -26)
	s.Want(s.Position("lift").Y > 1.5, "a sprint from the lever catches the lift")

	s.Put("crate1", geom.V(0, 7.5, -56))
	s.Fling("crate1", geom.V(0, 0, -20))
	s.Wait(0.5)
	s.WantEvents("broken", "breach", 0)

	s = solver{Game: simtest.Level(t, "battlements", 1)}
	s.Put("player0", simtest.At(0, -11.5))
	s.Wait(4)
	s.WantAt("hoist", simtest.At(0, -11.55), 0.02)
}
