package overlay

import (
	"slices"
	"strings"
	"testing"

	"tumbledown/app/feature"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/tests/simtest"
)

func TestAJointReadsItsAngleOrLength(t *testing.T) {
	g := simtest.Void(t).
		Box("flap", geom.V(1, 5, 0), geom.V(2, 0.1, 1), `"body": {"angular_drag": 2}`,
			`"joints": [{"type": "hinge", "anchor": [-1, 0, 0], "axis": [0, 0, 1], "limits": [-30, 10]}]`).
		Ball("arm", geom.V(9, 5, 0), 0.2, `"body": {"linear_drag": 2}`,
			`"joints": [{"type": "character", "anchor": [-1, 0, 0], "axis": [1, 0, 0], "swing": 40}]`).
		Ball("bob", geom.V(20, 5, 0), 0.2, `"body": {}`,
			`"joints": [{"type": "distance", "to_anchor": [20, 6, 0], "limits": [0, 3]}]`)
	g.Wait(3)
	all := Joints(g.Frame())
	_, twist := all[0].Angles()
	swing, _ := all[1].Angles()
	g.WantNear("the hinge's angle", twist, -30, 0.5)
	g.WantNear("the arm's swing", swing, 40, 0.5)
	g.WantNear("the rope's length", all[2].Place, 3, 0.01)
}

func TestAStackIsOneIslandAndTheFloorJoinsNothing(t *testing.T) {
	g := simtest.Arena(t).Prop("crate1", simtest.At(0, 0)).Prop("crate2", geom.Up(0.8)).Prop("crate3", simtest.At(3, 0))
	g.Step(5)
	f := g.Frame()
	first := Islands(f)
	low := first[f.Body(g.Entity("crate1"))]
	high := first[f.Body(g.Entity("crate2"))]
	apart := first[f.Body(g.Entity("crate3"))]
	g.Want(len(first) == 3 && low == high && low != apart, "the islands are %v", first)
}

func TestEachOverlayDrawsAndLeavesTheFrameAlone(t *testing.T) {
	g := simtest.Arena(t).CoarseNavmesh().Player(0, simtest.At(0, 0)).Prop("crate", simtest.At(2, 0)).
		Entry(`{"name": "enemy", "prefab": "enemy", "position": [0, 0, -8]}`).
		Entry(`{"prefab": "jump_pad", "position": [9, 0, 9]}`).
		Entry(`{"prefab": "wrecking_ball", "position": [-9, 6, 0]}`).
		Entry(`{"name": "lever", "components": {"switch": {}}}`).Prop("torch", geom.Up(3), `"light": {"when": "lever"}`)
	g.Step(10)
	f := g.Frame()
	before := f.Checksum()
	for _, o := range All(feature.Presenters.Overlays()) {
		c := Canvas{Sketch: &viewport.Sketch{}, Shapes: &viewport.Shapes{}, Frame: f}
		o.On = false
		c.Draw([]Overlay{o})
		g.Want(len(c.Lines) == 0, "%s is drawn while it is off", o.Name)
		o.On = true
		c.Draw([]Overlay{o})
		g.Want(len(c.Lines) > 0 && f.Checksum() == before, "%s draws nothing, or changes the frame", o.Name)
		for _, word := range []string{"chase player0", "in sight"} {
			says := slices.ContainsFunc(c.Labels, func(l viewport.Label) bool {
				return strings.HasPrefix(l.Text, word)
			})
			g.Want(says == (o.Name == "Enemy"), "%s has the labels %v", o.Name, c.Labels)
		}
	}
	all := All(feature.Presenters.Overlays())
	status := Status(all, f, g.Entity("enemy"))
	g.Want(strings.HasPrefix(status, "chase player0"), "the enemy's status is %q", status)
	g.Want(Status(all, f, g.Entity("crate")) == "", "a crate has a status")
}

func TestAMonsterOfAnyKindHasAStatus(t *testing.T) {
	g := simtest.Arena(t).Config("navmesh", `"cell_size": 0.5`).Prop("ram", geom.Vec3{})
	g.Step(2)
	status := Status(All(feature.Presenters.Overlays()), g.Frame(), g.Entity("ram"))
	g.Want(strings.HasPrefix(status, "idle"), "the ram's status is %q", status)
}

func TestAJointAtRestDoesNotReadMinusZero(t *testing.T) {
	j := Joint{JointState: physics.JointState{JointDef: physics.JointDef{Kind: physics.Hinge}}, Place: -0.001}
	if j.Reading() != "0.0°" {
		t.Errorf("it reads %s", j.Reading())
	}
}
