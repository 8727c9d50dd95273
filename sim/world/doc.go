// Package world is what a feature works with: the [Frame] that holds all that changes, the [Input] of a tick, and the
// parts of a [System]: its [Signal]s, [Event]s and [Configs].
//
// It owns the components that every game has, and keeps the physics in step with [Body], [Collider] and [Joint].
// A system may at any time call [Frame.Spawn] or [Frame.Destroy], or set or remove any component. [OnAdd] and
// [OnRemove] let the component's own system answer.
//
// A program gets a frame from sim.Load, and takes it on with [Frame.Step]. A feature has no use for [NewGame],
// [NewLibrary], the library's Add methods, [Frame.LoadConfigs], [Frame.SetName], [Frame.Activate] or
// [Frame.DescribeScenery], which are how package level builds that frame. Packages edit, inspect, snapshot and diff
// work on any frame from outside.
//
// It imports action, cursor, geom, ecs, physics, nav, fracture and trimesh, and no feature.
package world
