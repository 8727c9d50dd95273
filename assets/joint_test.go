package assets_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

// physicsModel places, turned and off the origin, a file with a static box and a stretched one of 10 kg beside it.
// The two have no names. Each has the filter of its own number, and a child 1 m up from the moving one's middle.
func physicsModel(t *testing.T, joint, connected, filters string) *simtest.Game {
	t.Helper()
	file := filepath.Join(t.TempDir(), "model.gltf")
	testenv.Must(t, os.WriteFile(file, fmt.Appendf(nil, `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 2]}],
		"extensions": {"KHR_implicit_shapes": {"shapes": [{"type": "box"}]},
			"KHR_physics_rigid_bodies": {"physicsJoints": [%s], "collisionFilters": [%s]}},
		"nodes": [
			{"translation": [0, -3, 0], "children": [1], "extensions": {"KHR_physics_rigid_bodies":
				{"collider": {"geometry": {"shape": 0}, "collisionFilter": 0}}}},
			{"translation": [0, 4, 0], "extensions": {"KHR_physics_rigid_bodies": {%s}}},
			{"scale": [1, 2, 1], "children": [3], "extensions": {"KHR_physics_rigid_bodies":
				{"motion": {"mass": 10}, "collider": {"geometry": {"shape": 0}, "collisionFilter": 1}}}},
			{"translation": [0, 0.5, 0]}]}`, joint, filters, connected), 0o600))
	level := filepath.Join(filepath.Dir(file), "level.json")
	testenv.Must(t, os.WriteFile(level, []byte(
		`{"entities": [{"name": "m", "prefab": "model.gltf", "position": [5, 0, 0], "rotation": [0, 90, 0]}]}`), 0o600))
	return simtest.Level(t, level, 0)
}

func TestAFilesJointsAndDrivesComeInAsOurs(t *testing.T) {
	const (
		pinned   = `{"linearAxes": [0, 1, 2], "min": 0, "max": 0}`
		straight = `{"angularAxes": [0, 1, 2], "min": 0, "max": 0}`
		onRail   = straight + `, {"linearAxes": [0], "min": 0, "max": 0}, {"linearAxes": [2], "min": 0, "max": 0}`
	)
	for _, c := range []struct {
		joint string
		kind  world.JointType
		want  geom.Vec3
	}{
		{`{"limits": [` + pinned + `, ` + straight + `]}`, world.Fixed, geom.V(5, 0, 0)},
		{`{"limits": [` + pinned + `]}`, world.Character, geom.V(5, 0, 0)},
		{`{"limits": [{"linearAxes": [0, 1, 2], "max": 1}]}`, world.Distance, geom.V(5, -1, 0)},
		{`{"limits": [` + onRail + `, {"linearAxes": [1], "min": -2.5, "max": 1}]}`, world.Slider, geom.V(5, -2.5, 0)},
		{`{"limits": [` + onRail + `], "drives": [{"type": "linear", "mode": "force", "axis": 1,
			"positionTarget": 2, "stiffness": 1000, "damping": 100, "maxForce": 500}]}`, world.Slider, geom.V(5, 2, 0)},
		{`{"limits": [` + pinned + `, {"angularAxes": [0, 1], "max": 0}, {"angularAxes": [2], "max": 1.5708}],
			"drives": [{"type": "angular", "mode": "acceleration", "axis": 2, "velocityTarget": 2, "damping": 9}]}`,
			world.Hinge, geom.V(5, 1, -1)},
	} {
		g := physicsModel(t, c.joint, `"joint": {"connectedNode": 3, "joint": 0}`, "{}, {}")
		g.Wait(3)
		kind := world.Joints.Of(g.Frame(), g.Entity("m/node_2"))[0].Type.Value
		g.Want(kind == c.kind, "%s is of type %d", c.joint, kind)
		g.WantAt("m/node_2", c.want, 0.01)
	}
}

func TestAFilesCollisionFiltersComeInAsLayers(t *testing.T) {
	for filters, lands := range map[string]bool{
		`{"collisionSystems": ["a"]}, {"notCollideWithSystems": ["a"]}`:                            false,
		`{"collideWithSystems": ["a"]}, {"collisionSystems": ["b"]}`:                               false,
		`{"collideWithSystems": ["a"]}, {"collisionSystems": ["a", "b"]}`:                          true,
		`{"collideWithSystems": ["a"]}, {}`:                                                        true,
		`{"collisionSystems": ["a"]}, {"collisionSystems": ["b"], "notCollideWithSystems": ["b"]}`: true,
	} {
		g := physicsModel(t, "", "", filters)
		g.Wait(1)
		g.Want(g.Position("m/node_2").Y > -1.6 == lands, "with %s it is at %v", filters, g.Position("m/node_2"))
	}
}
