package room

import (
	"tumbledown/netplay/internal/wire"
)

var refusals = map[wire.Reason]string{
	wire.OtherBuild: "another build", wire.Removed: "removed", wire.OldInvite: "an old invite",
	wire.Full: "full", wire.FullOfSpectators: "full of spectators",
}

// greet lets a client in, or tells it why not. It reports whether the hello was signed for this connection.
func (p *Peer) greet(hello *wire.Hello) bool {
	r := p.room
	p.hello = hello
	if hello.Build != r.level.Build {
		p.refuse(wire.OtherBuild)
		return true
	}
	id, valid := hello.Signature.Signer(p.conn.Binding())
	if !valid {
		return false
	}
	p.id = id
	if hello.Claim != (wire.Claim{}) && !r.meetRival(p) {
		p.dismiss(wire.Rivalled)
		return true
	}
	enter := p.takeSeat
	if hello.Spectate {
		enter = p.spectate
	}
	if reason, entered := enter(); !entered {
		p.refuse(reason)
		return true
	}
	p.sendAccess()
	p.welcome()
	if p.seat == nil { // The roster has not changed, so nobody else is sent it.
		roster := r.Roster()
		p.send(&roster)
	}
	p.send(r.publicAudience())
	p.resendChat()
	p.offerLevel()
	return true
}

func (p *Peer) refuse(reason wire.Reason) {
	log := p.room.hooks.Log
	log.Info("player refused", "name", p.hello.Name, "address", p.address(), "why", refusals[reason])
	p.dismiss(reason)
}

func (p *Peer) welcome() {
	p.send(&wire.Welcome{Player: p.player(), Edited: p.edited, Term: p.room.term})
}

// player returns the number of the peer's seat, or [wire.NoPlayer].
func (p *Peer) player() int {
	if p.seat == nil {
		return wire.NoPlayer
	}
	return p.seat.Player
}

// takeSeat gives the peer its player's seat or a free one, or says why not.
func (p *Peer) takeSeat() (refusal wire.Reason, seated bool) {
	r := p.room
	if r.frame.ObjectiveComplete && !r.occupied() { // A server has no host to restart a game that was won and left.
		r.ChangeLevel(r.level)
	}
	secret := p.conn.Secret()
	if p.spectator != nil { // It has been told of any newer one.
		secret = r.Secret()
	}
	s, reason := r.findSeat(p.id, p.hello.Instance, secret)
	if s == nil {
		return reason, false
	}
	if s.peer != nil {
		s.peer.dismiss(wire.Replaced)
	}
	if s == r.absentHost {
		r.absentHost = nil
	}
	s.rename(p.hello.Name)
	p.stopSpectating()
	s.peer = p
	p.seat = s
	p.edited = s.edited
	r.newRoster = true
	r.hooks.Log.Info("player connected", "player", s.Player, "name", s.Name, "address", p.address())
	return 0, true
}

// startPlaying gives a seat its avatar, once its guest follows the game.
func (r *Room) startPlaying(s *seat) {
	s.kept = true
	if !r.awaits(s) {
		s.forgetInputs()
	}
	r.join(s.Player)
}
