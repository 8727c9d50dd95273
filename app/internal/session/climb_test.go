package session

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tumbledown/app/internal/levels"
	"tumbledown/app/internal/saves"
	"tumbledown/netplay"
	"tumbledown/sim/action"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/hat"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

// ledges holds a crag that one kick wins after a second, and that falls after three.
const ledges = "../../testdata/crags"

// climber is a game with a folder of saves.
type climber struct {
	*Manager
	t             *testing.T
	folder, crags string
	frame         *world.Frame
}

func newClimber(t *testing.T, folder string) *climber {
	t.Helper()
	c := &climber{Manager: NewManager(simtest.Tumbledown(), netplay.Options{Name: "Ada"}), t: t, folder: folder}
	c.crags = ledges
	c.Book = saves.NewBook(folder, c.Game)
	testenv.Must(t, c.Book.Read())
	t.Cleanup(c.Close)
	return c
}

func (c *climber) until(what string, holds func() bool) {
	c.t.Helper()
	for began := time.Now(); !holds(); c.Update(time.Now()) {
		if c.Err != nil || time.Since(began) > time.Minute {
			c.t.Fatalf("still not: %s (%v)", what, c.Err)
		}
		time.Sleep(time.Millisecond)
	}
}

func (c *climber) enter(load *Load) {
	c.t.Helper()
	c.Enter(load)
	c.until("loaded", func() bool { return c.task == nil })
	testenv.Must(c.t, c.Err)
	if !c.Status.Online {
		c.step(1)
	}
}

// startAt starts a climb of ledges at one of them.
func (c *climber) startAt(crag, tier int) {
	c.t.Helper()
	slot := &saves.Slot{}
	slot.Save = climb.Save{Seed: 7, Tier: tier, Crag: crag}
	slot.Crags = c.crags
	c.enter(LoadSaved(c.Game, slot))
}

// useLastingLedge is for a game with others, whose time is real. Its ledge waits for as long as a join takes.
func (c *climber) useLastingLedge() {
	c.t.Helper()
	text, err := os.ReadFile(filepath.Join(ledges, "ledge.json"))
	testenv.Must(c.t, err)
	c.crags = c.t.TempDir()
	text = bytes.Replace(text, []byte(`"calm_time": 2`), []byte(`"calm_time": 600`), 1)
	testenv.Must(c.t, os.WriteFile(filepath.Join(c.crags, "ledge.json"), text, 0o666))
}

// winWith hosts the last crag, and kicks its brake once a guest has joined.
func (c *climber) winWith(guest *climber) {
	c.t.Helper()
	c.Host("127.0.0.1:0")
	guest.Join(c.Status.Invite)
	guest.until("the guest has a result", func() bool {
		if guest.run != nil {
			c.Current.Hold(action.State{}, world.Kick)
		}
		return guest.Result() != nil
	})
}

func (c *climber) step(ticks int) {
	for range ticks {
		testenv.Must(c.t, c.Current.Step())
	}
	c.frame = c.Picture().Frame
	c.Update(time.Now())
}

// ride kicks the brake, and goes up.
func (c *climber) ride() {
	c.step(60)
	c.Current.Hold(action.State{}, world.Kick)
	c.step(80)
}

// onDisk returns what a game that was started now would find.
func (c *climber) onDisk() *saves.Book {
	c.t.Helper()
	c.Book.Wait()
	book := saves.NewBook(c.folder, c.Game)
	testenv.Must(c.t, book.Read())
	return book
}

func (c *climber) wantSaves(crags ...int) {
	c.t.Helper()
	var found []int
	for _, slot := range c.onDisk().Climbs {
		found = append(found, slot.Crag)
	}
	if slices.Sort(found); !slices.Equal(found, crags) {
		c.t.Fatalf("climbs are saved at the crags %v, want %v", found, crags)
	}
}

