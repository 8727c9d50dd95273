// Package physics simulates rigid bodies, with the same bits on every CPU.
//
// A [World] holds bodies, their shapes and the joints between them, each named
// by an id. A stale or zero id is harmless: getters give zero values and setters
// do nothing. [World.Step] advances a tick, after which touches, impacts and
// trigger visits can be read. [World.CopyFrom] saves and restores.
//
// Queries see the world as it is, with what was added or moved since the last
// step. They change no state, and find nothing when given a mesh or NaN.
//
// Units are metres, seconds, kilograms and radians. Numbers out of range are
// clamped, and NaN is ignored or replaced, so that none ever reaches the state.
// A World is for one goroutine at a time, even for queries. docs/internals/physics.md
// describes the method.
//
// The package knows nothing of the game. It imports geom, cursor and its own internal packages.
package physics
