package feature

import (
	"testing"

	"tumbledown/app/present"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

// correct moves an entity as a rollback does, in both frames, and shows the next moment.
func correct(v *present.View, e ecs.Entity, by geom.Vec3, turn geom.Quat) {
	c := v.Context
	for _, f := range []*world.Frame{c.Previous, c.Frame} {
		pose := f.Pose(e)
		f.Move(e, geom.Pose{Position: pose.Position.Add(by), Orientation: turn.Mul(pose.Orientation)})
	}
	c.Corrections = []present.Correction{{Entity: e, Shift: by.Neg(), Turn: turn.Inverse()}}
	v.Update(c)
}

func TestACorrectionIsDrawnAsAGlide(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Prop("blade", simtest.At(0, -5))
	v := frozen(g)
	blade, edge := g.Entity("blade"), g.Entity("blade/edge_x")
	tip := func() geom.Vec3 { return v.Pose(edge).Apply(geom.V(1, 0, 0)) }
	from, eyes := tip(), v.Camera.Position
	correct(v, g.Entity("player0"), geom.V(0.5, 0, 0), geom.NoTurn())
	g.WantVec("the camera, at the correction", v.Camera.Position, eyes, 1e-4)
	correct(v, blade, geom.V(0, 0, 1), geom.AxisAngle(geom.Up(1), 1))
	g.WantVec("a part of the body, at the correction", tip(), from, 1e-4)
	for i := range 45 {
		from = tip()
		if i == 2 { // A second one comes while the first is fading.
			correct(v, blade, geom.V(0.5, 0, 0), geom.AxisAngle(geom.V(1, 0, 0), 0.5))
		} else {
			v.Update(v.Context)
		}
		g.WantBetween("its move in one frame", tip().Distance(from), 0, 0.25)
	}
	g.WantVec("where it ends", tip(), v.Frame.Pose(edge).Apply(geom.V(1, 0, 0)), 0.002)
	g.WantVec("where the camera ends", v.Camera.Position, eyes.Add(geom.V(0.5, 0, 0)), 0.002)
	g.Want(v.Pose(edge) == v.Frame.Pose(edge), "a trace of the correction is kept")
}

func TestACorrectionAsLongAsARespawnIsShownAtOnce(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0))
	v := frozen(g)
	correct(v, g.Entity("player0"), geom.V(9, 0, 0), geom.NoTurn())
	g.WantNear("the camera's place", v.Camera.Position.X, 9, 1e-4)
}

func TestAFrameThatDoesNotFollowIsShownAsANewViewWouldShowIt(t *testing.T) {
	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Player(1, simtest.At(0, 1.2))
	early := g.Frame().Clone()
	late := g.Frame().Clone()
	for late.Tick < 200 {
		late.Step(&world.Input{})
	}
	for name, jump := range map[string]func(*present.Context){
		"a rewind": func(c *present.Context) { c.Frame = early },
		"a leap":   func(c *present.Context) { c.Frame = late },
		"a restart": func(c *present.Context) {
			c.Frame = early.Clone()
			c.Frame.Tick = c.Previous.Tick + 1
			c.Epoch++
		},
	} {
		g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Player(1, simtest.At(0, 1.2))
		v, _ := follow(g)
		g.Kick(1)
		g.Wait(0.3)
		c, fresh := v.Context, present.NewView(Presenters)
		c.Corrections = []present.Correction{{Entity: c.Avatar, Shift: geom.Up(1), Turn: geom.NoTurn()}}
		v.Update(c)
		jump(&c)
		c.Previous = c.Frame
		v.Update(c)
		fresh.Update(c)
		g.Want(v.Camera == fresh.Camera, "after %s the camera is at %v, want %v", name, v.Camera, fresh.Camera)
	}
}
