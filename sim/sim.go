// Package sim is Tumbledown's simulation, and the one package that knows every feature.
//
// The next frame follows from this frame and this tick's input, bit for bit, on every machine.
// Nothing here or below imports another top-level folder, cgo, the clock, math/rand or files.
package sim

import (
	"slices"

	"tumbledown/sim/feature/agent"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/door"
	"tumbledown/sim/feature/drag"
	"tumbledown/sim/feature/enemy"
	"tumbledown/sim/feature/fall"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/impact"
	"tumbledown/sim/feature/jumppad"
	"tumbledown/sim/feature/movement"
	"tumbledown/sim/feature/mover"
	"tumbledown/sim/feature/objective"
	"tumbledown/sim/feature/obstacle"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/feature/sleepzone"
	"tumbledown/sim/feature/stamina"
	"tumbledown/sim/kcc"
	"tumbledown/sim/level"
	"tumbledown/sim/world"
)

// Version counts the changes to what the simulation computes. Builds of one version give the same checksums.
// It is no constant, as later releases raise it.
func Version() int { return 2 }

// systems is the order of the tick. A new feature is a folder, and a line here.
var systems = []world.System{
	world.Physics,
	agent.System,
	player.System,
	player.LookSystem,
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
	enemy.System,
	ragdoll.System,
	door.System,
	impact.System,
	attack.System,
	sleepzone.System,
	objective.System,
	drag.System,
}

// Load returns a level at tick 0, with the given number of players in it. [world.Frame.Step] takes it from there.
// Extensions are another module's systems, which run after the game's own.
func Load(file level.File, scenes level.Scenes, players int, extensions ...world.System) (*world.Frame, error) {
	f, err := level.Load(world.NewGame(slices.Concat(systems, extensions)...), file, scenes)
	for number := 0; number < players && err == nil; number++ {
		err = f.Obey(world.Command{Kind: world.Join, Player: number})
	}
	return f, err
}

// Check returns every problem of a level, also those that would not stop it from loading.
func Check(file level.File, scenes level.Scenes, extensions ...world.System) error {
	return level.Check(world.NewGame(slices.Concat(systems, extensions)...), file, scenes)
}

// Draft returns an empty level for an editor to build.
func Draft(scenes level.Scenes, extensions ...world.System) (*level.Draft, error) {
	return level.NewDraft(world.NewGame(slices.Concat(systems, extensions)...), scenes)
}

// Links returns the keys of components that hold an entity's name, such as "lock.door".
func Links(extensions ...world.System) (keys []string) {
	for _, system := range slices.Concat(systems, extensions) {
		for _, kind := range system.Components {
			keys = append(keys, kind.Links()...)
		}
	}
	return keys
}

// Fingerprint returns a hash of the systems and the schema. Builds whose [Version] and fingerprint are equal can play together.
func Fingerprint(extensions ...world.System) uint64 {
	return world.NewGame(slices.Concat(systems, extensions)...).Fingerprint()
}
