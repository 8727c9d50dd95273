package leveledit

import (
	"slices"
	"strings"
	"testing"

	"tumbledown/editor/internal/property"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/testenv"
)

const wall = `{"name": "wall", "position": [0, 2, -4], "components": {"collider": {"size": [8, 4, 1]}}}`

func TestStockRestsOnTheSurfaceUnderTheMouse(t *testing.T) {
	w := open(t, options(t), wall,
		`{"name": "ramp", "position": [8, 1, 0], "components": {"collider": {"shape": "ramp", "size": [2, 2, 8]}}}`)
	for _, c := range []struct {
		stock              Stock
		ray                viewport.Ray
		position, rotation string
	}{
		{StockOf("crate"), down(1.1, 2.4), "[1, 0, 2.5]", ""},
		{StockOf("barrel"), down(1, 2.5), "[1, 0.8, 2.5]", ""},
		{StockOf("urn"), down(8, -1.9), "[8, 1.5, -2]", ""},
		{StockOf("lock"), north(2.1, 1.4), "[2, 1.5, -3.5]", "[0, 180, 0]"},
		{Basics[2], north(-2, 3), "[-2, 0.5, -3]", ""},
	} {
		place, found := w.Hover(c.stock, c.ray, 0, 0.5)
		w.Place(c.stock, place)
		if !found {
			t.Fatalf("%s has no place", c.stock.Name)
		}
		w.want(t, c.stock.Name, "position", c.position)
		if got := w.Get(w.Selection[0], []string{"rotation"}); strings.Replace(got, "-180", "180", 1) != c.rotation {
			t.Errorf("%s is turned by %s", c.stock.Name, got)
		}
	}
}

func TestHiddenAndLockedEntriesAreOutOfReach(t *testing.T) {
	w := open(t, options(t), `{"name": "a", "prefab": "crate"}`,
		`{"name": "b", "prefab": "crate", "position": [2, 0, 0]}`)
	lens := viewport.Lens{Pose: geom.At(geom.V(0, 1, 6)), FieldOfView: 60, Size: viewport.Point{X: 100, Y: 100}}
	boxed := func() []ID { return w.Within(lens, lens.Size, viewport.Point{}) }
	a, b := w.Owner("a"), w.Owner("b")
	if !slices.Equal(boxed(), []ID{a, b}) || w.hit(t, down(0, 0)).ID != a {
		t.Fatalf("the box holds %v", boxed())
	}
	w.Mark([]ID{a}, Hidden, true)
	w.Mark([]ID{b}, Locked, true)
	w.Selection = []ID{b}
	testenv.Must(t, w.Nudge("Move", Shift(geom.Up(1))))
	w.DeleteSelection()
	w.want(t, "b", "position", "[2, 0, 0]")
	if boxed() != nil || w.hit(t, down(0, 0)).ID != w.Owner("floor") {
		t.Errorf("the box holds %v", boxed())
	}
}

func TestAStretchGoesIntoABlocksSizeAndAPrefabsScale(t *testing.T) {
	w := open(t, options(t), wall, `{"name": "box", "prefab": "crate", "position": [1, 0, 0], "rotation": [0, 90, 0]}`)
	change, grip := Shift(geom.Vec3{}), w.Grip()
	for _, change.Stretch.X = range []float32{3, 0.5, 2} {
		testenv.Must(t, w.Transform("Scale", grip, change))
	}
	w.want(t, "wall", "components.collider.size", "[16, 4, 1]")
	w.want(t, "box", "scale", "[1, 1, 2]")
	change.Stretch.X = 1
	change.Turn = geom.AxisAngle(geom.Up(1), -90*geom.Degree)
	testenv.Must(t, w.Nudge("Turn", change))
	w.want(t, "box", "position", "[0, 0, 2]")
	w.want(t, "box", "rotation", "")
	testenv.Must(t, w.Block(world.Ramp, geom.Box{Min: geom.V(4, 0, 0), Max: geom.V(10, 3, 2)}, geom.V(6, 0, 2), 1))
	if high := w.hit(t, down(9, 1)).Position.Y; geom.Abs(high-2.5) > 0.001 {
		t.Errorf("near its high end the ramp is at %g", high)
	}
}

