package netplay

import (
	"fmt"
	"net/netip"

	"tumbledown/netplay/internal/relay"
	"tumbledown/netplay/internal/transport"
)

type (
	// RelayQuotas are the limits that a relay's operator sets. Zero stands for that of [DefaultRelayQuotas].
	RelayQuotas = relay.Quotas
	// RelayCounters say how a relay is, and what it has done so far.
	RelayCounters = relay.Counters
)

// DefaultRelayQuotas suit a small rented machine.
var DefaultRelayQuotas = relay.DefaultQuotas

// Relay brings together hosts and guests who cannot reach each other, on one UDP port. It holds no game.
type Relay struct {
	Address   string // what a host gives as [Options.Relay]
	Listening netip.AddrPort

	service *relay.Service
}

// ServeRelay starts a relay on HOST:PORT, where an empty HOST is every interface and port 0 picks one.
// It goes by the first address that is advertised.
func ServeRelay(listen string, advertise Advertiser, quotas RelayQuotas) (*Relay, error) {
	socket, err := openPort(listen)
	if err != nil {
		return nil, err
	}
	r := &Relay{Listening: transport.AddrPort(socket.LocalAddr()), service: relay.Serve(socket, quotas)}
	advertised, err := advertise.addresses(r.Listening)
	if err != nil {
		r.Close()
		return nil, fmt.Errorf("a relay cannot go by that address: %w", err)
	}
	r.Address = advertised.Address
	return r, nil
}

// Counters returns how it is.
func (r *Relay) Counters() RelayCounters { return r.service.Counters() }

// Close stops it. Its hosts and guests carry on with the next relay at its address.
func (r *Relay) Close() { r.service.Close() }
