package app

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"strconv"

	"tumbledown/app/internal/lan"
	"tumbledown/app/internal/monitor"
	"tumbledown/netplay"
)

type relayCommand struct {
	Listen          listenAddress `default:":47801" placeholder:"HOST:PORT" help:"The UDP address to listen on; port 0 picks one (default: :47801, on every interface)."`
	Advertise       advertised    `placeholder:"HOST:PORT" help:"The address that hosts and guests reach it by; a name or an IPv6 address will do."`
	Metrics         listenAddress `placeholder:"HOST:PORT" help:"Serve /metrics and /healthz over HTTP on this address."`
	Rooms           int           `default:"1000" placeholder:"N" help:"The most rooms that it takes (default: 1000)."`
	RoomsPerAddress int           `default:"100" placeholder:"N" help:"The most from one address (default: 100)."`
	GuestRate       int           `default:"1000" placeholder:"KB" help:"The most kilobytes a second to one guest, and from one (default: 1000)."`
	AddressRate     int           `default:"10000" placeholder:"KB" help:"The most kilobytes a second from one address (default: 10000)."`
}

func (r *relayCommand) Validate() error {
	const most, leastRate = 1_000_000, 20 // A game needs that, and the limits count in 32 bits.
	switch {
	case min(r.Rooms, r.RoomsPerAddress) < 1 || max(r.Rooms, r.RoomsPerAddress) > most:
		return fmt.Errorf("--rooms and --rooms-per-address must be from 1 to %d", most)
	case min(r.GuestRate, r.AddressRate) < leastRate || max(r.GuestRate, r.AddressRate) > most:
		return fmt.Errorf("--guest-rate and --address-rate must be from %d to %d", leastRate, most)
	}
	return nil
}

func (r *relayCommand) Run(c *console) error {
	const kilobyte = 1000
	relay, err := netplay.ServeRelay(string(r.Listen), r.Advertise.address, netplay.RelayQuotas{
		Rooms: r.Rooms, RoomsPerAddress: r.RoomsPerAddress,
		GuestRate: r.GuestRate * kilobyte, AddressRate: r.AddressRate * kilobyte,
	})
	if err != nil {
		return err
	}
	defer relay.Close()
	log := slog.New(slog.NewJSONHandler(c.messages, nil))
	if r.Metrics != "" {
		watchers, err := net.Listen("tcp", string(r.Metrics))
		if err != nil {
			return fmt.Errorf("--metrics: %w", err)
		}
		defer monitor.ServeRelay(watchers, relay, log)()
	}
	log.Info("listening", "listen", relay.Listening.String(), "address", relay.Address)
	if literal, err := netip.ParseAddrPort(relay.Address); err == nil && lan.ScopeOf(literal.Addr()) != lan.Internet {
		log.Info("The internet cannot reach that address. For that, open UDP port " +
			strconv.Itoa(int(relay.Listening.Port())) + " and give --advertise.")
	}
	if err := json.NewEncoder(c.stdout).Encode(map[string]string{"relay": relay.Address}); err != nil {
		return err
	}
	<-c.ctx.Done()
	log.Info("stopped")
	return nil
}

// relayFlag is of each command that can host.
type relayFlag struct {
	Relay relayAddress `placeholder:"RELAY" help:"Register at this relay when hosting, so that the invite works from anywhere."`
}

// relayAddress is HOST:PORT, or empty.
type relayAddress string

func (a *relayAddress) UnmarshalText(text []byte) error {
	address, err := netplay.CheckRelay(string(text))
	if err != nil {
		return errors.New("write it as the HOST:PORT that `tumbledown relay` prints, such as relay.example.org:47801")
	}
	*a = relayAddress(address)
	return nil
}
