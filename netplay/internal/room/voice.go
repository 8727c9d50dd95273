package room

import (
	"time"

	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/presentation"
)

// leeway is how far beyond earshot a voice is sent, in metres, as a handler's game is ahead of the room's.
const leeway = 10

// Say sends the host's voice.
func (r *Room) Say(packet []byte, now time.Time) {
	r.now = now
	r.forward(r.host, packet)
}

// forward sends a voice packet, as it is, to those who are near enough. It reports whether the speaker may send it.
func (r *Room) forward(speaker *seat, packet []byte) bool {
	if len(packet) == 0 || len(packet) > wire.MaxVoice || !speaker.voice.AllowN(r.now, 1) {
		return false
	}
	mouth := r.frame.Avatar(speaker.Player)
	if mouth == 0 {
		return true
	}
	from := r.frame.Center(mouth)
	labelled := wire.EncodeVoice(speaker.Player, packet)
	earshot := presentation.VoiceOcclusions.Main(r.frame).Earshot + leeway
	for s := range r.seated {
		switch ear := r.frame.Avatar(s.Player); {
		case s == speaker || s.Away || ear == 0 || r.frame.Center(ear).Distance(from) > earshot:
		case s.peer != nil:
			s.peer.link.SendUnreliable(labelled)
		case s == r.host && r.hooks.Hear != nil:
			r.hooks.Hear(speaker.Player, packet)
		}
	}
	return true
}
