// Package sim is Tumbledown's simulation, and the one package that knows every feature.
//
// The next frame follows from this frame and this tick's input, bit for bit, on every machine.
// Nothing here or below imports another top-level folder, cgo, the clock, math/rand or files.
package sim

import (
	"tumbledown/sim/edit"
	"tumbledown/sim/feature/agent"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/breakable"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/door"
	"tumbledown/sim/feature/drag"
	"tumbledown/sim/feature/enemy"
	"tumbledown/sim/feature/fall"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/hat"
	"tumbledown/sim/feature/impact"
	"tumbledown/sim/feature/jumppad"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/movement"
	"tumbledown/sim/feature/mover"
	"tumbledown/sim/feature/objective"
	"tumbledown/sim/feature/obstacle"
	"tumbledown/sim/feature/ping"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/feature/sleepzone"
	"tumbledown/sim/feature/stamina"
	"tumbledown/sim/feature/wiring"
	"tumbledown/sim/kcc"
	"tumbledown/sim/level"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// Version returns [world.Version], which is raised when the simulation comes to compute something else.
func Version() int { return world.Version }

// systems is the order of the tick. A new feature is a folder, and a line here.
var systems = []world.System{
	world.Physics,
	presentation.System,
	edit.System,
	agent.System,
	player.System,
	player.LookSystem,
	hat.System,
	wiring.ScalesSystem,
	wiring.SensorSystem,
	wiring.SwitchSystem,
	wiring.LogicSystem,
	stamina.System,
	ground.System,
	movement.System,
	kcc.System,
	grab.CollisionSystem,
	jumppad.FlightSystem,
	jumppad.System,
	mover.System,
	obstacle.System,
	fall.System,
	grab.System,
	grab.LeashSystem,
	ping.System,
	monster.System,
	enemy.System,
	ragdoll.System,
	door.System,
	impact.System,
	breakable.System,
	attack.System,
	sleepzone.System,
	wiring.SpawnerSystem,
	climb.System,
	objective.System,
	drag.System,
}

// NewGame returns the rules of the game, with any systems of other modules.
func NewGame(extensions ...world.System) *world.Game {
	return world.NewGame(systems, extensions...)
}

// Load returns a level at tick 0, with the given number of players in it. [world.Frame.Step] takes it from there.
// Extensions are as for [NewGame].
func Load(file level.File, scenes level.Scenes, players int, extensions ...world.System) (*world.Frame, error) {
	return level.Load(NewGame(extensions...), file, scenes, players)
}
