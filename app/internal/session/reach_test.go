package session

import (
	"errors"
	"net/netip"
	"strings"
	"testing"

	"tumbledown/netplay"
	"tumbledown/tests/testenv"
)

func TestAHostIsToldWhoCanJoin(t *testing.T) {
	for _, c := range []struct {
		ways, want string
		relayErr   error
		anywhere   bool
	}{
		{ways: "127.0.0.1/1", want: "Only games on this computer"},
		{ways: "192.168.1.5/1?also=100.64.0.9:9", want: "Only friends on your own network"},
		{ways: "192.168.1.5/1?also=[2001:db8::5]:9,also=10.0.0.5:9", want: "only if they have IPv6"},
		{ways: "203.0.113.5/1", want: "firewall lets in UDP port 9", anywhere: true},
		{ways: "192.168.1.5/1?relay=192.168.1.6", want: "if they can reach the relay"},
		{ways: "example.org/1", want: "Friends anywhere", anywhere: true},
		{ways: "192.168.1.5/1?relay=example.org", want: "it is full. Only friends", relayErr: errors.New("it is full")},
		{ways: "192.168.1.5/1?relay=example.org", want: "through the relay", anywhere: true},
	} {
		invite, err := netplay.ParseInvite(c.ways + "#" + strings.Repeat("a", 26))
		testenv.Must(t, err)
		status := netplay.Status{Invite: invite, RelayErr: c.relayErr, Listening: netip.MustParseAddrPort("[::]:9")}
		if words, anywhere := whoCanJoin(&status, false); !strings.Contains(words, c.want) || anywhere != c.anywhere {
			t.Errorf("with %s, the host is told %q (from anywhere: %v)", c.ways, words, anywhere)
		}
	}
}
