package room

import (
	"tumbledown/netplay/internal/content"
	"tumbledown/sim/world"
)

// PlayOn goes on from a frame of a level, whose snapshot is given too. Everyone keeps their seat.
func (r *Room) PlayOn(level *content.Level, f *world.Frame, snapshot []byte) {
	var unseated []int // Those who have an avatar now and no seat are a script's, and stay.
	for number, s := range r.seats {
		if s == nil && !r.willHaveAvatar(number) {
			unseated = append(unseated, number)
		}
	}
	segment := level.Segment()
	r.commands = nil
	segment.Snapshot = snapshot
	r.begin(level, f, segment)
	if !r.willHaveAvatar(r.host.Player) {
		r.commands = append(r.commands, world.Command{Kind: world.Join, Player: r.host.Player})
	}
	for _, number := range unseated {
		if len(r.peers) > 0 && r.willHaveAvatar(number) { // Alone, they are left standing, as a part of the scene.
			r.commands = append(r.commands, world.Command{Kind: world.Leave, Player: number})
		}
	}
}
