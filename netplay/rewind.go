package netplay

import (
	"tumbledown/assets"
	"tumbledown/netplay/internal/content"
	"tumbledown/sim/snapshot"
	"tumbledown/sim/world"
)

// PlayOn takes the game to any frame of a level, such as an earlier one of its own, and everyone in it along.
// Players who are not in that frame join it. The level must be of the session's game.
func (s *Session) PlayOn(level *assets.Level, f *world.Frame) error {
	var loaded *content.Level
	err := s.asHost(func() error {
		loaded = s.room.Level()
		return nil
	})
	if err == nil && loaded.Assets != level {
		loaded, err = content.LoadVerbatim(level)
		if err == nil && s.Status().Online {
			err = loaded.Prepare()
		}
	}
	if err != nil {
		return err
	}
	if f, err = snapshot.Restore(loaded.Start().Library(), snapshot.Append(nil, f)); err != nil {
		return err
	}
	world.Rewound.Raise(f, struct{}{})
	state := snapshot.Append(nil, f)
	return s.asHost(func() error {
		s.room.PlayOn(loaded, f, state)
		return nil
	})
}
