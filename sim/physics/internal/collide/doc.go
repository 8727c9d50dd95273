// Package collide is the geometry of the physics: shapes, their mass, the
// contacts between two of them, and rays, casts and overlaps against one.
//
// Every routine works in the space of its first shape, A, so that precision does
// not depend on where in the world a pair is. Lengths are in metres. Results are
// the same bits on every CPU, and nothing allocates once a [Scratch] has grown.
//
// The package knows nothing of bodies. It imports only geom, lanes, a hash and
// the standard library.
package collide

//go:generate go run tumbledown/tools/simdgen
