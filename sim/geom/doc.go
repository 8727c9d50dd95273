// Package geom is the simulation's arithmetic: vectors, rotations, trigonometry
// and random numbers that give the same bits on every CPU.
//
// It uses float32 with + − × ÷ and square root only, which IEEE 754 fixes. Go may
// fuse x*y + z into one instruction with one rounding, across statements and
// inlined calls, unless the product is wrapped in float32(…). So every product
// here is wrapped, and so must be any that other sim packages write.
//
// Angles are in radians. The package imports only the standard library.
package geom
