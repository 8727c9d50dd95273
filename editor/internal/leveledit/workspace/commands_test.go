package workspace

import (
	"slices"
	"strings"
	"testing"

	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/geom"
)

func (r *rig) command(name string) *Command {
	for c := range r.commands() {
		if c.Name == name {
			return c
		}
	}
	r.t.Fatalf("there is no command %q", name)
	return nil
}

func TestNoTwoCommandsShareAShortcut(t *testing.T) {
	r := open(t)
	owners := map[string]string{}
	for c := range r.commands() {
		for chord := range strings.SplitSeq(c.Keys, " / ") {
			r.check(chord == "" || owners[chord] == "", "%s is for %q and %q", chord, owners[chord], c.Name)
			owners[chord] = c.Name
		}
	}
}

func TestEveryEnabledCommandRunsWithOrWithoutASelection(t *testing.T) {
	r := open(t, crateA, crateB)
	for _, selection := range [][]string{nil, {"a"}, {"a", "b"}} {
		for c := range r.commands() {
			r.window = window{}
			r.Request = Request{}
			r.choose(selection...)
			before := r.Level.Version()
			if c.Enabled() {
				c.Run()
				r.Idle()
			}
			if r.Level.Version() != before {
				r.Level.Undo()
			}
			r.check(r.Level.Version() == before, "%s is more than one step of undo", c.Name)
		}
	}
}

func TestUndoIsEnabledByAStepAndNamesIt(t *testing.T) {
	r := open(t, crateA)
	undo := r.command("Undo")
	r.check(!undo.Enabled() && undo.Label() == "Undo" && !r.command("Delete").Enabled(), "there is something to do")
	r.choose("a")
	r.Press("Backspace")
	r.check(!r.exists("a") && undo.Label() == "Undo: Delete", "the menu says %q", undo.Label())
	r.check(r.Title() == "level.json (not saved)", "the title is %q", r.Title())
	r.Press("Ctrl+Z")
	r.check(r.exists("a") && r.Title() == "level.json", "it is not undone")
	r.Press("Ctrl+Shift+Z")
	r.check(!r.exists("a"), "it is not redone")
}

func TestShortcutsWaitWhileThePanelsHaveTheKeys(t *testing.T) {
	r := open(t, crateA)
	r.choose("a")
	for _, r.panels = range []Focus{{Popup: true}, {Widget: true}} {
		r.Press("Delete")
	}
	r.panels = Focus{}
	r.Down(&r.Input.Right)
	r.Press("Delete")
	r.Up(&r.Input.Right)
	r.Input.Keys = []viewport.Key{{Name: "Delete"}, {Name: "Space"}}
	r.Idle()
	r.check(r.window.palette, "the palette is not open")
	r.Press("Delete")
	r.check(r.exists("a"), "a key that was not for the editor deleted the crate")
}

func TestTheArrowsMoveAsTheCameraSees(t *testing.T) {
	r := open(t, crateA)
	r.choose("a")
	r.Press("Right Up Up PageUp")
	r.want("a", "position", "[-2.5, 0.5, 1]")
	r.Camera.Yaw = 80
	r.Press("Shift+Up ] Right End T")
	r.want("a", "position", "[-6.5, 0, 0]")
	r.want("a", "rotation", "[0, 90, 0]")
	r.Press("[ [ [ [ [")
	r.check(r.Grid == Grids[0], "the grid is %g", r.Grid)
}

func TestADuplicateStandsBesideAndAPasteUnderTheMouse(t *testing.T) {
	r := open(t, block)
	r.choose("block")
	r.Press("Ctrl+D")
	r.want("block2", "position", "[2, 1, 0]")
	r.Press("Ctrl+X")
	r.Move(r.at(-4, 0, 3))
	r.Press("Ctrl+V")
	r.want("block2", "position", "[-4, 1, 3]")
	r.Press("Ctrl+Shift+V")
	r.want("block3", "position", "[2, 1, 0]")
}

