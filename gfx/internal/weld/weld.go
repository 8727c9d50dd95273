// Package weld makes coarse copies of meshes. It imports no other part of the project.
package weld

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Points moves each point onto an earlier one that is within a distance, if there is one. This is
// Rossignac and Borrel's vertex clustering, with clusters that float so that no grid line parts a bevel.
func Points(points []mgl32.Vec3, within float32) {
	kept := map[[3]int32][]mgl32.Vec3{}
	cell := func(p mgl32.Vec3, shift int) (c [3]int32) {
		for i := range c {
			c[i] = int32(math.Floor(float64(p[i]/(2*within)))) + int32(shift>>i&1)
		}
		return c
	}
	for i, p := range points {
		low, nearest := p.Sub(mgl32.Vec3{within, within, within}), within
		for shift := range 8 {
			for _, other := range kept[cell(low, shift)] {
				if distance := other.Sub(p).Len(); distance < nearest {
					points[i] = other
					nearest = distance
				}
			}
		}
		if nearest == within {
			kept[cell(p, 0)] = append(kept[cell(p, 0)], p)
		}
	}
}

// Triangles returns the indices of those triangles that still have three corners.
func Triangles(points []mgl32.Vec3, indices []uint32) (left []uint32) {
	for i := 0; i+2 < len(indices); i += 3 {
		if a, b, c := points[indices[i]], points[indices[i+1]], points[indices[i+2]]; a != b && b != c && c != a {
			left = append(left, indices[i:i+3]...)
		}
	}
	return left
}
