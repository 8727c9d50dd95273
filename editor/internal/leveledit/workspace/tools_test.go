package workspace

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/geom"
)

func TestAClickSelectsAndABoxSelectsWhatIsWhollyInIt(t *testing.T) {
	r := open(t, crateA, crateB)
	r.Click(r.at(-3, 0.5, 2))
	r.wantSelected("a")
	r.Input.Shift = true
	r.Click(r.at(3, 0.5, 2))
	r.wantSelected("a b")
	r.Click(r.at(-3, 0.5, 2))
	r.wantSelected("b")
	r.Input.Shift = false
	r.drag(r.at(-5.5, 0, -1), r.at(-1, 0, 4))
	r.wantSelected("a")
	r.Press("Esc")
	r.wantSelected("")
}

func TestADragKeepsToTheGridAndTheSurfaceAndIsOneStep(t *testing.T) {
	r := open(t, crateA, block)
	r.choose("a")
	r.drag(r.at(-3, 0.05, 2.3), r.at(0.1, 2.05, 0.3))
	r.want("a", "position", "[0, 2, 0]")
	r.Press("Ctrl+Z")
	r.want("a", "position", "[-3, 0, 2]")
	r.OnSurface = false
	r.Input.Shift = true
	r.drag(r.at(-3, 0.8, 2), r.at(-5.1, 0.8, 2))
	r.want("a", "position", "[-3, 0, 2]")
	r.want("a2", "position", "[-5, 0, 2]")
}

func TestEscapeTakesADragBack(t *testing.T) {
	r := open(t, crateA)
	r.choose("a")
	r.Move(r.at(-3, 0.8, 2))
	r.Down(&r.Input.Left)
	r.Move(r.at(0, 0.8, 2))
	r.Move(r.at(1, 0.8, 2))
	r.check(r.Level.Changed(), "the crate has not moved")
	r.Press("Esc")
	r.Up(&r.Input.Left)
	r.check(!r.Level.Changed(), "the level is now\n%s", r.Level.Text())
}

func TestABlockIsAFootprintAndThenAHeight(t *testing.T) {
	r := open(t)
	r.Press("B")
	r.drag(r.at(-4.1, 0, 0.1), r.at(-1, 0, 2))
	r.Click(r.at(-1, 3, 2))
	r.want("box", "position", "[-2.5, 1.5, 1]")
	r.want("box", "components.collider.size", "[3, 3, 2]")
	r.drag(r.at(1, 0, 4), r.at(5, 0, 4))
	r.Press("Enter") // A line is a wall, and as high as the last.
	r.want("box2", "components.collider.size", "[4, 3, 0.5]")
	r.Press("N")
	r.drag(r.at(-4, 0, 6), r.at(-2, 0, 5))
	r.Click(r.at(-2, 1, 5))
	r.want("ramp", "rotation", "[0, -90, 0]")
	r.want("ramp", "components.collider.size", "[1, 1, 2]")
	r.Press("Esc")
	r.check(r.Tool == MoveTool, "the tool is still %v", r.Tool)
}

func TestAnItemIsPlacedAtEachClickOrOnceWhereItIsDropped(t *testing.T) {
	r := open(t)
	r.run("barrel")
	r.Press("T")
	r.Click(r.at(2.1, 0, 2.9))
	r.want("barrel", "position", "[2, 0, 3]")
	r.want("barrel", "rotation", "[0, 90, 0]")
	r.Input.Ctrl = true
	r.Click(r.at(-2.1, 0, 2.9))
	r.want("barrel2", "position", "[-2.1, 0, 2.9]")
	r.Input.Ctrl = false

	r.Input.OverPanel = true
	r.Down(&r.Input.Left)
	r.Take(leveledit.PrefabItem("crate"))
	r.panels.DraggingItem = true
	r.Move(r.at(0, 0, 1))
	r.Up(&r.Input.Left)
	r.want("crate", "position", "[0, 0, 1]")
	r.check(r.Tool == MoveTool, "the tool is still %v", r.Tool)
}

