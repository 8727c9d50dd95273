package leveledit

import (
	"errors"
	"fmt"
	"math"
	"os"
	"slices"

	"tumbledown/editor/internal/document"
	"tumbledown/sim/geom"
	"tumbledown/sim/level"
)

// Missing returns the model that a selected entry lacks, if there is one.
func (ed *Editor) Missing() string {
	for _, id := range ed.Selection {
		if prefab := ed.Entry(id).Prefab; ed.Broken(id) && level.IsModel(prefab) && !level.IsNetworkPath(prefab) {
			if _, err := os.Stat(ed.absolute(prefab)); err != nil {
				return prefab
			}
		}
	}
	return ""
}

// Relink puts a prefab wherever the level names a model that has been renamed or moved.
func (ed *Editor) Relink(missing, prefab string) error {
	if _, err := ed.measure(prefab); err != nil {
		return err
	}
	ed.do("Relink", func(e *document.Edit) { e.Relink(missing, prefab) })
	return nil
}

// members returns the selection with each group's contents in place of the group, less what is locked.
func (ed *Editor) members() (ids []ID) {
	seen := map[ID]bool{}
	for waiting := slices.Clone(ed.Selection); len(waiting) > 0; waiting = waiting[1:] {
		switch id := waiting[0]; {
		case seen[id] || ed.Entry(id).Locked:
		case ed.IsGroup(id):
			waiting = append(waiting, ed.Children(id)...)
		default:
			ids = append(ids, id)
		}
		seen[waiting[0]] = true
	}
	return ids
}

// measure returns the solid bounds of a prefab at the origin, or why it cannot be placed.
func (ed *Editor) measure(prefab string) (geom.Box, error) {
	p := &piece{Piece: level.Piece{Name: bareName, Text: []byte(PrefabItem(prefab).Text())}}
	ed.draft.Put(&p.Piece)
	defer ed.draft.Remove(&p.Piece)
	if box, solid := ed.solidIn(geom.At(geom.Vec3{}), p.Entities); solid {
		return box, p.Err
	}
	return ed.bounds(p), p.Err
}

// Replace makes each selected entry an instance of a prefab, with the name, links and components that it has.
// A block loses its collider and its paint. The prefab stands where that stood, or else copies of it fill the block.
func (ed *Editor) Replace(prefab string, fill bool) error {
	model, err := ed.measure(prefab)
	if err != nil {
		return err
	}
	var parts []reshaped
	ids := ed.members()
	if len(ids) == 0 {
		return errors.New("select what is to be replaced, and unlock it")
	}
	for _, id := range ids {
		size, isBlock := ed.BlockSize(id)
		if !isBlock {
			continue
		}
		places := []document.Place{ed.Entry(id).Place}
		if fill {
			places = tile(places[0], size, model)
		} else {
			places[0].Position = places[0].Pose().Apply(geom.Up(-size.Y / 2))
		}
		if places == nil || len(parts)+len(places) > len(ids)+MaxCopies {
			return fmt.Errorf("it takes more than %d of %s to fill that", MaxCopies, prefab)
		}
		for _, place := range places {
			parts = append(parts, reshaped{of: id, place: place})
		}
	}
	return ed.Do("Replace", func(e *document.Edit) error {
		for _, id := range ids {
			if _, isBlock := ed.BlockSize(id); isBlock {
				e.Unset(id, document.Path{"components", "collider"})
				e.Unset(id, document.Path{"components", "paint"})
			}
		}
		e.SetPrefab(ids, prefab)
		ed.Extend(ed.split(e, parts))
		if ed.firstFault(ids) == nil {
			return nil
		}
		for _, id := range ids {
			if ed.Fault(id) != nil { // It may speak of nodes that only the old prefab has.
				e.Unset(id, document.Path{"nodes"})
			}
		}
		return ed.firstFault(ids)
	})
}

// tile returns the places of the copies of a model that fill a block, side by side, or nil if they are too many.
// They are stretched as little as it takes. A wall or a floor tile keeps its thickness, and a tile lies at the top.
func tile(block document.Place, size geom.Vec3, model geom.Box) (places []document.Place) {
	own := model.Size().Max(geom.V(sliver, sliver, sliver))
	if (size.X-size.Z)*(own.X-own.Z) < 0 && geom.Abs(own.X-own.Z) > 0.1*own.X { // Its length goes along the block's.
		block, _ = Turn(block.Position, block.Pose().Orientation.Rotate(geom.Up(1)), 90).apply(block)
		size.X, size.Z = size.Z, size.X
	}
	counts, scale := geom.V(1, 1, 1), geom.V(1, 1, 1)
	for axis := range 3 {
		length, extent := *part(&size, axis), *part(&own, axis)
		if extent < 0.5*min(*part(&own, (axis+1)%3), *part(&own, (axis+2)%3)) {
			continue
		}
		if axis != 1 {
			*part(&counts, axis) = max(float32(math.Round(float64(length/extent))), 1)
		}
		*part(&scale, axis) = length / *part(&counts, axis) / extent
	}
	if counts.X*counts.Z > MaxCopies {
		return nil
	}
	top := geom.V(model.Center().X, model.Max.Y, model.Center().Z).Mul(scale)
	for z := range int(counts.Z) {
		for x := range int(counts.X) {
			cell := geom.V((float32(x)+0.5)/counts.X-0.5, 0.5, (float32(z)+0.5)/counts.Z-0.5).Mul(size)
			place := block
			place.Position = block.Pose().Apply(cell.Sub(top))
			place.Scale = scale
			places = append(places, place)
		}
	}
	return places
}
