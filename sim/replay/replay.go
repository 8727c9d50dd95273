// Package replay records a match, and plays it again.
//
// A replay holds its level with every model, each tick's input and digest, and a track of poses
// and events. The build that made it simulates it again exactly. A later build, whose simulation
// differs, can still read the track. docs/replays.md gives the format.
//
// It imports level, world and what is below them, and works on readers and writers, not files.
package replay

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/level"
	"tumbledown/sim/world"
)

// Magic is how every replay begins.
const Magic = "Tumbledown replay\n"

const (
	format = 2
	window = 128 << 10 // bytes that the compression looks back
)

// headBytes is what comes before the body of a record: its kind, its length and its seal.
const headBytes = 9

// The kinds of record.
const (
	segmentRecord = 'S'
	tickRecord    = 'T'
	inputRecord   = 'I'
	endRecord     = 'E'
)

// Segment is how a part of a replay begins: a level at tick 0, or a snapshot of it.
type Segment struct {
	Level     level.File
	Files     map[string][]byte // every model, buffer and texture that the level uses
	Players   int               // who are there at tick 0
	Snapshot  []byte            // from [snapshot.Append]; nil if it begins at tick 0
	SameLevel bool              // the level and files are those of the segment before, and are not stored again
}

// Tick is one tick of a replay.
type Tick struct {
	Segment *Segment // set on a segment's first tick, which has no input
	Tick    world.Tick
	Input   world.Input
	// Bare is set if only the input was recorded, as for a tick that crashed.
	// Then there are no poses or events, and nothing to check.
	Bare   bool
	Events []Event

	digest []byte // the checksum on a segment's first tick, and then a [diff.Digester]'s
	reader *Reader
}

// Placed is an entity on the track. Its position is good to half a millimetre.
type Placed struct {
	Name   string
	Pose   geom.Pose
	Prefab string // if it was spawned in play, as the root of one
	Look   string // the JSON of its components that show, or "" if they are as its level or prefab gives them

	instance string // how its name begins, and those of its prefab's other nodes
}

// Event is a [world.Event] on the track.
type Event struct {
	Kind, Entity, Other, Text string
	Position                  geom.Vec3
	Speed                     float32
	Active                    bool
}
