package leveledit

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/viewport"
	"tumbledown/internal/jsontree"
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

// Item is something that can be placed: a prefab, or bare components.
type Item struct{ Name, Prefab, Components string }

// PrefabItem returns a prefab as an item.
func PrefabItem(prefab string) Item {
	return Item{Name: strings.TrimSuffix(document.Stem(prefab), ".gltf"), Prefab: prefab} // as in wall.gltf.glb
}

// Basics are the items that are no prefabs.
var Basics = []Item{
	{Name: "light", Components: `{"light": {}}`},
	{Name: "shade", Components: `{"shade": {}}`},
	{
		Name:       "ball",
		Components: `{"collider": {"shape": "sphere", "material": "rubber"}, "body": {"mass": 10}, "grabbable": {}}`,
	},
	{Name: "empty"},
}

// Logics are the sources that are made of others, and have no model.
var Logics = []Item{{Name: "logic", Components: `{"logic": {}}`}, {Name: "scales", Components: `{"scales": {}}`}}

// Text returns the item as an entry at the origin.
func (item Item) Text() string {
	text := "{}"
	if item.Prefab != "" {
		text = jsontree.Set(text, document.Path{"prefab"}, jsontree.Encode(item.Prefab))
	}
	if item.Components != "" {
		text = jsontree.Set(text, document.Path{"components"}, item.Components)
	}
	return text
}

// ghost is an item that is shown under the mouse, and is not in the document.
type ghost struct {
	piece
	item   Item
	height float32 // of the last floor that it stood on, which it keeps over the void
}

// Hover shows an item where it would be put by a click along a ray, and returns that place.
func (ed *Editor) Hover(item Item, ray viewport.Ray, yaw float32, grid Grid) (document.Place, bool) {
	if ed.ghost.item != item {
		ed.HideGhost()
		ed.ghost.item = item
		ed.ghost.Name = ghostName
		ed.ghost.Text = []byte(item.Text())
		ed.draft.Put(&ed.ghost.Piece)
	}
	place := document.At(geom.Vec3{})
	place.Rotation.Y = yaw
	ed.ghost.measured = false
	ed.draft.Move(&ed.ghost.Piece, place.Pose())
	hit, found := ed.Surface(ray, nil)
	if !found {
		hit.Position, found = ray.Plane(geom.Up(ed.ghost.height), geom.Up(1))
		if !found || hit.Position.Distance(ray.From) > 500 {
			ed.HideGhost()
			return place, false
		}
		hit.Normal = geom.Up(1)
	}
	place = ed.rest(&ed.ghost.piece, place, hit, grid, nil)
	ed.draft.Move(&ed.ghost.Piece, place.Pose())
	if hit.Normal.Y > floorNormalY {
		ed.ghost.height = hit.Position.Y
	}
	return place, true
}

// HideGhost takes away what [Editor.Hover] shows.
func (ed *Editor) HideGhost() {
	ed.draft.Remove(&ed.ghost.Piece)
	ed.ghost = ghost{height: ed.ghost.height}
}

const floorNormalY = 0.7 // the upward part of the normal of the steepest floor

// rest returns the place of a piece, which now stands at from, on a surface. On a wall, a torch or a lock hangs
// and faces out, and what is solid stands on the floor before it.
func (ed *Editor) rest(p *piece, from document.Place, hit Hit, grid Grid, except []ID) document.Place {
	f, to, box := ed.Frame(), from, ed.bounds(p)
	solid := slices.ContainsFunc(p.Entities, func(e ecs.Entity) bool {
		c := world.Colliders.Get(f, e)
		return c != nil && !c.Trigger
	})
	to.Position = grid.On(hit.Position, hit.Normal)
	switch out := hit.Normal.Flat().Unit(); {
	case hit.Normal.Y < -floorNormalY:
		return to
	case hit.Normal.Y > floorNormalY:
	case !solid:
		yaw, _ := geom.YawPitch(out)
		to.Rotation = geom.V(0, Grid(0.1).Round(yaw/geom.Degree), 0)
		return to
	default:
		to.Position = to.Position.AddScaled(out,
			box.Size().Dot(out.Abs())/2+box.Center().Sub(from.Position).Dot(out.Neg()))
		if below, found := ed.Surface(viewport.Ray{From: to.Position.Add(geom.Up(0.01)), Along: geom.Up(-1)},
			except); found {
			to.Position.Y = below.Position.Y
		}
		to.Position = Grid(0.001).Snap(to.Position)
	}
	to.Position.Y += ed.lift(p, from)
	return to
}

// lift returns how high a piece's origin is above what it rests on.
// A prefab or a group stands on its origin, and a bare shape is around it.
func (ed *Editor) lift(p *piece, at document.Place) float32 {
	if jsontree.Get(string(p.Text), document.Path{"prefab"}) != "" || p.entry != nil && ed.IsGroup(p.entry.ID) {
		return 0
	}
	return at.Position.Y - ed.bounds(p).Min.Y
}

// Place adds an item, and selects it.
func (ed *Editor) Place(item Item, place document.Place) {
	ed.do("Place", func(e *document.Edit) {
		e.Selection = []ID{e.Add(item.Name, item.Prefab, place, item.Components)}
	})
}
