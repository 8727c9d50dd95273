package kcc

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// Processor refers to a processor's config. [world.Library.Processor] finds one by name,
// and a field of this type in a config or component is written as that name.
type Processor = world.Processor

// NewProcessor defines a type of processor, to be listed in a system's Configs. T is a config as for
// [world.NewConfigs], with a field Priority int32, and *T implements any of this package's interfaces.
func NewProcessor[T any](name, help string, more ...world.Preset) *world.Configs[T] {
	return world.NewProcessors[T](name, help, more...)
}

// The stages of a move. Each runs its processors by priority, highest first; then by [Source];
// then in the order of their registration. One that joins during a stage runs from the next.
type (
	// BeforeMover opens the move, and is where the velocities are set.
	BeforeMover interface{ BeforeMove(m *Move) }
	// DataPreparer is called by [Move.Prepare], just before the environment works out the velocities.
	DataPreparer interface{ PrepareData(m *Move) }
	// AfterMoveStepper follows every step, before collisions are updated.
	AfterMoveStepper interface{ AfterMoveStep(m *Move) }
	// AfterMover closes the move.
	AfterMover interface{ AfterMove(m *Move) }
)

// Enterer is asked when a collision begins or a modifier is added. While it answers false the
// processor is not registered. A collision asks again in each tick that it lasts; a modifier is dropped.
type Enterer interface{ OnEnter(m *Move) bool }

// Exiter is asked when a collision ends or a modifier is removed. While it answers false
// the processor stays, wherever the character goes, and is asked again in each tick.
type Exiter interface{ OnExit(m *Move) bool }

// Source is how a processor came to a KCC.
type Source uint8

// The sources, in the order that they run at equal priority.
const (
	Settings Source = iota
	Collision
	Modifier
)

// Words returns what files call the sources.
func (Source) Words() []string { return []string{"settings", "collision", "modifier"} }

// Status is the state of a [Registration].
type Status uint8

// The statuses.
const (
	Active   Status = iota
	Entering        // its OnEnter answered false, so it does not run
	Exiting         // its OnExit answered false, so it still runs
	ended
)

// Words returns what files call the statuses.
func (Status) Words() []string { return []string{"active", "enter_deferred", "exit_deferred", "ended"} }

// Registration ties a processor to a KCC, from one source. A processor may have several at once.
type Registration struct {
	Processor  Processor
	Collider   ecs.Entity `help:"What names it, for a collision."`
	Priority   int32
	Source     Source
	Status     Status
	Suppressed bool `help:"It missed a stage in this tick."`

	serial uint32 `show:"no"`
}

// Runs reports whether the processor is registered, and so takes part in the stages.
func (r Registration) Runs() bool { return r.Status == Active || r.Status == Exiting }
