// Package world is what a feature works with: the [Frame] that holds all that
// changes, the [Input] of a tick, and the parts of a [System]: its [Signal]s, [Event]s and [Configs].
//
// It also owns the components that every game has. It keeps the physics in step with
// [Body], [Collider] and [Joint].
//
// A program gets a frame from sim.Load, and takes it on with [Frame.Step]. [NewGame], [NewLibrary],
// the library's Add methods, [Frame.LoadConfigs], [Frame.Activate] and [Frame.FixScenery] are how
// package level builds that frame, and a feature has no use for them.
//
// It imports geom, ecs, physics and nav, and no feature.
package world
