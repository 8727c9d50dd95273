package netplay_test

import (
	"errors"
	"strings"
	"sync/atomic"
	"testing"

	"tumbledown/netplay"
	"tumbledown/sim/action"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

func TestAloneTheGameRunsPausesAndSteps(t *testing.T) {
	var ticks []world.Tick
	w := open(t, netplay.Play(yard(t, ""), netplay.Options{Verified: func(tick netplay.Tick) error {
		if (tick.Segment != nil) != (tick.Frame.Tick == 0) {
			t.Errorf("tick %d has the segment %v", tick.Frame.Tick, tick.Segment)
		}
		ticks = append(ticks, tick.Frame.Tick)
		return nil
	}}))
	testenv.Must(t, w.Pause(true))
	testenv.Must(t, w.Edit("crate.body.mass", "7"))
	w.Show(&w.Picture)
	if w.Frame.Tick != 0 || !crateWeighs(7)(w.Frame) || !has("player0")(w.Frame) {
		t.Errorf("at tick %d, the edit or the avatar does not show", w.Frame.Tick)
	}
	if err := w.Edit("crate.body.mass", "-1"); err == nil {
		t.Error("a negative mass was taken")
	}
	w.Hold(action.State{}, world.Kick)
	testenv.Must(t, w.Step())
	w.Show(&w.Picture)
	if w.Frame.Tick != 1 || w.Previous.Tick != 0 || len(w.Events) != 1 || w.Events[0].Kind.String() != "attack" {
		t.Errorf("one step gave tick %d after %d, with %v", w.Frame.Tick, w.Previous.Tick, w.Events)
	}
	testenv.Must(t, w.Pause(false))
	w.see(t, "the clock runs", func(f *world.Frame) bool { return f.Tick >= 5 })
	for i, tick := range ticks {
		if int(tick) != i || len(ticks) < 6 {
			t.Fatalf("the hook was given %v", ticks)
		}
	}
	if status := w.Status(); status.Online || !status.Hosting || w.Stats().BytesUp != 0 {
		t.Errorf("alone, the status is %+v", status)
	}
}

func TestAHooksErrorEndsTheGame(t *testing.T) {
	w := open(t, netplay.Play(yard(t, ""), netplay.Options{Verified: func(netplay.Tick) error {
		return errors.New("the disk is full")
	}}))
	w.Show(&w.Picture)
	w.wantEnd(t, "the disk is full")
}

func TestAGuestJoinsWalksTalksAndLeaves(t *testing.T) {
	t.Parallel()
	var heard atomic.Value
	h, invite := host(t, yard(t, ""), netplay.Options{Name: "Ann", Hear: func(speaker int, packet []byte) {
		heard.Store(string(rune('0'+speaker)) + string(packet))
	}})
	g := join(t, invite, netplay.Options{Name: " Bo\x1b\n100%d "})
	g.see(t, "the guest's avatar", has("player1"))
	g.Hold(action.State{Right: 127}, 0)
	h.see(t, "the guest walks", func(f *world.Frame) bool {
		return has("player1")(f) && f.Pose(f.Find("player1")).Position.X > 2
	})
	until(t, "the host hears the guest", func() bool {
		g.Say([]byte(" hello"))
		return heard.Load() == "1 hello"
	})
	g.keepStep(t, 2)
	if players := g.Status().Players; len(players) != 2 || players[0].Name != "Ann" ||
		!players[0].Host || players[1].Name != "Bo 100%d" || !players[1].Successor {
		t.Errorf("the players are %+v", players)
	}
	if h.Pause(true) == nil || g.Restart() == nil || g.Remove(0) == nil || g.TakeOver() == nil {
		t.Error("the host could pause, or the guest could act as the host")
	}
	g.Close()
	h.see(t, "the guest's avatar goes", lacks("player1"))
}

func TestAPlayersIDFollowsFromTheirIdentityAlone(t *testing.T) {
	t.Parallel()
	ann := netplay.Options{Name: "Ann", Identity: "one secret"}
	bo := netplay.Options{Name: "Ann", Identity: "another"}
	_, invite := host(t, yard(t, ""), ann)
	first := join(t, invite, bo).Status().Players
	bo.Name = "Bo"
	_, invite = host(t, yard(t, ""), bo)
	second := join(t, invite, ann).Status().Players
	if first[0].ID != second[1].ID || first[1].ID != second[0].ID || first[0].ID == first[1].ID {
		t.Errorf("the players were %+v, and with the other as the host %+v", first, second)
	}
}

func TestOnlyTheHostEditsUnlessOthersAreAllowed(t *testing.T) {
	t.Parallel()
	h, invite := host(t, yard(t, ""), netplay.Options{})
	g := join(t, invite, netplay.Options{})
	if err := g.Edit("crate.body.mass", "5"); err == nil || !strings.Contains(err.Error(), "only the host") {
		t.Errorf("a guest's edit gave %v", err)
	}
	testenv.Must(t, h.Edit("crate.body.mass", "6"))
	g.see(t, "the host's edit", crateWeighs(6))
	testenv.Must(t, h.AllowEdits(true))
	until(t, "the guest may edit", func() bool { return g.Status().MayEdit })
	testenv.Must(t, g.Edit("crate.body.mass", "7"))
	g.Show(&g.Picture)
	if !crateWeighs(7)(g.Frame) {
		t.Error("a guest's own edit does not show at once")
	}
	h.see(t, "the guest's edit", crateWeighs(7))
	g.keepStep(t, 1)
}

func TestTheHostRestartsChangesTheLevelAndRemovesAGuest(t *testing.T) {
	t.Parallel()
	h, invite := host(t, yard(t, ""), netplay.Options{})
	g := join(t, invite, netplay.Options{Identity: "bo"})
	testenv.Must(t, h.Edit("crate.body.mass", "6"))
	g.see(t, "the edit", crateWeighs(6))
	before := g.Epoch
	testenv.Must(t, h.Restart())
	g.see(t, "the level as it began", crateWeighs(20))
	if g.Epoch == before || !has("player1")(g.Frame) {
		t.Errorf("after a restart, the epoch is %d as before, or the avatar is missing", g.Epoch)
	}
	testenv.Must(t, h.ChangeLevel(yard(t, `, {"name": "keg", "prefab": "barrel", "position": [5, 0, 5]}`)))
	g.see(t, "the new level", has("keg"))
	g.keepStep(t, 1)
	if h.Status().Invite != invite || g.Stats().Reconnects != 0 {
		t.Errorf("the invite is now %v, after %d reconnects", h.Status().Invite, g.Stats().Reconnects)
	}

	testenv.Must(t, h.Remove(1))
	g.wantEnd(t, "removed you")
	h.see(t, "the avatar goes", lacks("player1"))
	open(t, netplay.Join(simtest.Tumbledown(), invite, netplay.Options{Identity: "bo"})).wantEnd(t, "removed you")
	open(t, netplay.Join(simtest.Tumbledown(), invite, netplay.Options{Identity: "bo again"})).
		wantEnd(t, "changed the invite")
	open(t, netplay.Join(simtest.Tumbledown(), h.Status().Invite, netplay.Options{Identity: "bo"})).
		wantEnd(t, "removed you")
	join(t, h.Status().Invite, netplay.Options{Identity: "cy"})
}

func TestThoseWhoMissARemovalKeepTheirSeatsAndLearnTheNewInvite(t *testing.T) {
	t.Parallel()
	h, invite := host(t, yard(t, ""), netplay.Options{})
	away := join(t, invite, netplay.Options{})
	join(t, invite, netplay.Options{})
	away.SetConditions(netplay.Conditions{Loss: 1})
	testenv.Must(t, h.Remove(2))
	until(t, "the host drops the connection", func() bool { return h.Stats().Ping == 0 })
	away.SetConditions(netplay.Conditions{})
	if status := away.reach(t, netplay.Playing); status.Player != 1 || status.Invite != h.Status().Invite {
		t.Errorf("it is back as player %d, or without the new invite", status.Player)
	}
}

func TestTheSuccessorHostsTheSameGameAndTheRestFollow(t *testing.T) {
	t.Parallel()
	h, invite := host(t, yard(t, ""), netplay.Options{Name: "Ann"})
	successor := join(t, invite, netplay.Options{Name: "Bo"})
	other := join(t, invite, netplay.Options{Name: "Cy"})
	testenv.Must(t, h.Edit("crate.body.mass", "6"))
	successor.see(t, "the edit", crateWeighs(6))
	other.see(t, "the edit", crateWeighs(6))
	avatar := other.Frame.Find("player2")
	h.Close()

	other.hearOf(t, "Ann has quit. Bo is the host now.")
	successor.hearOf(t, "Ann has quit. You are the host now.")
	other.keepStep(t, 2)
	other.see(t, "the old host's avatar goes", lacks("player0"))
	if other.Player != 2 || other.Frame.Find("player2") != avatar || !crateWeighs(6)(other.Frame) {
		t.Errorf("the guest is player %d, in another avatar or another game", other.Player)
	}
	join(t, successor.Status().Invite, netplay.Options{})
}
