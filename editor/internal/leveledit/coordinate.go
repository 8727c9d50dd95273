package leveledit

import (
	"fmt"
	"strconv"
	"strings"

	"tumbledown/editor/internal/document"
	"tumbledown/sim/geom"
)

// PlaceKeys are the keys of an entry that say where it stands.
var PlaceKeys = [...]string{"position", "rotation", "scale"}

// Coordinate is one of the nine numbers of a place.
type Coordinate struct {
	Key  int // in [PlaceKeys]
	Axis int
}

func (c Coordinate) of(p *document.Place) *float32 {
	return part([...]*geom.Vec3{&p.Position, &p.Rotation, &p.Scale}[c.Key], c.Axis)
}

// part returns a vector's X, Y or Z.
func part(v *geom.Vec3, axis int) *float32 { return [...]*float32{&v.X, &v.Y, &v.Z}[axis] }

// Shared returns a coordinate as the file has it, if that is the same for the whole selection.
func (ed *Editor) Shared(c Coordinate) (value float32, same bool) {
	for i, id := range ed.Selection {
		place := ed.Entry(id).Local
		if i > 0 && *c.of(&place) != value {
			return 0, false
		}
		value = *c.of(&place)
	}
	return value, len(ed.Selection) > 0
}

// SetCoordinate gives each selected entry that is not locked a number as it was typed, or after "+=" adds that.
func (ed *Editor) SetCoordinate(ids []ID, c Coordinate, typed string) error {
	digits, adds := strings.CutPrefix(strings.TrimSpace(typed), "+=")
	number, err := strconv.ParseFloat(strings.TrimSpace(digits), 32)
	if err != nil || !geom.Finite(float32(number)) {
		return fmt.Errorf("%.40q is no number: type one such as 2.5, or +=2.5 to add it", typed)
	}
	return ed.Do("Set "+PlaceKeys[c.Key], func(e *document.Edit) error {
		var sound []ID
		for _, id := range ids {
			entry := e.Entry(id)
			if entry == nil || entry.Locked {
				continue
			}
			if ed.Fault(id) == nil {
				sound = append(sound, id)
			}
			place := entry.Local
			if !adds {
				*c.of(&place) = 0
			}
			*c.of(&place) += float32(number)
			vector := [...]geom.Vec3{place.Position, place.Rotation, place.Scale}[c.Key]
			e.Set(id, document.Path{PlaceKeys[c.Key]}, document.Vector(vector))
		}
		return ed.firstFault(sound)
	})
}

// firstFault builds what a step has changed so far, and returns why one of some entries would not load.
func (ed *Editor) firstFault(ids []ID) error {
	ed.sync()
	for _, id := range ids {
		if err := ed.Fault(id); err != nil {
			return fmt.Errorf("%s: %w", ed.Name(id), err)
		}
	}
	return nil
}
