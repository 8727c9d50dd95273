package collide

import "tumbledown/sim/geom"

// MassData describes a solid of density 1.
type MassData struct {
	Volume  float32
	Center  geom.Vec3
	Inertia geom.Mat3 // About Center.
}

// Mass returns the shape's mass properties at density 1. They are zero for a mesh.
func (s *Shape) Mass() MassData {
	switch {
	case s.hull != nil:
		return s.hull.mass
	case s.mesh != nil:
		return MassData{}
	case s.isRound():
		return capsuleMass(s.radius, s.half.Y)
	}
	volume := float32(8 * s.half.X * s.half.Y * s.half.Z)
	return MassData{Volume: volume, Inertia: inertiaOf(geom.Diagonal(s.half.Mul(s.half).Scale(volume / 3)))}
}

// capsuleMass sums a cylinder of length 2·half and two half balls, whose centroids are 3r/8 beyond its ends.
func capsuleMass(r, half float32) MassData {
	rr, hh := float32(r*r), float32(half*half)
	cylinder, ball := float32(2*geom.Pi*rr*half), float32(4*geom.Pi/3*rr*r)
	across := float32(rr * (float32(cylinder*0.25) + float32(ball*0.2)))
	along := cylinder*hh/3 + float32(ball*(float32(rr*0.2)+hh+float32(0.75*half*r)))
	return MassData{Volume: cylinder + ball, Inertia: inertiaOf(geom.Diagonal(geom.V(across, along, across)))}
}

// measure sums the tetrahedra between each face and a point inside. One with corners 0, a, b, c
// has the second moment ∫xxᵀ = V/20 · (aaᵀ + bbᵀ + ccᵀ + ssᵀ), where s = a + b + c.
func (p *polytope) measure() MassData {
	var apex, moment geom.Vec3
	for _, vertex := range p.vertices {
		apex = apex.AddScaled(vertex, 1/float32(len(p.vertices)))
	}
	var volume float32
	var second geom.Mat3
	for _, face := range p.faces {
		a := p.vertices[face.loop[0]].Sub(apex)
		for i := 2; i < len(face.loop); i++ {
			b, c := p.vertices[face.loop[i-1]].Sub(apex), p.vertices[face.loop[i]].Sub(apex)
			part, sum := a.Dot(b.Cross(c))/6, a.Add(b).Add(c)
			volume += part
			moment = moment.AddScaled(sum, float32(part*0.25))
			second = second.Add(square(a).Add(square(b)).Add(square(c)).Add(square(sum)).Scale(part / 20))
		}
	}
	center := moment.Scale(1 / volume)
	return MassData{volume, apex.Add(center), inertiaOf(second.Add(square(center).Scale(-volume)))}
}

// square returns vvᵀ.
func square(v geom.Vec3) geom.Mat3 {
	return geom.Mat3{X: v.Scale(v.X), Y: v.Scale(v.Y), Z: v.Scale(v.Z)}
}

// inertiaOf turns a second moment C into the inertia tensor, trace(C)·1 − C.
func inertiaOf(c geom.Mat3) geom.Mat3 {
	inertia := c.Scale(-1)
	inertia.X.X, inertia.Y.Y, inertia.Z.Z = c.Y.Y+c.Z.Z, c.X.X+c.Z.Z, c.X.X+c.Y.Y
	return inertia
}
