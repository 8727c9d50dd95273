package level_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tumbledown/sim/geom"
	"tumbledown/sim/level"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func init() { _ = flag.Set("rapid.seed", "1") } // The command line can give another.

func TestAChildStandsInItsParentsSpaceWhereverTheFileHasIt(t *testing.T) {
	g := simtest.Level(t, folder(t, "level.json", entities(
		`{"name": "box", "parent": "shelf", "position": [1, 0, 0], "components": {"collider": {}}}`,
		`{"name": "shelf", "parent": "room", "position": [0, 1, -2], "scale": [3, 1, 1]}`,
		`{"name": "room", "position": [10, 0, 0], "rotation": [0, 90, 0], "scale": [2, 2, 2]}`)), 0)
	g.WantAt("box", geom.V(6, 2, -6), 0.001)
	if scale := world.Nodes.Get(g.Frame(), g.Frame().Find("box")).Scale; scale != geom.V(6, 2, 2) {
		t.Errorf("its scale is %v", scale)
	}
	g.Set("room.position", "[0, 0, 0]")
	g.Wait(0.1)
	g.WantAt("box", geom.V(-4, 2, -6), 0.001)
}

func TestAChildRidesOnItsParentsBodyUnlessItHasItsOwn(t *testing.T) {
	g := simtest.Level(t, folder(t, "level.json", entities(
		`{"position": [0, -0.5, 0], "components": {"collider": {"size": [20, 1, 20]}}}`,
		`{"name": "lamp", "parent": "box", "position": [0, 2, 0], "components": {"light": {}}}`,
		`{"name": "loose", "parent": "box", "prefab": "crate", "position": [4, 2, 0]}`,
		`{"name": "box", "prefab": "crate", "position": [0, 1, 0]}`)), 0)
	g.Wait(2)
	g.WantAt("lamp", geom.V(0, 2, 0), 0.05)
	g.WantAt("loose", geom.V(4, 0, 0), 0.05)
}

func TestASpaceIsTheProductOfItsParentsPlaces(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pick := func(values ...float32) geom.Vec3 {
			one := rapid.SampledFrom(values)
			return geom.V(one.Draw(t, "x"), one.Draw(t, "y"), one.Draw(t, "z"))
		}
		space := level.NewSpace(geom.At(geom.Vec3{}), geom.V(1, 1, 1))
		product := space.Pose.Affine()
		for range 3 {
			pose := geom.Pose{Position: pick(0, 1, -2), Orientation: geom.Euler(pick(0, 30, 90).Scale(geom.Degree))}
			scale := pick(1, -1, 2)
			child := space.Child(pose, scale)
			product = product.Mul(pose.Affine()).Mul(geom.Affine{Linear: geom.Diagonal(scale)})
			point := geom.V(1, 2, 3)
			if got := child.Pose.Apply(child.Axes.Apply(point)); got.Distance(product.Apply(point)) > 0.001 {
				t.Fatalf("a point is at %v, want %v", got, product.Apply(point))
			}
			if back := space.Relative(child.Pose); back.Apply(point).Distance(pose.Apply(point)) > 0.001 {
				t.Fatalf("%v comes back as %v", pose, back)
			}
			space = child
		}
	})
}

func TestAParentThatCannotBeIsRefusedWithItsLine(t *testing.T) {
	chain := []string{`{"name": "e0"}`}
	for i := range 1500 {
		chain = append(chain, fmt.Sprintf(`{"name": "e%d", "parent": "e%d"}`, i+1, i))
	}
	const a = `{"name": "a", "scale": [1000, 1, 1]}`
	for _, c := range []struct {
		line, cause string
		entries     []string
	}{
		{":3:", `"room"`, []string{`{"name": "room"}`, `{"parent": "rom"}`}},
		{":3:", "cycle", []string{a, `{"name": "b", "parent": "b"}`}},
		{":3:", "cycle", []string{`{"name": "a", "parent": "b"}`, `{"name": "b", "parent": "a"}`}},
		{":3:", "in quotes", []string{a, `{"parent": 1}`}},
		{":3:", "its scale", []string{a, `{"parent": "a", "scale": [1000, 1, 1]}`}},
		{":3:", "10 km", []string{a, `{"parent": "a", "position": [11, 0, 0]}`}},
		{":1002:", "nested more than 1000", chain},
	} {
		_, err := load(entities(c.entries...))
		if text := fmt.Sprint(err); !strings.Contains(text, c.line) || !strings.Contains(text, c.cause) ||
			strings.Contains(text, "\n") {
			t.Errorf("want %s and %s, got %v", c.line, c.cause, err)
		}
	}
}

func TestNodesMoveOrHideAPart(t *testing.T) {
	g := simtest.Level(t, folder(t, "level.json", entities(
		`{"name": "a", "prefab": "hut.gltf", "nodes": {"roof": {"position": [0, 7, 0]}, "shed": {"hidden": true}}}`,
		`{"name": "b", "prefab": "hut.gltf", "position": [20, 0, 0], "nodes": {"roof": {"rotation": [0, 90, 0]}}}`,
		`{"name": "c", "prefab": "yard.gltf", "position": [40, 0, 0]}`),
		"yard.gltf", gltf("0", `{"name": "yard", "children": [1]}`,
			`{"name": "hut", "extras": {"prefab": "hut.gltf", "nodes": {"roof": {"hidden": true}}}}`),
		"hut.gltf", gltf("0", `{"name": "hut", "children": [1, 3]}`,
			`{"name": "roof", "translation": [0, 3, 0], "scale": [2, 2, 2], "children": [2]}`,
			`{"name": "vane", "translation": [1, 0, 0], "extras": {"components": {"light": {}}}}`,
			`{"name": "shed", "mesh": 0}`)), 0)
	g.WantAt("a/vane", geom.V(2, 7, 0), 0.001)
	g.WantAt("b/vane", geom.V(20, 3, -2), 0.001)
	for name, there := range map[string]bool{"a/shed": false, "b/shed": true, "c/hut/vane": false, "c/hut/shed": true} {
		if there != (g.Frame().Find(name) != 0) {
			t.Errorf("that %s is there should be %v", name, there)
		}
	}
}
