//go:build cgo

package shell

import (
	"tumbledown/app/internal/hud/feed"
	"tumbledown/app/present"
)

// readChat hands the HUD what has been typed in the present game, by all who are not muted.
func (s *shell) readChat() {
	if s.chatOf != s.session.Current {
		s.chatOf = s.session.Current
		s.hud.Chat = feed.Chat{}
	}
	if s.chatOf == nil {
		return
	}
	muted := func(player int, id string) bool {
		return player != s.session.Status.Player && s.sound.Settings.Players[id].Muted
	}
	s.hud.Chat.Forget(muted)
	for _, line := range s.chatOf.TakeChat() {
		s.sound.Settings.Meet(line.ID, line.Name) // They may have been muted under their name.
		if !muted(line.Player, line.ID) {
			s.hud.Chat.Add(line.ID, present.ChatLine{Player: line.Player, Name: line.Name, Text: line.Text})
		}
	}
}
