package world

import "tumbledown/sim/geom"

// RampSurface returns the faces of a [Ramp]: the lower half of a centred box, cut so that it rises toward −Z.
func RampSurface(size geom.Vec3) Triangles {
	ramp := Triangles{Indices: []uint32{0, 4, 2, 1, 3, 5}} // its sides
	for _, corner := range [...]geom.Vec3{{Z: -1, Y: -1}, {Z: -1, Y: 1}, {Z: 1, Y: -1}} {
		for _, side := range [...]float32{-1, 1} {
			ramp.Vertices = append(ramp.Vertices, geom.V(side, corner.Y, corner.Z).Mul(size).Scale(0.5))
		}
	}
	ramp.addQuad(0, 1, 5, 4)
	ramp.addQuad(0, 2, 3, 1)
	ramp.addQuad(2, 4, 5, 3)
	return ramp
}
