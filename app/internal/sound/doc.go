// Package sound is all that one player hears and says: it joins the sounds that presenters ask for, a room's voice
// packets and the devices to the mixer. It never changes a frame, and knows nothing of the window or the
// network, so a bot uses it too. It needs cgo, but for its [Settings]. It imports present, audio, assets and
// sim, but no feature.
//
// A window has one [Sound], which outlives its matches:
//
//	s, err := sound.New(saved, presenters) // saved is the player's [Settings], read over [Defaults]
//	defer s.Close()
//	s.UseDevices(os.Stderr)
//
//	options.Hear = s.Hear // for every netplay session, since one that starts alone can be hosted later
//
// At every drawn frame it calls Update, in a menu with the zero [Moment]. Say is what makes a match online:
// the microphone is open, and its packets go out, only while the last moment had one and the settings allow it.
//
//	m := sound.Moment{Level: p.Level, Frame: p.Frame, Epoch: p.Epoch, Asked: view.Output(), Player: p.Player, …}
//	if status.Online {
//		m.Say = session.Say
//	}
//	s.Update(m)
//
// s.Settings may be changed between updates, as the mute key and the menu do. It is what to save.
package sound
