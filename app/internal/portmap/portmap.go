// Package portmap asks a router to forward a port, by UPnP. It imports lan, and knows nothing of the game.
package portmap

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	igd "github.com/huin/goupnp/dcps/internetgateway2"
	"github.com/huin/goupnp/soap"

	"tumbledown/app/internal/lan"
)

const (
	lease         = time.Hour // So a crash leaves no port open for long.
	routerTimeout = 8 * time.Second

	onlyPermanentLeases = 725 // a UPnP error code
)

// router is what the three kinds of UPnP gateway have in common.
type router interface {
	GetExternalIPAddressCtx(ctx context.Context) (string, error)
	AddPortMappingCtx(ctx context.Context, remote string, outer uint16, protocol string, inner uint16,
		client string, enabled bool, name string, seconds uint32) error
	DeletePortMappingCtx(ctx context.Context, remote string, outer uint16, protocol string) error
	LocalAddr() net.IP
}

// Forwarding is a UDP port that the router passes on to this machine.
type Forwarding struct {
	Public netip.AddrPort

	router  router
	stop    context.CancelFunc
	renewer sync.WaitGroup
}

// Forward asks the router, by UPnP, to forward a UDP port until [Forwarding.Close]. It takes some seconds.
func Forward(ctx context.Context, port uint16) (*Forwarding, error) {
	if !lan.Connected() {
		return nil, lan.ErrNoNetwork
	}
	ctx, cancel := context.WithTimeout(ctx, routerTimeout)
	defer cancel()
	routers := findRouters(ctx)
	err := errors.New("no router answered; it may have UPnP switched off")
	for _, r := range routers { // A router also lists connections that are not in use.
		f := &Forwarding{router: r}
		if err = f.open(ctx, port); err == nil {
			return f, nil
		}
	}
	return nil, err
}

func findRouters(ctx context.Context) []router {
	var found [3][]router
	var searches sync.WaitGroup
	searches.Go(func() { found[0] = search(ctx, igd.NewWANIPConnection2ClientsCtx) })
	searches.Go(func() { found[1] = search(ctx, igd.NewWANIPConnection1ClientsCtx) })
	searches.Go(func() { found[2] = search(ctx, igd.NewWANPPPConnection1ClientsCtx) })
	searches.Wait()
	return slices.Concat(found[:]...)
}

func search[R router](ctx context.Context, discover func(context.Context) ([]R, []error, error)) (routers []router) {
	clients, _, _ := discover(ctx) // To a player, a device that answers badly is one that does not answer.
	for _, client := range clients {
		routers = append(routers, client)
	}
	return routers
}

func (f *Forwarding) open(ctx context.Context, port uint16) error {
	text, err := f.router.GetExternalIPAddressCtx(ctx)
	public, unparsed := netip.ParseAddr(text)
	switch {
	case err != nil || unparsed != nil || public.IsUnspecified():
		return errors.New("the router is not connected to the internet")
	case lan.ScopeOf(public) != lan.Internet:
		return fmt.Errorf("the router's own address, %s, is not public: "+
			"there is another router or the provider's in front of it", public)
	}
	f.Public = netip.AddrPortFrom(public, port)
	if err := f.ask(ctx); err != nil {
		return err
	}
	ctx, f.stop = context.WithCancel(context.Background())
	f.renewer.Go(func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(lease / 4):
				_ = f.ask(ctx) // There are two more tries before the lease ends.
			}
		}
	})
	return nil
}

func (f *Forwarding) ask(ctx context.Context) error {
	add := func(lease time.Duration) error {
		port := f.Public.Port()
		return f.router.AddPortMappingCtx(ctx, "", port, "UDP", port, f.router.LocalAddr().String(),
			true, "Tumbledown", uint32(lease.Seconds()))
	}
	err := add(lease)
	if fault, ok := errors.AsType[*soap.SOAPFaultError](err); ok &&
		fault.Detail.UPnPError.Errorcode == onlyPermanentLeases {
		err = add(0)
	}
	if fault, ok := errors.AsType[*soap.SOAPFaultError](err); ok {
		return fmt.Errorf("the router refused to forward port %d: %s",
			f.Public.Port(), fault.Detail.UPnPError.ErrorDescription)
	}
	return err
}

// Close has the router close the port again.
func (f *Forwarding) Close() error {
	f.stop()
	f.renewer.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), routerTimeout/4)
	defer cancel()
	return f.router.DeletePortMappingCtx(ctx, "", f.Public.Port(), "UDP")
}
