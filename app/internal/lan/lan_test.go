package lan

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"tumbledown/tests/testenv"
)

func TestScopes(t *testing.T) {
	for address, want := range map[string]Scope{
		"127.0.0.1": ThisMachine, "::1": ThisMachine, "::ffff:127.0.0.1": ThisMachine,
		"192.168.1.9": LocalNetwork, "10.1.2.3": LocalNetwork, "100.70.0.1": LocalNetwork,
		"169.254.3.4": LocalNetwork, "fd00::1": LocalNetwork,
		"203.0.113.7": Internet, "2001:db8::1": Internet,
	} {
		given := netip.AddrPortFrom(netip.MustParseAddr(address), 5)
		if got, scope := Advertise(given), ScopeOf(given.Addr()); scope != want || got != given.String() {
			t.Errorf("%s gives %s, of scope %d", address, got, scope)
		}
	}
}

func TestASocketOnEveryInterfaceOffersTheMachinesOwnAddresses(t *testing.T) {
	if !testenv.InOwnNetwork(t) {
		return
	}
	for _, step := range []struct{ change, want string }{
		{"address add 172.17.0.1/16 dev lo", "192.168.77.2:9,172.17.0.1:9"}, // as a VPN does
		{"address add 2001:db8::5/64 dev home nodad", "192.168.77.2:9,172.17.0.1:9"},
		{"route add default via 2001:db8::1", "192.168.77.2:9,[2001:db8::5]:9,172.17.0.1:9"},
		{"-4 route delete default", "172.17.0.1:9,[2001:db8::5]:9,192.168.77.2:9"},
		{"-4 address flush scope global", "[2001:db8::5]:9"},
		{"-6 address flush scope global", "127.0.0.1:9"},
	} {
		testenv.IP(t, step.change)
		if got := Advertise(netip.MustParseAddrPort("[::]:9")); got != step.want {
			t.Errorf("after %q it gives %s, want %s", step.change, got, step.want)
		}
		if got := Advertise(netip.MustParseAddrPort("0.0.0.0:9")); strings.ContainsAny(got, "[") {
			t.Errorf("after %q a socket with no IPv6 gives %s", step.change, got)
		}
	}
}

func TestTwoFindersSeeAnAnnouncedGameUntilItStops(t *testing.T) {
	if !testenv.InOwnNetwork(t) {
		return
	}
	var finders []*Finder
	for range 2 {
		finder, err := NewFinder()
		if err != nil {
			t.Fatal(err)
		}
		defer finder.Close()
		finders = append(finders, finder)
	}
	announcer, err := NewAnnouncer()
	if err != nil {
		t.Fatal(err)
	}
	defer announcer.Close()
	game := Game{
		Host: strings.Repeat("é", 5000), Level: "100%d", Players: 2, Invite: "tumbledown://192.168.77.2:1/0#secret",
	}
	want := game
	want.Host = strings.Repeat("é", 48)
	for _, finder := range finders {
		for limit := time.Now().Add(time.Minute); len(finder.Games(time.Now())) == 0 &&
			time.Now().Before(limit); time.Sleep(time.Millisecond) {
			announcer.Announce(game, time.Now())
		}
		if got := finder.Games(time.Now()); !slices.Equal(got, []Game{want}) {
			t.Errorf("found %v", got)
		}
		if got := finder.Games(time.Now().Add(2 * forgetAfter)); len(got) > 0 {
			t.Errorf("a game that has stopped is still listed: %v", got)
		}
	}
}

func FuzzAnnouncementsAreBounded(f *testing.F) {
	for _, seed := range []string{
		`{"invite":"x"}`, `{"invite":7}`, `{}`, "\xff", `{"invite":"` + strings.Repeat("x", 2000) + `"}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, datagram []byte) {
		finder, now := Finder{heard: map[netip.AddrPort]announcement{}}, time.Now()
		for port := range 2 * mostGames {
			finder.hear(datagram, netip.MustParseAddrPort(fmt.Sprint("10.0.0.1:", port)), now)
		}
		games := finder.Games(now)
		if len(games) > mostGames || len(games) > 0 && (games[0].Invite == "" || len(datagram) > longestDatagram) {
			t.Errorf("%d games, the first %v", len(games), games[0])
		}
	})
}
