//go:build cgo

package inspect

import (
	"sync"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/implot"

	"tumbledown/editor/debugdraw"
	"tumbledown/editor/internal/desync"
	"tumbledown/editor/internal/form"
	"tumbledown/editor/internal/history"
	"tumbledown/editor/internal/overlay"
	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/playback"
	"tumbledown/editor/internal/property"
	"tumbledown/editor/internal/viewport"
	"tumbledown/gfx"
	"tumbledown/netplay"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/world"
)

// Options says where the inspector's files go, and how the game is extended.
type Options struct {
	Levels, Replays string              // folders
	Overlays        []debugdraw.Overlay // the features'
}

// Inspector is the panels, and what the mouse does in the world behind them.
type Inspector struct {
	playback *playback.Controller
	options  Options

	// These are of the frame that is being drawn.
	f       *world.Frame
	epoch   *history.Epoch
	status  netplay.Status
	player  int
	lens    viewport.Lens
	seconds float32
	chosen  ecs.Entity

	selected string // by name, which outlasts a restart
	form     form.Form
	withheld *property.Edit // until the mouse is let go
	overlays []overlay.Overlay
	sketch   viewport.Sketch
	shapes   viewport.Shapes

	dock       panel.Dock
	camera     camera
	pointer    pointer
	entities   entities
	configs    configs
	systems    systems
	navigation navigation
	joints     jointList
	events     events
	plots      plots
	track      track
	network    network
	report     *desync.Report
	reportFile string

	notes         panel.Notes
	told          []string     // of a replay's findings
	outcomes      chan outcome // of the jobs
	jobs          sync.WaitGroup
	swapsControls bool
	cancels       bool
}

// New returns an inspector of what a controller shows. With a report, it opens at the field that differs.
func New(d *playback.Controller, options Options, report *desync.Report) *Inspector {
	implot.CreateContext()
	in := &Inspector{
		playback: d, options: options, overlays: overlay.All(options.Overlays),
		outcomes: make(chan outcome, 64), report: report,
	}
	in.configs.chosen = "movement"
	in.navigation.stage = -1
	in.plots.span = 10 * history.Second
	in.form = form.Form{Follow: in.follow, Menu: in.plotMenu, Choices: func(target string) []string {
		return form.Choices(in.f, target)
	}}
	if report != nil {
		in.openReport()
	}
	return in
}

// Close waits for the files that are being saved, and frees the plots.
func (in *Inspector) Close() {
	in.jobs.Wait()
	implot.DestroyContext()
}

// Selected returns the chosen entity in a frame, or zero.
func (in *Inspector) Selected(f *world.Frame) ecs.Entity {
	if in.selected == "" {
		return 0
	}
	return f.Find(in.selected)
}

// Draw draws the panels and handles them, and adds the overlays to the picture's scene. While it is not
// open it draws only the timeline, and that only off the present.
// It reports whether the player asked to take the controls, or to let go of them.
func (in *Inspector) Draw(open bool, p *netplay.Picture, scene *gfx.Scene, seconds float32) (swapsControls bool) {
	in.sketch.Clear()
	in.lens = viewport.SceneLens(scene)
	if area := in.Area(open); !area.Empty() {
		in.lens.Corner = pointOf(area.Min)
		in.lens.Size = pointOf(area.Size())
	}
	defer in.sketch.PaintIn(in.lens, scene)
	if !in.begin(p, seconds) {
		return false
	}
	in.watchForDesync()
	if open {
		in.drawMenuBar()
	} else {
		in.letGo()
	}
	timed := open || in.playback.Replay() == nil && (in.playback.Past() || in.playback.Speed() != 1)
	if timed {
		in.drawTimeline()
	}
	if open {
		in.drawPanels()
		in.work()
		in.drawOverlays()
	}
	if timed || in.playback.Past() {
		in.handleTimeKeys()
	}
	if pressed(imgui.KeyF9, false) {
		in.saveReplay(in.playback.At()-history.Minute, in.playback.At())
	}
	if replay := in.playback.Replay(); replay != nil {
		in.tellFindings(replay)
	}
	in.reportJobs()
	in.notes.Draw(in.Area(open), seconds)
	return in.swapsControls
}

func (in *Inspector) begin(p *netplay.Picture, seconds float32) bool {
	h := in.playback.History()
	if first, last := h.Span(); last < first {
		return false
	}
	in.epoch = h.EpochAt(in.playback.At())
	if in.epoch.Start.Library() != p.Frame.Library() { // Online, the level changed since the picture was taken.
		return false
	}
	in.f, in.player, in.status, in.seconds = p.Frame, p.Player, in.playback.Status(), seconds
	in.chosen = in.Selected(in.f)
	in.swapsControls = false
	in.form.Set = nil
	if in.status.MayEdit {
		in.form.Set = in.take
	}
	if in.withheld != nil && !imgui.IsAnyMouseDown() {
		in.set(in.withheld.String(), in.withheld.JSON)
		in.withheld = nil
	}
	if in.camera.seeks && in.chosen != 0 {
		in.focus(in.chosen)
	}
	in.camera.seeks = false
	in.notes.Warn(in.playback.Err)
	in.playback.Err = nil
	return true
}

// take answers the form. Each change to the navmesh is a bake, so a drag of that counts only where it ends.
func (in *Inspector) take(edit property.Edit) error {
	if edit.Owner == navmeshPath.Owner && imgui.IsAnyMouseDown() {
		in.withheld = &edit
	} else {
		in.set(edit.String(), edit.JSON)
	}
	return nil
}

// set makes an edit, and reports whether it was taken.
func (in *Inspector) set(path, value string) bool {
	first := in.playback.Past() && in.playback.WhatIf() == nil
	if in.notes.Warn(in.playback.Edit(path, value)) {
		return false
	}
	if first {
		in.dock.Show(whatIfPanel)
	}
	return true
}

// follow goes to what a reference names.
func (in *Inspector) follow(target, name string) {
	if target == ecs.Entity(0).Target() {
		in.choose(name)
		return
	}
	in.configs.chosen = name
	in.configs.search = ""
	in.dock.Show(configsPanel)
}

func (in *Inspector) choose(name string) {
	in.selected = name
	in.entities.reveals = true
	in.dock.Show(entityPanel)
}

// inside returns the avatar whose eyes the picture is seen through, or zero.
func (in *Inspector) inside() ecs.Entity {
	if in.camera.free {
		return 0
	}
	return player.Avatar(in.f, in.player)
}

func (in *Inspector) drawOverlays() {
	canvas := &overlay.Canvas{
		Sketch: &in.sketch, Shapes: &in.shapes, Frame: in.f, Eye: in.lens.Position,
		Inside: in.inside(), Selected: in.chosen,
	}
	canvas.Draw(in.overlays)
	in.drawNavmesh(canvas)
	if fork := in.playback.WhatIf(); fork != nil {
		for _, trail := range fork.Outcome().Trails {
			canvas.Bold(viewport.Blue.Faded(0.8)).Path(trail.Old...)
			canvas.Bold(viewport.Gold).Path(trail.New...)
		}
	}
}