func TestSelectingPassesOverWhatIsHiddenOrLocked(t *testing.T) {
	r := open(t, crateA, crateB)
	r.choose("a")
	r.Press("Ctrl+Shift+A")
	r.wantSelected("a b")
	r.run("select the rest")
	r.wantSelected("floor spawn")
	r.Press("K")
	r.choose("a")
	r.Press("H Ctrl+A")
	r.wantSelected("b")
	hidden, _ := r.Style(r.Level.Frame().Find("a"))
	_, highlighted := r.Style(r.Level.Frame().Find("b"))
	r.check(hidden && highlighted, "the picture does not show that")
	r.Press("Shift+H Shift+K Ctrl+A")
	r.wantSelected("floor spawn a b")
}

func TestThePaletteRanksWhatWasMostLikelyMeant(t *testing.T) {
	r := open(t, `{"name": "door prize", "prefab": "crate", "position": [9, 0, -9]}`)
	first := func(query string) string { return r.Find(query)[0].Name }
	for query, want := range map[string]string{
		"door": "door", "SAVE": "Save", "joint spring": "Joint: spring", "prize": "Go to door prize",
	} {
		r.check(first(query) == want, "%q finds %q first, want %q", query, first(query), want)
	}
	r.check(len(r.Find("")) == 12, "with no query it has %d rows", len(r.Find("")))
	r.check(len(r.Find("duplicate"))+len(r.Find("add light")) == 0, "it offers what needs a selection")
	r.run("prize")
	r.wantSelected("door prize")
	r.check(r.Camera.Pivot().Distance(geom.V(9, 0.4, -9)) < 0.5, "the camera looks at %v", r.Camera.Pivot())
	r.run("add light")
	r.want("door prize", "components.light", "{}")
}

func TestTheCatalogSortsPrefabsAndLeavesOutWhatIsNotPlaced(t *testing.T) {
	r := open(t)
	in := map[string]string{}
	for _, category := range r.Catalog("") {
		for _, item := range category.Items {
			in[item.Name] += category.Name
		}
	}
	for name, want := range map[string]string{"crate": "Game", "light": "Game", "pillar": "Kit", "ragdoll": ""} {
		r.check(in[name] == want, "%s is in %q, want %q", name, in[name], want)
	}
	found := r.Catalog("wrecking")
	r.check(len(found) == 1 && len(found[0].Items) == 1, "a search finds %v", found)
}

func TestTheOutlineFindsByPrefabAndSelectsRanges(t *testing.T) {
	r := open(t, crateA, crateB)
	r.check(r.names(r.Outline("CRATE")) == "a b", "a search finds %q", r.names(r.Outline("CRATE")))
	rows := r.Outline("")
	click := func(row int, ctrl, shift bool) {
		r.Input.Ctrl = ctrl
		r.Input.Shift = shift
		r.Idle()
		r.ClickRow(rows, row)
	}
	click(1, false, false)
	click(3, false, true)
	r.wantSelected("spawn a b")
	click(2, true, false)
	r.wantSelected("spawn b")
	r.GoTo(0)
	r.check(slices.Equal(r.window.shown, []Panel{LevelPanel}), "the level's own problem shows %v", r.window.shown)
}

func TestTheStatusSaysWhatIsSelected(t *testing.T) {
	r := open(t, block)
	summary, hint := r.Status()
	r.check(summary == "Entities: 3" && strings.Contains(hint, "W A S D Q E"), "it says %q and %q", summary, hint)
	r.choose("block")
	r.Press("R")
	summary, hint = r.Status()
	r.check(summary == "1 selected: 2 × 2 × 2 m" && hint == ScaleTool.Hint(), "it says %q and %q", summary, hint)
	r.check(r.command("Scale").Checked() && !r.command("Move").Checked(), "the menu ticks another tool")
}
