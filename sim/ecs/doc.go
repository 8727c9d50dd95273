// Package ecs holds entities and their components, in a form that can be saved
// and restored by copying slices.
//
// A feature needs [Entity], [NewComponent], [NewState] and [Option], and hands a frame to the methods
// of its [Component]s. It makes and destroys entities through that frame, which keeps the physics in
// step, and never through the [World]: the frame is an [Observer]. [Field]
// and [Value] are for tools that show any component.
//
// A store is flat pages of a pointer-free struct, kept in the order of its
// entities' indexes, so that iteration never depends on history. One schema,
// read from each struct and its tags, loads, shows, compares and checksums it.
//
// The package imports sim/internal only.
package ecs
