package kcc_test

import (
	"bytes"
	"flag"
	"fmt"
	"strings"
	"testing"

	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/kcc"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

var walks = flag.Int("walks", 2, "how many seeded walks to take over the course")

// trials are the entities of the course that are worth walking into.
var trials = strings.Fields(`steps_02 steps_04 steps_05 steps_06 slope_25 slope_49 slope_52 slope_70
	ceiling_185 ceiling_too_low ceiling_sloping gap_075 gap_too_narrow corner_15 corner_45
	ice mud water low_gravity speed_boost slowdown turntable lift ferry bridge pad`)

func TestEachTrialOfTheCourseDoesWhatItsSignSays(t *testing.T) {
	for _, c := range []struct {
		name        string
		from        float32 // m before its origin
		passes      bool
		top, beyond float32 // the greatest height; how far past its origin is through
	}{
		{"steps_02", 1, true, 1.6, 7}, {"steps_04", 1, true, 1.6, 6},
		{"steps_05", 1, true, 1.5, 5}, {"steps_06", 1, false, 0, 0},
		{"slope_25", 1, true, 2.4, 6}, {"slope_49", 1, true, 2.4, 3},
		{"slope_52", 1, false, 0, 0}, {"slope_70", 1, false, 0, 0},
		{"ceiling_185", 3, true, 0, 2}, {"ceiling_too_low", 3, false, 0, -2}, {"ceiling_sloping", 3, false, 0, 1},
		{"gap_075", 3, true, 0, 2}, {"gap_too_narrow", 3, false, 0, -2},
		{"corner_15", 9, false, 0, 0}, {"corner_45", 5, false, 0, 0},
		{"water", 5, true, 0.9, 0}, {"bridge", 1, true, 0, 11}, {"pad", 1.5, true, 5, 15},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := simtest.Level(t, "course", 1)
			origin := g.Position(c.name).Flat()
			g.Put(me, origin.Add(at(0, c.from)))
			top := highest(g)
			through := func() bool { return g.Position(me).Z < origin.Z-c.beyond }
			g.Move(0, 0, 1)
			if c.passes {
				g.Until("it is through", 3, through)
			} else {
				g.Wait(0.5 + c.from/6)
				wantStill(t, g)
				g.Want(!through(), "it got to %v", g.Position(me))
			}
			g.WantNear("the greatest height", *top, c.top, 0.06)
		})
	}
}

func TestTheLiftAndThePadsMakeARoundTripToTheIsland(t *testing.T) {
	g := simtest.Level(t, "course", 1)
	g.Put(me, g.Position("lift").Add(geom.Up(0.2)))
	g.Until("it is up", 5, func() bool { return g.Position(me).Y > 5.99 })
	for _, c := range [][2]string{{"tower_pad", "island"}, {"pad_home", "floor"}} {
		g.Aim(0, c[0])
		g.Move(0, 0, 1)
		g.UntilEvent("launched", me, 4)
		g.Move(0, 0, 0)
		g.UntilEvent("landed", me, 4)
		ground, _ := controller(g).Ground()
		g.Want(g.Frame().Name(g.Frame().Owner(ground.Other)) == c[1], "%s throws it to %v", c[0], g.Position(me))
	}
	g.WantEvents("launched", me, 2)
}

// stroll gives a player random input. Now and then it drops the player by a trial, and aims at that.
func stroll(f *world.Frame, random *geom.Random, number int, input *world.Input) {
	controls := &input.Players[number]
	if name := simtest.Avatar(number); random.Below(150) == 0 || f.Tick == 0 {
		yaw := random.Between(-180, 180)
		way := geom.AxisAngle(geom.Up(1), yaw*geom.Degree).Forward()
		place := f.Pose(f.Find(trials[random.Below(len(trials))])).Position.Flat().
			AddScaled(way, -random.Between(0, 5)).Add(geom.Up(0.1))
		if spot, free := f.FreeSpot(f.Find(name), place, place.Add(geom.Up(3))); free &&
			f.Physics.Enabled(f.Body(f.Find(name))) {
			input.Commands = append(input.Commands, world.Command{
				Kind: world.Set, Path: name + ".position", Value: simtest.JSON(spot),
			})
			controls.SetLook(yaw, 0)
		}
	}
	controls.Buttons &^= world.Jump
	if random.Below(25) == 0 {
		controls.SetMove(random.Between(-1, 1), random.Between(-0.2, 2))
		controls.Buttons = []action.Buttons{0, 0, world.Sprint, world.Sprint | world.Jump, world.Jump}[random.Below(5)]
	}
}

