package physics

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/solver"
)

const (
	// TickRate is how many steps make a second.
	TickRate = 60
	// Dt is the length of a step, in seconds.
	Dt = 1.0 / TickRate
	// MaxSpeed caps every body's speed, in m/s.
	MaxSpeed = solver.MaxSpeed
	// maxSpin caps every body's angular speed, in rad/s.
	maxSpin = solver.MaxSpin
)

// These keep every product that the engine forms within float32's range.
const (
	maxDistance      = 1e6 // metres from the origin, along an axis
	minSize, maxSize = 1e-3, solver.MaxSize
	minMass, maxMass = 1e-6, solver.MaxMass
	maxFactor        = solver.MaxFactor // for gravity, drag, friction, frequency and the like
)

func vectorWithin(v geom.Vec3, low, high float32) geom.Vec3 {
	return geom.V(geom.Within(v.X, low, high), geom.Within(v.Y, low, high), geom.Within(v.Z, low, high))
}

// capped shortens a finite vector, even one whose square overflows.
func capped(v geom.Vec3, length float32) geom.Vec3 {
	if !geom.Finite(v.LengthSq()) {
		v = v.Scale(1e-25).Unit().Scale(length)
	}
	return v.Limit(length)
}

func finitePose(p geom.Pose) bool {
	return p.Position.Finite() && geom.Finite(p.Orientation.Dot(p.Orientation))
}

// clampPose returns a pose in range, with a unit orientation. One that is so already keeps its bits.
func clampPose(p geom.Pose) geom.Pose {
	p.Position = vectorWithin(p.Position, -maxDistance, maxDistance)
	switch lengthSq := p.Orientation.Dot(p.Orientation); {
	case !geom.Finite(lengthSq) || lengthSq < 1e-30:
		p.Orientation = geom.NoTurn()
	case geom.Abs(lengthSq-1) > 1e-6:
		p.Orientation = p.Orientation.Unit()
	}
	return p
}
