package room

import (
	"tumbledown/netplay/internal/content"
	"tumbledown/sim/snapshot"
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

// Restart starts again the level that the players are in, which a goal may have led them to.
func (r *Room) Restart() {
	library := r.frame.Library()
	if library.Stage() == 0 {
		r.ChangeLevel(r.level)
		return
	}
	f, segment := library.Stages()[library.Stage()].Start.Clone(), r.level.Segment()
	if r.host != nil {
		world.Joining.Raise(f, r.host.Player)
	}
	segment.Snapshot = snapshot.Append(nil, f)
	r.commands = nil
	r.begin(r.level, f, segment)
}
