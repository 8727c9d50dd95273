//go:build cgo

package studio

import (
	"errors"
	"path/filepath"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/document"
	"tumbledown/internal/ui"
	"tumbledown/sim/world"
)

// dialog is a question that must be answered before work goes on.
type dialog struct {
	title   string
	body    func()
	answers []answer // Enter gives the first, and Esc the last
	opens   bool
}

type answer struct {
	label string
	run   func() // may be nil, and may ask another question
}

func (s *Studio) ask(title string, body func(), answers ...answer) {
	s.gesture, s.dialog = nil, dialog{title, body, answers, true}
}

func (s *Studio) drawDialog() {
	const name = "##author dialog"
	d, area := s.dialog, imgui.MainViewport()
	if s.dialog.opens = false; d.opens {
		imgui.OpenPopupStr(name)
	}
	imgui.SetNextWindowPosV(area.Center(), imgui.CondAlways, imgui.Vec2{X: 0.5, Y: 0.5})
	imgui.SetNextWindowSize(imgui.Vec2{X: min(34*imgui.FontSize(), area.Size().X)})
	if !imgui.BeginPopupModalV(name, nil, imgui.WindowFlagsNoTitleBar|imgui.WindowFlagsNoResize|imgui.WindowFlagsNoMove) {
		return
	}
	defer imgui.EndPopup()
	ui.Heading(d.title)
	d.body()
	imgui.Spacing()
	for i, a := range d.answers {
		key := i == 0 && entered() || i == len(d.answers)-1 && imgui.IsKeyPressedBoolV(imgui.KeyEscape, false)
		if imgui.Button(a.label) || key && !d.opens {
			if imgui.CloseCurrentPopup(); a.run != nil {
				a.run()
			}
		}
		imgui.SameLine()
	}
	imgui.NewLine()
}

func saying(text string) func() { return func() { ui.Text(text) } }

// save writes the level, and calls then, which may be nil, once that has worked.
func (s *Studio) save(then func()) { s.saved(s.w.Save(), then) }

func (s *Studio) saved(err error, then func()) {
	switch {
	case errors.Is(err, document.ErrChangedOutside):
		s.ask("Save over the other changes?", saying(err.Error()+" since it was read."),
			answer{"Save as…", func() { s.askSaveAs(then) }}, answer{"Save over them", func() { s.saved(s.w.Overwrite(), then) }}, answer{label: "Cancel"})
	case err != nil:
		s.ask("The level was not saved", saying(err.Error()+"\nThe file is as it was, and your work is still here."),
			answer{"Try again", func() { s.save(then) }}, answer{"Save as…", func() { s.askSaveAs(then) }}, answer{label: "Cancel"})
	case then != nil:
		then()
	default:
		s.tell("Saved as %s", s.w.Path)
	}
}

func (s *Studio) askAboutOutside() {
	s.ask("Another program has changed the file", saying(s.w.Path+"\nYou have work that is not saved. If you read the file again, Undo brings yours back."),
		answer{"Read it again", func() { s.Warn(s.w.Reload()) }}, answer{label: "Keep mine"})
}

// settle asks what is to become of unsaved work, and calls then unless the author thinks better of it.
func (s *Studio) settle(then func()) {
	leave := func() {
		s.Warn(s.w.Close(true))
		then()
	}
	if !s.w.Changed() {
		leave()
		return
	}
	s.ask("Save your changes?", saying(filepath.Base(s.w.Path)+" has changes that are not saved."),
		answer{"Save", func() { s.save(leave) }}, answer{"Discard", leave}, answer{label: "Cancel"})
}

// Quit ends the program, and asks first if there is unsaved work.
func (s *Studio) Quit() { s.settle(func() { s.wish.Quit = true }) }

func (s *Studio) play(fromCamera, host bool) {
	level, err := s.w.Loaded()
	if err == nil && fromCamera {
		level, err = s.w.From(s.camera.Pose())
	}
	if err != nil {
		s.layout.bare = false
		s.Warn(errors.Join(errors.New("the level cannot be played until this is mended"), err))
		return
	}
	s.w.HideGhost()
	s.wish = Wish{Play: level, Host: host}
}

// Return offers to keep what was tuned in a frame that was played, given the paths of the edits made in play.
func (s *Studio) Return(played *world.Frame, edited []string) {
	tunings := s.w.Tuned(played, edited)
	if len(tunings) == 0 {
		return
	}
	s.ask("Keep what you tuned in play?", func() {
		imgui.BeginChildStrV("tuned", imgui.Vec2{Y: float32(min(len(tunings), 10)) * imgui.FrameHeightWithSpacing()}, 0, 0)
		for i := range tunings {
			t := &tunings[i]
			imgui.PushIDInt(int32(i))
			imgui.Checkbox("##keep", &t.Keep)
			imgui.PopID()
			imgui.SameLine()
			imgui.TextUnformatted(t.String() + ": " + t.Was + " → " + t.JSON)
		}
		imgui.EndChild()
	}, answer{"Keep", func() { s.w.Keep(tunings) }}, answer{label: "Forget"})
}
