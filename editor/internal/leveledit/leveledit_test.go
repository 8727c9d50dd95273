package leveledit

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"tumbledown/editor/internal/property"
	"tumbledown/editor/internal/tuning"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/testenv"
)

const wall = `{"name": "wall", "position": [0, 2, -4], "components": {"collider": {"size": [8, 4, 1]}}}`

func TestStockRestsOnTheSurfaceUnderTheMouse(t *testing.T) {
	ed := open(t, options(t), wall,
		`{"name": "ramp", "position": [8, 1, 0], "components": {"collider": {"shape": "ramp", "size": [2, 2, 8]}}}`)
	for _, c := range []struct {
		item               Item
		ray                viewport.Ray
		position, rotation string
	}{
		{PrefabItem("crate"), down(1.1, 2.4), "[1, 0, 2.5]", ""},
		{PrefabItem("barrel"), down(1, 2.5), "[1, 0.8, 2.5]", ""},
		{PrefabItem("urn"), down(8, -1.9), "[8, 1.5, -2]", ""},
		{PrefabItem("lock"), north(2.1, 1.4), "[2, 1.5, -3.5]", "[0, 180, 0]"},
		{Basics[2], north(-2, 3), "[-2, 0.5, -3]", ""},
	} {
		place, found := ed.Hover(c.item, c.ray, 0, 0.5)
		ed.Place(c.item, place)
		if !found {
			t.Fatalf("%s has no place", c.item.Name)
		}
		ed.want(t, c.item.Name, "position", c.position)
		if got := ed.Get(ed.Selection[0], []string{"rotation"}); strings.Replace(got, "-180", "180", 1) != c.rotation {
			t.Errorf("%s is turned by %s", c.item.Name, got)
		}
	}
}

func TestHiddenAndLockedEntriesAreOutOfReach(t *testing.T) {
	ed := open(t, options(t), `{"name": "a", "prefab": "crate"}`,
		`{"name": "b", "prefab": "crate", "position": [2, 0, 0]}`)
	lens := viewport.Lens{Pose: geom.At(geom.V(0, 1, 6)), FieldOfView: 60, Size: viewport.Point{X: 100, Y: 100}}
	boxed := func() []ID { return ed.Within(lens, lens.Size, viewport.Point{}) }
	a, b := ed.Owner("a"), ed.Owner("b")
	if !slices.Equal(boxed(), []ID{a, b}) || ed.hit(t, down(0, 0)).ID != a {
		t.Fatalf("the box holds %v", boxed())
	}
	ed.Mark([]ID{a}, Hidden, true)
	ed.Mark([]ID{b}, Locked, true)
	ed.Selection = []ID{b}
	testenv.Must(t, ed.Nudge("Move", Shift(geom.Up(1))))
	ed.DeleteSelection()
	ed.want(t, "b", "position", "[2, 0, 0]")
	if boxed() != nil || ed.hit(t, down(0, 0)).ID != ed.Owner("floor") {
		t.Errorf("the box holds %v", boxed())
	}
}

func TestAStretchGoesIntoABlocksSizeAndAPrefabsScale(t *testing.T) {
	ed := open(t, options(t), wall, `{"name": "box", "prefab": "crate", "position": [1, 0, 0], "rotation": [0, 90, 0]}`)
	change, origin := Shift(geom.Vec3{}), ed.DragStart()
	for _, change.Scale.X = range []float32{3, 0.5, 2} {
		testenv.Must(t, ed.Transform("Scale", origin, change))
	}
	ed.want(t, "wall", "components.collider.size", "[16, 4, 1]")
	ed.want(t, "box", "scale", "[1, 1, 2]")
	change.Scale.X = 1
	change.Turn = geom.AxisAngle(geom.Up(1), -90*geom.Degree)
	testenv.Must(t, ed.Nudge("Turn", change))
	ed.want(t, "box", "position", "[0, 0, 2]")
	ed.want(t, "box", "rotation", "")
	testenv.Must(t,
		ed.Block(world.Ramp, geom.Box{Min: geom.V(4, 0, 0), Max: geom.V(10, 3, 2)}, geom.V(6, 0, 2), Finish{1, White}))
	if high := ed.hit(t, down(9, 1)).Position.Y; geom.Abs(high-2.5) > 0.001 {
		t.Errorf("near its high end the ramp is at %g", high)
	}
}

func TestComponentsComeAndGoInsideAnInstance(t *testing.T) {
	ed := open(t, options(t), `{"name": "w", "prefab": "wrecking_ball", "position": [0, 6, 0]}`, `{"name": "e"}`)
	ball := ed.Frame().Find("w/ball")
	testenv.Must(t, ed.AddComponent(ball, ed.kind("light")))
	testenv.Must(t, ed.Set(ball, []string{"body", "mass"}, "9", false, nil))
	testenv.Must(t, ed.RemoveComponent(ball, ed.kind("attack_multiplier")))
	const components = `{"light": {}, "body": {"mass": 9}, "attack_multiplier": null}`
	ed.want(t, "w", "nodes.ball.components", components)
	var changed []string
	for _, c := range ed.Components(ball) {
		for _, edit := range property.Differences(property.Path{Owner: c.Kind.Name()}, c.Value, c.Base) {
			changed = append(changed, edit.String())
		}
	}
	if !slices.Equal(changed, []string{"body.mass"}) {
		t.Errorf("%q are marked as changed", changed)
	}
	for want, err := range map[string]error{
		`"mass" must be`:    ed.Set(ball, []string{"body", "mass"}, "-1", false, nil),
		"not a JSON value":  ed.Set(ball, []string{"body", "mass"}, "1}", false, nil),
		`"body"`:            ed.RemoveComponent(ball, world.Bodies),
		`"density" must be`: ed.SetConfig("settings", []string{"fog", "density"}, "-1", false),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal with %s", err, want)
		}
	}
	ed.want(t, "w", "nodes.ball.components", components)
	testenv.Must(t, ed.AddComponent(ball, world.Joints))
	if joints := world.Joints.Of(ed.Frame(), ball); len(joints) != 2 || joints[0].To == 0 {
		t.Errorf("with one more, the ball's joints are %+v", joints)
	}
	testenv.Must(t, ed.AddComponent(ed.Frame().Find("e"), ed.kind("mover")))
	ed.want(t, "e", "components", `{"body": {"kinematic": true}, "mover": {}}`)
}

