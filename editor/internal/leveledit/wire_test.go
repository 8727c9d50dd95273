package leveledit

import (
	"path/filepath"
	"slices"
	"testing"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/testenv"
)

var wirable = []string{
	`{"name": "pad", "components": {"collider": {"trigger": true}, "sensor": {}}}`,
	`{"name": "lever", "components": {"collider": {}, "switch": {"on": true}}}`,
	`{"name": "both", "components": {"logic": {}}}`,
	`{"name": "lift", "prefab": "platform"}`,
	`{"name": "lock", "prefab": "lock"}`,
}

func (ed *Editor) click(name string) Hit {
	return Hit{ID: ed.Owner(name), Hit: viewport.Hit{Entity: ed.Frame().Find(name)}}
}

func (ed *Editor) wires() (wires []string) {
	f := ed.Frame()
	f.EachWire(func(w ecs.Wire) { wires = append(wires, f.Name(w.Source)+" > "+f.Name(w.Receiver)+"."+w.Key) })
	slices.Sort(wires)
	return wires
}

func (ed *Editor) wantWires(t *testing.T, want ...string) {
	t.Helper()
	if got := ed.wires(); !slices.Equal(got, want) {
		t.Errorf("the wires are %q, want %q", got, want)
	}
	_, err := ed.Loaded()
	testenv.Must(t, err)
}

func TestTwoClicksDrawAWireEitherWayAndIntoAList(t *testing.T) {
	ed := open(t, options(t), wirable...)
	testenv.Must(t, ed.Link(ed.click("lock"), ed.click("lift")))
	ed.want(t, "lift", "components.mover.when", `"lock"`)
	testenv.Must(t, ed.Link(ed.click("lift"), ed.click("both")))
	for _, source := range []string{"pad", "lever", "pad"} {
		testenv.Must(t, ed.Link(ed.click(source), ed.click("both")))
	}
	ed.want(t, "both", "components.logic.all", `["lever", "pad"]`)
	plugs := ed.Plugs(ed.click("lock"), ed.click("both"))
	if len(plugs) != 3 || plugs[2].Label != "logic.none" {
		t.Fatalf("a logic offers %v", plugs)
	}
	testenv.Must(t, ed.Connect(plugs[2]))
	ed.wantWires(t, "both > lift.when", "lever > both.all", "lock > both.none", "pad > both.all")
	ed.Undo()
	ed.wantWires(t, "both > lift.when", "lever > both.all", "pad > both.all")
	if ed.Link(ed.click("pad"), ed.click("lever")) == nil {
		t.Error("a wire went into a switch")
	}
	if !ed.StartsOn(ed.Frame().Find("lever")) || ed.StartsOn(ed.Frame().Find("pad")) {
		t.Error("the lever alone is to start on")
	}
}

func TestWiresOutlastRenamingCopyingAndPrefabsButNotTheirSource(t *testing.T) {
	ed := open(t, options(t), wirable[0], wirable[1],
		`{"name": "both", "components": {"logic": {"all": ["pad", "lever"]}}}`,
		`{"name": "ball", "prefab": "wrecking_ball", "nodes": {"ball": {"components": {"light": {"when": "both"}}}}}`)
	choose := func(names ...string) {
		ed.Selection = nil
		for _, name := range names {
			ed.Selection = append(ed.Selection, ed.Owner(name))
		}
	}
	testenv.Must(t, ed.Rename(ed.Owner("pad"), "mat"))
	choose("mat", "both")
	testenv.Must(t, ed.Paste(ed.CopySelection(), nil, 0))
	ed.wantWires(t, "both > ball/ball.when", "lever > both.all", "lever > both2.all", "mat > both.all",
		"mat2 > both2.all")
	ed.Undo()

	choose("mat", "both", "ball")
	whole, err := ed.SavePrefab(filepath.Join(ed.Folder(), "whole.gltf"), 1)
	testenv.Must(t, err)
	choose("ball")
	alone, err := ed.SavePrefab(filepath.Join(ed.Folder(), "alone.gltf"), 1)
	testenv.Must(t, err)
	choose("mat", "ball")
	ed.DeleteSelection()
	ed.Place(PrefabItem(whole), document.At(geom.V(0, 0, 5)))
	ed.Place(PrefabItem(alone), document.At(geom.V(0, 0, 9)))
	ed.wantWires(t, "lever > both.all", "whole/both > whole/ball/ball.when", "whole/mat > whole/both.all")
}

func TestAMotorKeepsItsWireThroughARenameAndItsJointThroughADelete(t *testing.T) {
	ed := open(t, options(t), wirable[0], `{"name": "siege", "prefab": "catapult"}`,
		`{"name": "wheel", "prefab": "crate", "components": {"joints": [{"type": "hinge", "motor": {"speed": 9}}]}}`)
	for _, name := range []string{"wheel", "siege"} {
		plugs := ed.Plugs(ed.click("pad"), ed.click(name))
		testenv.Must(t, ed.Connect(plugs[slices.IndexFunc(plugs, func(p Plug) bool { return p.kind == world.Joints })]))
	}
	testenv.Must(t, ed.Rename(ed.Owner("pad"), "mat"))
	ed.wantWires(t, "mat > siege/arm.motor.when", "mat > wheel.motor.when", "siege/lever > siege.any")
	ed.Selection = []ID{ed.Owner("mat")}
	ed.DeleteSelection()
	ed.wantWires(t, "siege > siege/arm.motor.when", "siege/lever > siege.any")
	ed.want(t, "wheel", "components.joints", `[{"type": "hinge", "motor": {"speed": 9}}]`)
}
