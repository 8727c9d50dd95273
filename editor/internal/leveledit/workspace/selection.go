package workspace

import (
	"fmt"

	"tumbledown/editor/internal/leveledit"
	"tumbledown/sim/geom"
)

func (w *Workspace) selectionCommands() []Command {
	several := func() bool { return len(w.Level.Selection) > 1 }
	along := func(name string, way geom.Vec3, run func(*leveledit.Editor, geom.Vec3)) Command {
		return Command{Name: name, Run: func() { run(w.Level, w.seen(way)) }, enabled: several}
	}
	first := func(c Command) Command {
		c.Separator = true
		return c
	}
	right, away := geom.V(1, 0, 0), geom.V(0, 0, -1)
	align, middles := (*leveledit.Editor).Align, (*leveledit.Editor).AlignMiddles
	distribute := (*leveledit.Editor).Distribute
	return []Command{
		{
			Name: "Repeat the last copy", Keys: "Ctrl+Shift+D", Run: func() { w.Toasts.Warn(w.Level.Repeat()) },
			enabled: func() bool { return w.Level.CanRepeat() },
		},
		{Name: "Array along a line…", Run: w.askLine, enabled: w.hasSelection},
		{Name: "Array around a circle…", Run: w.askCircle, enabled: w.hasSelection},
		{Name: "Replace…", Keys: "Ctrl+R", Run: w.askReplacement, enabled: w.hasSelection, Separator: true},
		{Name: "Paint…", Keys: "P", Run: w.askColor, enabled: w.hasSelection},
		{
			Name: "Cut this box out of the others", Keys: "Shift+C", enabled: w.hasSelection,
			Run: func() { w.Toasts.Warn(w.Level.CutSelection()) },
		},
		first(along("Align left sides", right.Neg(), align)),
		along("Align right sides", right, align),
		along("Align near sides", away.Neg(), align),
		along("Align far sides", away, align),
		along("Align tops", geom.Up(1), align),
		along("Align bottoms", geom.Up(-1), align),
		along("Align middles across", right, middles),
		along("Align middles in depth", away, middles),
		along("Align middles in height", geom.Up(1), middles),
		first(along("Distribute across", right, distribute)),
		along("Distribute in depth", away, distribute),
		along("Distribute in height", geom.Up(1), distribute),
	}
}

func vectorField(label string, v geom.Vec3) Field {
	return Field{Label: label, Numbers: []float32{v.X, v.Y, v.Z}}
}

func (f Field) vector() geom.Vec3 { return geom.V(f.Numbers[0], f.Numbers[1], f.Numbers[2]) }

func (w *Workspace) askLine() {
	step := vectorField("Step, m", w.beside())
	w.askArray("Array along a line", 4, []Field{step}, func(count int) []leveledit.Change {
		return leveledit.Line(count, step.vector())
	})
}

func (w *Workspace) askCircle() {
	const radius = 4 // m
	ahead := w.Level.Pivot(w.Grid).Position.AddScaled(w.seen(geom.V(0, 0, -1)), radius)
	center, arc := vectorField("Centre, m", ahead), Field{Label: "Arc, °", Numbers: []float32{360}}
	w.askArray("Array around a circle", 8, []Field{center, arc}, func(count int) []leveledit.Change {
		return leveledit.Circle(count, center.vector(), arc.Numbers[0])
	})
}

// askArray asks for a count and some more fields, and outlines the copies meanwhile.
func (w *Workspace) askArray(title string, usual float32, more []Field, plan func(count int) []leveledit.Change) {
	const outlined = 200
	count := Field{Label: "How many in all", Numbers: []float32{usual}}
	bounds := w.Level.BoundsOf(w.Level.Selection)
	valid := func() bool { return count.Numbers[0] >= 2 && count.Numbers[0] <= leveledit.MaxCopies }
	preview := func() {
		if !valid() {
			return
		}
		copies := plan(int(count.Numbers[0]))
		for _, change := range copies[:min(outlined, len(copies))] {
			w.Sketch.Bold(SelectedColor).Box(change.Apply(geom.At(bounds.Center())), bounds.Size())
		}
	}
	add := func() {
		if valid() {
			w.Toasts.Warn(w.Level.Array(plan(int(count.Numbers[0]))))
		} else {
			w.Toasts.Warn(fmt.Errorf("an array has from 2 to %d in all", leveledit.MaxCopies))
		}
	}
	w.showDialog(Dialog{
		Title: title, Fields: append([]Field{count}, more...), Preview: preview,
		Answers: []Answer{{"Add", add}, cancel},
	})
}

func (w *Workspace) askColor() {
	color := vectorField("Colour", w.Finish.Color)
	color.IsColor = true
	w.showDialog(Dialog{Title: "Paint the selected boxes", Fields: []Field{color}, Answers: []Answer{
		{"Paint", func() { w.Level.Paint(color.vector()) }},
		{"No paint", func() { w.Level.Paint(leveledit.White) }},
		cancel,
	}})
}