func TestTheRideUpSavesAClimbAndItsWinIsCountedOnce(t *testing.T) {
	c := newClimber(t, t.TempDir())
	c.startAt(5, 1)
	c.ride()
	c.wantSaves(6)

	again := newClimber(t, c.folder)
	again.enter(LoadSaved(again.Game, again.Book.Climbs[0]))
	if status, _ := climb.Status(again.frame); status.Crag != 6 || status.Seed != 7 || len(again.OtherClimbs()) != 0 {
		t.Fatalf("it goes on with %+v", status)
	}
	again.ride()
	again.step(30)
	again.wantSaves()
	r, progress := again.Result(), again.onDisk().Progress
	if r == nil || !r.Score.Won() || !r.Gains.Best || r.Gains.Tier != 2 || r.Party[0].Name != "Ada" {
		t.Fatalf("the result is %+v", r)
	}
	if progress.AllWins() != 1 || progress.Tiers() != 2 || progress.Worn() != hat.Named("pail") {
		t.Errorf("the file has %+v", progress)
	}
}

func TestALostClimbIsOverAndANewOneLeavesASavedOneAlone(t *testing.T) {
	c := newClimber(t, t.TempDir())
	c.startAt(3, 1)
	c.ride()
	c.startAt(1, 1)
	c.wantSaves(4)
	c.ride()
	c.wantSaves(2, 4)
	c.step(200)
	c.wantSaves(4)
	if r := c.Result(); r == nil || r.Result != climb.LiftFell || r.Score.Crags != 1 || c.Book.Progress.AllWins() != 0 {
		t.Errorf("the result is %+v", r)
	}
}

var tinkerings = map[string]func(*climber) error{
	"edited":  func(c *climber) error { return c.Current.Edit("crate.body.mass", "900") },
	"rewound": func(c *climber) error { return c.Current.PlayOn(c.picture.Level, c.frame) },
}

func TestAClimbThatIsTinkeredWithKeepsItsSaveAndEarnsNothing(t *testing.T) {
	for name, tinker := range tinkerings {
		c := newClimber(t, t.TempDir())
		c.startAt(5, 1)
		c.ride()
		testenv.Must(t, tinker(c))
		c.ride()
		c.wantSaves(6)
		r, told := c.Result(), strings.Join(c.TakeNotices(), " ")
		if r == nil || !r.Score.Won() || r.Ranked || c.onDisk().Progress.AllWins() != 0 ||
			!strings.Contains(told, "tinkered") {
			t.Errorf("%s, it ends with %+v, and the player is told %q", name, r, told)
		}
	}
}

func TestPracticeALockedTierAndAFolderOfCragsEarnNothing(t *testing.T) {
	c := newClimber(t, t.TempDir())
	for name, start := range map[string]func(){
		"practice":      func() { c.enter(StartLoad(c.Game, filepath.Join(ledges, "ledge.json"))) },
		"a locked tier": func() { c.startAt(6, 2) },
		"a folder":      func() { c.enter(LoadClimb(c.Game, levels.Climb{Crags: ledges})) },
	} {
		start()
		for rides := 0; c.Result() == nil && rides < climb.Length; rides++ {
			c.ride()
		}
		if r := c.Result(); r == nil || r.Result != climb.Won || len(c.onDisk().Progress.Best) != 0 {
			t.Errorf("%s ends with %+v, and leaves %+v", name, r, c.onDisk().Progress)
		}
	}
}

func TestASaveWhoseCragIsGoneGoesOnAtAnother(t *testing.T) {
	folder, crags := t.TempDir(), t.TempDir()
	testenv.Must(t, os.CopyFS(crags, os.DirFS(ledges)))
	testenv.Must(t, os.WriteFile(filepath.Join(folder, "climb-7.json"), fmt.Appendf(nil, `{"seed": 7, "crag": 4,
		"level": "mine.json", "visited": ["lost.json"], "cargo": ["Statue"], "crags": %q}`, crags), 0o666))
	c := newClimber(t, folder)
	c.enter(LoadSaved(c.Game, c.Book.Climbs[0]))
	if status, _ := climb.Status(c.frame); status.Crag != 4 || status.Title != "The Ledge" || status.Gold != 100 {
		t.Errorf("it goes on with %+v", status)
	}
}

