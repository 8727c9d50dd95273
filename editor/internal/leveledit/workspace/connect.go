package workspace

import (
	"tumbledown/editor/internal/leveledit"
	"tumbledown/sim/geom"
)

// aimConnection takes the first of the two clicks that make a joint or a link.
func (w *Workspace) aimConnection() {
	from, found := w.aim()
	if !found || !w.pressed() {
		return
	}
	w.gesture = func() bool {
		w.Sketch.Bold(linkColor).Label(from.Position, w.Level.Frame().Name(from.Entity))
		to, found := w.aim()
		if !found && w.Tool == JointTool { // A point in the air, above the first, holds to the world.
			to.Position, found = w.ray().Plane(from.Position, w.Camera.Pose().Orientation.Forward().Flat().Unit())
		}
		if !found {
			return true
		}
		w.Sketch.Bold(linkColor).Line(from.Position, to.Position)
		if !w.pressed() {
			return true
		}
		if err := w.connect(from, to); !w.Toasts.Warn(err) {
			w.Tool = MoveTool
		}
		return false
	}
}

func (w *Workspace) connect(from, to leveledit.Hit) error {
	if w.Tool == JointTool {
		return w.Level.Join(w.Joint, from, to)
	}
	plugs := w.Level.Plugs(from, to)
	if len(plugs) < 2 {
		return w.Level.Link(from, to)
	}
	dialog := Dialog{Title: "Where does the wire go in?", Text: "The receiver has more than one input:\n"}
	for _, plug := range plugs {
		dialog.Text += "\n" + plug.Label + ": " + plug.Help
		dialog.Answers = append(dialog.Answers, Answer{plug.Label, func() { w.Toasts.Warn(w.Level.Connect(plug)) }})
	}
	dialog.Answers = append(dialog.Answers, cancel)
	w.showDialog(dialog)
	return nil
}

// aim marks what is under the mouse.
func (w *Workspace) aim() (leveledit.Hit, bool) {
	hit, found := w.Level.Pick(w.ray())
	if !found || !w.input.OverWorld() {
		return leveledit.Hit{}, false
	}
	pen := w.Sketch.Bold(linkColor)
	pen.Label(hit.Position, w.Level.Frame().Name(hit.Entity))
	if w.Tool == JointTool && !w.Joint.HasTwoEnds() && w.gesture == nil {
		pen.Arrow(hit.Position,
			hit.Position.AddScaled(hit.Normal, geom.Max(0.5, 40*w.lens().Pixel(hit.Position))))
	}
	return hit, true
}
