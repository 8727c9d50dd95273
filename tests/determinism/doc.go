// Package determinism has only tests: that the simulation gives the same bits on every CPU and
// after any rollback, and that each of those checks fails when a fault is planted.
package determinism
