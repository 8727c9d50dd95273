package session

import (
	"slices"
	"strings"
	"testing"

	"tumbledown/netplay"
)

func TestAGuestWhoLoadsTheNextLevelHasNotLostTheConnection(t *testing.T) {
	t.Parallel()
	host := newClimber(t, t.TempDir())
	host.useLastingLedge()
	host.startAt(1, 1)
	host.Host("127.0.0.1:0")
	guest := netplay.Join(host.Game, host.Status.Invite, netplay.Options{Name: "Bo"})
	defer guest.Close()
	away := func() bool {
		return slices.ContainsFunc(host.Status.Players, func(p netplay.Player) bool { return p.Away })
	}
	plays := func() bool { return host.Picture().Frame.Avatar(1) != 0 && !away() }
	host.until("the guest plays", plays)
	host.TakeNotices()

	guest.SetConditions(netplay.Conditions{Loss: 1})
	host.until("the guest is away", away)
	host.Picture()
	if told := host.TakeNotices(); !slices.Contains(told, "Bo is away, so a bot stands in") {
		t.Errorf("of a guest who has dropped out, the host is told %q", told)
	}
	guest.SetConditions(netplay.Conditions{})
	host.until("the guest is back", plays)

	guest.SetConditions(netplay.Conditions{Loss: 1}) // so that the load takes a while
	host.startAt(2, 1)
	host.until("the guest is loading", away)
	host.Picture()
	if told := strings.Join(host.TakeNotices(), "\n"); strings.Contains(told, "away") {
		t.Errorf("of a guest who is loading, the host is told %q", told)
	}
}
