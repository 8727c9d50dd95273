package physics

import "tumbledown/sim/geom"

// A shape's course in a tick is a straight line, which its centroid follows, and a spin reach: how far turning
// can bring its surface forward beyond that. So a part of a long body is looked for only where that part goes.

// gentleTurn is the radians in a tick up to which a shape's way round its body's centre counts as a line.
const gentleTurn = 0.25

// tickTurn returns the radians by which a spin turns in a tick, up to one.
func tickTurn(spin geom.Vec3) float32 { return geom.Min(float32(spin.Length()*Dt), 1) }

// lever returns the way from the body's centre to the shape's centroid, in the world's axes.
func (s *shape) lever(b *body) geom.Vec3 { return b.pose.Orientation.Rotate(s.arm) }

// swings reports whether a turn of its body is a part of the shape's line.
func (s *shape) swings(turn float32) bool { return turn < gentleTurn && s.arm != geom.Vec3{} }

// spinReach returns that of a turn of the shape's body, about any axis.
func (s *shape) spinReach(turn float32) float32 { return spinReach(turn, s.turnRadius, s.arm.Length()) }

func spinReach(turn, turnRadius, offAxis float32) float32 {
	if turn < gentleTurn { // An arc leaves its tangent by the square of the angle.
		offAxis = float32(offAxis * turn)
	}
	return float32(turn * (turnRadius + offAxis))
}

// spinReachAbout is spinReach for one axis, in the world. It is far less for a log or a tree that rolls.
func (s *shape) spinReachAbout(axis geom.Vec3, turn float32, spec *shapeSpec, b *body) float32 {
	axis = b.pose.Orientation.Unrotate(axis)
	turnRadius := s.pose.Orientation.Unrotate(axis).Abs().Dot(spec.turnRadii)
	return spinReach(turn, geom.Min(turnRadius, s.turnRadius), axis.Cross(s.arm).Length())
}

// course returns the shape's velocity along its line, and its spin reach.
func (s *shape) course(b *body) (velocity geom.Vec3, spinReach float32) {
	turn := tickTurn(b.spin)
	velocity = b.velocity
	if s.swings(turn) {
		velocity = b.velocityAt(s.lever(b))
	}
	return velocity, s.spinReach(turn)
}

// course returns how far B is about to move as A sees it, in the world's axes, and the pair's spin reach.
func (e *shapePair) course(specB *shapeSpec) (travel geom.Vec3, spinReach float32) {
	a, b := e.bodyA, e.bodyB
	velocityA, reachA := e.shapeA.course(a)
	velocityB, reachB := e.shapeB.course(b)
	travel = velocityB.Sub(velocityA).Scale(horizon)
	spinReach = reachA + reachB
	if e.shapeA.mesh() { // There, each centimetre of margin takes in more triangles.
		spinReach = reachA + e.shapeB.spinReachAbout(b.spin.Unit(), tickTurn(b.spin), specB, b)
	}
	// Seen from a large drum or turntable, what it carries is nearly still.
	if turn := tickTurn(a.spin); !a.dynamic() && reachA > 0 && geom.Max(turn, tickTurn(b.spin)) < gentleTurn {
		lever := a.offsetTo(b).Add(b.centreOffset()).Add(e.shapeB.lever(b))
		slip := velocityB.Sub(a.velocityAt(lever)).Scale(horizon)
		bend := float32(turn * (slip.Length() + float32(turn*lever.Length())))
		if reach := e.shapeB.spinReach(tickTurn(b.spin.Sub(a.spin))) + bend; reach < spinReach {
			travel = slip
			spinReach = reach
		}
	}
	return travel, spinReach
}

// course returns how far a body's path takes a shape along its line, and its spin reach.
func (p *path) course(b *body, s *shape) (shift geom.Vec3, spinReach float32) {
	// Four tangents of a quarter of the angle are the greatest rate of a quaternion's lerp.
	whole := p.orientation.Mul(b.pose.Orientation.Inverse())
	turn := 4 * whole.Vector().Length() / (1 + geom.Abs(whole.W))
	shift = p.shift
	if s.swings(turn) {
		shift = shift.Add(p.orientation.Rotate(s.arm).Sub(s.lever(b)))
	}
	return shift, s.spinReach(turn)
}

// spinsSlowly reports whether a body's spin moves none of its points as fast as a speed.
func (w *World) spinsSlowly(slot int32, speed float32) bool {
	b := w.bodies.At(slot)
	rate := b.spin.Length()
	if slow := float32(rate*b.reach) < speed; slow || speed <= 0 {
		return slow
	}
	// A fallen tree that rocks about its own length moves far less than its reach says.
	spin := b.pose.Orientation.Unrotate(b.spin)
	for _, s := range w.shapesOf(slot) {
		if spin.Cross(s.arm).Length()+float32(rate*s.outer) >= speed {
			return false
		}
	}
	return b.firstShape != 0
}
