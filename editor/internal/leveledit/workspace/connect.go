package workspace

import (
	"tumbledown/editor/internal/leveledit"
	"tumbledown/sim/ecs"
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

// drawWires draws those that are near, or selected.
func (w *Workspace) drawWires() {
	const near, most = 60, 1000 // m; wires
	f, eye, drawn := w.Level.Frame(), w.Camera.Position, 0
	f.EachWire(func(wire ecs.Wire) {
		source, receiver := w.Level.EntryOf(wire.Source), w.Level.EntryOf(wire.Receiver)
		if source == nil || receiver == nil || source == receiver || source.Hidden || receiver.Hidden {
			return
		}
		chosen := w.selected[source.ID] || w.selected[receiver.ID]
		away := min(source.Place.Position.Distance(eye), receiver.Place.Position.Distance(eye))
		if drawn < most && away < near || chosen && drawn < 2*most {
			drawn++
			w.Sketch.Wire(w.wireEnd(wire.Source), w.wireEnd(wire.Receiver), w.Level.StartsOn(wire.Source), chosen)
		}
	})
}

// wireEnd returns the middle of an entry for its root, and else that of the node.
func (w *Workspace) wireEnd(e ecs.Entity) geom.Vec3 {
	if id := w.Level.EntryOf(e).ID; w.Level.Entities(id)[0] == e {
		return w.Level.Bounds(id).Center()
	}
	return w.Level.Shapes.OwnBounds(w.Level.Frame(), e).Center()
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
