//go:build cgo

package panels

import (
	"strconv"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/door"
	"tumbledown/sim/feature/jumppad"
	"tumbledown/sim/feature/mover"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/nav"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

var (
	selectedColor = viewport.Gold
	markerColor   = viewport.Green
	linkColor     = viewport.Blue
	brokenColor   = viewport.Red
	gridColor     = viewport.White.Faded(0.45)
)

func number(x float32) string {
	return strconv.FormatFloat(float64(leveledit.Grid(0.001).Round(x))+0, 'f', -1, 32)
}

func metres(x float32) string { return number(x) + " m" }

func coordinates(v geom.Vec3) string { return number(v.X) + ", " + number(v.Y) + ", " + number(v.Z) }

// drawOverlay draws what the game does not: markers, links and paths, and more of what is selected.
func (s *Window) drawOverlay() {
	const near, detailed = 80, 100 // m; selected entries
	for i, entry := range s.ed.Entries() {
		if !entry.Hidden && (s.ed.IsMarker(entry.ID) || s.ed.Broken(entry.ID)) &&
			entry.Place.Position.Distance(s.camera.Position) < near {
			s.drawMarker(entry, s.ed.Names()[i])
		}
	}
	for _, id := range s.ed.Selection[:min(detailed, len(s.ed.Selection))] {
		for _, e := range s.ed.Entities(id) {
			s.drawReach(e)
		}
	}
	s.drawLinks()
	if report, _ := s.ed.Report(); s.showsNavmesh {
		s.drawNavmesh(report.Navmesh)
	}
}

func (s *Window) drawMarker(entry *document.Entry, name string) {
	const labelled = 12 // m
	f := s.ed.Frame()
	root := s.ed.Entities(entry.ID)[0]
	color := markerColor
	if s.ed.Broken(entry.ID) {
		color = brokenColor
	} else if s.selected[entry.ID] {
		color = selectedColor
	}
	pen := s.sketch.Pen(color)
	pose := f.Pose(root)
	box := s.ed.Bounds(entry.ID)
	away := pose.Position.Distance(s.camera.Position)
	if player.SpawnPoints.Has(f, root) {
		if away < 2*labelled { // It is what a new level is built around, and a thin line is lost on pale stone.
			pen, away = s.sketch.Bold(color), 0
		}
		pen.Capsule(geom.At(box.Center()), 0.35, 1.8)
		pen.Arrow(pose.Apply(geom.Up(0.05)), pose.Apply(geom.V(0, 0.05, -1.2)))
	} else {
		pen.Box(geom.At(box.Center()), box.Size())
	}
	if s.ed.Broken(entry.ID) || s.selected[entry.ID] || away < labelled {
		s.sketch.Bold(color).Label(geom.V(box.Center().X, box.Max.Y, box.Center().Z), name)
	}
}

// drawReach draws how far a selected entity acts: its colliders, light, shade, travel and joints.
func (s *Window) drawReach(e ecs.Entity) {
	f := s.ed.Frame()
	pose := f.Pose(e)
	scale := world.Nodes.Get(f, e).Scale
	pen := s.sketch.Pen(selectedColor.Faded(0.8))
	if c := world.Colliders.Get(f, e); c != nil && c.Shape != world.Mesh && c.Shape != world.Hull {
		s.ed.Shapes.Collider(pen, f, e, pose)
	}
	if light := presentation.Lights.Get(f, e); light != nil {
		s.sketch.Pen(selectedColor.Faded(0.35)).Capsule(geom.At(pose.Apply(light.Offset.Mul(scale))),
			light.Range, 2*light.Range)
	}
	if shade := presentation.Shades.Get(f, e); shade != nil {
		pen.Box(pose, shade.Size.Mul(scale.Abs()))
	}
	if travel := mover.Movers.Get(f, e); travel != nil {
		box := s.ed.Bounds(s.ed.EntryOf(e).ID)
		s.sketch.Bold(linkColor).Arrow(pose.Position, pose.Apply(travel.Offset))
		s.sketch.Pen(linkColor).Box(geom.At(box.Center().Add(pose.Orientation.Rotate(travel.Offset))), box.Size())
	}
	for _, joint := range world.Joints.Of(f, e) {
		own, other, apart := joint.Ends(f, e)
		anchor, bold := pose.Apply(own), s.sketch.Bold(linkColor)
		bold.Label(anchor, "")
		if apart {
			bold.Line(anchor, f.Pose(joint.To).Apply(other))
		} else {
			axis := pose.Orientation.Rotate(joint.Axis.Mul(scale).Unit())
			bold.Line(anchor.AddScaled(axis, -0.3), anchor.AddScaled(axis, 0.3))
			bold.Circle(anchor, axis, 0.15)
		}
	}
}

func (s *Window) drawLinks() {
	f := s.ed.Frame()
	pen := func(e ecs.Entity) (pen viewport.Pen, shown bool) {
		entry := s.ed.EntryOf(e)
		if entry == nil || s.selected[entry.ID] {
			return s.sketch.Bold(linkColor), true
		}
		return s.sketch.Pen(linkColor), !entry.Hidden
	}
	for e, lock := range door.Locks.All(f) {
		for _, other := range [...]ecs.Entity{lock.Door, lock.Key} {
			if p, shown := pen(e); shown && s.ed.EntryOf(other) != nil {
				p.Arrow(f.Pose(e).Position, s.ed.Bounds(s.ed.EntryOf(other).ID).Center())
			}
		}
	}
	for e := range jumppad.Pads.All(f) {
		if arc := jumppad.Arc(f, e); len(arc) > 0 {
			if p, shown := pen(e); shown {
				p.Path(arc...)
				p.Circle(arc[len(arc)-1].Add(geom.Up(0.03)), geom.Up(1), 0.5)
			}
		}
	}
}

func (s *Window) drawNavmesh(strokes []nav.Stroke) {
	lift := geom.Up(0.06)
	for _, stroke := range strokes {
		color := viewport.Hue(int(max(stroke.Region, 0)))
		if stroke.Role != nav.Contour {
			color = color.Faded(0.4)
		}
		s.sketch.Pen(color).Line(stroke.From.Add(lift), stroke.To.Add(lift))
	}
}

// drawGrid draws a patch of the grid around a point, at its height, fading outward.
func (s *Window) drawGrid(at geom.Vec3) {
	const reach = 6 // cells
	step := float32(s.snap())
	if step == 0 {
		return
	}
	middle := s.snap().On(at, geom.Up(1)).Add(geom.Up(0.02))
	for across := -reach; across <= reach; across++ {
		for along := -reach; along < reach; along++ {
			a, b := float32(across), float32(along)
			if fade := 1 - geom.V(a, 0, b+0.5).Length()/reach; fade > 0 {
				pen := s.sketch.Pen(gridColor.Faded(fade))
				pen.Line(middle.AddScaled(geom.V(a, 0, b), step), middle.AddScaled(geom.V(a, 0, b+1), step))
				pen.Line(middle.AddScaled(geom.V(b, 0, a), step), middle.AddScaled(geom.V(b+1, 0, a), step))
			}
		}
	}
}
