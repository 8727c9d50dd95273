package relay

import (
	"crypto/hmac"
	"crypto/sha256"
	"math"
	"net"
	"net/netip"
	"slices"
	"time"

	"tumbledown/netplay/internal/transport"
)

const (
	deadAfter     = 250 * time.Millisecond // a direct path that brings nothing. A guest predicts for a second.
	probeEvery    = 2 * time.Second        // once hurrying has not helped
	rememberFor   = 2 * time.Minute        // a path that has worked, as long as a seat waits
	forever       = time.Duration(math.MaxInt64)
	maxCandidates = 12
)

// peer is the other end, and the search for a direct path to it. Each end decides for itself how it sends.
type peer struct {
	client *Client
	id     Addr    // the guest's, at both ends
	ticket *ticket // this end's
	key    []byte  // for probes. The relay does not have it.

	candidates []*candidate
	path       *candidate // the last that worked
}

// candidate is an address at which the peer may be. No payload goes there until it has echoed its nonce.
type candidate struct {
	address netip.AddrPort
	to      net.Addr
	nonce   [8]byte

	until   time.Time // it is probed. Zero for one that only a datagram's source vouches for, as that may be forged.
	hopeful time.Time // when it was new, or last worked
	probed  time.Time
	heard   time.Time // its last echo, or a payload since
	carried time.Time // its last payload
}

func (c *candidate) alive(now time.Time) bool { return c != nil && now.Sub(c.heard) < deadAfter }

func (c *candidate) keep(span time.Duration, now time.Time) {
	if until := now.Add(span); until.After(c.until) {
		c.until = until
	}
}

func (p *peer) isHost() bool { return p.ticket.role == asGuest }

func (p *peer) addr() Addr {
	if p.isHost() {
		return Addr{}
	}
	return p.id
}

// goesDirect holds on to a doubtful path while the relay has no better.
func (p *peer) goesDirect(now time.Time) bool {
	return p.path.alive(now) || p.path != nil && p.ticket.current(now).State <= Full
}

// candidate returns that of an address, which may be new.
func (p *peer) candidate(at net.Addr, now time.Time) *candidate {
	address := transport.AddrPort(at)
	if i := slices.IndexFunc(p.candidates, func(c *candidate) bool { return c.address == address }); i >= 0 {
		return p.candidates[i]
	}
	if len(p.candidates) == maxCandidates {
		least := slices.MinFunc(p.candidates, func(a, b *candidate) int { return a.until.Compare(b.until) })
		p.candidates = slices.DeleteFunc(p.candidates, func(c *candidate) bool { return c == least })
	}
	c := &candidate{address: address, to: at, hopeful: now}
	fill(c.nonce[:], p.client.random)
	p.candidates = append(p.candidates, c)
	return c
}

// suggest has an address probed for a while.
func (p *peer) suggest(address netip.AddrPort, span time.Duration, now time.Time) {
	c := p.candidate(net.UDPAddrFromAddrPort(address), now)
	c.keep(span, now)
	if c.probed.IsZero() {
		p.probe(c, now)
	}
}

// update probes, unless payloads show that the path works. It reports whether there is anywhere left to look.
func (p *peer) update(now time.Time) bool {
	p.candidates = slices.DeleteFunc(p.candidates, func(c *candidate) bool {
		return now.After(c.until) && now.Sub(c.hopeful) > hurryFor
	})
	if p.path.alive(now) && now.Sub(p.path.carried) < retryEvery {
		return true
	}
	for _, c := range p.candidates {
		if now.Before(c.until) && (now.Sub(c.hopeful) < hurryFor || now.Sub(c.probed) >= probeEvery) {
			p.probe(c, now)
		}
	}
	return len(p.candidates) > 0
}

func (p *peer) probe(c *candidate, now time.Time) {
	if now.Sub(c.probed) >= retryEvery {
		c.probed = now
		p.send(probe, c.nonce, c.to)
	}
}

func (p *peer) send(what kind, nonce [8]byte, to net.Addr) {
	m := message{kind: what, ticket: p.id, nonce: nonce}
	m.proofOfKey = p.sign(m, p.isHost())
	p.client.send(m, to)
}

// sign covers the direction, so that a probe which is sent back proves nothing.
func (p *peer) sign(m message, forHost bool) [8]byte {
	direction := toGuest
	if forHost {
		direction = toHost
	}
	m.proofOfKey = [8]byte{byte(direction)}
	mac := hmac.New(sha256.New, p.key)
	mac.Write(m.appendTo(nil))
	return [8]byte(mac.Sum(nil))
}

func (p *peer) receiveProbe(m message, from net.Addr, now time.Time) {
	if proof := p.sign(m, !p.isHost()); !hmac.Equal(proof[:], m.proofOfKey[:]) {
		return
	}
	if m.kind == probe {
		p.send(echo, m.nonce, from)
		// A symmetric NAT gives the peer an address for us alone, which the relay cannot have seen.
		if c := p.candidate(from, now); !c.alive(now) {
			c.to = from
			p.probe(c, now)
		}
		return
	}
	for _, c := range p.candidates {
		if c.nonce == m.nonce {
			c.works(now)
			if !p.path.alive(now) {
				p.path = c
			}
		}
	}
}

func (c *candidate) works(now time.Time) {
	c.heard = now
	c.hopeful = now
	c.keep(rememberFor, now)
}

// receivePayload keeps a path alive, but only an echo revives one: it may be dead in the other direction.
func (p *peer) receivePayload(from net.Addr, size int, now time.Time) {
	c := p.candidate(from, now)
	if !c.alive(now) {
		if size >= probeSize {
			c.to = from
			p.probe(c, now)
		}
		return
	}
	c.works(now)
	c.carried = now
	if now.Sub(p.path.carried) > UpdateEvery { // The peer has moved, or has chosen another path.
		p.path = c
	}
}
