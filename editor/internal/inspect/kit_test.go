package inspect

import (
	"strings"
	"testing"

	"tumbledown/assets"
	"tumbledown/editor/debugdraw"
	"tumbledown/editor/internal/playback"
	"tumbledown/editor/internal/viewport"
	"tumbledown/editor/internal/viewport/inputtest"
	"tumbledown/netplay"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

const yard = `
	{"name": "floor", "position": [0, -0.5, 0], "components": {"collider": {"size": [60, 1, 60]}}},
	{"name": "crate", "prefab": "crate", "position": [0, 0, -4]},
	{"name": "pendulum", "position": [4, 3, -6], "components": {
		"collider": {}, "body": {}, "joints": [{"type": "distance", "to_anchor": [4, 5, -6]}]}},
	{"name": "dummy", "prefab": "dummy", "position": [-4, 0, -6]},
	{"prefab": "spawn"}`

// window stands in for the panels.
type window struct {
	front, revealed string
	focus           Focus
}

func (w *window) Show(panel string)  { w.front = panel }
func (w *window) Reveal(path string) { w.revealed = path }
func (w *window) ClosePopups()       { w.focus.Popup = false }

// rig is an open inspector with a user at it. Its game is paused, and goes on only by [rig.step].
type rig struct {
	*Inspector
	*inputtest.User
	t       *testing.T
	window  window
	present netplay.Picture
	picture netplay.Picture
	panels  func() // is called in each frame, where they are drawn
	running bool   // the inspector is told that the game is not paused
	closed  bool
	swapped bool
}

var eyes = geom.At(geom.Up(1.6))

// start opens the yard, with some entries more.
func start(t *testing.T, entries ...string) *rig {
	t.Helper()
	return play(t, simtest.Tumbledown().FromText("yard.json", yardWith(entries...)))
}

func yardWith(entries ...string) []byte {
	return []byte(`{"entities": [` + strings.Join(append([]string{yard}, entries...), ",") + `]}`)
}

func play(t *testing.T, source *assets.Level) *rig {
	t.Helper()
	c := playback.New()
	t.Cleanup(c.Close)
	level, err := netplay.Load(source)
	testenv.Must(t, err)
	session := netplay.Play(level, netplay.Options{Verified: func(tick netplay.Tick) error {
		c.Record(tick)
		return nil
	}})
	t.Cleanup(session.Close)
	c.Follow(session)
	testenv.Must(t, c.Pause(true))
	r := watch(t, c)
	r.step(2)
	return r
}

func watch(t *testing.T, c *playback.Controller) *rig {
	t.Helper()
	dozing := debugdraw.Overlay{Draw: func(*debugdraw.Canvas) {}, Status: func(f *world.Frame, e ecs.Entity) string {
		return map[string]string{"dummy": "dozing"}[f.Name(e)]
	}}
	r := &rig{t: t, panels: func() {}}
	options := Options{Levels: t.TempDir(), Replays: t.TempDir(), Overlays: []debugdraw.Overlay{dozing}}
	r.Inspector = New(c, options, nil, &r.window)
	t.Cleanup(r.Wait)
	r.User = inputtest.New(r.draw)
	return r
}

func (r *rig) draw(input viewport.Input) {
	if game := r.Playback.Game(); game != nil {
		game.Show(&r.present)
	}
	r.picture = r.Playback.Show(r.present)
	camera := eyes
	if free := r.FreeCamera(&r.picture, !r.closed); free != nil {
		camera = *free
	}
	if !r.Begin(!r.closed, &r.picture, input.Lens(camera, 65), input) {
		r.t.Fatal("there is nothing to inspect")
	}
	r.Status.Paused = r.Status.Paused && !r.running
	r.panels()
	r.swapped = r.Update(r.window.focus)
}

func (r *rig) step(ticks int) {
	r.t.Helper()
	for range ticks {
		testenv.Must(r.t, r.Playback.Step())
		r.Idle()
	}
}

// at returns where a point of the world is on the screen.
func (r *rig) at(x, y, z float32) viewport.Point {
	point, _ := r.lens.Project(geom.V(x, y, z))
	return point
}

func (r *rig) position(name string) geom.Vec3 { return r.Frame.Pose(r.Frame.Find(name)).Position }

func (r *rig) check(ok bool, format string, values ...any) {
	r.t.Helper()
	if !ok {
		r.t.Errorf(format, values...)
	}
}

func (r *rig) wantNear(what string, got, want geom.Vec3, within float32) {
	r.t.Helper()
	r.check(got.Distance(want) <= within, "%s is at %v, want %v", what, got, want)
}

func (r *rig) wantToast(part string) {
	r.t.Helper()
	r.check(len(r.Toasts) > 0 && strings.Contains(r.Toasts[len(r.Toasts)-1].Text, part), "no %q in %v", part, r.Toasts)
}

// set makes an edit, and steps the game so that it shows.
func (r *rig) set(path, value string) {
	r.t.Helper()
	if !r.Set(path, value) {
		r.t.Fatal(r.Toasts)
	}
	r.step(1)
}
