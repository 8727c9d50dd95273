package enemy

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// returnIfStranded puts it back home once it has stood still elsewhere for too long. It never
// steps off an edge, so on top of a wall it would stay out of everyone's reach for good.
func (m mind) returnIfStranded() {
	const away, headway = 2, 1 // m
	if !m.config.ReturnAfter.Set {
		return
	}
	f, pose := m.f, m.f.Pose(m.self)
	m.strandedTicks++
	if pose.Position.Distance(m.home.Value) < away || pose.Position.Distance(m.strandedAt) > headway {
		m.strandedTicks = 0
		m.strandedAt = pose.Position
	}
	if m.strandedTicks <= world.Ticks(m.config.ReturnAfter.Value) {
		return
	}
	m.become(Return)
	pose.Position, _ = f.FreeSpot(m.self, m.home.Value, m.home.Value.Add(geom.Up(1)))
	f.Move(m.self, pose)
	f.Emit(world.Event{Kind: world.GameMessage, Entity: m.self, Text: "The monster is back in its lair"})
}
