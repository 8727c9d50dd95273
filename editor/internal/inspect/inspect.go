package inspect

import (
	"sync"

	"tumbledown/editor/debugdraw"
	"tumbledown/editor/internal/desync"
	"tumbledown/editor/internal/history"
	"tumbledown/editor/internal/overlay"
	"tumbledown/editor/internal/playback"
	"tumbledown/editor/internal/property"
	"tumbledown/editor/internal/toast"
	"tumbledown/editor/internal/tuning"
	"tumbledown/editor/internal/viewport"
	"tumbledown/netplay"
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// Options says where the inspector's files go, and how the game is extended.
type Options struct {
	Levels, Replays string              // folders
	Overlays        []debugdraw.Overlay // the features'
}

// UI is what an inspector needs of the window.
type UI interface {
	Show(panel string)
	Reveal(path string) // scrolls to a field, and highlights it
	ClosePopups()
}

// The panels' names.
const (
	EntitiesPanel   = "Entities"
	EntityPanel     = "Entity"
	ConfigsPanel    = "Configs"
	SystemsPanel    = "Systems"
	NavigationPanel = "Navmesh"
	EventsPanel     = "Events"
	PlotsPanel      = "Plots"
	JointsPanel     = "Joints"
	WiresPanel      = "Wires"
	WhatIfPanel     = "What if"
	ReportPanel     = "Desync"
)

// Focus is what the panels are doing with the mouse and keys in this frame.
type Focus struct {
	Popup  bool // one is open
	Widget bool // one is being dragged or typed in
}

// Inspector is the state behind the panels, and what the mouse does in the world between them.
type Inspector struct {
	Playback *playback.Controller
	Selected string // by name, which outlasts a restart
	Overlays []overlay.Overlay
	Sketch   viewport.Sketch
	Toasts   toast.List
	Report   *desync.Report // or nil

	// These are of the frame that is being drawn.
	Frame  *world.Frame
	Status netplay.Status
	Player int
	Entity ecs.Entity // the selected one, or zero
	epoch  *history.Epoch
	input  viewport.Input
	lens   viewport.Lens
	open   bool

	Tree       Tree
	Configs    Configs
	Tuned      Tuned
	Events     EventLog
	Joints     JointList
	WireQuery  string
	Navigation Navigation
	Track      Track
	Network    Network

	ui       UI
	options  Options
	shapes   viewport.Shapes
	camera   camera
	pointer  pointer
	plots    plots
	withheld *property.Edit // until the mouse is let go

	reportFile    string
	told          []string // of a replay's findings
	results       chan result
	jobs          sync.WaitGroup
	swapsControls bool
	cancels       bool
}

// New returns an inspector of what a controller shows. With a report, it opens at the field that differs.
func New(c *playback.Controller, options Options, report *desync.Report, ui UI) *Inspector {
	in := &Inspector{
		Playback: c, Overlays: overlay.All(options.Overlays), Report: report,
		Configs: Configs{Chosen: "movement"}, Navigation: Navigation{Stage: lastStage},
		Tuned: Tuned{saved: map[*world.Library]*tuning.Tracker{}},
		ui:    ui, options: options, plots: plots{span: 10 * history.Second}, results: make(chan result, 64),
	}
	if report != nil {
		in.OpenReport()
	}
	return in
}

// Wait waits for the files that are being saved.
func (in *Inspector) Wait() { in.jobs.Wait() }

// SelectedIn returns the selected entity in a frame, or zero.
func (in *Inspector) SelectedIn(f *world.Frame) ecs.Entity {
	if in.Selected == "" {
		return 0
	}
	return f.Find(in.Selected)
}

// Begin starts a drawn frame, whose picture is seen through a lens, and reports whether there is anything to inspect.
// If so, the panels are drawn next, and then comes [Inspector.Update].
func (in *Inspector) Begin(open bool, p *netplay.Picture, lens viewport.Lens, input viewport.Input) bool {
	in.Sketch.Clear()
	h := in.Playback.History()
	first, last := h.Span()
	if last < first {
		return false
	}
	in.noteEdits(last)
	in.epoch = h.EpochAt(in.Playback.At())
	if in.epoch.Start.Library() != p.Frame.Library().First() { // Online, the level changed since the picture was taken.
		return false
	}
	in.Frame = p.Frame
	in.Player = p.Player
	in.Status = in.Playback.Status()
	in.Entity = in.SelectedIn(in.Frame)
	in.open = open
	in.lens = lens
	in.input = input
	in.swapsControls = false
	in.restoreSaved()
	if in.withheld != nil && !input.AnyButtonDown() {
		in.Set(in.withheld.String(), in.withheld.JSON)
		in.withheld = nil
	}
	if in.camera.seeks && in.Entity != 0 {
		in.GoTo(in.Entity)
	}
	in.camera.seeks = false
	in.Toasts.Warn(in.Playback.Err)
	in.Playback.Err = nil
	in.watchForDesync()
	if !open {
		in.letGo()
	}
	return true
}

// Update handles the input that the panels have left, and sketches the overlays.
// It reports whether the player asked to take the controls, or to let go of them.
func (in *Inspector) Update(focus Focus) (swapsControls bool) {
	if in.open {
		in.handleWorld(focus)
		in.drawOverlays()
	}
	if (in.ShowsTimeline() || in.Playback.Past()) && !focus.Popup && !focus.Widget {
		in.handleTimeKeys()
	}
	if in.input.Pressed("F9") {
		in.SaveLastMinute()
	}
	in.tellFindings()
	in.reportJobs()
	return in.swapsControls
}

// Edit takes a change from a form. Each change to the navmesh is a bake, so a drag of that counts only where it ends.
func (in *Inspector) Edit(edit property.Edit) {
	if config, _ := edit.Config(); config == world.Navmeshes.Name() && in.input.AnyButtonDown() {
		in.withheld = &edit
	} else {
		in.Set(edit.String(), edit.JSON)
	}
}

// Set makes an edit, and reports whether it was taken.
func (in *Inspector) Set(path, value string) bool {
	forks := in.Playback.Past() && in.Playback.WhatIf() == nil
	if in.Toasts.Warn(in.Playback.Edit(path, value)) {
		return false
	}
	in.noteOwnEdit(path)
	if forks {
		in.ui.Show(WhatIfPanel)
	}
	return true
}

// Follow goes to what a reference names.
func (in *Inspector) Follow(target, name string) {
	if target == ecs.Entity(0).Target() {
		in.Inspect(name)
	} else {
		in.showConfig(name)
	}
}

// Select selects an entity, and scrolls the tree to it.
func (in *Inspector) Select(name string) {
	in.Selected = name
	if in.Frame != nil {
		in.Entity = in.SelectedIn(in.Frame)
	}
	in.Tree.reveals = true
}

// Inspect is [Inspector.Select], and brings the entity's panel forward.
func (in *Inspector) Inspect(name string) {
	in.Select(name)
	in.ui.Show(EntityPanel)
}

// inside returns the avatar whose eyes the picture is seen through, or zero.
func (in *Inspector) inside() ecs.Entity {
	if in.camera.free {
		return 0
	}
	return in.Frame.Avatar(in.Player)
}

func (in *Inspector) drawOverlays() {
	canvas := &overlay.Canvas{
		Sketch: &in.Sketch, Shapes: &in.shapes, Frame: in.Frame, Eye: in.lens.Position,
		Inside: in.inside(), Selected: in.Entity,
	}
	canvas.Draw(in.Overlays)
	in.drawNavmesh(canvas)
	if fork := in.Playback.WhatIf(); fork != nil && fork.Outcome().Level == in.Frame.Library() {
		for _, trail := range fork.Outcome().Trails {
			canvas.Bold(viewport.Blue.Faded(0.8)).Path(trail.Old...)
			canvas.Bold(viewport.Gold).Path(trail.New...)
		}
	}
}
