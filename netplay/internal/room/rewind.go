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
	if len(r.peers) == 0 { // Alone, they are left standing, as a part of the scene.
		return
	}
	for _, number := range unseated {
		r.leave(number)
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
