// Package world is what a feature works with: the [Frame] that holds all that
// changes, the [Input] of a tick, and the systems, signals, events and configs
// that make up a [Game].
//
// It also owns the components that every game has, and keeps the physics in
// step with them: [Body], [Collider], [Joint] and [Light].
//
// It imports geom, ecs, physics and nav, and no feature.
package world
