package workspace

import (
	"testing"

	"tumbledown/editor/internal/document"
	"tumbledown/sim/geom"
)

func TestTheTreeFollowsDraggedRowsAndFolds(t *testing.T) {
	r := open(t, crateA, block, crateB)
	wantTree := func(want string) {
		t.Helper()
		r.check(r.names(r.Tree()) == want, "the tree is %q, want %q", r.names(r.Tree()), want)
	}
	a, b := r.Level.Owner("a"), r.Level.Owner("b")
	r.DropRow(a, b)
	wantTree("floor spawn block b a")
	r.want("a", "position", "[-6, 0, 0]")
	r.DropRow(b, a)
	r.wantToast("inside itself")
	r.choose("b")
	r.Tree()
	r.Fold(b)
	wantTree("floor spawn block b")
	r.choose("a")
	wantTree("floor spawn block b a")
	r.DropRow(a, document.Level)
	r.want("a", "position", "[-3, 0, 2]")
}

func TestDraggingAMemberOfASelectedGroupMovesTheGroup(t *testing.T) {
	r := open(t, crateA, crateB)
	r.choose("a", "b")
	r.run("Group")
	r.drag(r.at(-3, 0.3, 2), r.at(-3, 0.3, 0))
	r.want("group", "position", "[0, 0, 0]")
	r.want("a", "position", "[-3, 0, 0]")
}

func TestAWallThatStartsOnADoorStandsOnTheFloorWhenSeenFromAbove(t *testing.T) {
	r := open(t, `{"prefab": "door"}`)
	r.lookDown()
	r.Use(BoxTool)
	r.Idle()
	top := r.Level.Bounds(r.Level.Owner("door")).Max.Y
	r.drag(r.at(0.5, top, 0), r.at(5, top, 0))
	r.Click(r.Input.Mouse)
	box := r.Level.Bounds(r.Level.Owner("box"))
	r.check(r.exists("box") && geom.Abs(box.Min.Y) < 0.001, "the wall fills %v", box)
}

func TestFloorsAdoptWhatStandsOnThem(t *testing.T) {
	r := open(t, `{"name": "west", "prefab": "slab", "position": [40, 0, 0]}`,
		`{"name": "east", "prefab": "slab", "position": [44, 0, 0], "rotation": [0, 180, 0]}`,
		`{"name": "tree", "prefab": "oak", "position": [41.9, 0, 1]}`,
		`{"name": "sill", "prefab": "bucket_place", "position": [46, 0, 0]}`,
		`{"name": "rock", "prefab": "stack", "position": [40, -5, 0]}`)
	r.choose("west", "east")
	r.run("Adopt what stands on it")
	r.want("tree", "parent", `"west"`)
	r.want("sill", "parent", `"east"`)
	r.want("sill", "position", "[-2, 0, 0]")
	r.want("rock", "parent", "")
	r.run("Adopt what stands on it")
	r.wantToast("nothing")
}
