package workspace

import (
	"errors"

	"tumbledown/assets"
	"tumbledown/sim/world"
)

// PlayFromCamera asks the window to play the level as it stands, with the player under the camera.
func (w *Workspace) PlayFromCamera() {
	level, err := w.Level.Loaded()
	if err == nil {
		level, err = w.Level.From(w.Camera.Pose())
	}
	w.play(level, err)
}

func (w *Workspace) playFromStart() { w.play(w.Level.Loaded()) }

func (w *Workspace) host() {
	w.playFromStart()
	w.Request.Host = w.Request.Play != nil
}

func (w *Workspace) play(level *assets.Level, err error) {
	if err != nil {
		w.HidePanels = false
		w.Toasts.Warn(errors.Join(errors.New("the level cannot be played until this is mended"), err))
		return
	}
	w.Level.HideGhost()
	w.Request = Request{Play: level}
}

// Return offers to keep what was tuned in a frame that was played, given the paths of the edits made in play.
func (w *Workspace) Return(played *world.Frame, edited []string) {
	tunings := w.Level.Tuned(played, edited)
	if len(tunings) == 0 {
		return
	}
	w.showDialog(Dialog{
		Title: "Keep what you tuned in play?", Tunings: tunings,
		Answers: []Answer{{"Keep", func() { w.Toasts.Warn(w.Level.Keep(tunings)) }}, {Label: "Forget"}},
	})
}
