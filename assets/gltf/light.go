package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"math"
)

// LightType is how a light spreads.
type LightType uint8

// The types of light.
const (
	Point LightType = iota
	Spot
	Directional
)

var lightTypes = map[string]LightType{"point": Point, "spot": Spot, "directional": Directional}

// A Light is one of KHR_lights_punctual. Unless it is a point, it shines along its node's -Z.
type Light struct {
	Type         LightType
	Color        [3]float32 // linear
	Intensity    float32    // candela, or lux if it is directional
	Range        float32    // metres; 0 for no limit
	Inner, Outer float32    // a spot's angles from its axis, in radians
}

type light struct {
	Type      string
	Color     []float32
	Intensity *float32
	Range     float32
	Spot      struct {
		InnerConeAngle float32
		OuterConeAngle *float32
	}
}

func (l *loader) light(index *int) (*Light, error) {
	if index == nil {
		return nil, nil
	}
	return once(map[int]*Light{}, l.doc.Extensions.Lights.Lights,
		"lights", *index, func(source *light) (*Light, error) {
			kind, known := lightTypes[source.Type]
			made := &Light{
				Type: kind, Color: [3]float32{1, 1, 1}, Intensity: or(source.Intensity, 1), Range: source.Range,
				Inner: source.Spot.InnerConeAngle, Outer: or(source.Spot.OuterConeAngle, math.Pi/4),
			}
			switch {
			case !known:
				return nil, fmt.Errorf("type: want point, spot or directional, got %q", source.Type)
			case min(made.Intensity, made.Range, made.Inner, made.Outer) < 0:
				return nil, errors.New("its intensity, range and angles must not be negative")
			}
			return made, vector("color", source.Color, made.Color[:])
		})
}

// or returns a number that a file may leave out.
func or(given *float32, otherwise float32) float32 { return *cmp.Or(given, &otherwise) }
