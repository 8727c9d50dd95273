// Package ecs holds entities and their components, in a form that can be saved
// and restored by copying slices.
//
// A store is a flat slice of a pointer-free struct, kept in the order of its
// entities' indexes, so that iteration never depends on history. One schema,
// read from each struct and its tags, loads, shows, compares and checksums it.
//
// The package imports sim/geom and sim/internal only.
package ecs
