package wiring

import (
	"errors"
	"fmt"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// Scales compares what is in two sensors.
type Scales struct {
	Heavy ecs.Entity `wire:"yes" help:"The sensor that is to be the heavier."`
	Light ecs.Entity `wire:"yes" help:"The sensor to compare it with. Left out, only the tare counts."`
	Tare  float32    `range:"0 to 300" unit:"kg" help:"Added to the light one."`

	on bool `help:"The heavy one outweighs the light one."`
}

var (
	// AllScales is the component for [Scales].
	AllScales   = ecs.NewComponent[Scales]("scales", "A source that is on while one sensor outweighs another.")
	awakeScales = world.NewWorklist(AllScales)
)

// ScalesSystem runs before [SensorSystem], so that it reads the last tick's masses, as any wire would.
var ScalesSystem = world.System{
	Name: "scales", Help: "Compares what is in two sensors.",
	UnderTrack: true,
	Run:        compare,
	Components: []ecs.Kind{AllScales, awakeScales.Marks},
	Sources:    []ecs.Kind{AllScales},
	Handlers:   awakeScales.Handlers(),
	Checks:     []world.Check{{Kind: AllScales, Test: checkScales}},
	Advice:     []world.Check{{Kind: AllScales, Test: adviseScales}},
}

func compare(f *world.Frame) {
	for e, scales := range awakeScales.All(f) {
		scales.on = massIn(f, scales.Heavy)*(1-massTolerance) > massIn(f, scales.Light)+scales.Tare
		f.Switch(e, scales.on)
		awakeScales.Rest(f, e)
	}
}

func massIn(f *world.Frame, e ecs.Entity) float32 {
	if sensor := Sensors.Get(f, e); sensor != nil {
		return sensor.mass
	}
	return 0
}

func checkScales(f *world.Frame, e ecs.Entity) error {
	scales := AllScales.Get(f, e)
	for _, pan := range [...]ecs.Entity{scales.Heavy, scales.Light} {
		if f.Stores().Alive(pan) && !Sensors.Has(f, pan) {
			return fmt.Errorf(`%s has no "sensor" component to weigh with`, jsontree.Quote(f.Name(pan)))
		}
	}
	return nil
}

func adviseScales(f *world.Frame, e ecs.Entity) error {
	switch scales := AllScales.Get(f, e); {
	case scales.Heavy == 0 && scales.Tare >= 0:
		return errors.New(`nothing can turn it on: name a sensor in "heavy"`)
	case scales.Heavy == scales.Light:
		return errors.New(`nothing can turn it on: its "heavy" and "light" are the same`)
	}
	return nil
}
