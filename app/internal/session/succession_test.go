package session

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tumbledown/netplay"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/replay"
	"tumbledown/sim/world"
	"tumbledown/tests/testenv"
)

// climbTogether returns a host at the fourth crag, and a guest who has a climb of their own saved at the third.
func climbTogether(t *testing.T) (host, guest *climber) {
	t.Helper()
	host, guest = newClimber(t, t.TempDir()), newClimber(t, t.TempDir())
	guest.startAt(2, 1)
	guest.ride()
	host.useLastingLedge()
	host.startAt(4, 1)
	guest.joinAsSuccessor(host)
	guest.wantSaves(3)
	return host, guest
}

func (c *climber) joinAsSuccessor(host *climber) {
	c.t.Helper()
	host.Host("127.0.0.1:0")
	c.Options.Name = "Bo"
	c.Join(host.Status.Invite)
	c.until("it hosts next", func() bool {
		return c.Status.Phase == netplay.Playing && c.run != nil && c.run.reached != nil &&
			slices.ContainsFunc(c.Status.Players, func(p netplay.Player) bool { return p.Successor })
	})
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
	if !host.run.fair || host.run.slot == nil || !strings.Contains(notices, " is the host now") {
		t.Errorf("it has %+v, and is told %q", host.run, notices)
	}
}

func TestASuccessorsSaveGoesOnAmongTheHostsCragsAndEarnsNoMoreThanTheirs(t *testing.T) {
	t.Parallel()
	host, guest := newClimber(t, t.TempDir()), newClimber(t, t.TempDir())
	host.useLastingLedge()
	host.startAt(5, 2) // That tier is not open.
	guest.joinAsSuccessor(host)
	host.Stop()
	guest.until("it hosts", func() bool { return guest.Status.Hosting })
	testenv.Must(t, os.RemoveAll(host.crags))
	guest.Stop()

	guest.enter(LoadSaved(guest.Game, guest.onDisk().Climbs[0]))
	guest.ride()
	if status, _ := climb.Status(guest.frame); status.Crag != 6 || status.Title != "The Ledge" {
		t.Fatalf("it goes on with %+v", status)
	}
	guest.ride()
	r, progress := guest.Result(), guest.onDisk().Progress
	left, _ := filepath.Glob(filepath.Join(guest.folder, "climb*"))
	if !r.Score.Won() || r.Ranked || progress.AllWins() != 0 || len(left) != 0 {
		t.Errorf("it ends with %+v, and leaves %+v and %q", r, progress, left)
	}
	testenv.Must(t, guest.TakeFaults())
}

func TestASaveWhosePackIsLostSaysSoAndGoesOnAmongTheBuiltInCrags(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	save := `{"seed": 7, "crag": 4, "level": "ledge.json", "packed": true}`
	testenv.Must(t, os.WriteFile(filepath.Join(folder, "climb-7.json"), []byte(save), 0o666))
	c := newClimber(t, folder)
	c.enter(LoadSaved(c.Game, c.Book.Climbs[0]))
	status, _ := climb.Status(c.frame)
	if told := fmt.Sprint(c.TakeFaults()); status.Crag != 4 || !strings.Contains(told, "climb-7.tumble") {
		t.Errorf("it goes on with %+v, and the player is told %q", status, told)
	}
}

func TestAClimbWhoseEndANewHostHasUndoneGoesOnAndCountsOneWin(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*climber){
		"won": (*climber).ride, "lost": func(c *climber) { c.step(260) },
	} {
		c := newClimber(t, t.TempDir())
		c.startAt(6, 1)
		f := c.frame.Clone()
		end(c)
		if r := c.Result(); r == nil || r.Result.String() != name {
			t.Fatalf("to be %s, it ends with %+v", name, r)
		}
		c.follower.verified(netplay.Tick{Frame: f, Level: c.run.level, Segment: &replay.Segment{}, NewHost: true})
		c.updateClimb()
		if c.Result() != nil {
			t.Errorf("once %s, the results stay", name)
		}
		for tick := range 140 {
			var input world.Input
			if tick == 60 {
				input.Players[0].Buttons = world.Kick
			}
			f.Step(&input)
			c.follower.verified(netplay.Tick{Frame: f, Input: &input})
		}
		c.updateClimb()
		r, progress := c.Result(), c.onDisk().Progress
		if r == nil || !r.Score.Won() || r.Gains.Tier != 2 || progress.AllWins() != 1 {
			t.Errorf("once %s, it ends with %+v, and leaves %+v", name, r, progress)
		}
	}
}
