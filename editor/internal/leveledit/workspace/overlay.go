package workspace

import (
	"strconv"

	"tumbledown/editor/debugdraw"
	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/overlay"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/nav"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// The colours of what the editor draws.
var (
	SelectedColor = viewport.Gold
	MarkerColor   = viewport.Green
	linkColor     = viewport.Blue
	BrokenColor   = viewport.Red
	gridColor     = viewport.White.Faded(0.45)
)

// Number returns x to at most three decimals.
func Number(x float32) string {
	return strconv.FormatFloat(float64(leveledit.Grid(0.001).Round(x))+0, 'f', -1, 32)
}

// Metres is [Number] with its unit.
func Metres(x float32) string { return Number(x) + " m" }

func coordinates(v geom.Vec3) string { return Number(v.X) + ", " + Number(v.Y) + ", " + Number(v.Z) }

// drawOverlay draws what the game does not: markers, links and paths, and more of what is selected.
func (w *Workspace) drawOverlay() {
	const near, detailed = 80, 100 // m; selected entries
	for i, entry := range w.Level.Entries() {
		if !entry.Hidden && (w.Level.IsMarker(entry.ID) || w.Level.Broken(entry.ID)) &&
			entry.Place.Position.Distance(w.Camera.Position) < near {
			w.drawMarker(entry, w.Level.Names()[i])
		}
	}
	for _, id := range w.Level.Selection[:min(detailed, len(w.Level.Selection))] {
		for _, e := range w.Level.Entities(id) {
			w.drawReach(e)
		}
	}
	w.drawLinks()
	w.drawWires()
	w.drawGizmos()
	if report, _ := w.Level.Report(); w.ShowNavmesh {
		w.drawNavmesh(report.Navmesh)
	}
}

func (w *Workspace) drawMarker(entry *document.Entry, name string) {
	const labelled = 12 // m
	f := w.Level.Frame()
	root := w.Level.Entities(entry.ID)[0]
	color := MarkerColor
	if w.Level.Broken(entry.ID) {
		color = BrokenColor
	} else if w.selected[entry.ID] {
		color = SelectedColor
	}
	pen := w.Sketch.Pen(color)
	pose := f.Pose(root)
	box := w.Level.Bounds(entry.ID)
	away := pose.Position.Distance(w.Camera.Position)
	if w.Level.IsSpawnPoint(root) {
		if away < 2*labelled { // It is what a new level is built around, and a thin line is lost on pale stone.
			pen = w.Sketch.Bold(color)
			away = 0
		}
		pen.Capsule(geom.At(box.Center()), 0.35, 1.8)
		pen.Arrow(pose.Apply(geom.Up(0.05)), pose.Apply(geom.V(0, 0.05, -1.2)))
	} else {
		pen.Box(geom.At(box.Center()), box.Size())
	}
	if w.Level.Broken(entry.ID) || w.selected[entry.ID] || away < labelled {
		w.Sketch.Bold(color).Label(geom.V(box.Center().X, box.Max.Y, box.Center().Z), name)
	}
}

// drawReach draws how far a selected entity acts: its colliders, light, shade and joints.
func (w *Workspace) drawReach(e ecs.Entity) {
	f := w.Level.Frame()
	pose := f.Pose(e)
	scale := world.Nodes.Get(f, e).Scale
	pen := w.Sketch.Pen(SelectedColor.Faded(0.8))
	if c := world.Colliders.Get(f, e); c != nil && c.Shape != world.Mesh && c.Shape != world.Hull {
		w.Level.Shapes.Collider(pen, f, e, pose)
	}
	if light := presentation.Lights.Get(f, e); light != nil {
		w.Sketch.Pen(SelectedColor.Faded(0.35)).Capsule(geom.At(pose.Apply(light.Offset.Mul(scale))),
			light.Range, 2*light.Range)
	}
	if shade := presentation.Shades.Get(f, e); shade != nil {
		pen.Box(pose, shade.Size.Mul(scale.Abs()))
	}
	for _, joint := range world.Joints.Of(f, e) {
		planned := overlay.Joint{JointState: joint.Plan(f, e)}
		planned.Draw(w.Sketch.Bold, 0.6)
	}
}

// drawLinks draws an arrow to each entity that a component names.
func (w *Workspace) drawLinks() {
	for from, to := range w.Level.Links() {
		source, target := w.Level.EntryOf(from), w.Level.EntryOf(to)
		if target != nil && (source == nil || !source.Hidden) {
			w.linkPen(source).Arrow(w.Level.Frame().Pose(from).Position, w.Level.EntityBounds(to).Center())
		}
	}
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
			from, to := w.Level.EntityBounds(wire.Source), w.Level.EntityBounds(wire.Receiver)
			w.Sketch.Wire(from.Center(), to.Center(), w.Level.StartsOn(wire.Source), chosen)
		}
	})
}

// linkPen is bold for what is selected, and for what has no entry as it is about to be placed.
func (w *Workspace) linkPen(entry *document.Entry) viewport.Pen {
	if entry == nil || w.selected[entry.ID] {
		return w.Sketch.Bold(linkColor)
	}
	return w.Sketch.Pen(linkColor)
}

// drawGizmos lets the features draw their components.
func (w *Workspace) drawGizmos() {
	f := w.Level.Frame()
	for _, gizmo := range w.gizmos {
		for e := range f.Stores().With(gizmo.Kind) {
			entry := w.Level.EntryOf(e)
			shown := gizmo.Always
			var bounds geom.Box
			if entry != nil {
				shown = w.selected[entry.ID] || gizmo.Always && !entry.Hidden
				if shown {
					bounds = w.Level.EntityBounds(e)
				}
			}
			if shown {
				gizmo.Draw(debugdraw.GizmoCanvas{
					Pen: w.linkPen(entry), Thin: w.Sketch.Pen(linkColor), Frame: f, Entity: e, Bounds: bounds,
				})
			}
		}
	}
}

func (w *Workspace) drawNavmesh(strokes []nav.Stroke) {
	lift := geom.Up(0.06)
	for _, stroke := range strokes {
		color := viewport.Hue(int(max(stroke.Region, 0)))
		if stroke.Region < 0 {
			color = overlay.StrokeColor(stroke)
		} else if stroke.Role != nav.Contour {
			color = color.Faded(0.4)
		}
		w.Sketch.Pen(color).Line(stroke.From.Add(lift), stroke.To.Add(lift))
	}
}

// drawGrid draws a patch of the grid around a point, at its height, fading outward.
func (w *Workspace) drawGrid(at geom.Vec3) {
	const reach = 6 // cells
	step := float32(w.snap())
	if step == 0 {
		return
	}
	middle := w.snap().On(at, geom.Up(1)).Add(geom.Up(0.02))
	for across := -reach; across <= reach; across++ {
		for along := -reach; along < reach; along++ {
			a, b := float32(across), float32(along)
			if fade := 1 - geom.V(a, 0, b+0.5).Length()/reach; fade > 0 {
				pen := w.Sketch.Pen(gridColor.Faded(fade))
				pen.Line(middle.AddScaled(geom.V(a, 0, b), step), middle.AddScaled(geom.V(a, 0, b+1), step))
				pen.Line(middle.AddScaled(geom.V(b, 0, a), step), middle.AddScaled(geom.V(b+1, 0, a), step))
			}
		}
	}
}
