package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tumbledown/app/feature"
	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/viewport"
	"tumbledown/editor/internal/viewport/inputtest"
	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

const (
	floor = `{"name": "floor", "position": [0, -0.5, 0], "components": {"collider": {"size": [40, 1, 40]}}},
		{"name": "spawn", "prefab": "spawn", "position": [0, 0, 8]}`
	crateA = `{"name": "a", "prefab": "crate", "position": [-3, 0, 2]}`
	crateB = `{"name": "b", "prefab": "crate", "position": [3, 0, 2]}`
	block  = `{"name": "block", "position": [0, 1, 0], "components": {"collider": {"size": [2, 2, 2]}}}`
)

// window stands in for the panels.
type window struct {
	clipboard string
	shown     []Panel
	dialog    *Dialog
	palette   bool
	renaming  bool
	resets    int
	gizmo     *Gizmo       // as it was last drawn
	dragGizmo func(*Gizmo) // while the mouse has hold of it
}

func (w *window) Clipboard() string        { return w.clipboard }
func (w *window) SetClipboard(text string) { w.clipboard = text }
func (w *window) Show(panel Panel)         { w.shown = append(w.shown, panel) }
func (w *window) ResetLayout()             { w.resets++ }
func (w *window) FocusName()               { w.renaming = true }
func (w *window) OpenPalette()             { w.palette = true }
func (w *window) Ask(d Dialog)             { w.dialog = &d }
func (w *window) Typing() bool             { return w.dialog != nil || w.palette || w.renaming }
func (w *window) ReleaseGizmo()            { w.dragGizmo = nil }

func (w *window) Manipulate(g *Gizmo) (hovered, dragged bool) {
	w.gizmo = g
	if w.dragGizmo != nil {
		w.dragGizmo(g)
	}
	return w.dragGizmo != nil, w.dragGizmo != nil
}

// rig is a workspace with a user at it.
type rig struct {
	*Workspace
	*inputtest.User
	t      *testing.T
	window window
	panels Focus
}

// open opens a saved level of a floor and a spawn point, with some entries more.
func open(t *testing.T, entries ...string) *rig {
	t.Helper()
	folder := t.TempDir()
	options := leveledit.Options{
		Game: simtest.Tumbledown(), Level: filepath.Join(folder, "level.json"),
		Levels: filepath.Join(folder, "levels"), Autosaves: filepath.Join(folder, "unsaved"),
	}
	text := `{"entities": [` + strings.Join(append([]string{floor}, entries...), ",\n") + `]}`
	testenv.Must(t, os.WriteFile(options.Level, []byte(text), 0o666))
	r := &rig{t: t}
	var err error
	r.Workspace, err = Open(options, feature.Presenters.Gizmos(), &r.window)
	testenv.Must(t, err)
	t.Cleanup(func() { testenv.Must(t, r.Level.Close(true)) })
	r.User = inputtest.New(func(in viewport.Input) {
		r.Begin(in)
		r.Update(r.panels)
	})
	r.Idle()
	return r
}

// at returns where a point of the world is on the screen.
func (r *rig) at(x, y, z float32) viewport.Point {
	point, _ := r.lens().Project(geom.V(x, y, z))
	return point
}

func (r *rig) drag(from, to viewport.Point) { r.Drag(&r.Input.Left, from, to) }

func (r *rig) choose(names ...string) {
	r.Level.Selection = nil
	for _, name := range names {
		r.Level.Toggle(r.Level.Owner(name))
	}
	r.Idle()
}

// run runs the first thing that the palette finds.
func (r *rig) run(query string) {
	r.t.Helper()
	found := r.Find(query)
	if len(found) == 0 {
		r.t.Fatalf("nothing matches %q", query)
	}
	found[0].Run()
	r.Idle()
}

func (r *rig) answer(title, label string) {
	r.t.Helper()
	d := r.window.dialog
	if d == nil || d.Title != title {
		r.t.Fatalf("the dialog is %+v, want %q", d, title)
	}
	r.window.dialog = nil
	if run := d.Answers[slices.IndexFunc(d.Answers, func(a Answer) bool { return a.Label == label })].Run; run != nil {
		run()
	}
}

// giveFile types a name into the file dialog, and presses Enter.
func (r *rig) giveFile(name string) {
	r.t.Helper()
	d := r.window.dialog
	d.Files.Name = name
	r.answer(d.Title, d.Answers[0].Label)
}

func (r *rig) check(ok bool, format string, values ...any) {
	r.t.Helper()
	if !ok {
		r.t.Errorf(format, values...)
	}
}

// want checks the JSON at a dotted path of an entry.
func (r *rig) want(name, path, want string) {
	r.t.Helper()
	got := r.Level.Get(r.Level.Owner(name), document.Path(strings.Split(path, ".")))
	r.check(got == want, "%s.%s is %s, want %s in\n%s", name, path, got, want, r.Level.Text())
}

func (r *rig) names(ids []leveledit.ID) string {
	var names []string
	for _, id := range ids {
		names = append(names, r.Level.Name(id))
	}
	return strings.Join(names, " ")
}

func (r *rig) wantSelected(want string) {
	r.t.Helper()
	got := r.names(r.Level.Selection)
	r.check(got == want, "%q is selected, want %q", got, want)
}

func (r *rig) wantToast(part string) {
	r.t.Helper()
	r.check(len(r.Toasts) > 0 && strings.Contains(r.Toasts[len(r.Toasts)-1].Text, part), "no %q in %v", part, r.Toasts)
}

func (r *rig) exists(name string) bool { return r.Level.Owner(name) != document.Level }

func (r *rig) file(name string) string { return filepath.Join(r.Level.Folder(), name) }

func (r *rig) read(name string) string {
	text, _ := os.ReadFile(r.file(name)) // A missing file is empty.
	return string(text)
}
