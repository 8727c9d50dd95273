package relay

import (
	"cmp"
	"net/netip"
	"time"

	"golang.org/x/time/rate"
)

// Quotas are the limits that a relay's operator sets. Zero stands for that of [DefaultQuotas].
type Quotas struct {
	Rooms           int // whose host is heard from
	RoomsPerAddress int // of those, from one IPv4 address or IPv6 /64
	GuestRate       int // bytes a second to one guest, and as many from them
	AddressRate     int // bytes a second that one address may have forwarded
}

// DefaultQuotas suit a small rented machine.
var DefaultQuotas = Quotas{Rooms: 1000, RoomsPerAddress: 100, GuestRate: 1e6, AddressRate: 10e6}

// The limits that are fixed.
const (
	clientsPerRoom = 128 // A player has a second ticket while they dial again.
	placesForHosts = 8   // beyond those, or nobody could take over a room that is crowded
	ticketsPerRoom = 32  // of a quota, in all and from one address
	leastCharge    = 200 // bytes for a datagram, as a short one is as much work

	// A request takes two signatures to check, which is 0.1 ms.
	requestsPerSecond, requestsPerAddress = 2000, 100
)

func (q Quotas) orDefault() Quotas {
	return Quotas{
		Rooms:           cmp.Or(q.Rooms, DefaultQuotas.Rooms),
		RoomsPerAddress: cmp.Or(q.RoomsPerAddress, DefaultQuotas.RoomsPerAddress),
		GuestRate:       cmp.Or(q.GuestRate, DefaultQuotas.GuestRate),
		AddressRate:     cmp.Or(q.AddressRate, DefaultQuotas.AddressRate),
	}
}

// usage is what one machine, or all together, have of a relay.
type usage struct {
	rooms, tickets  int
	requests, bytes *rate.Limiter
	asked           time.Time
}

// perSecond returns a limit that lets a second's worth through at once.
func perSecond(count int) *rate.Limiter { return rate.NewLimiter(rate.Limit(count), count) }

// machineOf returns what all of one machine's addresses have in common.
func machineOf(address netip.AddrPort) netip.Prefix {
	return netip.PrefixFrom(address.Addr(), min(address.Addr().BitLen(), 64)).Masked()
}
