// Package relay brings together a host and guests who cannot reach each other. A [Server] forwards their datagrams,
// and a [Client] at each end sends through it at once, punches beside it, and uses the direct path while that works.
//
// Both are state machines that are handed datagrams and the time. A [Conn] is a client on a socket, as the
// [net.PacketConn] that the transport runs over, and [Serve] runs a server on one.
// docs/internals/relay.md gives the protocol.
//
// It opens no socket, knows nothing of the game, and imports transport.
package relay

import "time"

const (
	// LostAfter is how long a host must have been silent before the relay lets another have its room.
	LostAfter = 1500 * time.Millisecond
	// UpdateEvery is how often to update a client or a server.
	UpdateEvery = 50 * time.Millisecond

	pingEvery   = 500 * time.Millisecond
	retryEvery  = 100 * time.Millisecond // a ping or a probe that has no answer,
	hurryFor    = 3 * time.Second        // for so long
	whenFull    = 2 * time.Second        // between pings to a relay that has refused
	forgetAfter = 10 * time.Second       // a silent client. No cookie is good for longer, so no replay brings it back.
)
