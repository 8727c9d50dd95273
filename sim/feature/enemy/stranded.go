package enemy

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// returnIfStranded puts it back home once it has stood still elsewhere for too long. It never
// steps off an edge, so on top of a wall it would stay out of everyone's reach for good.
func (b *brain) returnIfStranded() {
	const away, headway = 2, 1 // m
	if !b.chase.ReturnAfter.Set {
		return
	}
	f, pose := b.f, b.f.Pose(b.self)
	b.strandedTicks++
	if pose.Position.Distance(b.Home) < away || pose.Position.Distance(b.strandedAt) > headway {
		b.strandedTicks = 0
		b.strandedAt = pose.Position
	}
	if b.strandedTicks <= world.Ticks(b.chase.ReturnAfter.Value) {
		return
	}
	b.become(Return)
	pose.Position, _ = f.FreeSpot(b.self, b.Home, b.Home.Add(geom.Up(1)))
	f.Move(b.self, pose)
	f.Emit(world.Event{Kind: world.GameMessage, Entity: b.self, Text: "The monster is back in its lair"})
}
