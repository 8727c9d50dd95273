package leveledit

import (
	"slices"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// DragStart is the selection as it stood when a drag began. Each change is worked out from that, so no error gathers.
type DragStart struct {
	ids    []ID
	places []document.Place
	sizes  []geom.Vec3 // of those that are blocks

	children map[ID]document.Place // of a lone block
}

// Change is a turn and a scaling about a pivot, and then a move. The scaling is along the pivot's axes.
type Change struct {
	Pivot       geom.Pose
	Move, Scale geom.Vec3
	Turn        geom.Quat
}

// Shift returns a change that only moves.
func Shift(move geom.Vec3) Change {
	return Change{geom.At(geom.Vec3{}), move, geom.V(1, 1, 1), geom.NoTurn()}
}

// Turn returns a change that only turns, by some degrees about an axis through a point.
func Turn(point, axis geom.Vec3, degrees float32) Change {
	return Change{geom.At(point), geom.Vec3{}, geom.V(1, 1, 1), geom.AxisAngle(axis, degrees*geom.Degree)}
}

// DragStart returns the selection as it stands, but for what is locked, and what goes along inside another.
func (ed *Editor) DragStart() (start DragStart) {
	for _, id := range ed.Tops(ed.Selection) {
		if entry := ed.Entry(id); entry != nil && !entry.Locked {
			size, _ := ed.BlockSize(id)
			start.ids = append(start.ids, id)
			start.places = append(start.places, entry.Place)
			start.sizes = append(start.sizes, size)
		}
	}
	if len(start.ids) == 1 && start.sizes[0] != (geom.Vec3{}) {
		start.children = map[ID]document.Place{}
		for _, child := range ed.Children(start.ids[0]) {
			start.children[child] = ed.Entry(child).Place
		}
	}
	return start
}

// Empty reports whether it holds nothing.
func (start DragStart) Empty() bool { return len(start.ids) == 0 }

// BlockSize returns the size of an entry that is a plain box or ramp around its origin.
func (ed *Editor) BlockSize(id ID) (geom.Vec3, bool) {
	entry := ed.Entry(id)
	if entry == nil || entry.Prefab != "" || entry.Place.Scale != geom.V(1, 1, 1) {
		return geom.Vec3{}, false
	}
	c := world.Colliders.Get(ed.Frame(), ed.Entities(id)[0])
	if c == nil || c.Shape != world.Box && c.Shape != world.Ramp ||
		c.Offset != (geom.Vec3{}) || c.Rotation != (geom.Vec3{}) {
		return geom.Vec3{}, false
	}
	return c.Size, true
}

// Transform changes the entries of a [DragStart], as part of that drag.
// A block takes a scaling into its size, and all else into its scale.
func (ed *Editor) Transform(label string, start DragStart, c Change) error {
	least := geom.V(0.01, 0.01, 0.01)
	defer ed.sync()
	return ed.Drag(label, func(e *document.Edit) error {
		for i, id := range start.ids {
			place, scale := c.apply(start.places[i])
			if err := world.CheckPosition(place.Position); err != nil {
				return err
			}
			size, isBlock := ed.BlockSize(id)
			wanted := document.Vector(start.sizes[i].Mul(scale).Max(least))
			if !isBlock {
				place.Scale = place.Scale.Mul(scale.Max(least))
			} else if wanted != document.Vector(size) {
				e.Set(id, document.Path{"components", "collider", "size"}, wanted)
			}
			e.Move(id, place)
		}
		if c.Move == (geom.Vec3{}) && c.Turn == geom.NoTurn() { // A torch stays where it is as its wall grows.
			for child, place := range start.children {
				e.Move(child, place)
			}
		}
		return nil
	})
}

// apply returns a place moved and turned, and how much its own axes are scaled.
func (c Change) apply(place document.Place) (document.Place, geom.Vec3) {
	pose, scale := place.Pose(), geom.V(1, 1, 1)
	if c.Scale != scale {
		axes := geom.Diagonal(c.Scale).Mul(c.Pivot.Relative(pose).Orientation.Matrix())
		scale = geom.V(axes.X.Length(), axes.Y.Length(), axes.Z.Length())
		place.Position = c.Pivot.Apply(c.Pivot.Unapply(place.Position).Mul(c.Scale))
	}
	if c.Turn != geom.NoTurn() {
		place.Position = c.Turn.Rotate(place.Position.Sub(c.Pivot.Position)).Add(c.Pivot.Position)
		place.Rotation = document.Degrees(c.Turn.Mul(pose.Orientation))
	}
	place.Position = place.Position.Add(c.Move)
	return place, scale
}

// Apply returns a pose moved and turned.
func (c Change) Apply(pose geom.Pose) geom.Pose {
	position := c.Turn.Rotate(pose.Position.Sub(c.Pivot.Position)).Add(c.Pivot.Position)
	return geom.Pose{Position: position.Add(c.Move), Orientation: c.Turn.Mul(pose.Orientation)}
}

// Pivot returns what the selection turns about: a lone entry's origin,
// or else the point of the grid nearest its middle.
func (ed *Editor) Pivot(grid Grid) geom.Pose {
	tops := ed.Tops(ed.Selection)
	if len(tops) == 1 {
		return ed.Entry(tops[0]).Place.Pose()
	}
	var origins geom.Box
	for i, id := range tops {
		at := ed.Entry(id).Place.Position
		if i == 0 {
			origins = geom.Box{Min: at, Max: at}
		}
		origins = origins.Include(at)
	}
	return geom.At(geom.V(grid.Round(origins.Center().X), origins.Min.Y, grid.Round(origins.Center().Z)))
}

// base returns the point under the selection's pivot that is as low as its lowest foot.
func (ed *Editor) base(grid Grid) geom.Vec3 {
	origin := ed.Pivot(grid).Position
	origin.Y = ed.Foot(ed.Selection[0]).Y
	for _, id := range ed.Selection {
		origin.Y = min(origin.Y, ed.Foot(id).Y)
	}
	return origin
}

// Nudge changes the selection in one step.
func (ed *Editor) Nudge(label string, c Change) error {
	ed.EndDrag()
	defer ed.EndDrag()
	return ed.Transform(label, ed.DragStart(), c)
}

// SetPlace writes an entry's position, rotation or scale, unless that cannot be.
func (ed *Editor) SetPlace(id ID, key, value string, continues bool) error {
	if err := checkValue(value); err != nil {
		return err
	}
	return ed.try("Set "+key, id, continues, func(e *document.Edit) {
		e.Set(id, document.Path{key}, value)
	})
}

// Foot returns the point on which an entry rests.
func (ed *Editor) Foot(id ID) geom.Vec3 {
	place := ed.Entry(id).Place
	return place.Position.Sub(geom.Up(ed.lift(ed.pieces[id], place)))
}

// Slide moves the entries of a [DragStart] so that one of them rests on the surface along a ray, and reports whether
// there is one.
func (ed *Editor) Slide(start DragStart, id ID, ray viewport.Ray, grid Grid) (bool, error) {
	at := slices.Index(start.ids, id)
	hit, found := ed.Surface(ray, start.ids)
	if at < 0 || !found {
		return false, nil
	}
	from, to := start.places[at], ed.rest(ed.pieces[id], ed.Entry(id).Place, hit, grid, start.ids)
	change := Shift(to.Position.Sub(from.Position))
	if to.Rotation != from.Rotation {
		change.Pivot = from.Pose()
		change.Turn = to.Pose().Orientation.Mul(from.Pose().Orientation.Inverse())
	}
	return true, ed.Transform("Move", start, change)
}

// DropToFloor lowers each selected entry onto what is under it.
func (ed *Editor) DropToFloor() {
	start := ed.DragStart()
	ed.do("Drop to the floor", func(e *document.Edit) {
		for i, id := range start.ids {
			foot, place := ed.Foot(id), start.places[i]
			from := geom.V(foot.X, max(foot.Y+0.01, ed.Bounds(id).Center().Y), foot.Z) // It may be sunk in.
			if hit, found := ed.Surface(viewport.Ray{From: from, Along: geom.Up(-1)}, start.ids); found {
				place.Position.Y = Grid(0.001).Round(place.Position.Y + hit.Position.Y - foot.Y)
				e.Move(id, place)
			}
		}
	})
}

// SnapToGrid moves each selected entry to the nearest point of the grid, at the height that it has.
func (ed *Editor) SnapToGrid(grid Grid) {
	start := ed.DragStart()
	ed.do("Snap to the grid", func(e *document.Edit) {
		for i, place := range start.places {
			// It is a block's corner that belongs there.
			half := place.Pose().Orientation.Rotate(start.sizes[i]).Abs().Scale(0.5)
			place.Position = grid.On(place.Position.Sub(half), geom.Up(1)).Add(half)
			e.Move(start.ids[i], place)
		}
	})
}

// RandomizeYaw turns each selected entry by a different amount, so that copies do not look alike.
func (ed *Editor) RandomizeYaw(random *geom.Random) {
	start := ed.DragStart()
	ed.do("Turn each at random", func(e *document.Edit) {
		for i, place := range start.places {
			place, _ = Turn(place.Position, geom.Up(1), float32(5+5*random.Below(71))).apply(place)
			e.Move(start.ids[i], place)
		}
	})
}
