package leveledit

import (
	"errors"
	"fmt"
	"math"

	"tumbledown/editor/internal/document"
	"tumbledown/internal/jsontree"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// WallThickness is that of the walls, floors and ceilings that the editor makes, in metres.
const WallThickness = 0.5

// Finish is how new blocks look.
type Finish struct {
	Material world.Material
	Color    geom.Vec3 // sRGB; white leaves the material as it is
}

// White is the colour that paints nothing.
var White = geom.V(1, 1, 1)

func paintText(color geom.Vec3) string {
	return `{"color": ` + document.Vector(Grid(0.01).Snap(color)) + `}`
}

// block returns an entity for a box or a ramp.
func (f Finish) block(name string, shape world.Shape, place document.Place, size geom.Vec3) document.Addition {
	collider := `{"size": ` + document.Vector(size) + `}`
	if shape != world.Box {
		collider = fmt.Sprintf(`{"shape": %q, "size": %s}`, shape.Words()[shape], document.Vector(size))
	}
	if f.Material != 0 {
		collider = jsontree.Set(collider, document.Path{"material"}, jsontree.Encode(f.Material.String()))
	}
	components := `{"collider": ` + collider + `}`
	if f.Color != White {
		components = jsontree.Set(components, document.Path{"paint"}, paintText(f.Color))
	}
	return document.Addition{Stem: name, Place: place, Components: components}
}

func (f Finish) boxes(name string, boxes []geom.Box) (blocks []document.Addition) {
	for _, box := range boxes {
		blocks = append(blocks, f.block(name, world.Box, document.At(box.Center()), box.Size()))
	}
	return blocks
}

// addBlocks adds and selects some, unless one of them cannot be.
func (ed *Editor) addBlocks(label string, blocks []document.Addition) error {
	return ed.Do(label, func(e *document.Edit) error {
		e.Selection = e.AddAll(blocks)
		return ed.firstFault(e.Selection)
	})
}

// Block adds a box or a ramp that fills some bounds.
// A ramp rises along the horizontal axis that is nearest to a direction.
func (ed *Editor) Block(shape world.Shape, bounds geom.Box, toward geom.Vec3, finish Finish) error {
	place, size := BlockPlace(shape, bounds, toward)
	name := shape.Words()[shape]
	return ed.addBlocks("Draw a "+name, []document.Addition{finish.block(name, shape, place, size)})
}

// BlockPlace returns where [Editor.Block] would put a shape, and its size.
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

const maxSteps = 200

// Steps returns those of a flight that fills some bounds, and rises as a ramp would. None is too high to walk up,
// unless the flight has [maxSteps].
func Steps(bounds geom.Box, toward geom.Vec3) []geom.Box {
	const highest = 0.25 // m
	axis := 2
	if geom.Abs(toward.X) > geom.Abs(toward.Z) {
		axis = 0
	}
	size := bounds.Size()
	steps := make([]geom.Box, min(max(int(math.Ceil(float64(size.Y/highest)-0.001)), 1), maxSteps))
	count := float32(len(steps))
	for i := range steps {
		step, along := bounds, float32(i)
		if *part(&toward, axis) < 0 {
			along = count - 1 - along
		}
		depth := *part(&size, axis) / count
		*part(&step.Min, axis) += along * depth
		*part(&step.Max, axis) = *part(&step.Min, axis) + depth
		step.Max.Y = bounds.Min.Y + size.Y*float32(i+1)/count
		steps[i] = step
	}
	return steps
}

// Stairs adds the [Steps] of a flight, in a group.
func (ed *Editor) Stairs(bounds geom.Box, toward geom.Vec3, finish Finish) error {
	if bounds.Size().Y > 50 {
		return errors.New("a flight of stairs rises 50 m at most")
	}
	foot := document.At(geom.V(bounds.Center().X, bounds.Min.Y, bounds.Center().Z))
	blocks := append([]document.Addition{{Stem: "stairs", Place: foot}}, finish.boxes("step", Steps(bounds, toward))...)
	return ed.Do("Draw stairs", func(e *document.Edit) error {
		ids := e.AddAll(blocks)
		e.Selection = ids[:1:1]
		if err := e.Reparent(ids[1:], ids[0]); err != nil {
			return err
		}
		return ed.firstFault(ids)
	})
}

// IsWall reports whether a box is thin, and stands on its edge.
func IsWall(box geom.Box) bool {
	thickness := min(box.Size().X, box.Size().Z)
	return thickness < 2*WallThickness+sliver && thickness < box.Size().Y
}

// FitRoom returns a space whose sides have moved to the faces of the walls that are near them, to share those.
func (ed *Editor) FitRoom(inside geom.Box) geom.Box {
	const reach = 1.01 // m
	fitted := inside
	for _, b := range ed.boxesIn(geom.At(geom.Vec3{}), inside.Pad(reach+WallThickness)) {
		size, across := b.bounds.Size(), 0
		if size.Z < size.X {
			across = 2
		}
		if !IsWall(b.bounds) || b.bounds.Max.Y < inside.Min.Y+sliver {
			continue
		}
		if face := *part(&b.bounds.Max, across); geom.Abs(face-*part(&inside.Min, across)) < reach {
			*part(&fitted.Min, across) = face
		} else if face := *part(&b.bounds.Min, across); geom.Abs(face-*part(&inside.Max, across)) < reach {
			*part(&fitted.Max, across) = face
		}
	}
	if min(fitted.Size().X, fitted.Size().Z) < WallThickness {
		return inside
	}
	return fitted
}

// Room adds a floor, walls and perhaps a ceiling around a space. It leaves out what boxes that are there already
// provide, so that rooms share their walls, and those keep their doorways.
func (ed *Editor) Room(inside geom.Box, ceiling bool, finish Finish) error {
	outside := inside.Pad(WallThickness)
	floor, walls, roof := outside, outside, outside
	floor.Max.Y = inside.Min.Y
	walls.Min.Y = inside.Min.Y
	walls.Max.Y = inside.Max.Y
	roof.Min.Y = inside.Max.Y
	floors, sides, roofs := []geom.Box{floor}, subtract(walls, inside), []geom.Box{roof}
	for _, b := range ed.boxesIn(geom.At(geom.Vec3{}), outside) {
		floors = subtractFromAll(floors, b.bounds)
		roofs = subtractFromAll(roofs, b.bounds)
		if intersects(b.bounds, walls) {
			b.bounds.Min.Y = walls.Min.Y // What is under a lintel is to stay open.
			sides = subtractFromAll(sides, b.bounds)
		}
	}
	blocks := append(finish.boxes("floor", floors), finish.boxes("wall", sides)...)
	if ceiling {
		blocks = append(blocks, finish.boxes("ceiling", roofs)...)
	}
	if len(blocks) == 0 {
		return errors.New("there is a room here already")
	}
	return ed.addBlocks("Draw a room", blocks)
}

// Paint colours the selected entries that are drawn as their colliders. White takes the paint off.
func (ed *Editor) Paint(color geom.Vec3) {
	path := document.Path{"components", "paint"}
	ed.do("Paint", func(e *document.Edit) {
		for _, id := range ed.members() {
			switch entry := e.Entry(id); {
			case entry.Prefab != "" || !world.Colliders.Has(ed.Frame(), ed.Entities(id)[0]):
			case color == White:
				e.Unset(id, path)
			default:
				e.Set(id, path, paintText(color))
			}
		}
	})
}