func TestAGizmoChangesOnlyWhatItsToolDoes(t *testing.T) {
	noise := mgl32.HomogRotate3DX(1e-4).Mul4(mgl32.Scale3D(1.0001, 1, 1))
	for _, c := range []struct {
		key                       string
		by                        mgl32.Mat4
		step                      float32
		position, rotation, scale string
	}{
		{"W", mgl32.Translate3D(1.5, 0, 0), 0.5, "[-1.5, 0, 2]", "", ""},
		{"E", mgl32.HomogRotate3DY(mgl32.DegToRad(30)), 15, "[-3, 0, 2]", "[0, 30, 0]", ""},
		{"R", mgl32.Scale3D(1, 2, 1), 0.125, "[-3, 0, 2]", "", "[1, 2, 1]"},
	} {
		r := open(t, crateA)
		r.choose("a")
		r.Press(c.key)
		r.check(r.window.gizmo.Step == c.step, "%s snaps to %g", c.key, r.window.gizmo.Step)
		moved := r.window.gizmo.Matrix.Mul4(c.by)
		if c.key != "E" {
			moved = moved.Mul4(noise)
		}
		r.window.dragGizmo = func(g *Gizmo) { g.Matrix = moved }
		r.Down(&r.Input.Left)
		r.Idle()
		r.window.dragGizmo = nil
		r.Up(&r.Input.Left)
		r.want("a", "position", c.position)
		r.want("a", "rotation", c.rotation)
		r.want("a", "scale", c.scale)
	}
}

func TestShiftOnAGizmoCopiesWithADragAndSelectsWithAClick(t *testing.T) {
	r := open(t, crateA, crateB)
	r.choose("a")
	r.Input.Shift = true
	press := func(to viewport.Point, by mgl32.Mat4) {
		r.Move(r.at(3, 0.5, 2))
		moved := by.Mul4(r.window.gizmo.Matrix)
		r.window.dragGizmo = func(g *Gizmo) { g.Matrix = moved }
		r.Down(&r.Input.Left)
		r.Move(to)
		r.window.dragGizmo = nil
		r.Up(&r.Input.Left)
	}
	press(r.at(3, 0.5, 2), mgl32.Ident4())
	r.wantSelected("a b")
	r.check(!r.Level.Changed(), "a click made a copy")
	press(r.at(3, 0.5, 0), mgl32.Translate3D(0, 0, -2))
	r.want("a", "position", "[-3, 0, 2]")
	r.want("a2", "position", "[-3, 0, 0]")
}

func TestAGizmoLetsGoOfWhatWouldLeaveTheWorld(t *testing.T) {
	r := open(t, crateA)
	r.choose("a")
	r.window.dragGizmo = func(g *Gizmo) { g.Matrix = mgl32.Translate3D(1e6, 0, 0) }
	r.Down(&r.Input.Left)
	r.Idle()
	r.wantToast("10 km")
	r.check(r.window.dragGizmo == nil && !r.Level.Changed(), "the drag goes on")
}

func TestAFaceOfABlockMovesAlone(t *testing.T) {
	r := open(t, block)
	r.choose("block")
	r.Press("R")
	r.check(len(r.Sketch.Rects) == 6, "it has %d handles", len(r.Sketch.Rects))
	r.drag(r.at(1, 1, 0), r.at(3.1, 1, 0))
	r.want("block", "components.collider.size", "[4, 2, 2]")
	r.want("block", "position", "[1, 1, 0]")
	r.drag(r.at(3, 1, 0), r.at(-4, 1, 0)) // past the other face
	r.want("block", "components.collider.size", "[0.5, 2, 2]")
}

