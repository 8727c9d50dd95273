package workspace

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/geom"
	"tumbledown/sim/presentation"
	"tumbledown/tests/testenv"
)

const wall = `// the north wall
	{"name": "wall", "position": [0, 2, 0], "components": {"collider": {"size": [12, 4, 0.5]}}}`

// oneStep checks that some work changes the level, leaves it sound with its comments, and is one step of undo.
func (r *rig) oneStep(work func()) {
	r.t.Helper()
	before := string(r.Level.Text())
	work()
	r.Idle()
	after := string(r.Level.Text())
	r.check(after != before, "nothing has changed: %v", r.Toasts)
	r.check(strings.Count(after, "//") == strings.Count(before, "//"), "the comments have changed in\n%s", after)
	_, err := r.Level.Loaded()
	testenv.Must(r.t, err)
	r.Press("Ctrl+Z")
	r.check(string(r.Level.Text()) == before, "one undo leaves\n%s", r.Level.Text())
	r.Press("Ctrl+Y")
}

// reach returns how far a ray goes, up to 100 m.
func (r *rig) reach(from, along geom.Vec3) float32 {
	if hit, found := r.Level.Surface(viewport.Ray{From: from, Along: along}, nil); found {
		return leveledit.Grid(0.01).Round(hit.Distance)
	}
	return 100
}

func (r *rig) wantReach(from, along geom.Vec3, want float32) {
	r.t.Helper()
	got := r.reach(from, along)
	r.check(geom.Abs(got-want) < 0.001, "from %v along %v is %v m, want %v in\n%s", from, along, got, want,
		r.Level.Text())
}

var north, east, downward = geom.V(0, 0, -1), geom.V(1, 0, 0), geom.Up(-1)

func TestRoomsShareTheirWallsAndKeepTheirDoorways(t *testing.T) {
	r := open(t)
	r.Press("O")
	r.oneStep(func() { r.drag(r.at(-4, 0, 0), r.at(0, 0, 4)); r.Press("Enter") })
	r.wantSelected("wall wall2 wall3 wall4") // The floor is there.
	r.wantReach(geom.V(-2, 3.9, 2), north, 2)
	testenv.Must(t, r.Level.Cut(leveledit.Hole{
		Space: geom.At(geom.Vec3{}), Bounds: geom.Box{Min: geom.V(0, 0, 1), Max: geom.V(0.5, 3, 3)},
	}))
	roughly := r.Level.FitRoom(geom.Box{Min: geom.V(1.5, 0, -0.5), Max: geom.V(24, 4, 4)})
	testenv.Must(t, r.Level.Room(roughly, true, r.Finish))
	r.check(len(r.Level.Selection) == 5, "the second room is %s", r.names(r.Level.Selection))
	r.wantReach(geom.V(-2, 1, 2), east, 26)
	r.wantReach(geom.V(22, 1, 2), downward, 1)
	r.wantReach(geom.V(22, 1, 2), geom.Up(1), 3)
}

func TestARoomStartsOnTheGroundThoughTheMouseIsOrHasBeenOnAWall(t *testing.T) {
	r := open(t, wall)
	r.choose("floor")
	r.Press("Delete O")
	r.Move(r.at(0, 4, 0))
	r.drag(r.at(-4, 0, 5), r.at(-1, 0, 2))
	r.Press("Enter")
	r.drag(r.at(2, 4, 0), r.at(6, 0, 4))
	r.Press("Enter")
	r.wantReach(geom.V(-2, 9, 3), downward, 9)
	r.wantReach(geom.V(4, 9, 2), downward, 9)
}

func TestStairsRiseByStepsThatCanBeWalked(t *testing.T) {
	r := open(t)
	r.Press("I")
	r.oneStep(func() { r.drag(r.at(2, 0, 2), r.at(-2, 0, 2)); r.Press("Enter") })
	r.wantSelected("stairs")
	for i := range 4 {
		r.wantReach(geom.V(1.5-float32(i), 2, 2.9), downward, 1.75-0.25*float32(i))
	}
}

func TestAClickCutsADoorwayThroughBothLeavesOfAWallAndSparesWhatHangsOnIt(t *testing.T) {
	r := open(t, wall, `{"name": "leaf", "position": [0, 2, -0.5], "rotation": [0, 90, 0],
		"components": {"collider": {"size": [0.5, 4, 12]}, "paint": {}}}`,
		`{"name": "torch", "parent": "wall", "prefab": "torch", "position": [4, 0, 0.25]}`)
	r.Press("C")
	r.oneStep(func() { r.Click(r.at(1, 1, 0.25)) })
	for _, c := range []struct{ x, y, reach float32 }{
		{0.1, 0.05, 100}, {1.9, 2.9, 100}, {1, 3.1, 1.75}, {2.1, 1, 1.75},
	} {
		r.wantReach(geom.V(c.x, c.y, 2), north, c.reach)
	}
	r.wantReach(geom.V(1, 1, 0), downward, 1)
	r.want("leaf3", "components.paint", "{}")
	torch := r.Level.Entry(r.Level.Owner("torch")).Place.Position
	r.check(torch == geom.V(4, 2, 0.25), "the torch is at %v", torch)
}

