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

// Wish is what the author asks of the window. Mostly it is nothing.
type Wish struct {
	Play  *assets.Level
	Host  bool // Play is for friends too
	Leave bool // to the title; the studio has been closed
	Quit  bool // likewise
}

// Thumbnailer draws a small square picture into an OpenGL texture,
// which it makes if that is zero, and returns the texture.
type Thumbnailer func(p Picture, texture uint32) uint32

// Studio is the editor.
type Studio struct {
	w       *leveledit.Workshop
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
	wish       Wish
}

// Open opens a level.
func Open(options leveledit.Options, thumbnail Thumbnailer) (*Studio, error) {
	s := &Studio{options: options, tools: defaultTools(), browser: browser{thumbnail: thumbnail}}
	s.commands = s.allCommands()
	return s, s.open(options.Level)
}

func (s *Studio) open(level string) error {
	s.options.Level = level
	w, err := leveledit.Open(s.options)
	if err != nil {
		return err
	}
	s.w = w
	s.node = 0
	s.properties = properties{}
	s.use(moveTool)
	s.lookFromTheStart()
	return nil
}

// lookFromTheStart puts the camera behind and above the first spawn point.
func (s *Studio) lookFromTheStart() {
	start := s.w.Start()
	s.camera = viewport.Camera{}
	s.camera.Place(start)
	s.camera.Pitch = -40
	ahead := start.Apply(geom.V(0, 0, -6))
	s.camera.Frame(geom.Box{Min: ahead, Max: ahead}.Pad(4.5))
}

// Update obeys the author and draws the panels, for a drawn frame of some seconds.
func (s *Studio) Update(seconds float32) Wish {
	s.sketch.Clear()
	if s.w.Tend(seconds, s.showsNavmesh) {
		s.askAboutOutside()
	}
	s.drawBars()
	s.drawPanels()
	s.drawPalette()
	s.drawDialog()
	if s.wish.Leave || s.wish.Quit {
		return s.takeWish()
	}
	if steering := s.camera.Steer(seconds); !steering || s.gesture != nil {
		s.obeyKeys()
	}
	s.work()
	if !imgui.IsAnyMouseDown() && s.gesture == nil {
		s.w.Drop()
	}
	s.noteSelection()
	s.drawOverlay()
	s.drawNotes(seconds)
	return s.takeWish()
}

func (s *Studio) takeWish() (wish Wish) {
	wish, s.wish = s.wish, Wish{}
	return wish
}

func (s *Studio) noteSelection() {
	s.selected = make(map[leveledit.ID]bool, len(s.w.Selection))
	for _, id := range s.w.Selection {
		s.selected[id] = true
	}
}

// primary returns the entry that was selected last, or nil.
func (s *Studio) primary() *document.Entry {
	if len(s.w.Selection) == 0 {
		return nil
	}
	return s.w.Entry(s.w.Selection[len(s.w.Selection)-1])
}

// Picture returns the level as the author is to see it.
func (s *Studio) Picture() Picture {
	return Picture{s.w.Files, s.w.Frame(), s.camera.Pose(), viewport.FieldOfView,
		func(e ecs.Entity) (hidden, highlighted bool) {
			if entry := s.w.EntryOf(e); entry != nil {
				return entry.Hidden, s.selected[entry.ID]
			}
			return false, true // It is about to be placed.
		}}
}

// Paint adds the editor's lines and labels to the scene of [Studio.Picture].
func (s *Studio) Paint(scene *gfx.Scene) { s.sketch.Paint(scene) }

// Close keeps what is unsaved for the next time.
func (s *Studio) Close() error { return s.w.Close(false) }

// Warn shows an error, if there is one, and reports whether there was.
func (s *Studio) Warn(err error) bool { return s.notes.Warn(err) }

func (s *Studio) drawNotes(seconds float32) {
	for _, news := range s.w.News {
		s.notes.Post(news.Text, news.Alarm)
	}
	s.w.News = nil
	s.notes.Draw(s.dock.Area(), seconds)
}
