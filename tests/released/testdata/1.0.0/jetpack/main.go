// Jetpack is the whole game, with a processor of its own. It imports only what any other module can.
//
//	go run . play level.json
package main

import (
	"tumbledown/app"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/kcc"
	"tumbledown/sim/world"
)

// Jetpack is a processor, and so a config: levels and the inspector can tune it, and it never changes itself.
type Jetpack struct {
	Priority int32   `help:"Higher runs first."`
	Thrust   float32 `default:"14" valid:"0 to 100" range:"0 to 30" unit:"m/s²" help:"How hard it lifts."`
	Burn     float32 `default:"2" valid:"0 up" range:"0 to 10" unit:"s" help:"How long a full tank lasts."`
}

// Tank is what does change. As a component it is saved, checksummed, sent and rolled back.
type Tank struct {
	fuel float32 `unit:"s" help:"What is left."`
}

var (
	jetpacks = kcc.NewProcessor[Jetpack]("jetpack", "Hold jump to fly, until the tank is empty.")
	tanks    = ecs.NewState[Tank]("tank", "The fuel of a jetpack.")
)

// OnEnter gives a player a full tank.
func (j *Jetpack) OnEnter(m *kcc.Move) bool {
	if !player.AllControls.Has(m.Frame, m.Entity) {
		return false
	}
	tanks.Set(m.Frame, m.Entity, Tank{fuel: j.Burn})
	return true
}

// PrepareData burns fuel against gravity.
func (j *Jetpack) PrepareData(m *kcc.Move) {
	tank := tanks.Get(m.Frame, m.Entity)
	if tank != nil && tank.fuel > 0 && !m.Grounded() && player.AllControls.Get(m.Frame, m.Entity).Down(world.Jump) {
		tank.fuel = max(0, tank.fuel-world.Dt)
		m.Gravity.Y += j.Thrust
	}
}

// OnExit lets the player keep the jetpack, wherever they go, until the tank is empty.
func (j *Jetpack) OnExit(m *kcc.Move) bool {
	if tank := tanks.Get(m.Frame, m.Entity); tank != nil && tank.fuel > 0 {
		return false
	}
	tanks.Remove(m.Frame, m.Entity)
	return true
}

func main() {
	app.Main(world.System{
		Name: "jetpack", Help: "Lets players fly.",
		Configs: []world.ConfigKind{jetpacks}, Components: []ecs.Kind{tanks},
	})
}
