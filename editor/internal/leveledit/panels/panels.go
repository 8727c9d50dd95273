//go:build cgo

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/assets"
	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/viewport"
	"tumbledown/gfx"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Picture is what the caller is to draw.
type Picture struct {
	Level       *assets.Level // for its models
	Frame       *world.Frame  // which has no physics
	Camera      geom.Pose
	FieldOfView float32
	// Style says how an entity is drawn. It may be nil.
	Style func(ecs.Entity) (hidden, highlighted bool)
}

// Request is what the author asks of the window. Mostly it is nothing.
type Request struct {
	Play  *assets.Level
	Host  bool // Play is for friends too
	Leave bool // to the title; the editor has been closed
	Quit  bool // likewise
}

// Thumbnailer draws a small square picture into an OpenGL texture,
// which it makes if that is zero, and returns the texture.
type Thumbnailer func(p Picture, texture uint32) uint32

// Window is the editor.
type Window struct {
	ed      *leveledit.Editor
	options leveledit.Options

	camera viewport.Camera
	sketch viewport.Sketch
	tools
	showsNavmesh bool

	selected map[leveledit.ID]bool // as of the last frame
	node     ecs.Entity            // within the last selected entry, whose components are shown

	commands   []command
	dock       panel.Dock
	bare       bool // the panels are put away
	hadPopup   bool // at the start of this frame, so that the key that closed it means nothing more
	outliner   outliner
	browser    browser
	properties properties
	palette    palette
	dialog     dialog
	notes      panel.Notes
	request    Request
}

// Open opens a level.
func Open(options leveledit.Options, thumbnail Thumbnailer) (*Window, error) {
	s := &Window{options: options, tools: defaultTools(), browser: browser{thumbnail: thumbnail}}
	s.commands = s.allCommands()
	return s, s.open(options.Level)
}

func (s *Window) open(level string) error {
	s.options.Level = level
	ed, err := leveledit.Open(s.options)
	if err != nil {
		return err
	}
	s.ed = ed
	s.node = 0
	s.properties = properties{}
	s.use(moveTool)
	s.lookFromTheStart()
	return nil
}

// lookFromTheStart puts the camera behind and above the first spawn point.
func (s *Window) lookFromTheStart() {
	start := s.ed.Start()
	s.camera = viewport.Camera{}
	s.camera.Place(start)
	s.camera.Pitch = -40
	ahead := start.Apply(geom.V(0, 0, -6))
	s.camera.Frame(geom.Box{Min: ahead, Max: ahead}.Pad(4.5))
}

// Update handles the author and draws the panels, for a drawn frame of some seconds.
func (s *Window) Update(seconds float32) Request {
	s.sketch.Clear()
	if s.ed.Poll(seconds, s.showsNavmesh) {
		s.askAboutOutside()
	}
	s.drawBars()
	s.drawPanels()
	s.drawPalette()
	s.drawDialog()
	if s.request.Leave || s.request.Quit {
		return s.takeRequest()
	}
	if steering := s.camera.Steer(seconds); !steering || s.gesture != nil {
		s.handleKeys()
	}
	s.work()
	if !imgui.IsAnyMouseDown() && s.gesture == nil {
		s.ed.EndDrag()
	}
	s.noteSelection()
	s.drawOverlay()
	s.drawNotes(seconds)
	return s.takeRequest()
}

func (s *Window) takeRequest() (request Request) {
	request, s.request = s.request, Request{}
	return request
}

func (s *Window) noteSelection() {
	s.selected = make(map[leveledit.ID]bool, len(s.ed.Selection))
	for _, id := range s.ed.Selection {
		s.selected[id] = true
	}
}

// primary returns the entry that was selected last, or nil.
func (s *Window) primary() *document.Entry {
	if len(s.ed.Selection) == 0 {
		return nil
	}
	return s.ed.Entry(s.ed.Selection[len(s.ed.Selection)-1])
}

// Picture returns the level as the author is to see it.
func (s *Window) Picture() Picture {
	return Picture{s.ed.Files, s.ed.Frame(), s.camera.Pose(), viewport.FieldOfView,
		func(e ecs.Entity) (hidden, highlighted bool) {
			if entry := s.ed.EntryOf(e); entry != nil {
				return entry.Hidden, s.selected[entry.ID]
			}
			return false, true // It is about to be placed.
		}}
}

// Paint adds the editor's lines and labels to the scene of [Window.Picture].
func (s *Window) Paint(scene *gfx.Scene) { s.sketch.Paint(scene) }

// Close keeps what is unsaved for the next time.
func (s *Window) Close() error { return s.ed.Close(false) }

// Warn shows an error, if there is one, and reports whether there was.
func (s *Window) Warn(err error) bool { return s.notes.Warn(err) }

func (s *Window) drawNotes(seconds float32) {
	for _, message := range s.ed.Messages {
		s.notes.Post(message.Text, message.Alarm)
	}
	s.ed.Messages = nil
	s.notes.Draw(s.dock.Area(), seconds)
}
