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

// surroundings is some pieces that are being moved, and those near them, as boxes in a space that is square to all.
type surroundings struct {
	turn       geom.Quat // of that space
	box        geom.Box
	neighbours []geom.Box
}

// surroundingsOf has no neighbours for pieces that do not snap.
func (ed *Editor) surroundingsOf(moved []*piece, turn geom.Quat, reach float32) surroundings {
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
	s := surroundings{turn: space.Orientation, box: box}
	if solid {
		s.neighbours = ed.neighbours(space, around.Pad(2*reach), skipped)
	}
	return s
}

// toEdges returns the least move, of up to a reach along each axis, that brings the box's sides against or flush with
// those of its neighbours. Beside one that is as tall, it also takes that one's level, as floor tiles must.
func (s surroundings) toEdges(reach float32) geom.Vec3 {
	reach += 0.001 // An edge may lie just between two lines of the grid.
	box := s.box
	near := slices.DeleteFunc(slices.Clone(s.neighbours), func(n geom.Box) bool { return !n.Overlaps(box.Pad(reach)) })
	var x, y, z []float32
	for _, n := range near {
		x = append(x, n.Max.X-box.Min.X, n.Min.X-box.Max.X, n.Min.X-box.Min.X, n.Max.X-box.Max.X)
		z = append(z, n.Max.Z-box.Min.Z, n.Min.Z-box.Max.Z, n.Min.Z-box.Min.Z, n.Max.Z-box.Max.Z)
	}
	move := geom.V(least(x, reach), 0, least(z, reach))
	for _, n := range near {
		shared := overlap(n, geom.Box{Min: box.Min.Add(move), Max: box.Max.Add(move)})
		if min(shared.X, shared.Z) < sliver && geom.Abs(n.Size().Y-box.Size().Y) < sliver {
			y = append(y, n.Min.Y-box.Min.Y)
		}
	}
	move.Y = least(y, reach)
	return Grid(0.0001).Snap(s.turn.Rotate(move))
}

const rowReach = 1.5 // m

// toRow returns the move to the nearest place at which the box goes on from a neighbour of the same height and width,
// if it is less than a third of its size from there. So a floor or a wall is laid without aiming.
func (s surroundings) toRow() (best geom.Vec3, found bool) {
	size := s.box.Size()
	reach := size.Scale(1.0 / 3).Min(geom.V(rowReach, rowReach, rowReach)).Max(geom.V(0.3, 0.3, 0.3))
	for _, n := range s.neighbours {
		for _, way := range [...]geom.Vec3{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}} {
			move := n.Center().Add(way.Mul(n.Size().Add(size)).Scale(0.5)).Sub(s.box.Center())
			matches := n.Size().Sub(size).Reject(way).Length() < sliver
			if matches && move.Abs().Max(reach) == reach && (!found || move.Length() < best.Length()) {
				best, found = move, true
			}
		}
	}
	return Grid(0.0001).Snap(s.turn.Rotate(best)), found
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
	if start.Empty() || reach == 0 {
		return nil
	}
	var moved []*piece
	for _, id := range ed.Family(start.ids) {
		moved = append(moved, ed.pieces[id])
	}
	move := ed.surroundingsOf(moved, start.places[0].Pose().Orientation, reach).toEdges(reach)
	for axis := range 3 {
		if *part(&along, axis) == 0 {
			*part(&move, axis) = 0
		}
	}
	return ed.Transform("Move", start, Shift(move))
}

// SnapGhost brings what [Editor.Hover] shows at a place into a row, or to the edges within a reach, and returns where.
func (ed *Editor) SnapGhost(place document.Place, reach float32) document.Place {
	if reach == 0 {
		return place
	}
	ed.ghost.measured = false
	s := ed.surroundingsOf([]*piece{&ed.ghost.piece}, place.Pose().Orientation, max(reach, rowReach))
	move, inRow := s.toRow()
	if !inRow {
		move = s.toEdges(reach)
	}
	place.Position = place.Position.Add(move)
	ed.draft.Move(&ed.ghost.Piece, place.Pose())
	return place
}
