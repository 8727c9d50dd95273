package door_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

var at = simtest.At

const key = `"body": {"mass": 1}, "grabbable": {}, "key": {}`

// gatehouse returns a level with a locked "door" ahead of the player, a "lock" to its right, and a "key" on the floor.
func gatehouse(t *testing.T, lock string) *simtest.Game {
	t.Helper()
	return simtest.Arena(t).Player(0, at(0, 0)).Ball("key", geom.V(2, 0.1, 0), 0.1, key).
		Box("door", geom.V(0, 1.55, -3), geom.V(2, 3, 0.1),
			`"body": {"kinematic": true, "mass": 40, "angular_drag": 1}`,
			`"joints": [{"type": "hinge", "anchor": [-1, 0, 0], "limits": [-80, 80]}]`).
		Box("lock", geom.V(5, 1.2, -3), geom.V(0.5, 0.5, 0.2),
			fmt.Sprintf(`"lock": {"door": "door", "seat": [0, 0, 0.1], %s}`, lock))
}

func TestAKeyOpensADoorThatThenSwingsEitherWayToItsLimits(t *testing.T) {
	g := gatehouse(t, "")
	g.Move(0, 0, 1)
	g.Wait(1)
	g.Kick(0)
	g.WantAt("door", geom.V(0, 1.55, -3), 0)
	g.WantNear("the player's z", g.Position("player0").Z, -2.6, 0.02)

	g.WalkTo(0, at(0, 0), 2)
	g.Grab(0, "key")
	g.WalkTo(0, at(5, 0), 2)
	g.WantEvents("door_state_changed", "", 0)
	g.WalkTo(0, at(5, -2), 2)
	g.WantLoose("key")
	g.WantAt("key", geom.V(5, 1.2, -2.9), 0)
	g.Grab(0, "key")
	g.WantLoose("key")

	var least, most float32
	g.Watch(func() {
		least = min(least, g.Yaw("door"))
		most = max(most, g.Yaw("door"))
	})
	for _, place := range []geom.Vec3{at(0.3, 0), at(0.3, -7), at(-3, -7), at(-3, -4.5), at(0.2, -4.5), at(0.2, 1)} {
		g.WalkTo(0, place, 4)
	}
	g.Wait(1)
	g.WantNear("the furthest that it swung away", most, 80, 2)
	g.WantNear("the furthest that it swung back", least, -80, 2)
	g.WantEvents("door_state_changed", "door", 1)
	g.WantEvents("game_message", "", 1)
}

func TestOnlyTheNamedKeyFits(t *testing.T) {
	g := gatehouse(t, `"key": "key"`).Ball("other", geom.V(5, 2, -3), 0.1, key).Prop("crate", geom.V(5, 2.5, -3))
	g.Wait(1)
	g.WantEvents("door_state_changed", "", 0)
	g.Put("key", geom.V(5, 1.2, 0))
	g.Fling("key", geom.V(0, 0.5, -25))
	g.UntilEvent("door_state_changed", "door", 0.5)
}

func TestAKeyOpensOneLockAndALockSpendsOneKey(t *testing.T) {
	g := gatehouse(t, "").Box("door2", geom.V(20, 1.5, 0), geom.V(2, 3, 0.1), `"body": {"kinematic": true}`).
		Trigger("lock2", geom.V(5, 1.2, -3), geom.V(0.4, 0.4, 0.4), `"lock": {"door": "door2"}`).
		Ball("key2", geom.V(9, 0.1, 0), 0.1, key)
	g.Put("key", geom.V(5, 1.5, -3))
	g.Wait(1)
	g.WantEvents("door_state_changed", "", 1)
	g.Put("key2", geom.V(5, 1.5, -3))
	g.Wait(1)
	g.WantEvents("door_state_changed", "door", 1)
	g.WantEvents("door_state_changed", "door2", 1)
}

func TestAKeyLeftLyingGoesBack(t *testing.T) {
	g := simtest.Arena(t).Player(0, at(0, 0)).Box("key", geom.V(0, 0.1, -2), geom.V(0.2, 0.2, 0.2),
		`"body": {}, "grabbable": {}, "key": {"return_after": 1}`)
	g.Grab(0, "key")
	g.WalkTo(0, at(8, 0), 3)
	g.WantHolder("key", 0)
	g.Press(0, world.Grab)
	g.WantNear("the seconds that it lies",
		g.Until("it is back", 2, func() bool { return g.Position("key").X < 1 }), 1, 0.05)
	g.Wait(2)
	g.WantAt("key", geom.V(0, 0.1, -2), 0.01)
	g.WantEvents("game_message", "key", 1)
}

func TestALockMayBeAPartOfItsDoor(t *testing.T) {
	path := filepath.Join(t.TempDir(), "door.gltf")
	if err := os.WriteFile(path, []byte(`{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [
		{"name": "leaf", "children": [1], "extras": {"components": {
			"collider": {"size": [2, 3, 0.1]}, "body": {"kinematic": true},
				"joints": [{"type": "hinge", "anchor": [-1, 0, 0]}]}}},
		{"name": "lock", "translation": [0.7, 0, 0.1],
			"extras": {"components": {"collider": {"size": [0.2, 0.2, 0.2]},
			"lock": {"door": "leaf"}}}}]}`), 0o600); err != nil {
		t.Fatal(err)
	}
	g := simtest.Arena(t).Entry(`{"name": "door", "prefab": %q, "position": [0, 1.6, 0]}`, path).
		Ball("key", geom.V(-0.5, 1.6, 0.5), 0.1, key)
	g.Fling("key", at(0, -5))
	g.Wait(1)
	g.WantEvents("door_state_changed", "", 0)
	g.Put("key", geom.V(0.7, 1.6, 0.5))
	g.Fling("key", at(0, -5))
	g.UntilEvent("door_state_changed", "door", 0.5)
	g.Set("door.body.angular_velocity", "[0, 200, 0]")
	g.Wait(1)
	g.Want(g.Yaw("door") > 20, "the door has not swung")
	g.WantAt("key", g.Position("door/lock"), 1e-5)
}
