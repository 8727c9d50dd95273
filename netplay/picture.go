package netplay

import (
	"maps"
	"slices"
	"time"

	"tumbledown/assets"
	"tumbledown/netplay/internal/play"
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/world"
)

// Correction is how far a body jumped when a guess turned out wrong.
type Correction = play.Correction

// Picture is the game at one moment, to draw. It is its owner's alone: nothing touches
// it but [Session.Show]. The zero value is ready, and one that is reused is not copied again until the game changes.
type Picture struct {
	Level  *assets.Level // nil until there is a frame
	Epoch  int           // changes when Frame does not follow from the last: on a restart, a new level or a rejoin
	Player int
	// Previous and Frame are a tick apart, and Blend is how far this moment is from the one to the other.
	// A guest's are predicted, but for what is far away, which is where the verified frame has it.
	Previous, Frame *world.Frame
	Blend           float32
	// These are what happened since the last call. Each event is given once.
	Events      []world.Event
	Corrections []Correction

	from    *Session
	changes int
}

// Show runs the ticks that are due, and fills a picture.
func (s *Session) Show(p *Picture) {
	p.Events = p.Events[:0]
	p.Corrections = p.Corrections[:0]
	s.do(func(now time.Time) {
		if s.paused {
			s.room.Announce()
		} else if !s.closed {
			s.machine().Update(now)
		}
		scene := &s.scene
		s.shown = scene.Epoch
		if scene.Frame == nil || s.fault != nil {
			return
		}
		if p.from != s || p.changes != scene.Changes {
			p.Previous = s.copyScene(p.Previous, scene.Previous)
			p.Frame = s.copyEdited(p.Frame)
		}
		p.Level = scene.Level.Assets
		p.Epoch = scene.Epoch
		p.Player = s.machine().Player()
		p.Blend = s.blend(now)
		p.from = s
		p.changes = scene.Changes
		p.Events = append(p.Events, scene.Events...)
		scene.Events = scene.Events[:0]
		p.Corrections = slices.AppendSeq(p.Corrections, maps.Values(scene.Corrections))
		clear(scene.Corrections)
	})
}

// copyScene copies one of the scene's frames as it is to be seen.
func (s *Session) copyScene(to, from *world.Frame) *world.Frame {
	if to == nil || to.Library() != from.Library() {
		to = world.NewFrame(from.Library())
	}
	to.CopyFrom(from)
	if s.client != nil {
		s.client.Uncull(to)
	}
	return to
}

// copyEdited copies the scene's present frame, with the edits that no tick has taken yet.
func (s *Session) copyEdited(to *world.Frame) *world.Frame {
	to = s.copyScene(to, s.scene.Frame)
	for _, command := range s.machine().Waiting() {
		if command.Kind == world.Set {
			_ = to.Apply(command) // The tick that takes it will refuse it too.
		}
	}
	return to
}

func (s *Session) blend(now time.Time) float32 {
	switch {
	case s.client != nil:
		return s.client.Blend(now)
	case s.paused:
		return 1
	}
	return float32(max(0, min(1-s.room.Due().Sub(now).Seconds()/wire.TickLength.Seconds(), 1)))
}