func TestRandomWalksOverTheCourseStayOutOfItAndRollBack(t *testing.T) {
	const players, depth = 16, 7
	for seed := range geom.Random(*walks) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			f := simtest.Level(t, "course", players).Frame()
			rollback, met := sim.NewRollbackCheck(f, depth), map[kcc.Processor]bool{}
			for input := (world.Input{}); f.Tick < 900; input.Commands = nil {
				for number := range players {
					stroll(f, &seed, number, &input)
				}
				f.Step(&input)
				rollback.Record(f, &input)
				if f.Tick%3 == 0 {
					if err := rollback.Verify(depth); err != nil {
						t.Fatal(err)
					}
				}
				for e, c := range kcc.Controllers.All(f) {
					if wall := inside(f, f.Name(e)); wall != "" {
						t.Fatalf("tick %d: %s is inside %s, at %v", f.Tick, f.Name(e), wall, f.Pose(e).Position)
					}
					for _, r := range c.Registrations() {
						met[r.Processor] = true
					}
				}
			}
			if len(met) < 7 {
				t.Errorf("they met only %d processors, so this proved little", len(met))
			}
		})
	}
}

// crowd returns a function that plays a tick in which 100 KCCs walk from trial to trial, and sometimes jump.
func crowd(tb testing.TB) (tick func(), f *world.Frame) {
	tb.Helper()
	level, err := assets.Open("course")
	if err != nil {
		tb.Fatal(err)
	}
	walkers := []byte(`"entities": [`)
	for i := range 100 {
		walkers = fmt.Appendf(walkers,
			`{"prefab": "kcc_player", "position": [%d, 0, %d], "components": {"movement": null}},`,
			i%50-25, 10+3*(i/50))
	}
	level.Text = bytes.Replace(level.Text, []byte(`"entities": [`), walkers, 1)
	if f, err = sim.Load(level.File, level, 0); err != nil {
		tb.Fatal(err)
	}
	var places []geom.Vec3
	for _, name := range trials {
		places = append(places, f.Pose(f.Find(name)).Position)
	}
	var input world.Input
	steer := func(e ecs.Entity, c *kcc.Controller) {
		clock := uint64(f.Tick) + 37*uint64(uint32(e))
		choices := geom.Random(clock/300<<32 | uint64(uint32(e)))
		controls := kcc.Input{Wish: places[choices.Below(len(places))].Sub(f.Pose(e).Position).Flat().Unit()}
		if _, grounded := c.Ground(); grounded && clock%180 == 0 {
			controls.Jump = 1.2
		}
		c.Steer(controls)
	}
	tick = func() {
		for e, c := range kcc.Controllers.All(f) {
			steer(e, c)
		}
		f.Step(&input)
	}
	for range 1200 { // until they have spread out, and every buffer has grown
		tick()
	}
	return tick, f
}

func TestAHundredKCCsAllocateNothing(t *testing.T) {
	tick, f := crowd(t)
	start := f.Clone()
	play := func() { // The first of the two runs warms up, and the second is the same again.
		f.CopyFrom(start)
		for f.Tick < start.Tick+200 {
			tick()
		}
	}
	if allocations := testing.AllocsPerRun(1, play); allocations > 0 || kcc.Controllers.Len(f) != 100 {
		t.Errorf("%d KCCs made %g allocations in 200 ticks", kcc.Controllers.Len(f), allocations)
	}
}

func BenchmarkAHundredKCCsOnTheCourse(b *testing.B) {
	tick, _ := crowd(b)
	b.ReportAllocs()
	for b.Loop() {
		tick()
	}
}
