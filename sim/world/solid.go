package world

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/nav"
)

// solid returns a static collider's surface in the world, for baking.
func (s static) solid() nav.Solid {
	var surface Triangles
	distortion := s.collider.Distortion()
	switch c := s.collider; c.Shape {
	case Box:
		surface = boxSurface(c.Size)
	case Ramp:
		surface = RampSurface(c.Size)
	case Sphere:
		surface = roundSurface(c.Radius, 0)
	case Capsule:
		surface = roundSurface(c.Radius, float32(c.Height/2)-c.Radius)
	case Hull:
		if hull, err := s.model.form(c).hull(); err == nil {
			surface.Vertices, surface.Indices = hull.Triangles()
			distortion = shear{}.axes() // It has had its own.
		}
	case Mesh:
		surface = s.model.triangles()
	}
	solid := nav.Solid{
		Vertices: make([]geom.Vec3, len(surface.Vertices)), Indices: surface.Indices, Convex: s.collider.Shape != Mesh,
	}
	for i, vertex := range surface.Vertices {
		solid.Vertices[i] = s.pose.Apply(distortion.Apply(vertex))
	}
	return solid
}

func boxSurface(size geom.Vec3) (box Triangles) {
	for corner := range 8 {
		sides := geom.V(float32(corner&1), float32(corner>>1&1), float32(corner>>2))
		box.Vertices = append(box.Vertices, sides.Sub(geom.V(0.5, 0.5, 0.5)).Mul(size))
	}
	for _, q := range [...][4]uint32{
		{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6},
	} {
		box.addQuad(q[0], q[1], q[2], q[3])
	}
	return box
}

// roundSurface is a ball whose halves are each moved apart by stretch, along Y.
func roundSurface(radius, stretch float32) (round Triangles) {
	const around, ringsPerHalf = 16, 5
	for ring := range 2 * ringsPerHalf {
		steps, shift := ring, stretch // The equator has a ring in each half.
		if ring >= ringsPerHalf {
			steps, shift = ring-1, -stretch
		}
		across, up := geom.SinCos(float32(steps) * (geom.Pi / 2 / (ringsPerHalf - 1)))
		for i := range around {
			sin, cos := geom.SinCos(float32(i) * (2 * geom.Pi / around))
			round.Vertices = append(round.Vertices,
				geom.V(across*cos, up, across*sin).Scale(radius).Add(geom.Up(shift)))
			if here, next := uint32(ring*around+i), uint32(ring*around+(i+1)%around); ring > 0 {
				round.addQuad(here-around, next-around, next, here)
			}
		}
	}
	return round
}

func (t *Triangles) addQuad(a, b, c, d uint32) { t.Indices = append(t.Indices, a, b, c, a, c, d) }
