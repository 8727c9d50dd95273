package room

import (
	"fmt"
	"slices"
	"time"

	"tumbledown/netplay/internal/wire"
)

// withholdFor is the longest that guests wait for a new secret, while the host registers it at the relay.
// Whoever asks for a room there first gets it.
const withholdFor = 3 * time.Second

// Secret returns that of the present invite.
func (r *Room) Secret() string { return r.access.Secret() }

// Secrets returns all that a connection to the room may be keyed by, and that it is to be registered by at a relay.
func (r *Room) Secrets() []string {
	if r.makesWay() {
		return nil
	}
	return slices.Clone(r.access.Secrets)
}

// Remove sends a guest or a spectator away for good, and changes the invite. A bot just leaves.
func (r *Room) Remove(player int) error {
	if p := r.findSpectator(player); p != nil {
		r.removeSpectator(p)
		return nil
	}
	if player < 0 || player >= len(r.seats) || r.seats[player] == nil || r.seats[player] == r.host {
		return fmt.Errorf("player %d is not a guest in this game", player)
	}
	if r.seats[player].Bot {
		r.freeSeat(r.seats[player], "sent home")
		return nil
	}
	r.ban(r.seats[player].ID)
	r.eject(r.seats[player])
	r.changeSecret()
	return nil
}

func (r *Room) ban(id wire.ID) {
	a := &r.access
	a.Banned = append(a.Banned[max(0, len(a.Banned)+1-wire.MaxBanned):], id)
}

func (r *Room) eject(s *seat) {
	if s.peer != nil {
		s.peer.dismiss(wire.Removed)
	}
	r.freeSeat(s, "removed")
	for p := range r.spectators {
		p.uninvited = true // It may be the removed player in disguise.
		if p.id == s.ID {
			p.dismiss(wire.Removed)
		}
	}
}

func (r *Room) changeSecret() {
	a := &r.access
	if len(a.Secrets) == wire.MaxSecrets {
		a.Secrets = slices.Delete(a.Secrets, 1, 2) // The first stays, as every guest knows it.
	}
	a.Secrets = append(a.Secrets, wire.NewSecret())
	a.Signature = r.identity.Sign(a.Signed())
	for s := range r.seated {
		s.kept = true // It may be the only way back in for one who does not hear of this.
	}
	r.secretMadeAt = r.now
	if !r.relayed {
		r.publishAccess()
	}
}

// withholds reports whether the guests have yet to be told of the present invite.
func (r *Room) withholds() bool { return r.told.Secret() != r.Secret() }

func (r *Room) publishAccess() {
	r.told = r.access
	r.told.Secrets = slices.Clone(r.access.Secrets)
	for p := range r.admitted {
		p.sendAccess()
	}
}

func (p *Peer) sendAccess() {
	if !p.uninvited {
		p.send(&p.room.told)
	}
}

// catchUp takes from a guest the removals that the last host made without this one hearing of them.
// It reports whether they are that host's, and of this room.
func (r *Room) catchUp(theirs *wire.Access) bool {
	signer, valid := theirs.Signature.Signer(theirs.Signed())
	if !valid || signer != r.formerHost || theirs.Secrets[0] != r.access.Secrets[0] {
		return false
	}
	missed := slices.DeleteFunc(theirs.Banned, func(id wire.ID) bool { return slices.Contains(r.access.Banned, id) })
	for _, id := range missed {
		r.ban(id)
	}
	for s := range r.seated {
		if s != r.host && slices.Contains(missed, s.ID) {
			r.eject(s)
		}
	}
	for p := range r.spectators {
		if slices.Contains(missed, p.id) {
			p.dismiss(wire.Removed)
		}
	}
	if len(missed) > 0 {
		r.changeSecret()
	}
	return true
}
