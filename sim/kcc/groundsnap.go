package kcc

import "tumbledown/sim/geom"

// GroundSnap keeps a character on the ground down stairs and over crests.
type GroundSnap struct {
	Priority     int32   `default:"200" help:"Higher runs first. It must come after the step up and before the environment."`
	SnapDistance float32 `default:"0.25" valid:"0 to 100" range:"0 to 1" unit:"m" help:"How far down it looks for ground."`
	SnapSpeed    float32 `default:"4" valid:"0 to 400" range:"0 to 10" unit:"m/s" help:"How fast it is drawn there."`
}

var groundSnaps = NewProcessor[GroundSnap]("ground_snap", "Keeps a KCC on the ground down stairs and over crests.")

// AfterMoveStep looks for ground below a capsule that has lost it without a jump.
func (s *GroundSnap) AfterMoveStep(m *Move) {
	if !m.Step.WasGrounded || m.Grounded() {
		return
	}
	if drop, ground, found := s.findGround(m); found {
		m.Stand(ground)
		m.Shift(geom.Up(-geom.Min(drop, s.SnapSpeed*m.Step.Time)))
	}
}

// findGround probes down, sliding off what is steep, such as the edge that the capsule has just left.
func (s *GroundSnap) findGround(m *Move) (drop float32, ground Contact, found bool) {
	const slides, castGap = 3, 0.005
	at, way := m.Position(), geom.Up(-s.SnapDistance)
	for range slides {
		stop, surface, hit := m.Probe(at, way)
		drop = m.Position().Y - stop.Y
		if !hit || m.Walkable(surface.Normal) {
			return drop + castGap, surface, hit
		}
		downhill := geom.Up(-1).Reject(surface.Normal)
		at, way = stop, downhill.Scale((drop-s.SnapDistance)/downhill.Y)
	}
	return 0, Contact{}, false
}
