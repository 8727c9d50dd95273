package session

import (
	"slices"
	"strings"
	"testing"
	"time"

	"tumbledown/netplay"
)

// climbTogether returns a host at the fourth crag, and a guest who has a climb of their own saved at the third.
func climbTogether(t *testing.T) (host, guest *climber) {
	t.Helper()
	host, guest = newClimber(t, t.TempDir()), newClimber(t, t.TempDir())
	guest.startAt(2, 1)
	guest.ride()
	host.useLastingLedge()
	host.startAt(4, 1)
	host.Host("127.0.0.1:0")
	guest.Options.Name = "Bo"
	guest.Join(host.Status.Invite)
	guest.until("it hosts next", func() bool {
		return guest.Status.Phase == netplay.Playing && guest.run != nil && guest.run.reached != nil &&
			slices.ContainsFunc(guest.Status.Players, func(p netplay.Player) bool { return p.Successor })
	})
	guest.wantSaves(3)
	return host, guest
}

func TestASuccessorSavesTheClimbAtOnceAndKeepsTheirOwn(t *testing.T) {
	host, guest := climbTogether(t)
	host.Stop()
	guest.until("it hosts", func() bool { return guest.Status.Hosting })
	guest.wantSaves(3, 4)
	if notices := guest.TakeNotices(); !slices.Contains(notices, "Ada has quit. You are the host now.") {
		t.Errorf("it is told %q", notices)
	}
}

func TestAClimbStillCountsForAHostWhoComesBackAsAGuest(t *testing.T) {
	t.Parallel()
	host, guest := climbTogether(t)
	// A host never gives way to one guest alone.
	third := netplay.Join(host.Game, host.Status.Invite, netplay.Options{})
	defer third.Close()
	host.until("a third plays", func() bool { return third.Status().Phase == netplay.Playing })
	host.Current.SetConditions(netplay.Conditions{Loss: 1})
	guest.until("one of them hosts", func() bool { return guest.Status.Hosting || third.Status().Hosting })
	host.Current.SetConditions(netplay.Conditions{})
	host.until("it is a guest", func() bool { return !host.Status.Hosting && host.Status.Phase == netplay.Playing })
	host.Update(time.Now())
	notices := strings.Join(host.TakeNotices(), "\n")
	if !host.run.ranked || host.run.slot == nil || !strings.Contains(notices, " is the host now") {
		t.Errorf("it has %+v, and is told %q", host.run, notices)
	}
}
