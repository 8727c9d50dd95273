package document

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"tumbledown/sim"
	"tumbledown/sim/geom"
	"tumbledown/sim/level"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

const gatehouse = `// A gatehouse, typed by hand.
{
	"Name": "100%d ##Ворота",
	"entities": [
		// The way in.
		{"name": "gate", "prefab": "door", "position": [0, 0, -6.000]}, // oak
		{"prefab": "lock", "components": {"Lock": {"door": "gate"}}},
		{"prefab": "crate"}, {"prefab": "CRATE", "position": [1e0, 0, 0]} /* two */ ,

		/* It hangs. */
		{
			"name": "lamp",
			"prefab": "barrel",
			"components": {"joints": [{"type": "spring", "to": "crate2"}, {"type": "distance", "to": "ball/ball"}]},
		},
		{"name": "ball", "prefab": "wrecking_ball"} // last
	],
} // end`

func parse(t testenv.Test, text string) *Document {
	d, err := Parse(level.File{Name: "test.json", Text: []byte(text)}, sim.NewGame().Links())
	testenv.Must(t, err)
	return d
}

func edit(t *testing.T, d *Document, change func(*Edit)) {
	t.Helper()
	testenv.Must(t, d.Edit("edit", func(e *Edit) error { change(e); return nil }))
}

func wantLoads(t *testing.T, d *Document) {
	t.Helper()
	l := simtest.Tumbledown().FromText("test.json", d.Text())
	f, err := sim.Load(l.File, l, 0)
	testenv.Must(t, err)
	for _, name := range d.Names() {
		if f.Find(name) == 0 {
			t.Errorf("loading names no entity %q", name)
		}
	}
}

// wantChanged compares the text with the gatehouse after some replacements.
func wantChanged(t *testing.T, d *Document, oldNew ...string) {
	t.Helper()
	if got, want := string(d.Text()), strings.NewReplacer(oldNew...).Replace(gatehouse); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	wantLoads(t, d)
}

func TestEveryBuiltInLevelReadsBackAsItIs(t *testing.T) {
	for _, name := range simtest.Tumbledown().Levels() {
		l, err := simtest.Tumbledown().Open(name)
		testenv.Must(t, err)
		if !slices.Equal(parse(t, string(l.Text)).Text(), l.Text) {
			t.Errorf("%s has changed", name)
		}
	}
}

func TestMovingOneCrateChangesOneValue(t *testing.T) {
	d := parse(t, gatehouse)
	edit(t, d, func(e *Edit) { e.Move(e.Owner("crate2"), At(geom.V(2.5, -1e-7, 0.30000001))) })
	wantChanged(t, d, "[1e0, 0, 0]", "[2.5, 0, 0.3]")
}

func TestAConfigGoesAboveTheEntitiesAndLeavesNoTrace(t *testing.T) {
	d := parse(t, gatehouse)
	edit(t, d, func(e *Edit) { e.Set(Level, e.ConfigPath("movement", "walk_speed"), "5") })
	wantChanged(t, d, `"entities"`, `"configs": {"movement": {"walk_speed": 5}},`+"\n\t"+`"entities"`)
	edit(t, d, func(e *Edit) { e.Unset(Level, e.ConfigPath("movement", "walk_speed")) })
	wantChanged(t, d)
}

func TestRenamingKeepsTheLinks(t *testing.T) {
	d := parse(t, gatehouse)
	edit(t, d, func(e *Edit) {
		testenv.Must(t, e.Rename(e.Owner("gate"), `50% "##门"`))
		testenv.Must(t, e.Rename(e.Owner("ball"), "a.b/c"))
		testenv.Must(t, e.Rename(e.Owner("crate"), "box")) // which would make the second crate the first
	})
	wantChanged(t, d, `"gate"`, `"50% \"##门\""`, `"ball/`, `"a.b/c/`, `"ball"`, `"a.b/c"`,
		`{"prefab": "crate"}, {`, `{"name": "box", "prefab": "crate"}, {"name": "crate2", `)
	for _, name := range []string{"", "lamp", "player3"} {
		if d.Edit("", func(e *Edit) error { return e.Rename(e.Owner("box"), name) }) == nil {
			t.Errorf("%q was taken as a name", name)
		}
	}
}

func TestDeletingTakesLinksAlongAndLeavesHeadings(t *testing.T) {
	d := parse(t, gatehouse)
	edit(t, d, func(e *Edit) { e.Delete([]ID{e.Owner("gate"), e.Owner("ball")}) })
	wantChanged(t, d, `{"name": "gate", "prefab": "door", "position": [0, 0, -6.000]}, // oak`+"\n\t\t",
		"", `"door": "gate"`, "",
		`, {"type": "distance", "to": "ball/ball"}`,
		"", ",\n\t\t"+`{"name": "ball", "prefab": "wrecking_ball"} // last`, "")
}

func TestPastedLinksFollowTheCopies(t *testing.T) {
	d, other := parse(t, gatehouse), parse(t, "{}")
	copied := d.Copy([]ID{d.Owner("lamp"), d.Owner("lock"), d.Owner("gate")}, nil)
	for into, want := range map[*Document][]string{d: {"gate2", "crate2", "ball/ball"}, other: {"gate"}} {
		var links []string
		edit(t, into, func(e *Edit) {
			ids, err := e.Paste(copied, nil)
			testenv.Must(t, err)
			for _, id := range ids {
				for _, link := range e.Entry(id).Links {
					links = append(links, link.To)
				}
			}
		})
		wantLoads(t, into)
		if !slices.Equal(links, want) {
			t.Errorf("the copies link to %q, want %q", links, want)
		}
	}
	for _, text := range []string{"", "hello", "5", strings.Repeat("[", 1e6)} {
		if d.Edit("", func(e *Edit) error { _, err := e.Paste(text, nil); return err }) == nil {
			t.Errorf("%.10q was pasted", text)
		}
	}
}

func TestADragIsOneStepAndARefusalIsNone(t *testing.T) {
	d := parse(t, gatehouse)
	d.Selection = []ID{d.Owner("gate")}
	for x := range 100 {
		err := d.Drag("Move", func(e *Edit) error {
			e.Selection = nil
			e.Move(e.Owner("crate2"), At(geom.V(float32(x), 0, 0)))
			if x > 50 {
				return errors.New("too far")
			}
			return nil
		})
		if (err != nil) != (x > 50) {
			t.Fatalf("at %d: %v", x, err)
		}
	}
	wantChanged(t, d, "1e0", "50")
	if len(d.done) != 1 || len(d.done[0].swaps) != 1 {
		t.Errorf("the drag left %d steps, the first with %d swaps", len(d.done), len(d.done[0].swaps))
	}
	d.Undo()
	wantChanged(t, d)
	if len(d.Selection) != 1 {
		t.Error("the selection did not come back")
	}
}

func TestLinesLeadToEntries(t *testing.T) {
	d := parse(t, gatehouse)
	want := []ID{Level, d.Owner("gate"), d.Owner("crate"), d.Owner("lamp"), d.Owner("ball")}
	if got := d.Snapshot().AtLines([]int{3, 6, 8, 14, 16}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
