package play

import (
	"errors"
	"net/netip"

	"tumbledown/netplay/internal/content"
	"tumbledown/netplay/internal/wire"
	"tumbledown/sim/world"
)

// ErrQuit is how a hook ends a game with no fault.
var ErrQuit = errors.New("the player has left")

// Handover is what a successor has of a room that has ended.
type Handover struct {
	Level    *content.Level
	Frame    *world.Frame // the last that was verified
	Inputs   wire.Inputs  // that made it
	Roster   wire.Roster
	Access   wire.Access
	Term     wire.Term
	Identity wire.Identity // the successor's
	Player   int           // the successor, who is in the roster
	Chat     []string      // what the successor has typed since

	HostQuit    bool   // rather than crashed, so the seat need not be kept
	HostAddress string // or "", if it was met at a relay
}

// Rival is where a game may have a second host, and what this one needs to be its guest. The zero value is none.
type Rival struct {
	Address string    // or "", if it has the room at the relay
	Secrets [2]string // the older first
	Claim   wire.Claim

	Term     wire.Term
	Name     string
	Instance uint64
	Level    *content.Level
}

// AddressOf returns the IP address and port of a connection's other end, or "" if the two met at a relay.
func AddressOf(conn Conn) string {
	address := conn.RemoteAddr().String()
	if _, err := netip.ParseAddrPort(address); err != nil {
		return ""
	}
	return address
}