func TestTwoClicksMakeEveryTypeOfJoint(t *testing.T) {
	for kind, word := range world.Hinge.Words() {
		ed := open(t, options(t), `{"name": "a", "prefab": "crate"}`,
			`{"name": "b", "prefab": "crate", "position": [3, 0, 0]}`)
		testenv.Must(t, ed.Join(world.JointType(kind), ed.hit(t, down(0, 0)), ed.hit(t, down(3, 0))))
		ed.want(t, "a", "components.joints.0.type", `"`+word+`"`)
		if world.JointType(kind) == world.Pulley {
			ed.want(t, "a", "components.joints.0.over", "[[0, 2.8, 0], [3, 2.8, 0]]")
		}
	}
}

func TestTwoClicksMakeAJointOrALink(t *testing.T) {
	ed := open(t, options(t), wall, `{"name": "box", "prefab": "crate", "position": [3, 0, 0]}`,
		`{"name": "gate", "prefab": "door", "position": [-3, 0, 0]}`,
		`{"name": "lock", "prefab": "lock", "position": [0, 1, 0]}`)
	box := ed.hit(t, down(3, 0))
	wall := ed.hit(t, north(3, 3))
	gate := ed.hit(t, north(-3, 1))
	lock := ed.hit(t, north(0, 1))
	testenv.Must(t, ed.Join(world.Spring, wall, box))
	ed.want(t, "box", "components.joints.0.to_anchor", "[3, 3, -3.5]")
	ed.want(t, "box", "components.joints.0.to", "")
	testenv.Must(t, ed.Paste(`{"prefab": "wall_door", "position": [9, 0, 9]}`, nil, 0)) // Its nodes have a parent.
	testenv.Must(t, ed.Link(gate, lock))
	if links := maps.Collect(ed.Links()); len(links) != 1 || links[lock.Entity] == 0 {
		t.Errorf("the links are %v", links)
	}
	if ed.Link(lock, box) == nil || ed.Link(box, gate) == nil || ed.Join(world.Hinge, box, box) == nil {
		t.Error("a wrong pair was taken")
	}
	testenv.Must(t, ed.Rename(gate.ID, "门"))
	ed.want(t, "lock", "components.lock.door", `"门"`)
	if len(ed.checked(t).Problems) > 0 {
		t.Errorf("it has the problems %v", ed.checked(t).Problems)
	}
}

func TestPlayStartsUnderTheCameraAndWhatWasTunedCanBeKept(t *testing.T) {
	ed := open(t, options(t), `{"name": "box", "prefab": "crate", "position": [0, 9, 0]}`)
	l, err := ed.From(geom.At(geom.V(5, 7, -3)))
	testenv.Must(t, err)
	f, err := sim.Load(l.File, l, 1)
	testenv.Must(t, err)
	if f.Pose(f.Find("player0")).Position.Distance(geom.V(5, 0, -3)) > 0.05 {
		t.Errorf("the player starts at %v", f.Pose(f.Find("player0")).Position)
	}
	edited := []string{"config.movement.walk_speed", "box.body.linear_drag", "config.settings.fog.density"}
	for _, path := range edited {
		f.Step(&world.Input{Commands: []world.Command{{Kind: world.Set, Path: path, Value: "2"}}})
	}
	tunings := ed.Tuned(f, edited)
	if len(tunings) != 3 {
		t.Fatalf("it offers %+v", tunings)
	}
	tunings[slices.IndexFunc(tunings, func(c tuning.Change) bool { return c.Owner == "config.settings" })].Keep = false
	testenv.Must(t, ed.Keep(tunings))
	ed.want(t, "box", "components", `{"body": {"linear_drag": 2}}`)
	ed.want(t, "", "configs", `{"movement": {"walk_speed": 2}}`)
	ed.want(t, "", "settings", "")
}

func TestAJumbleTurnsEachEntryWhereItStands(t *testing.T) {
	ed := open(t, options(t),
		`{"prefab": "crate", "position": [1, 0, 2]}`, `{"prefab": "crate", "position": [3, 0, 2]}`)
	before := string(ed.Text())
	ed.RandomizeYaw(new(geom.Random(1)))
	a, b := ed.Entry(ed.Selection[0]).Place, ed.Entry(ed.Selection[1]).Place
	if a.Position != geom.V(1, 0, 2) || b.Position != geom.V(3, 0, 2) || a.Rotation.Y == 0 ||
		b.Rotation.Y == 0 || a.Rotation == b.Rotation {
		t.Errorf("they are at %v and %v", a, b)
	}
	if up := a.Pose().Orientation.Rotate(geom.Up(1)); up.Y < 0.9999 {
		t.Errorf("the first leans toward %v", up)
	}
	ed.Undo()
	if string(ed.Text()) != before {
		t.Errorf("one undo leaves\n%s", ed.Text())
	}
}