func TestADragCutsAPitAndABoxCutsItsOwnShape(t *testing.T) {
	r := open(t, `{"name": "plug", "position": [9, 0, 0], "components": {"collider": {"size": [2, 1, 2]}}}`, crateA)
	r.Press("C")
	r.oneStep(func() { r.drag(r.at(-1, 0, 1), r.at(2, 0, 3)) })
	r.wantReach(geom.V(1.9, 1, 2.9), downward, 100)
	r.wantReach(geom.V(2.1, 1, 2.9), downward, 1)
	r.Click(r.at(-3, 0.5, 2))
	r.wantToast("Only a box")
	r.choose("plug")
	r.oneStep(func() { r.Press("Shift+C") })
	r.wantReach(geom.V(9, 1, 0), downward, 1.5)
}

func TestADoorwayIsCutInAWallAtAnyAngle(t *testing.T) {
	r := open(t, `{"position": [0, 2, 0], "rotation": [0, 30, 0], "components": {"collider": {"size": [12, 4, 0.5]}}}`)
	out := geom.AxisAngle(geom.Up(1), 30*geom.Degree).Rotate(geom.V(0, 0, 1))
	r.Press("C")
	r.oneStep(func() { r.Click(r.at(out.X/4, 1, out.Z/4)) })
	r.wantReach(out.Add(geom.Up(2.9)), out.Neg(), 100)
	r.wantReach(out.Add(geom.Up(3.1)), out.Neg(), 0.75)
}

func TestBoxesArePaintedAndModelsAreNot(t *testing.T) {
	r := open(t, wall, crateA)
	r.choose("wall", "a")
	r.oneStep(func() {
		r.Press("P")
		copy(r.window.dialog.Fields[0].Numbers, []float32{1, 0.5, 0})
		r.answer("Paint the selected boxes", "Paint")
	})
	r.want("wall", "components.paint.color", "[1, 0.5, 0]")
	r.want("a", "components", "")
}

// replace opens the dialog, types a name, and gives the first answer.
func (r *rig) replace(query string) {
	r.Press("Ctrl+R")
	d := r.window.dialog
	d.Prefabs.Query = query
	r.answer(d.Title, d.Answers[0].Label)
}

func TestArtFillsTheBoxThatItReplaces(t *testing.T) {
	r := open(t,
		`{"name": "w", "position": [0, 2, 0], "components": {"collider": {"size": [0.5, 4, 13]}, "paint": {}}}`)
	r.choose("w")
	r.oneStep(func() { r.replace("wall_plain") })
	r.wantSelected("w w2 w3")
	r.want("w", "components", "")
	box := r.Level.SolidBounds(r.Level.Selection)
	got := fmt.Sprintf("%.2f", []float32{geom.Abs(box.Center().X), box.Size().Y, box.Max.Y, box.Min.Z, box.Max.Z})
	r.check(got == "[0.00 4.00 4.00 -6.50 6.50]", "the wall is %v", box)
}

func TestAReplacedPrefabKeepsItsNameLinksAndComponents(t *testing.T) {
	r := open(t, `{"prefab": "crate", "components": {"body": {"mass": 7}}}`, `{"prefab": "crate"}`,
		`{"name": "lock", "prefab": "lock", "components": {"lock": {"door": "crate2"}}}`)
	r.choose("crate")
	r.oneStep(func() { r.replace("barrel") })
	r.want("crate", "prefab", `"barrel"`)
	r.want("crate", "components.body.mass", "7")
	r.check(slices.Equal(r.Level.Names()[2:], []string{"crate", "crate2", "lock"}), "they are %v", r.Level.Names())
}

func TestReplacingAGroupReachesItsContentsAndDropsWhatSpeaksOfOtherNodes(t *testing.T) {
	r := open(t, `{"name": "group"}`, `{"name": "bridge", "parent": "group", "prefab": "rope_bridge"}`)
	node := r.Level.Entities(r.Level.Owner("bridge"))[1]
	testenv.Must(t, r.Level.AddComponent(node, presentation.Lights))
	r.choose("group")
	r.oneStep(func() { r.replace("bench") })
	r.want("group", "prefab", "")
	r.want("bridge", "prefab", `"bench"`)
	r.want("bridge", "nodes", "")
}