func TestTwoClicksMakeAJointOrALink(t *testing.T) {
	r := open(t, crateA, crateB,
		`{"name": "gate", "prefab": "door", "position": [0, 0, -2]}`,
		`{"name": "lock", "prefab": "lock", "position": [-2, 1, 4]}`)
	r.run("joint spring")
	r.Click(r.at(-3, 0.8, 2))
	r.Click(r.at(3, 0.8, 2))
	r.want("a", "components.joints.0.type", `"spring"`)
	r.want("a", "components.joints.0.to", `"b"`)
	r.Press("L")
	r.Click(r.at(-2, 1, 4))
	r.Click(r.at(3, 0.8, 2))
	r.wantToast("no kinematic body")
	r.Click(r.at(-2, 1, 4))
	r.Click(r.at(0, 1.5, -2))
	r.want("lock", "components.lock.door", `"gate"`)
	r.check(r.Tool == MoveTool, "the tool is still %v", r.Tool)
	gate := r.Level.Bounds(r.Level.Owner("gate")).Center()
	arrow := slices.ContainsFunc(r.Sketch.Lines, func(l viewport.Line) bool { return l.To == gate })
	r.check(arrow, "it has no arrow")
}

func TestALockTakesItsKeyBeforeItHasADoor(t *testing.T) {
	r := open(t, `{"name": "lock", "prefab": "lock", "position": [-2, 1, 4]}`,
		`{"name": "brass", "components": {"collider": {}, "body": {}, "key": {}}, "position": [2, 0.5, 2]}`)
	r.Press("L")
	r.Click(r.at(2, 1, 2))
	r.Click(r.at(-2, 1, 4))
	r.want("lock", "components.lock", `{"key": "brass"}`)
}

func TestAPadAlwaysShowsItsArcAndAMoverItsWayWhileSelected(t *testing.T) {
	r := open(t, `{"name": "pad", "prefab": "jump_pad", "position": [-5, 0, 0]}`,
		`{"name": "lift", "prefab": "platform", "position": [5, 1, 0], "components": {"mover": {"offset": [0, 9, 0]}}}`)
	draws := func(where func(geom.Vec3) bool) bool {
		return slices.ContainsFunc(r.Sketch.Lines, func(l viewport.Line) bool { return where(l.To) })
	}
	arc := func(at geom.Vec3) bool { return at.X == -5 && at.Y > 1 }
	way := func(at geom.Vec3) bool { return at == geom.V(5, 10, 0) }
	r.check(draws(arc) && !draws(way), "with nothing selected, it draws %v", r.Sketch.Lines)
	r.choose("pad")
	r.Press("H")
	r.choose("lift")
	r.check(!draws(arc) && draws(way), "with the pad hidden and the lift selected, it draws %v", r.Sketch.Lines)
}

func TestAWireIntoALogicAsksForItsListAndGlowsIfItsSwitchStartsOn(t *testing.T) {
	r := open(t, `{"name": "lever", "prefab": "lever", "position": [-3, 0, 2], "components": {"switch": {"on": true}}}`,
		`{"name": "not", "position": [3, 1, 2], "components": {"logic": {}}}`)
	r.Press("L")
	r.Click(r.at(-3, 0.2, 2))
	r.Click(r.at(3, 1, 2))
	r.check(strings.Contains(r.window.dialog.Text, "logic.none: Up to 16 sources, all of which must be off."),
		"the dialog says %q", r.window.dialog.Text)
	r.answer("Where does the wire go in?", "logic.none")
	r.want("not", "components.logic.none", `["lever"]`)
	r.Idle()
	r.check(slices.ContainsFunc(r.Sketch.Lines, func(l viewport.Line) bool { return l.Color == viewport.WireOn }),
		"no wire glows")
}

func TestTheViewIsCentredInThePartOfTheWindowThatThePanelsLeave(t *testing.T) {
	r := open(t, crateA)
	r.Input.Corner = viewport.Point{X: 200, Y: 50}
	r.Input.Size = viewport.Point{X: 600, Y: 600}
	r.choose("a")
	r.Press("F Esc")
	r.Click(viewport.Point{X: 500, Y: 350})
	r.wantSelected("a")
}
