package portmap

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	igd "github.com/huin/goupnp/dcps/internetgateway2"
	"github.com/huin/goupnp/soap"
)

// UPnP's error codes.
const (
	portTaken           = 718
	onlyPermanentLeases = 725
)

// wanConnection is what the three kinds of UPnP gateway have in common.
type wanConnection interface {
	GetExternalIPAddressCtx(ctx context.Context) (string, error)
	AddPortMappingCtx(ctx context.Context, remote string, outer uint16, protocol string, inner uint16,
		client string, enabled bool, name string, seconds uint32) error
	DeletePortMappingCtx(ctx context.Context, remote string, outer uint16, protocol string) error
	LocalAddr() net.IP
}

// upnp is a router that speaks UPnP.
type upnp struct{ wanConnection }

func findUPnP(ctx context.Context) []upnp {
	var found [3][]upnp
	var searches sync.WaitGroup
	searches.Go(func() { found[0] = search(ctx, igd.NewWANIPConnection2ClientsCtx) })
	searches.Go(func() { found[1] = search(ctx, igd.NewWANIPConnection1ClientsCtx) })
	searches.Go(func() { found[2] = search(ctx, igd.NewWANPPPConnection1ClientsCtx) })
	searches.Wait()
	return slices.Concat(found[:]...)
}

func search[C wanConnection](ctx context.Context, discover func(context.Context) ([]C, []error, error)) (all []upnp) {
	clients, _, _ := discover(ctx) // To a player, a device that answers badly is one that does not answer.
	for _, client := range clients {
		all = append(all, upnp{client})
	}
	return all
}

func (u upnp) publicAddress(ctx context.Context) (netip.Addr, error) {
	text, _ := u.GetExternalIPAddressCtx(ctx) // With no connection, some give an error and others no address.
	address, err := netip.ParseAddr(text)
	if err != nil {
		return address, errOffline
	}
	return address, nil
}

func (u upnp) forward(ctx context.Context, inner, outer uint16) (uint16, time.Duration, error) {
	const tries, firstDynamicPort = 4, 49152
	seconds := uint32(lease.Seconds())
	for try := 1; ; try++ {
		err := u.AddPortMappingCtx(ctx, "", outer, "UDP", inner, u.LocalAddr().String(), true, "Tumbledown", seconds)
		fault, refused := errors.AsType[*soap.SOAPFaultError](err)
		switch {
		case err == nil:
			return outer, lease, nil
		case !refused:
			return 0, 0, errNoRouter
		case try < tries && fault.Detail.UPnPError.Errorcode == onlyPermanentLeases:
			seconds = 0
		case try < tries && fault.Detail.UPnPError.Errorcode == portTaken: // as by another host in the same home
			outer = firstDynamicPort + rand.N[uint16](1<<16-firstDynamicPort)
		default:
			return 0, 0, fmt.Errorf("the router refused to forward port %d: %s",
				inner, fault.Detail.UPnPError.ErrorDescription)
		}
	}
}

func (u upnp) release(ctx context.Context, _, outer uint16) error {
	return u.DeletePortMappingCtx(ctx, "", outer, "UDP")
}
