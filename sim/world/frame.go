package world

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/nav"
	"tumbledown/sim/physics"
)

// Dt is the length of a tick, in seconds.
const Dt = physics.Dt

// Tick counts steps. Tick 0 is the level as loaded.
type Tick int64

// Seconds returns how long so many ticks take.
func (t Tick) Seconds() float32 { return float32(float32(t) * Dt) }

// Frame is the whole state of a match at one tick. The next frame follows from
// it and that tick's [Input], bit for bit, on every machine.
type Frame struct {
	Tick              Tick
	ObjectiveComplete bool
	Physics           *physics.World

	entities *ecs.World
	configs  *ecs.World // each config is an entity with one component
	library  *Library
	entered  Tick // see [Frame.Entered]
	names    nameIndex
	events   []Event
	placed   []ecs.Entity // see [Frame.Placed]
	altered  []Alteration // see [Frame.Altered]

	navigation navigation

	input   *Input     // only during a step
	leaving *departure // likewise
	scratch scratch
}

// scratch is working memory. Nothing in it outlives the call that fills it.
type scratch struct {
	state        []byte
	spawned      []ecs.Entity
	switched     []ecs.Entity
	family       []ecs.Entity
	awake        []physics.BodyID
	wasAwake     []physics.BodyID
	displaced    []physics.BodyID
	query        nav.Query
	arcs         []nav.Arc
	corners      []geom.Vec3
	meetings     []Meeting
	touches      []physics.Touch
	overlaps     []physics.BodyID
	penetrations []physics.Penetration
	found        []Overlap
	others       []any // see [Scratch]
}

// Scratch returns the frame's one T, for a system to work in without allocating. It is
// no part of the state, so nothing in it may carry from one tick to the next.
func Scratch[T any](f *Frame) *T {
	for _, other := range f.scratch.others {
		if found, ok := other.(*T); ok {
			return found
		}
	}
	made := new(T)
	f.scratch.others = append(f.scratch.others, made)
	return made
}

// NewFrame returns a frame with no entities and no configs. Package level fills it.
func NewFrame(library *Library) *Frame {
	return &Frame{
		Physics:  physics.NewWorld(),
		entities: ecs.NewWorld(library.game.components),
		configs:  ecs.NewWorld(library.game.configKinds),
		library:  library,
	}
}

// Stores returns the frame's entities and their components.
func (f *Frame) Stores() *ecs.World { return f.entities }

// Library returns the data that the frame shares with all others of its level.
func (f *Frame) Library() *Library { return f.library }

// Clone returns a new copy of f.
func (f *Frame) Clone() *Frame {
	clone := NewFrame(f.library)
	clone.CopyFrom(f)
	return clone
}

// CopyFrom saves another frame of the same game into f, or restores f from it.
// Once f has grown, it does not allocate.
func (f *Frame) CopyFrom(other *Frame) {
	f.Tick = other.Tick
	f.ObjectiveComplete = other.ObjectiveComplete
	f.library = other.library
	f.entered = other.entered
	f.Physics.CopyFrom(other.Physics)
	f.entities.CopyFrom(other.entities)
	f.configs.CopyFrom(other.configs)
	f.names.copyFrom(&other.names)
	f.navigation.copyFrom(&other.navigation)
	f.events = append(f.events[:0], other.events...)
	f.placed = append(f.placed[:0], other.placed...)
	f.altered = append(f.altered[:0], other.altered...)
}

// Size returns how many bytes of state a copy of f holds.
func (f *Frame) Size() int {
	return f.Physics.Size() + f.entities.Size() + f.configs.Size() + f.names.size()
}

// After returns the tick that comes the given time from now.
func (f *Frame) After(seconds float32) Tick { return f.Tick + Ticks(seconds) }

// Ticks returns the nearest whole number of ticks to a time.
func Ticks(seconds float32) Tick { return Tick(geom.Round(seconds * physics.TickRate)) }
