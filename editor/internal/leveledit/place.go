package leveledit

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/jsonedit"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Grid is a step in metres that positions keep to. Zero is none.
type Grid float64

// Round returns the nearest multiple of the step.
func (g Grid) Round(x float32) float32 {
	step := float64(cmp.Or(g, 0.01))
	return float32(math.Round(float64(x)/step) * step)
}

// Snap rounds each of a vector's parts.
func (g Grid) Snap(v geom.Vec3) geom.Vec3 { return geom.V(g.Round(v.X), g.Round(v.Y), g.Round(v.Z)) }

// On rounds a point along a surface, so that it stays on that.
func (g Grid) On(point, normal geom.Vec3) geom.Vec3 {
	snapped, steepest := g.Snap(point), geom.V(0, 0, 1)
	if n := normal.Abs(); n.Y >= max(n.X, n.Z) {
		steepest = geom.Up(1)
	} else if n.X > n.Z {
		steepest = geom.V(1, 0, 0)
	}
	return Grid(0.001).Snap(snapped.AddScaled(steepest, point.Sub(snapped).Dot(normal)/steepest.Dot(normal)))
}

// Stock is something that can be placed: a prefab, or bare components.
type Stock struct{ Name, Prefab, Components string }

// StockOf returns a prefab as stock.
func StockOf(prefab string) Stock { return Stock{Name: document.Stem(prefab), Prefab: prefab} }

// Basics is the stock that is no prefab.
var Basics = []Stock{
	{Name: "light", Components: `{"light": {}}`},
	{Name: "shade", Components: `{"shade": {}}`},
	{
		Name: "ball", Components: `{"collider": {"shape": "sphere", "material": "rubber"}, "body": {"mass": 10}, "grabbable": {}}`,
	},
	{Name: "empty"},
}

// Text returns the stock as an entry at the origin.
func (s Stock) Text() string {
	text := "{}"
	if s.Prefab != "" {
		text = jsonedit.Set(text, document.Path{"prefab"}, jsonedit.Quote(s.Prefab))
	}
	if s.Components != "" {
		text = jsonedit.Set(text, document.Path{"components"}, s.Components)
	}
	return text
}

// ghost is stock that is shown under the mouse, and is not in the document.
type ghost struct {
	piece
	stock  Stock
	height float32 // of the last floor that it stood on, which it keeps over the void
}

// Hover shows stock where it would be put by a click along a ray, and returns that place.
func (w *Workshop) Hover(stock Stock, ray viewport.Ray, yaw float32, grid Grid) (document.Place, bool) {
	if w.ghost.stock != stock {
		w.HideGhost()
		w.ghost.stock = stock
		w.ghost.Name = ghostName
		w.ghost.Text = []byte(stock.Text())
		w.draft.Put(&w.ghost.Piece)
	}
	place := document.At(geom.Vec3{})
	place.Rotation.Y = yaw
	w.ghost.measured = false
	w.draft.Move(&w.ghost.Piece, place.Pose())
	hit, found := w.Surface(ray, nil)
	if !found {
		hit.Position, found = ray.Plane(geom.Up(w.ghost.height), geom.Up(1))
		if !found || hit.Position.Distance(ray.From) > 500 {
			w.HideGhost()
			return place, false
		}
		hit.Normal = geom.Up(1)
	}
	place = w.rest(&w.ghost.piece, place, hit, grid, nil)
	w.draft.Move(&w.ghost.Piece, place.Pose())
	if hit.Normal.Y > level45 {
		w.ghost.height = hit.Position.Y
	}
	return place, true
}

// HideGhost takes away what [Workshop.Hover] shows.
func (w *Workshop) HideGhost() {
	w.draft.Remove(&w.ghost.Piece)
	w.ghost = ghost{height: w.ghost.height}
}

const level45 = 0.7 // the upward part of the normal of the steepest floor

// rest returns the place of a piece, which now stands at from, on a surface. On a wall, a torch or a lock hangs
// and faces out, and what is solid stands on the floor before it.
func (w *Workshop) rest(p *piece, from document.Place, hit Hit, grid Grid, except []ID) document.Place {
	f, to, box := w.Frame(), from, w.bounds(p)
	solid := slices.ContainsFunc(p.Entities, func(e ecs.Entity) bool {
		c := world.Colliders.Get(f, e)
		return c != nil && !c.Trigger
	})
	to.Position = grid.On(hit.Position, hit.Normal)
	switch out := hit.Normal.Flat().Unit(); {
	case hit.Normal.Y < -level45:
		return to
	case hit.Normal.Y > level45:
	case !solid:
		yaw, _ := geom.YawPitch(out)
		to.Rotation = geom.V(0, Grid(0.1).Round(yaw/geom.Degree), 0)
		return to
	default:
		to.Position = to.Position.AddScaled(out,
			box.Size().Dot(out.Abs())/2+box.Center().Sub(from.Position).Dot(out.Neg()))
		if below, found := w.Surface(viewport.Ray{From: to.Position.Add(geom.Up(0.01)), Along: geom.Up(-1)},
			except); found {
			to.Position.Y = below.Position.Y
		}
		to.Position = Grid(0.001).Snap(to.Position)
	}
	to.Position.Y += w.lift(p, from)
	return to
}

// lift returns how high a piece's origin is above what it rests on.
// A prefab stands on its origin, and a bare shape is around it.
func (w *Workshop) lift(p *piece, at document.Place) float32 {
	if jsonedit.Get(string(p.Text), document.Path{"prefab"}) != "" {
		return 0
	}
	return at.Position.Y - w.bounds(p).Min.Y
}

// Place adds stock, and selects it.
func (w *Workshop) Place(stock Stock, place document.Place) {
	w.do("Place", func(e *document.Edit) {
		e.Selection = []ID{e.Add(stock.Name, stock.Prefab, place, stock.Components)}
	})
}

// Block adds a box or a ramp that fills some bounds.
// A ramp rises along the horizontal axis that is nearest to a direction.
func (w *Workshop) Block(shape world.Shape, bounds geom.Box, toward geom.Vec3, material world.Material) error {
	place, size := BlockPlace(shape, bounds, toward)
	collider := `{"size": ` + document.Vector(size) + `}`
	name := shape.Words()[shape]
	if shape != world.Box {
		collider = fmt.Sprintf(`{"shape": %q, "size": %s}`, name, document.Vector(size))
	}
	if material != 0 {
		collider = jsonedit.Set(collider, document.Path{"material"}, jsonedit.Quote(material.String()))
	}
	return w.Do("Draw a "+name, func(e *document.Edit) error {
		e.Selection = []ID{e.Add(name, "", place, `{"collider": `+collider+`}`)}
		w.sync()
		return w.Fault(e.Selection[0])
	})
}

// BlockPlace returns where [Workshop.Block] would put a shape, and its size.
func BlockPlace(shape world.Shape, bounds geom.Box, toward geom.Vec3) (document.Place, geom.Vec3) {
	place, size := document.At(bounds.Center()), bounds.Size()
	if shape == world.Ramp {
		yaw, _ := geom.YawPitch(toward.Flat())
		place.Rotation.Y = Grid(90).Round(yaw / geom.Degree)
		if geom.Abs(place.Rotation.Y) == 90 {
			size.X, size.Z = size.Z, size.X
		}
	}
	return place, size
}