func TestAGuestEarnsHatsFromAWinButTheSaveIsTheHosts(t *testing.T) {
	host, guest := newClimber(t, t.TempDir()), newClimber(t, t.TempDir())
	host.useLastingLedge()
	host.startAt(6, 1)
	host.winWith(guest)
	if !guest.onDisk().Progress.Has(hat.Named("pail")) || len(guest.Result().Party) != 2 {
		t.Errorf("the guest's result is %+v", guest.Result())
	}
	guest.wantSaves()
}

func TestAGuestEarnsNothingFromAClimbThatWasTinkeredWithBeforeTheyJoined(t *testing.T) {
	for name, tinker := range tinkerings {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			host, guest := newClimber(t, t.TempDir()), newClimber(t, t.TempDir())
			host.useLastingLedge()
			host.startAt(5, 1)
			testenv.Must(t, tinker(host))
			host.ride()
			host.winWith(guest)
			r, told := guest.Result(), strings.Join(guest.TakeNotices(), " ")
			wins := guest.onDisk().Progress.AllWins()
			if !r.Score.Won() || r.Ranked || wins != 0 || !strings.Contains(told, "tinkered") {
				t.Errorf("it ends with %+v, and the guest is told %q", r, told)
			}
		})
	}
}

func TestTheBestMomentPlaysAgainAsItHappened(t *testing.T) {
	c := newClimber(t, t.TempDir())
	c.startAt(6, 1)
	happened := map[world.Tick]uint64{}
	for range 260 {
		c.Current.Hold(action.State{Right: int8(c.frame.Tick%3) * 20}, 0)
		c.step(1)
		happened[c.frame.Tick] = c.frame.Checksum()
	}
	moment := c.BestMoment()
	if moment == nil || moment.Caption != "Into the bucket goes a crate" {
		t.Fatalf("the best moment is %q", cmp.Or(moment, &Moment{}).Caption)
	}
	rerun, rounds := NewRerun(moment), 0
	for last := rerun.Frame.Tick; rounds < 2; last = rerun.Frame.Tick {
		rerun.Advance(0.1)
		f := rerun.Frame
		if f.Tick < last {
			rounds++
		} else if f.Checksum() != happened[f.Tick] {
			t.Fatalf("tick %d of the rerun differs", f.Tick)
		}
		if off := ragdoll.Center(f, moment.Subject).Distance(rerun.Focus); off > 0.3*rerun.Eye.Distance(rerun.Focus) {
			t.Fatalf("at tick %d the crate is %g m from the middle of the picture", f.Tick, off)
		}
	}
	c.step(600)
	if m := &c.follower.moments; len(m.keys) > keys || len(m.inputs) > keys*keyEvery {
		t.Errorf("it holds %d frames and %d inputs", len(m.keys), len(m.inputs))
	}
}

func TestAnInvitedBotComesAlongUntilItIsSentHome(t *testing.T) {
	c := newClimber(t, t.TempDir())
	c.startAt(1, 1)
	c.InviteBot(true)
	c.step(2)
	if _, there := c.Bot(); !there || c.frame.Avatar(1) == 0 || len(c.Guests()) != 0 {
		t.Fatalf("the players are %+v", c.Status.Players)
	}
	c.InviteBot(false)
	c.step(2)
	if told := c.TakeNotices(); c.frame.Avatar(1) != 0 || !slices.Contains(told, botName+" left") {
		t.Errorf("the players are %+v, and the notices %q", c.Status.Players, told)
	}
}

func TestEachOfAPartyGetsATitleOfTheirOwn(t *testing.T) {
	party := awardTitles([]climb.Tally{{Seat: 3, Falls: 9, Hauled: 900}, {Seat: 1, Falls: 4, Hauled: 300}},
		[]string{"Ada", "Bo", "", ""})
	var got []string
	for _, member := range party {
		got = append(got, member.Name+", "+member.Title+": "+strings.Join(member.Deeds, ", "))
	}
	if want := []string{
		"Ada, the Pack Mule: hauled 300 kg, fell off 4 times", "Bo, Moral Support: ",
		"Player 3, Gravity's Darling: fell off 9 times, hauled 900 kg",
	}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
