// Package plan is exact geometry on the ground plan, in whole numbers, so that
// no test of side or containment is ever wrong by a rounding. "Left" and
// "anticlockwise" are as on paper with X to the right and Z up. It imports nothing.
package plan

// Point is a place on the plan. Products fit while both parts are within ±2³⁰.
type Point struct{ X, Z int32 }

// Side is positive if c is left of the line from a to b, negative if it is
// right of it, and zero if it is on it. It is twice the triangle's area.
func Side(a, b, c Point) int64 {
	return int64(b.X-a.X)*int64(c.Z-a.Z) - int64(b.Z-a.Z)*int64(c.X-a.X)
}

// Along returns (b − a)·(c − a).
func Along(a, b, c Point) int64 {
	return int64(b.X-a.X)*int64(c.X-a.X) + int64(b.Z-a.Z)*int64(c.Z-a.Z)
}

// DistanceSq returns the square of the distance from a to b.
func DistanceSq(a, b Point) int64 { return Along(a, b, b) }

// FloorDiv returns a/b rounded down, for b > 0.
func FloorDiv(a, b int64) int32 {
	if a < 0 {
		a -= b - 1
	}
	return int32(a / b)
}
