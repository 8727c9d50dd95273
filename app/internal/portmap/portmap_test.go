package portmap

import (
	"context"
	"fmt"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"tumbledown/tests/routertest"
	"tumbledown/tests/testenv"
)

func TestTheRouterForwardsAPortAndClosesItAgain(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		router  routertest.Mock
		mapping string
		refusal string
	}{
		"by lease": {
			router:  routertest.Mock{Service: "WANIPConnection:2", Public: "203.0.113.7"},
			mapping: "UDP 4000 to 192.168.77.2:4000 for 3600",
		},
		"for ever": {
			router:  routertest.Mock{Service: "WANPPPConnection:1", Public: "203.0.113.7", NoLeases: true},
			mapping: "UDP 4000 to 192.168.77.2:4000 for 0",
		},
		"port taken": {
			router:  routertest.Mock{Service: "WANIPConnection:1", Public: "203.0.113.7", Taken: true},
			refusal: "port 4000: ConflictInMappingEntry",
		},
		"a second NAT": {
			router:  routertest.Mock{Service: "WANIPConnection:1", Public: "100.64.0.9"},
			refusal: "100.64.0.9, is not public",
		},
		"not connected": {router: routertest.Mock{Service: "WANIPConnection:1"}, refusal: "not connected"},
		"no UPnP":       {router: routertest.Mock{Service: "Printer:1"}, refusal: "no router answered"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if !testenv.InOwnNetwork(t) {
				return
			}
			mapping := c.router.Start(t)
			forwarding, err := Forward(t.Context(), 4000)
			if mapping() != c.mapping || (err == nil) != (c.refusal == "") ||
				err != nil && !strings.Contains(err.Error(), c.refusal) {
				t.Fatalf("the router has %q, and the error is %v", mapping(), err)
			}
			if err == nil && (forwarding.Public() != netip.MustParseAddrPort("203.0.113.7:4000") ||
				forwarding.Close() != nil || mapping() != "") {
				t.Errorf("the public address is %s, and after closing the router has %q", forwarding.Public(),
					mapping())
			}
		})
	}
}

func TestAPortThatIsTakenIsSwappedForAnother(t *testing.T) {
	t.Parallel()
	if !testenv.InOwnNetwork(t) {
		return
	}
	mapping := routertest.Mock{Service: "WANIPConnection:1", Public: "203.0.113.7", TakenOne: "4000"}.Start(t)
	forwarding, err := Forward(t.Context(), 4000)
	testenv.Must(t, err)
	if want := fmt.Sprintf("UDP %d to 192.168.77.2:4000 for 3600", forwarding.Public().Port()); mapping() != want {
		t.Errorf("the router has %q, want %q", mapping(), want)
	}
	if err := forwarding.Close(); err != nil || mapping() != "" {
		t.Errorf("after closing (%v) the router has %q", err, mapping())
	}
}

func TestARouterThatSpeaksOnlyNATPMPForwardsOrSaysWhyNot(t *testing.T) {
	t.Parallel()
	for want, gateway := range map[string]routertest.NATPMP{
		"203.0.113.7:4001": {Public: "203.0.113.7"},
		"does not allow":   {Public: "203.0.113.7", Result: 2},
		"is not public":    {Public: "192.168.0.9"},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			if !testenv.InOwnNetwork(t) {
				return
			}
			gateway.Address = "192.168.77.1"
			testenv.IP(t, "address add 192.168.77.1/32 dev lo")
			mapping := gateway.Start(t)
			forwarding, err := Forward(t.Context(), 4000)
			if err != nil {
				if !strings.Contains(err.Error(), want) || mapping() != "" {
					t.Errorf("the router has %q, and the error is %v", mapping(), err)
				}
				return
			}
			if forwarding.Public().String() != want || mapping() != "UDP 4001 to 4000 for 3600" {
				t.Errorf("the public address is %s, and the router has %q", forwarding.Public(), mapping())
			}
			if err := forwarding.Close(); err != nil || mapping() != "" {
				t.Errorf("after closing (%v) the router has %q", err, mapping())
			}
		})
	}
}

// fickle is a router that grants a minute at a time, and has no address while it is switched off.
type fickle struct {
	address atomic.Pointer[netip.Addr]
	until   atomic.Int64 // when its mapping ends, in Unix seconds
}

func (r *fickle) publicAddress(context.Context) (netip.Addr, error) { return *r.address.Load(), nil }

func (r *fickle) forward(_ context.Context, _, outer uint16) (uint16, time.Duration, error) {
	r.until.Store(time.Now().Add(time.Minute).Unix())
	return outer, time.Minute, nil
}

func (r *fickle) release(context.Context, uint16, uint16) error {
	r.until.Store(0)
	return nil
}

func TestALeaseIsRenewedInTimeAndFollowsTheRouter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := &fickle{}
		r.address.Store(new(netip.MustParseAddr("203.0.113.7")))
		f := &Forwarding{port: 4000, routers: func(_ context.Context, try func(gateway) bool) { try(r) }}
		testenv.Must(t, f.start(t.Context()))
		for _, public := range []netip.AddrPort{f.Public(), {}, netip.MustParseAddrPort("203.0.113.8:4000")} {
			r.address.Store(new(public.Addr()))
			time.Sleep(time.Minute + time.Second)
			for range 3600 {
				if open := r.until.Load() > time.Now().Unix(); f.Public() != public || open != public.IsValid() {
					t.Fatalf("with the router at %v it offers %v, and the port is open: %v", public, f.Public(), open)
				}
				time.Sleep(time.Second)
			}
		}
		testenv.Must(t, f.Close())
		time.Sleep(time.Hour)
		if r.until.Load() != 0 {
			t.Error("the port is open after the end")
		}
	})
}
