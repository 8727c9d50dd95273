package feature

import (
	"fmt"
	"testing"

	"tumbledown/app/present"
	"tumbledown/app/present/figure"
	"tumbledown/sim/bot"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

// footprints measures how far a character's feet slide while they are down, and counts its steps.
type footprints struct {
	slid  float32
	steps int
}

func track(g *simtest.Game, v *present.View, name string, floor func() geom.Vec3) *footprints {
	var prints footprints
	var put [2]geom.Vec3
	var down [2]bool
	g.Watch(func() {
		a := v.Character(g.Entity(name))
		for side, leg := range figure.Legs {
			at := a.Places[leg+2].Position.Sub(floor())
			if a.Planted(side) && down[side] {
				prints.slid = max(prints.slid, at.Distance(put[side]))
			} else if a.Planted(side) {
				put[side] = at
				prints.steps++
			}
			down[side] = a.Planted(side)
		}
	})
	return &prints
}

func fixed() geom.Vec3 { return geom.Vec3{} }

func TestFeetStayWhereTheyArePut(t *testing.T) {
	for _, avatar := range []string{"player", "kcc_player"} {
		g := simtest.Arena(t).Settings(fmt.Sprintf(`"avatar": %q`, avatar)).Player(0, simtest.At(0, 0))
		v, _ := follow(g)
		g.Wait(0.3)
		prints := track(g, v, "player0", fixed)
		for i, move := range [][2]float32{{0, 1}, {1, 0}, {0, -1}, {0.2, 0.1}, {-1, 1}, {0, 0}, {0, 1}, {0, 0}} {
			g.Move(0, move[0], move[1])
			if i == 6 {
				g.Hold(0, world.Sprint)
			}
			before := prints.steps
			g.Wait(1.5)
			g.WantBetween(fmt.Sprint("the slide of a ", avatar, "'s foot on the move ", move), prints.slid, 0, 0.02)
			g.Want(move == [2]float32{} || prints.steps >= before+2, "on the move %v it took %d steps",
				move, prints.steps-before)
		}
		rested := prints.steps
		g.Wait(1)
		g.Want(prints.steps == rested, "it marks time")
		for yaw := range 90 {
			g.Look(0, 2*float32(yaw), 0)
			g.Step(1)
		}
		g.Want(prints.steps >= rested+4 && prints.slid < 0.02, "it turned round in %d steps, and slid %g m",
			prints.steps-rested, prints.slid)
	}
}

func TestFeetRideAPlatformAndMeetASlope(t *testing.T) {
	g := simtest.Void(t).Prop("platform", geom.Vec3{}).Player(0, geom.Vec3{}).
		Entry(`{"position": [20, 0, 0], "rotation": [0, 0, 25], "components": {"collider": {"size": [9, 0.002, 9]}}}`).
		Player(1, geom.V(20, 0.1, 0))
	v, _ := follow(g)
	g.Wait(1)
	prints := track(g, v, "player0", func() geom.Vec3 { return g.Position("platform") })
	g.Wait(3)
	g.Want(prints.steps == 2 && prints.slid < 0.05, "the rider put down %d feet, and they slid %g m",
		prints.steps, prints.slid)
	up := geom.AxisAngle(geom.V(0, 0, 1), 25*geom.Degree).Rotate(geom.Up(1))
	for _, leg := range figure.Legs {
		g.WantNear("an ankle's height over the slope",
			v.Character(g.Entity("player1")).Places[leg+2].Position.Sub(geom.V(20, 0, 0)).Dot(up), 0.1, 0.02)
	}
}

// TestNothingPops draws a brawl four times a tick. At that rate a fast limb moves a little, and a pop as far as ever.
func TestNothingPops(t *testing.T) {
	const draws, fastest = 4, 30 // m/s, from the hips
	g := simtest.Void(t).Box("floor", geom.Up(-0.5), geom.V(50, 1, 50)).Config("enemy", `"aggro_range": 5`).
		Player(0, simtest.At(9, 9)).Player(1, simtest.At(0, 0)).Prop("crate", simtest.At(0, -2)).
		Prop("dummy", simtest.At(3, -1.3)).Prop("enemy", simtest.At(0, -18))
	v, previous := present.NewView(Presenters), g.Frame().Clone()
	last := map[string][figure.Bones]geom.Vec3{}
	g.Watch(func() {
		for draw := range draws {
			v.Update(present.Context{
				Previous: previous, Frame: g.Frame(), Avatar: g.Entity("player0"),
				Blend: float32(draw) / draws, Elapsed: world.Dt / draws,
			})
			for _, name := range []string{"player1", "dummy", "enemy"} {
				a, joints := v.Character(g.Entity(name)), [figure.Bones]geom.Vec3{}
				for bone := range joints {
					joints[bone] = a.Places[bone].Position.Sub(a.Pose.Hips)
					speed := joints[bone].Distance(last[name][bone]) * draws / world.Dt
					g.Want(speed < fastest || g.Frame().Tick == 1, "%s's %s moves at %g m/s (down: %v)",
						name, figure.Names[bone], speed, a.Lies)
				}
				last[name] = joints
			}
		}
		previous.CopyFrom(g.Frame())
	})
	g.Press(1, world.Jump)
	g.Wait(1.2)
	g.Grab(1, "crate")
	g.WalkTo(1, simtest.At(3, 0), 3)
	g.Look(1, 0, 0)
	g.Kick(1)
	g.WantDown("dummy")
	g.WalkTo(1, simtest.At(0, -14), 8)
	g.UntilEvent("dropped", "enemy", 8)
	g.Until("the player is up", 8, func() bool { return !g.Down("player1") })
	g.Wait(1)
}

func TestACharacterGetsUpByWayOfACrouch(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 1.2)).Prop("dummy", simtest.At(0, 0))
	v, _ := follow(g)
	g.Kick(0)
	g.Until("it is up", 4, func() bool { return !g.Down("dummy") })
	for _, height := range [][2]float32{{0, 0.35}, {0.4, 1}, {0.7, 1.2}, {1.3, 1.4}} {
		g.WantBetween("its neck's height", v.Character(g.Entity("dummy")).Places[figure.Head].Position.Y,
			height[0], height[1])
		g.Wait(0.25)
	}
}

