package leveledit

import (
	"slices"

	"tumbledown/editor/internal/document"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// isSquare reports whether the axes of two orientations lie along one another's.
func isSquare(a, b geom.Quat) bool {
	axes := a.Inverse().Mul(b).Matrix()
	onAxis := func(v geom.Vec3) bool { return v.Abs().Dot(geom.V(1, 1, 1)) < 1.002 }
	return onAxis(axes.X) && onAxis(axes.Y)
}

// solidIn returns the bounds of some entities' solid colliders in a space, if they have any.
func (ed *Editor) solidIn(space geom.Pose, entities []ecs.Entity) (bounds geom.Box, found bool) {
	f := ed.Frame()
	for _, e := range entities {
		if c := world.Colliders.Get(f, e); c == nil || c.Trigger {
			continue
		}
		geometry, pose, err := f.Geometry(e)
		if err != nil {
			continue
		}
		box := geometry.Bounds(space.Relative(f.Pose(e).Mul(pose)))
		if !found {
			bounds = box
		}
		bounds, found = bounds.Union(box), true
	}
	return bounds, found
}

// isLoose reports whether a piece is a prop, as against a part of the building.
func (ed *Editor) isLoose(p *piece) bool { return world.Bodies.Has(ed.Frame(), p.Entities[0]) }

// IsBuilding reports whether any of some entries is solid and fixed, and so meets its neighbours at its edges.
func (ed *Editor) IsBuilding(ids []ID) bool {
	return slices.ContainsFunc(ed.Family(ids), func(id ID) bool {
		_, solid := ed.solidIn(geom.At(geom.Vec3{}), ed.Entities(id))
		return solid && !ed.isLoose(ed.pieces[id])
	})
}

// edgeOffset returns the least move, of up to a reach along each of its axes, that brings some pieces' sides against
// or flush with those of their neighbours. Beside one that is as tall, they also take its level, as floor tiles must.
func (ed *Editor) edgeOffset(moved []*piece, turn geom.Quat, reach float32) geom.Vec3 {
	if reach == 0 {
		return geom.Vec3{}
	}
	space := geom.Pose{Position: ed.bounds(moved[0]).Center(), Orientation: turn.Heading()}
	around, skipped := ed.bounds(moved[0]), map[*piece]bool{}
	var entities []ecs.Entity
	for _, p := range moved {
		around = around.Union(ed.bounds(p))
		skipped[p] = true
		if !ed.isLoose(p) {
			entities = append(entities, p.Entities...)
		}
	}
	box, solid := ed.solidIn(space, entities)
	if !solid {
		return geom.Vec3{}
	}
	reach += 0.001 // An edge may lie just between two lines of the grid.
	neighbours := ed.neighbours(space, around.Pad(2*reach), skipped)
	neighbours = slices.DeleteFunc(neighbours, func(n geom.Box) bool { return !n.Overlaps(box.Pad(reach)) })
	var x, y, z []float32
	for _, n := range neighbours {
		x = append(x, n.Max.X-box.Min.X, n.Min.X-box.Max.X, n.Min.X-box.Min.X, n.Max.X-box.Max.X)
		z = append(z, n.Max.Z-box.Min.Z, n.Min.Z-box.Max.Z, n.Min.Z-box.Min.Z, n.Max.Z-box.Max.Z)
	}
	move := geom.V(least(x, reach), 0, least(z, reach))
	for _, n := range neighbours {
		shared := overlap(n, geom.Box{Min: box.Min.Add(move), Max: box.Max.Add(move)})
		if min(shared.X, shared.Z) < sliver && geom.Abs(n.Size().Y-box.Size().Y) < sliver {
			y = append(y, n.Min.Y-box.Min.Y)
		}
	}
	move.Y = least(y, reach)
	return Grid(0.0001).Snap(space.Orientation.Rotate(move))
}

// neighbours returns the solid bounds, in a space, of the fixed pieces in a part of the world that are square to it.
func (ed *Editor) neighbours(space geom.Pose, within geom.Box, skipped map[*piece]bool) (boxes []geom.Box) {
	for _, entry := range ed.Entries() {
		p := ed.pieces[entry.ID]
		if !ed.bounds(p).Overlaps(within) || entry.Hidden || skipped[p] || ed.isLoose(p) ||
			!isSquare(space.Orientation, entry.Place.Pose().Orientation) {
			continue
		}
		if box, solid := ed.solidIn(space, p.Entities); solid {
			boxes = append(boxes, box)
		}
	}
	return boxes
}

// least returns the move that is nearest to none, or none if all are beyond a reach.
func least(moves []float32, reach float32) (best float32) {
	for _, move := range moves {
		if geom.Abs(move) <= reach {
			best = move
			reach = geom.Abs(move)
		}
	}
	return best
}

// SnapToEdges goes on with a drag: it brings the selection to the edges of the pieces within a reach of it.
// It moves only along the world's axes on which a vector is not zero.
func (ed *Editor) SnapToEdges(reach float32, along geom.Vec3) error {
	start := ed.DragStart()
	if start.Empty() {
		return nil
	}
	var moved []*piece
	for _, id := range ed.Family(start.ids) {
		moved = append(moved, ed.pieces[id])
	}
	move := ed.edgeOffset(moved, start.places[0].Pose().Orientation, reach)
	for axis := range 3 {
		if *part(&along, axis) == 0 {
			*part(&move, axis) = 0
		}
	}
	return ed.Transform("Move", start, Shift(move))
}

// SnapGhost brings what [Editor.Hover] shows at a place to the edges of the pieces within a reach, and returns where.
func (ed *Editor) SnapGhost(place document.Place, reach float32) document.Place {
	ed.ghost.measured = false
	place.Position = place.Position.Add(ed.edgeOffset([]*piece{&ed.ghost.piece}, place.Pose().Orientation, reach))
	ed.draft.Move(&ed.ghost.Piece, place.Pose())
	return place
}
