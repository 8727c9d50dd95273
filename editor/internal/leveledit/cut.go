package leveledit

import (
	"errors"
	"slices"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// sliver is the thinnest box that a cut leaves, in metres.
const sliver = 0.005

// overlap returns the size of what two boxes share. It is negative along an axis on which they are apart.
func overlap(a, b geom.Box) geom.Vec3 { return a.Max.Min(b.Max).Sub(a.Min.Max(b.Min)) }

// intersects reports whether two boxes share more than a face.
func intersects(a, b geom.Box) bool {
	shared := overlap(a, b)
	return min(shared.X, shared.Y, shared.Z) > sliver
}

// subtract returns up to six boxes that make up what a hole leaves of one. Those at its sides have the whole height.
func subtract(box, hole geom.Box) (rest []geom.Box) {
	if !intersects(box, hole) {
		return []geom.Box{box}
	}
	axes, size := [...]int{0, 2, 1}, box.Size()
	if shared := overlap(box, hole); shared.Z*size.X < shared.X*size.Z { // This order leaves the largest parts.
		axes = [...]int{2, 0, 1}
	}
	for _, axis := range axes {
		if edge := *part(&hole.Min, axis); edge > *part(&box.Min, axis)+sliver {
			below := box
			*part(&below.Max, axis) = edge
			*part(&box.Min, axis) = edge
			rest = append(rest, below)
		}
		if edge := *part(&hole.Max, axis); edge < *part(&box.Max, axis)-sliver {
			above := box
			*part(&above.Min, axis) = edge
			*part(&box.Max, axis) = edge
			rest = append(rest, above)
		}
	}
	return rest
}

func subtractFromAll(boxes []geom.Box, hole geom.Box) (rest []geom.Box) {
	for _, box := range boxes {
		rest = append(rest, subtract(box, hole)...)
	}
	return rest
}

// placedBox is an entry that is a plain box, with its bounds in some space.
type placedBox struct {
	id     ID
	bounds geom.Box
}

// boxIn returns the bounds in a space of an entry that is a plain, solid and fixed box, square to that space.
func (ed *Editor) boxIn(space geom.Pose, id ID) (geom.Box, bool) {
	size, isBlock := ed.BlockSize(id)
	if !isBlock || ed.isLoose(ed.pieces[id]) {
		return geom.Box{}, false
	}
	c, pose := world.Colliders.Get(ed.Frame(), ed.Entities(id)[0]), space.Relative(ed.Entry(id).Place.Pose())
	half := pose.Orientation.Rotate(size).Abs().Scale(0.5)
	box := geom.Box{Min: Grid(0.0001).Snap(pose.Position.Sub(half)), Max: Grid(0.0001).Snap(pose.Position.Add(half))}
	return box, c.Shape == world.Box && !c.Trigger && isSquare(geom.NoTurn(), pose.Orientation)
}

// boxesIn returns those for which [Editor.boxIn] holds, and that reach into a part of that space.
func (ed *Editor) boxesIn(space geom.Pose, within geom.Box) (boxes []placedBox) {
	center := space.Apply(within.Center())
	near := geom.Box{Min: center, Max: center}.Pad(within.Size().Length() / 2)
	for _, entry := range ed.Entries() {
		if entry.Prefab != "" || !ed.Bounds(entry.ID).Overlaps(near) {
			continue
		}
		if box, isBox := ed.boxIn(space, entry.ID); isBox && intersects(box, within) {
			boxes = append(boxes, placedBox{entry.ID, box})
		}
	}
	return boxes
}

// Hole is a box to take out of others.
type Hole struct {
	Space  geom.Pose
	Bounds geom.Box // in that
}

// Cut takes a hole out of the boxes that are square to it, and neither hidden nor locked, and selects what is left of
// them. The first part of each stays its entry, and the others are copies of that.
func (ed *Editor) Cut(hole Hole) error { return ed.cut(hole, nil) }

// CutSelection cuts the shape of the one selected box out of the others, and removes it.
func (ed *Editor) CutSelection() error {
	if len(ed.Selection) == 1 {
		space := ed.Entry(ed.Selection[0]).Place.Pose()
		if bounds, isBox := ed.boxIn(space, ed.Selection[0]); isBox {
			return ed.cut(Hole{space, bounds}, ed.Selection)
		}
	}
	return errors.New("select one box, which is to be the hole")
}

func (ed *Editor) cut(hole Hole, removed []ID) error {
	boxes := slices.DeleteFunc(ed.boxesIn(hole.Space, hole.Bounds), func(b placedBox) bool {
		return ed.Entry(b.id).Hidden || ed.Entry(b.id).Locked || slices.Contains(removed, b.id)
	})
	if len(boxes) == 0 {
		return errors.New("there is no box to cut: it must be square to the hole, and have no body and no lock")
	}
	removed = slices.Clone(removed)
	var parts []reshaped
	for _, b := range boxes {
		rest := subtract(b.bounds, hole.Bounds)
		if len(rest) == 0 {
			removed = append(removed, b.id)
		}
		place := ed.Entry(b.id).Place
		turn := hole.Space.Relative(place.Pose()).Orientation
		for _, box := range rest {
			place.Position = hole.Space.Apply(box.Center())
			parts = append(parts, reshaped{b.id, place, turn.Unrotate(box.Size()).Abs()})
		}
	}
	return ed.Do("Cut a hole", func(e *document.Edit) error {
		ids := ed.split(e, parts)
		for i, id := range ids {
			e.Set(id, document.Path{"components", "collider", "size"}, document.Vector(parts[i].size))
		}
		e.Selection = ids
		return removeAlone(e, removed)
	})
}

// removeAlone deletes entries, and leaves what was in them.
func removeAlone(e *document.Edit, ids []ID) error {
	for _, id := range ids {
		if err := e.Reparent(e.Children(id), idOf(e.Entry(id).Parent)); err != nil {
			return err
		}
	}
	if len(ids) > 0 {
		e.Delete(ids)
	}
	return nil
}

// reshaped is one of the parts that an entry becomes.
type reshaped struct {
	of    ID
	place document.Place
	size  geom.Vec3
}

// split puts an entry at the place of each part, and returns those. The parts of one entry follow one another.
// The first of them is the entry itself, so it keeps its name and links, and its children, which stay where they are.
func (ed *Editor) split(e *document.Edit, parts []reshaped) []ID {
	isCopy := func(i int) bool { return i > 0 && parts[i].of == parts[i-1].of }
	var originals [][]ID
	places := map[ID]document.Place{}
	for i, p := range parts {
		if isCopy(i) {
			originals = append(originals, []ID{p.of})
			continue
		}
		for _, child := range e.Children(p.of) {
			places[child] = e.Entry(child).Place
		}
	}
	copies := e.Clone(originals)
	ids := make([]ID, len(parts))
	for i, p := range parts {
		ids[i] = p.of
		if isCopy(i) {
			ids[i], copies = copies[0][0], copies[1:]
		}
		places[ids[i]] = p.place
	}
	for _, id := range e.Family(ids) {
		if place, moves := places[id]; moves {
			e.Move(id, place)
		}
	}
	return ids
}

// Face is a point on a side of a box, from which a hole can be drawn.
type Face struct {
	Space         geom.Pose // the box's axes, at the world's origin so that the grid is the world's
	Point, Normal geom.Vec3 // in that
	back          geom.Vec3 // where a hole from the point comes out
	floor         float32   // the height below which a hole in a wall does not go
}

// FaceAt returns the face on a ray, if what is there can be cut.
func (ed *Editor) FaceAt(ray viewport.Ray) (Face, bool) {
	hit, found := ed.Surface(ray, nil)
	if !found {
		return Face{}, false
	}
	space := geom.Pose{Orientation: ed.Entry(hit.ID).Place.Pose().Orientation}
	if isSquare(geom.NoTurn(), space.Orientation) {
		space.Orientation = geom.NoTurn()
	}
	box, isBox := ed.boxIn(space, hit.ID)
	normal := Grid(1).Snap(space.Orientation.Unrotate(hit.Normal))
	if !isBox || normal.LengthSq() != 1 {
		return Face{}, false
	}
	face := Face{Space: space, Point: space.Unapply(hit.Position), Normal: normal, floor: box.Min.Y}
	face.back = face.Point.AddScaled(normal, -box.Size().Dot(normal.Abs()))
	// Two rooms may stand back to back. What is thicker than a wall is no second leaf of it.
	const thickest = 2 // m
	behind := face.back.AddScaled(normal, -0.02)
	for _, b := range ed.boxesIn(space, geom.Box{Min: behind, Max: behind}.Pad(0.01)) {
		if depth := b.bounds.Size().Dot(normal.Abs()); depth <= thickest {
			face.back = behind.AddScaled(normal, b.bounds.Center().Sub(behind).Dot(normal)-depth/2)
		}
	}
	down := viewport.Ray{From: hit.Position.AddScaled(hit.Normal, 0.05), Along: geom.Up(-1)}
	if ground, found := ed.Surface(down, nil); found && face.IsWall() {
		face.floor = max(face.floor, Grid(0.001).Round(space.Unapply(ground.Position).Y))
	}
	return face, true
}

// IsWall reports whether it is no floor or ceiling.
func (f Face) IsWall() bool { return f.Normal.Y == 0 }

// Through returns the hole right through the box between two points of the face's plane.
func (f Face) Through(a, b geom.Vec3) Hole {
	depth := f.back.Sub(f.Point).Dot(f.Normal)
	bounds := geom.Box{Min: a, Max: a}.Include(b.AddScaled(f.Normal, depth))
	if f.IsWall() {
		bounds.Min.Y = max(bounds.Min.Y, f.floor)
		bounds.Max.Y = max(bounds.Max.Y, f.floor)
	}
	return Hole{f.Space, bounds}
}

// Opening returns the hole that a click at a point makes: in a wall a doorway that the door fits, or else a pit.
func (f Face) Opening(at geom.Vec3) Hole {
	const width, height = 2, 3 // m
	half := geom.V(1, 1, 1).Sub(f.Normal.Abs()).Scale(width / 2)
	a, b := at.Sub(half), at.Add(half)
	if f.IsWall() {
		a.Y = f.floor
		b.Y = f.floor + height
	}
	return f.Through(a, b)
}
