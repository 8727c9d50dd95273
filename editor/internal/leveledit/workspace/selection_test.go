package workspace

import (
	"testing"

	"tumbledown/editor/internal/leveledit"
	"tumbledown/tests/testenv"
)

func TestACopyIsRepeatedWithItsMoveAndTurn(t *testing.T) {
	r := open(t, block)
	r.choose("block")
	r.Press("Ctrl+D PageUp T")
	r.oneStep(func() { r.Press("Ctrl+Shift+D") })
	r.want("block3", "position", "[2, 2, -2]")
	r.Press("Ctrl+Z Ctrl+Shift+D Ctrl+Shift+D")
	r.want("block4", "position", "[0, 2.5, -2]")
	r.want("block4", "rotation", "[0, -90, 0]")
}

func TestArraysCopyWholeGroupsWithTheirLinks(t *testing.T) {
	r := open(t, `{"name": "gate", "prefab": "door"}`,
		`{"name": "lock", "parent": "gate", "prefab": "lock", "components": {"lock": {"door": "gate"}}}`, crateA)
	array := func(title string, fields ...[]float32) {
		r.run(title)
		for i, numbers := range fields {
			copy(r.window.dialog.Fields[i].Numbers, numbers)
		}
		r.window.dialog.Preview()
		r.answer(title, "Add")
	}
	r.choose("gate")
	r.oneStep(func() { array("Array along a line", []float32{3}, []float32{5, 0, 1}) })
	r.wantSelected("gate gate2 gate3")
	r.want("gate3", "position", "[10, 0, 2]")
	r.want("lock3", "parent", `"gate3"`)
	r.want("lock3", "components.lock.door", `"gate3"`)
	r.choose("a")
	r.oneStep(func() { array("Array around a circle", []float32{4}, []float32{0, 0, 2}) })
	r.want("a2", "position", "[0, 0, 5]")
	r.want("a3", "position", "[3, 0, 2]")
	array("Array along a line", []float32{1e9})
	r.wantToast("from 2 to 5000")
	array("Array along a line", []float32{5000})
	r.wantToast("one step may add 5000")
}

func TestASelectionIsAlignedDistributedAndGivenAValue(t *testing.T) {
	r := open(t, block, `{"name": "b", "position": [9, 3, 4], "components": {"collider": {}}}`,
		`{"name": "c", "position": [2, 5, 1], "scale": [3, 1, 1], "components": {"collider": {}}}`)
	r.choose("b", "block", "c")
	r.oneStep(func() { r.run("Distribute across") })
	r.want("c", "position", "[4.75, 5, 1]")
	r.oneStep(func() { r.run("Align bottoms") })
	r.oneStep(func() { r.run("Align middles in depth") })
	r.want("b", "position", "[9, 0.5, 1]")
	height := leveledit.Coordinate{Axis: 1}
	_, same := r.Level.Shared(height)
	r.check(!same, "they are all at one height")
	r.oneStep(func() { testenv.Must(t, r.Level.SetCoordinate(r.Level.Selection, height, "0.5")) })
	r.oneStep(func() { testenv.Must(t, r.Level.SetCoordinate(r.Level.Selection, height, "+= 2")) })
	r.want("block", "position", "[0, 2.5, 1]")
	for _, typed := range []string{"", "tall", "NaN", "1e9"} {
		r.check(r.Level.SetCoordinate(r.Level.Selection, height, typed) != nil, "%q is taken", typed)
	}
	shared, same := r.Level.Shared(height)
	r.check(same && shared == 2.5, "their height is %v", shared)
}

func TestEntitiesAreFoundByComponent(t *testing.T) {
	r := open(t, crateA, crateB, block, `{"name": "glow", "components": {"light": {}}}`, `{"prefab": "lock"}`)
	for query, want := range map[string]string{
		"has:grabbable": "a b", "HAS:lock": "lock", "glo has:lig": "glow", "has:body has:spawn": "", "has:nothing": "",
	} {
		matches := r.Level.Matcher(query)
		var found []leveledit.ID
		for i, entry := range r.Level.Entries() {
			if matches(entry, r.Level.Names()[i]) {
				found = append(found, entry.ID)
			}
		}
		r.check(r.names(found) == want, "%q finds %q, want %q", query, r.names(found), want)
	}
}
