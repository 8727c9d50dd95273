package portmap

import (
	"net/netip"
	"strings"
	"testing"

	"tumbledown/tests/routertest"
	"tumbledown/tests/testenv"
)

func TestTheRouterForwardsAPortAndClosesItAgain(t *testing.T) {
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
			if err == nil && (forwarding.Public != netip.MustParseAddrPort("203.0.113.7:4000") ||
				forwarding.Close() != nil || mapping() != "") {
				t.Errorf("the public address is %s, and after closing the router has %q", forwarding.Public, mapping())
			}
		})
	}
}
