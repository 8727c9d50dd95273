package edit_test

import (
	"strings"
	"testing"

	"tumbledown/sim/diff"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/tests/simtest"
)

func TestAPathIsReadFromTheRight(t *testing.T) {
	g := simtest.Void(t).Settings(`"gravity": [0, 0, 0]`).
		Ball("a", geom.Up(0), 0.5, `"body": {}`).Ball("a.body", geom.Up(5), 0.5, `"body": {}`).
		Ball("config", geom.Up(9), 0.5, `"body": {}`)
	g.Set("a.body.position", "[1, 5, 0]")
	g.Set("a.body.velocity", "[0, 0, 6]")
	g.Set("config.Body.Velocity", "[0, 0, 3]")
	g.WantAt("a.body", geom.V(1, 5, 0), 0)
	g.WantVec("a's velocity", g.Velocity("a"), geom.V(0, 0, 6), 0)
	g.WantVec("config's velocity", g.Velocity("config"), geom.V(0, 0, 3), 0)
}

func TestSettingAPositionKeepsTheVelocityAndWakesWhatItTouched(t *testing.T) {
	g := simtest.Arena(t).Prop("crate1", simtest.At(0, 0)).Prop("crate2", geom.Up(0.8)).
		Ball("ball", geom.V(9, 90, 0), 0.5, `"body": {}`)
	g.Wait(2)
	g.Want(g.Asleep("crate2"), "the stack is awake")
	falling := g.Velocity("ball").Y
	g.Put("ball", geom.V(20, 90, 0))
	g.WantNear("the ball's velocity", g.Velocity("ball").Y, falling-9.81/60, 1e-3)
	g.Put("crate1", simtest.At(5, 0))
	g.Wait(1)
	g.WantAt("crate2", simtest.At(0, 0), 0.02)
}

func TestEditsReachThePhysics(t *testing.T) {
	g := simtest.Arena(t).Ball("ball", geom.Up(0.5), 0.5, `"body": {}`).
		Ball("bob", geom.V(5, 8, 0), 0.2, `"body": {}, "joints": [{"type": "distance", "to_anchor": [5, 9, 0]}]`)
	g.Set("ball.collider.radius", "1")
	g.Set("bob.joints.0.limits", "[0, 3]")
	g.Wait(4)
	g.WantAt("ball", geom.Up(1), 0.02)
	g.WantAt("bob", geom.V(5, 6, 0), 0.05)
	g.Set("bob.joints", "[]")
	g.Set("ball.body.velocity", "[1000000, 0, 0]")
	g.WantBetween("the capped speed", g.Velocity("ball").Length(), physics.MaxSpeed/2, physics.MaxSpeed+0.1)
	g.Wait(2)
	g.WantAt("bob", geom.V(5, 0.2, 0), 0.05)
}

func TestAHingesLimitsCountFromItsStartAlsoAfterAnEdit(t *testing.T) {
	g := simtest.Void(t).Settings(`"gravity": [0, 0, 0]`).
		Entry(`{"name": "gate", "rotation": [0, 20, 0], "components": {"collider": {}, "body": {}, "joints": ` +
			`[{"type": "hinge", "limits": [-10, 30]}]}}`)
	for _, step := range []struct {
		limits string
		yaw    float32
	}{{"[-10, 30]", 50}, {"[-10, 45]", 65}} {
		g.Set("gate.joints.0.limits", step.limits)
		g.Set("gate.body.angular_velocity", "[0, 90, 0]")
		g.Wait(1)
		g.WantNear("the gate's yaw", g.Yaw("gate"), step.yaw, 1)
	}
}

func TestCollidersPassThroughTheLayersThatTheyIgnore(t *testing.T) {
	g := simtest.Arena(t).Entry(`{"position": [0, 2, 0],
		"components": {"collider": {"size": [9, 0.2, 9], "layers": 2}}}`).
		Prop("crate1", geom.V(-2, 3, 0), `"collider": {"ignores": 6}`).
		Prop("crate2", geom.V(2, 3, 0), `"collider": {"ignores": 5}`)
	g.Wait(2)
	g.WantAt("crate1", simtest.At(-2, 0), 0.02)
	g.WantAt("crate2", geom.V(2, 2.1, 0), 0.02)
}

func TestABadEditIsRefusedByNameAndChangesNothing(t *testing.T) {
	scene := func() *simtest.Game {
		return simtest.Arena(t).Prop("barrel", geom.Up(3)).
			Box("bob", geom.Up(9), geom.V(1, 1, 1), `"body": {}, "joints": [{"type": "hinge"}]`)
	}
	edited, untouched := scene(), scene()
	for _, c := range []struct{ path, value, want string }{
		{"barrel.body.mass", "-1", `"barrel": "mass" must be from 0.001`},
		{"barrel.body.mass", "NaN", `not valid JSON`},
		{"barrel.body", `{"linear_drag": 2, "velocity": 3}`, `"velocity" must be a list`},
		{"bob.body", "null", `no "body" to join`},
		{"barrel.light", `{"range": 2, "color": 1}`, `"color" must be a list`},
		{"barrel.body.mas", "1", `the nearest is "mass"`},
		{"barrel.bod.mass", "1", `the nearest is "body"`},
		{"barel.body.mass", "1", `unknown entity "barel"; the nearest is "barrel"`},
		{"barrel.position", "[0, 0, 20000]", `10 km`},
		{"barrel.collider.shape", `"mesh"`, `use "hull"`},
		{"floor.collider.size", "[1, 0, 1]", `"floor": "size" must be numbers from 0.001`},
		{"bob.joints.0.to", `"bob"`, `joins a body to itself`},
		{"bob.joints.0.to", `"nobody"`, `unknown entity "nobody"`},
		{"bob.joints.1.to", `"floor"`, `has the items 0 to 0`},
		{"config.movement.walk_speed", "-4", `config "movement": "walk_speed" must be from 0`},
		{"config.movment.walk_speed", "4", `the nearest is "movement"`},
		{"config.movement", "4", `key by key`},
		{"config.ragdoll.prefab", `"player"`, `a ragdoll's prefab needs`},
		{"barrel", "4", `is no path`},
	} {
		if err := edited.TrySet(c.path, c.value); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s = %s\n gave %v\n want %s", c.path, c.value, err, c.want)
		}
		untouched.Step(1)
		if edited.Frame().Checksum() != untouched.Frame().Checksum() {
			difference, _ := diff.First(edited.Frame(), untouched.Frame())
			t.Fatalf("%s = %s: %v", c.path, c.value, difference)
		}
	}
}
