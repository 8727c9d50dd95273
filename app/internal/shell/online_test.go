//go:build cgo && linux

package shell

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/lan"
	"tumbledown/app/internal/session"
	"tumbledown/netplay"
	"tumbledown/tests/routertest"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

func TestAHostCopiesTheInviteAnnouncesItForwardsThePortAndRemovesAGuest(t *testing.T) {
	testenv.Display(t)
	if !testenv.InOwnNetwork(t) {
		return
	}
	mapping := routertest.Mock{Service: "WANIPConnection:1", Public: "203.0.113.9"}.Start(t)
	r := start(t, Options{Level: home(t), Name: "Ada", Advertise: lan.Advertise})
	r.keys("Escape Down Return Return Return Return") // with push to talk
	invite, err := netplay.ParseInvite(imgui.ClipboardText())
	if want := fmt.Sprint(testenv.OwnAddress, ":", netplay.DefaultPort); err != nil ||
		invite.Address != want || session.Caveat(invite) == "" {
		t.Fatalf("the clipboard has %v (%v), want %s, with a warning", invite, err, want)
	}

	r.keys("Down Down Return")
	r.until("the router forwards", func() bool { return r.session.Forwarded().IsValid() })
	r.settle()
	r.keys("Home Return")
	invite = r.session.Status.Invite
	if !strings.Contains(imgui.ClipboardText(), "?also=203.0.113.9:47800#") || mapping() == "" {
		t.Errorf("the clipboard has %s, and the router %q", imgui.ClipboardText(), mapping())
	}

	finder, err := lan.NewFinder()
	if err != nil {
		t.Fatal(err)
	}
	defer finder.Close()
	r.keys("Down Down Down Return")
	r.until("the game is announced", func() bool {
		games := finder.Games(time.Now())
		return len(games) == 1 && games[0].Host == "Ada" && games[0].Invite == invite.String()
	})

	guest := netplay.Join(simtest.Tumbledown(), invite, netplay.Options{Name: "100%s ##Bo"})
	defer guest.Close()
	r.until("the guest plays", func() bool {
		return r.player.Frame.Find("player1") != 0 && r.view.Players[1].Name == "100%s ##Bo"
	})
	r.settle()
	r.keys("End Up Return")
	r.until("the guest is removed", func() bool {
		return guest.Status().Err != nil && r.player.Frame.Find("player1") == 0
	})

	r.keys("Escape End Up Return") // Leave
	r.until("the router closes the port", func() bool { return mapping() == "" })
}

func TestAGuestIsToldOfAWrongInviteFindsTheGameAndTakesItOver(t *testing.T) {
	testenv.Display(t)
	if !testenv.InOwnNetwork(t) {
		return
	}
	path := home(t)
	level, err := netplay.Load(simtest.Tumbledown().FromText(path, []byte(bare)))
	if err != nil {
		t.Fatal(err)
	}
	host := netplay.Play(level, netplay.Options{Name: "Ada"})
	defer host.Close()
	announcer, err := lan.NewAnnouncer()
	if err != nil || host.Host("127.0.0.1:0") != nil {
		t.Fatal(err, host.Status())
	}
	defer announcer.Close()

	invite := host.Status().Invite
	r := start(t, Options{Invite: &netplay.Invite{Address: invite.Address, Room: invite.Room, Secret: "wrong"}})
	if !r.menu.IsOpen() || r.player.Status.Err == nil ||
		!strings.Contains(r.messages.String(), r.player.Status.Message) {
		t.Fatalf("with a wrong secret it is at %+v, and said %q", r.player.Status, &r.messages)
	}
	r.keys("Return Return")
	if r.session.Err == nil {
		t.Error("pasting an empty clipboard gave no message")
	}
	r.until("the game is found", func() bool {
		announcer.Announce(lan.Game{Host: "Ada", Invite: invite.String()}, time.Now())
		return len(r.session.Search(true)) == 1
	})
	r.settle()
	r.keys("End Return")
	r.until("it asks how to talk", r.menu.Asking)
	r.settle()
	r.keys("Return")
	r.until("it plays, as the successor", func() bool {
		return !r.menu.IsOpen() && r.player.Level != nil && r.player.Avatar() != 0 &&
			len(r.player.Status.Players) == 2 && r.player.Status.Players[1].Successor
	})

	r.keys("F3")
	// down to the slider for lag
	r.do("mousemove 100 150", "click --repeat 20 --delay 0 5", "mousemove 140 94", "click 1")
	r.until("the lag shows in the ping", func() bool { return r.session.Current.Stats().Ping > 150*time.Millisecond })
	r.keys("F3")

	host.Close()
	tick := r.player.Frame.Tick
	r.until("it hosts", func() bool { return r.player.Status.Hosting && r.player.Frame.Tick > tick+10 })
	if r.player.Player != 1 || r.player.Avatar() == 0 || r.player.Status.Invite.Secret != invite.Secret {
		t.Errorf("it is player %d, with the invite %v", r.player.Player, r.player.Status.Invite)
	}
}