func TestComponentsComeAndGoInsideAnInstance(t *testing.T) {
	w := open(t, options(t), `{"name": "w", "prefab": "wrecking_ball", "position": [0, 6, 0]}`, `{"name": "e"}`)
	ball := w.Frame().Find("w/ball")
	testenv.Must(t, w.AddComponent(ball, w.kind("light")))
	testenv.Must(t, w.Set(ball, []string{"body", "mass"}, "9", false, nil))
	testenv.Must(t, w.RemoveComponent(ball, w.kind("attack_multiplier")))
	const components = `{"light": {}, "body": {"mass": 9}, "attack_multiplier": null}`
	w.want(t, "w", "nodes.ball.components", components)
	var changed []string
	for _, c := range w.Components(ball) {
		for _, edit := range property.Differences(property.Path{Owner: c.Kind.Name()}, c.Value, c.Base) {
			changed = append(changed, edit.String())
		}
	}
	if !slices.Equal(changed, []string{"body.mass"}) {
		t.Errorf("%q are marked as changed", changed)
	}
	for want, err := range map[string]error{
		`"mass" must be`:    w.Set(ball, []string{"body", "mass"}, "-1", false, nil),
		"not a JSON value":  w.Set(ball, []string{"body", "mass"}, "1}", false, nil),
		`"body"`:            w.RemoveComponent(ball, world.Bodies),
		`"density" must be`: w.SetConfig("settings", []string{"fog", "density"}, "-1", false),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal with %s", err, want)
		}
	}
	w.want(t, "w", "nodes.ball.components", components)
	testenv.Must(t, w.AddComponent(ball, world.Joints))
	if joints := world.Joints.Of(w.Frame(), ball); len(joints) != 2 || joints[0].To == 0 {
		t.Errorf("with one more, the ball's joints are %+v", joints)
	}
	testenv.Must(t, w.AddComponent(w.Frame().Find("e"), w.kind("mover")))
	w.want(t, "e", "components", `{"body": {"kinematic": true}, "mover": {}}`)
}

func TestTwoClicksMakeAJointOrALink(t *testing.T) {
	w := open(t, options(t), wall, `{"name": "box", "prefab": "crate", "position": [3, 0, 0]}`,
		`{"name": "gate", "prefab": "door", "position": [-3, 0, 0]}`,
		`{"name": "lock", "prefab": "lock", "position": [0, 1, 0]}`)
	box := w.hit(t, down(3, 0))
	wall := w.hit(t, north(3, 3))
	gate := w.hit(t, north(-3, 1))
	lock := w.hit(t, north(0, 1))
	testenv.Must(t, w.Join(world.Spring, wall, box))
	w.want(t, "box", "components.joints.0.to_anchor", "[3, 3, -3.5]")
	w.want(t, "box", "components.joints.0.to", "")
	testenv.Must(t, w.Link(gate, lock))
	if w.Link(lock, box) == nil || w.Link(box, gate) == nil || w.Join(world.Hinge, box, box) == nil {
		t.Error("a wrong pair was taken")
	}
	testenv.Must(t, w.Rename(gate.ID, "门"))
	w.want(t, "lock", "components.lock.door", `"门"`)
	if len(w.checked(t).Problems) > 0 {
		t.Errorf("it has the problems %v", w.checked(t).Problems)
	}
}

func TestPlayStartsUnderTheCameraAndWhatWasTunedCanBeKept(t *testing.T) {
	w := open(t, options(t), `{"name": "box", "prefab": "crate", "position": [0, 9, 0]}`)
	l, err := w.From(geom.At(geom.V(5, 7, -3)))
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
	tunings := w.Tuned(f, edited)
	if len(tunings) != 3 {
		t.Fatalf("it offers %+v", tunings)
	}
	tunings[slices.IndexFunc(tunings, func(t Tuning) bool { return t.config == "settings" })].Keep = false
	w.Keep(tunings)
	w.want(t, "box", "components", `{"body": {"linear_drag": 2}}`)
	w.want(t, "", "configs", `{"movement": {"walk_speed": 2}}`)
	w.want(t, "", "settings", "")
}

func TestAJumbleTurnsEachEntryWhereItStands(t *testing.T) {
	w := open(t, options(t), `{"prefab": "crate", "position": [1, 0, 2]}`, `{"prefab": "crate", "position": [3, 0, 2]}`)
	before := string(w.Text())
	w.Jumble(new(geom.Random(1)))
	a, b := w.Entry(w.Selection[0]).Place, w.Entry(w.Selection[1]).Place
	if a.Position != geom.V(1, 0, 2) || b.Position != geom.V(3, 0, 2) || a.Rotation.Y == 0 ||
		b.Rotation.Y == 0 || a.Rotation == b.Rotation {
		t.Errorf("they are at %v and %v", a, b)
	}
	if up := a.Pose().Orientation.Rotate(geom.Up(1)); up.Y < 0.9999 {
		t.Errorf("the first leans toward %v", up)
	}
	w.Undo()
	if string(w.Text()) != before {
		t.Errorf("one undo leaves\n%s", w.Text())
	}
}
