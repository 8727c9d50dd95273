// Package balloon lifts bodies until they pop. It imports no other feature.
package balloon

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Config is tuning that balloons share.
type Config struct {
	Lift float32 `default:"12" valid:"0 to 100" range:"0 to 30" unit:"m/s²" help:"How hard it rises."`
	Life float32 `default:"2" valid:"0 up" range:"0 to 10" unit:"s" help:"How long until it pops."`
}

// Balloon is what one entity has. An exported field is authored, and an unexported one is state.
type Balloon struct {
	Config world.Config[Config] `default:"balloon" help:"How it flies."`

	age world.Tick `unit:"ticks" help:"How long it has flown."`
}

// What levels, the inspector and the output call them.
var (
	Configs  = world.NewConfigs[Config]("balloon", "How balloons fly.")
	Balloons = ecs.NewComponent[Balloon]("balloon", "Floats up, and pops.", world.Bodies)
	Popped   = world.NewPredictedEvent("popped")
)

// System lifts every balloon.
var System = world.System{
	Name: "balloon", Help: "Lifts balloons.",
	Run:        rise,
	Components: []ecs.Kind{Balloons},
	Configs:    []world.ConfigKind{Configs},
}

func rise(f *world.Frame) {
	for e, balloon := range Balloons.All(f) {
		config, body := Configs.Of(f, balloon.Config), f.Body(e)
		f.Physics.SetVelocity(body, f.Physics.Velocity(body).AddScaled(geom.Up(config.Lift), world.Dt))
		if balloon.age++; balloon.age >= world.Ticks(config.Life) {
			f.Emit(world.Event{Kind: Popped, Entity: e, Position: f.Center(e)})
			Balloons.Remove(f, e)
		}
	}
}