func TestTheMonstersFistsAreUpWellBeforeItHits(t *testing.T) {
	g := simtest.Void(t).Box("floor", geom.Up(-0.5), geom.V(20, 1, 20)).Player(0, simtest.At(0, -3)).
		Prop("enemy", simtest.At(0, 0))
	v, _ := follow(g)
	g.UntilEvent("attack", "enemy", 3)
	a := v.Character(g.Entity("enemy"))
	overHead := func() float32 { return a.Places[figure.HandR].Position.Y - a.Places[figure.Head].Position.Y }
	g.Wait(0.25)
	g.WantBetween("its fist, over its neck", overHead(), 0.4, 1.2)
	g.Want(a.Face.Open > 0.5 && !g.Down("player0"), "its jaw is open by %g", a.Face.Open)
	g.UntilEvent("attack_hit", "enemy", 1)
	g.WantBetween("its fist, at the hit", overHead(), -1.2, 0)
	g.WantBetween("its neck over a player's",
		a.Skeleton[figure.Head].Y-v.Character(g.Entity("player0")).Skeleton[figure.Head].Y, 0.5, 1)
}

func TestAPausedGameHoldsItsPose(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0))
	v, look := follow(g)
	g.Move(0, 0, 1)
	g.Wait(0.5)
	pose := v.Character(g.Entity("player0")).Pose
	for range 10 {
		look(0, 0, 1)
	}
	g.Want(v.Character(g.Entity("player0")).Pose == pose, "it runs on the spot")
}

func TestFiguresHoldTogetherAtAnyFrameRateAndAcrossRewinds(t *testing.T) {
	g := simtest.Void(t).Box("floor", geom.Up(-0.5), geom.V(12, 1, 12)).Settings(`"fall_y": -4`).
		Prop("enemy", simtest.At(0, -4)).Prop("crate", simtest.At(0, 2)).
		Entry(`{"prefab": "dummy", "position": [3, 0, 0], "scale": [0.5, 0.5, 0.5]}`).
		Prop("jump_pad", simtest.At(-4, 0)).
		Player(0, simtest.At(-1, 0)).Player(1, simtest.At(1, 0)).Player(2, simtest.At(0, 4))
	f := g.Frame()
	previous := g.Frame().Clone()
	saved := g.Frame().Clone()
	v := present.NewView(Presenters)
	crowd := bot.NewCrowd(3, bot.Wander)
	random := geom.Random(1)
	lain := 0
	for draw := range 900 {
		ticks := [...]int{0, 0, 1, 1, 2, 6, 15}[random.Below(7)]
		var events []world.Event
		for range ticks {
			var input world.Input
			crowd.Fill(f, &input)
			previous.CopyFrom(f)
			f.Step(&input)
			events = append(events, f.Events()...)
		}
		switch draw % 100 {
		case 70:
			saved.CopyFrom(f)
		case 99:
			f.CopyFrom(saved)
			previous.CopyFrom(saved)
		}
		v.Update(present.Context{
			Previous: previous, Frame: f, Avatar: f.Avatar(0), Events: events,
			Blend: random.Between(0, 1), Elapsed: float32(ticks) * world.Dt,
		})
		g.Want(v.Camera.Position.Finite() && geom.Finite(v.Camera.Orientation.W), "the camera is at %v", v.Camera)
		for _, a := range v.Characters() {
			e := a.Entity
			if a.Lies {
				lain++
			}
			for bone, place := range a.Places {
				g.WantBetween(f.Name(e)+"'s "+figure.Names[bone]+", from its hips",
					place.Position.Distance(a.Pose.Hips), 0, 3.5)
			}
			g.WantBetween(f.Name(e)+"'s hips, from its body", a.Pose.Hips.Distance(v.Pose(e).Position), 0, 3.5)
		}
	}
	g.Want(lain > 50, "only %d were drawn lying", lain)
}

func TestACharacterThatIsDraggedWhileTimeStandsStillGoesWhole(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Prop("dummy", simtest.At(0, -3))
	v, dummy := frozen(g), g.Entity("dummy")
	toe := func() geom.Vec3 {
		return v.Frame.Pose(dummy).Unapply(v.Character(dummy).Places[figure.FootR].Apply(geom.V(0, 0, -0.2)))
	}
	before := toe()
	v.Frame.Move(dummy, geom.Pose{Position: geom.V(1, 0, -3), Orientation: geom.AxisAngle(geom.Up(1), 2)})
	v.Update(v.Context)
	g.WantVec("its toe, from its body", toe(), before, 0.001)
}
