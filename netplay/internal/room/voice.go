package room

import (
	"time"

	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/presentation"
)

// leeway is how far beyond earshot a voice is sent, in metres, as a listener's game is ahead of the room's.
const leeway = 10

// Say sends the host's voice.
func (r *Room) Say(packet []byte, now time.Time) {
	r.now = now
	r.forward(&r.host.speaker, packet)
}

// forward sends a voice packet, as it is, to the players who are near enough, and to every spectator, as the room does
// not know where those look from. A spectator is near to all. It reports whether the speaker may send it.
func (r *Room) forward(from *speaker, packet []byte) bool {
	if len(packet) == 0 || len(packet) > wire.MaxVoice || !from.voice.AllowN(r.now, 1) {
		return false
	}
	mouth := r.frame.Avatar(from.Player)
	if mouth == 0 && from.Player < wire.MaxSeats {
		return true
	}
	labelled := wire.EncodeVoice(from.Player, packet)
	earshot := presentation.VoiceOcclusions.Main(r.frame).Earshot + leeway
	for s := range r.seated {
		switch ear := r.frame.Avatar(s.Player); {
		case s.Player == from.Player || s.Away || ear == 0:
		case mouth != 0 && r.frame.Center(ear).Distance(r.frame.Center(mouth)) > earshot:
		case s.peer != nil:
			s.peer.link.SendUnreliable(labelled)
		case s == r.host && r.hooks.Hear != nil:
			r.hooks.Hear(from.Player, packet)
		}
	}
	for p := range r.spectators {
		if p.spectator != from && p.following() && p.link.Silence(r.now) <= awayAfter {
			p.link.SendUnreliable(labelled)
		}
	}
	return true
}
