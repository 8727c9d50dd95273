// Package portmap asks a router to forward a port, by NAT-PMP or UPnP. It imports lan, and knows nothing of the game.
package portmap

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"sync"
	"time"

	"tumbledown/app/internal/lan"
)

const (
	lease         = time.Hour       // So a crash leaves no port open for long.
	renewEvery    = 2 * time.Minute // or sooner, for a short lease. A router that restarts forgets what it granted.
	routerTimeout = 8 * time.Second
)

// The failures that another router's answer, if there is one, says more than.
var (
	errNoRouter = errors.New("no router answered; it may have UPnP and NAT-PMP switched off")
	errOffline  = errors.New("the router is not connected to the internet")
)

// gateway is a router, by either protocol.
type gateway interface {
	publicAddress(ctx context.Context) (netip.Addr, error)
	// forward asks for an outer port, and returns the one that it got, and for how long.
	forward(ctx context.Context, inner, outer uint16) (granted uint16, lasts time.Duration, err error)
	release(ctx context.Context, inner, outer uint16) error
}

// Forwarding is a UDP port that the router passes on to this machine.
type Forwarding struct {
	port    uint16
	routers func(ctx context.Context, try func(gateway) bool)
	router  gateway
	stop    context.CancelFunc
	renewer sync.WaitGroup

	lock    sync.Mutex // for reading these beside the renewer
	public  netip.AddrPort
	expires time.Time
}

// Forward asks the router to forward a UDP port until [Forwarding.Close]. It may take some seconds.
func Forward(ctx context.Context, port uint16) (*Forwarding, error) {
	if !lan.Connected() {
		return nil, lan.ErrNoNetwork
	}
	f := &Forwarding{port: port, routers: eachRouter}
	if err := f.start(ctx); err != nil {
		return nil, err
	}
	return f, nil
}

// eachRouter tries the gateways until one will do. NAT-PMP is first, as it needs no search.
func eachRouter(ctx context.Context, try func(gateway) (done bool)) {
	if r, found := findNATPMP(); found && try(r) {
		return
	}
	for _, r := range findUPnP(ctx) { // A router also lists connections that are not in use.
		if try(r) {
			return
		}
	}
}

func (f *Forwarding) start(ctx context.Context) error {
	if err := f.find(ctx); err != nil {
		return err
	}
	ctx, f.stop = context.WithCancel(context.Background())
	f.renewer.Go(func() { f.renew(ctx) })
	return nil
}

// find looks for a router that forwards the port.
func (f *Forwarding) find(ctx context.Context) error {
	cause := errNoRouter
	search, cancel := context.WithTimeout(ctx, routerTimeout)
	defer cancel()
	f.routers(search, func(r gateway) bool {
		err := f.ask(ctx, r)
		if err == nil || errors.Is(cause, errNoRouter) || errors.Is(cause, errOffline) && !errors.Is(err, errNoRouter) {
			cause = err
		}
		return err == nil
	})
	return cause
}

func (f *Forwarding) ask(ctx context.Context, r gateway) error {
	ctx, cancel := context.WithTimeout(ctx, routerTimeout/2)
	defer cancel()
	address, err := r.publicAddress(ctx)
	switch {
	case err != nil:
		return err
	case !address.IsValid() || address.IsUnspecified():
		return errOffline
	case lan.ScopeOf(address) != lan.Internet:
		return fmt.Errorf("the router's own address, %s, is not public: "+
			"there is another router or the provider's in front of it", address)
	}
	asked := time.Now()
	outer, lasts, err := r.forward(ctx, f.port, cmp.Or(f.public.Port(), f.port))
	if err != nil {
		return err
	}
	f.lock.Lock()
	defer f.lock.Unlock()
	f.router = r
	f.public = netip.AddrPortFrom(address, outer)
	f.expires = asked.Add(lasts)
	return nil
}

func (f *Forwarding) renew(ctx context.Context) {
	for {
		wait := renewEvery / 4 // once it has run out
		if left := time.Until(f.expires); left > 0 {
			wait = min(max(left/2, time.Second/2), renewEvery)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		if f.ask(ctx, f.router) != nil && ctx.Err() == nil {
			// The router may have restarted, or this machine moved. If none answers, the lease runs out.
			_ = f.find(ctx)
		}
	}
}

// Public returns where the internet reaches the port, which may change. It is zero while the lease has run out.
func (f *Forwarding) Public() netip.AddrPort {
	f.lock.Lock()
	defer f.lock.Unlock()
	if time.Now().After(f.expires) {
		return netip.AddrPort{}
	}
	return f.public
}

// Close has the router close the port again.
func (f *Forwarding) Close() error {
	f.stop()
	f.renewer.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), routerTimeout/4)
	defer cancel()
	return f.router.release(ctx, f.port, f.public.Port())
}
