//go:build cgo && unix

package menu

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/saves"
	"tumbledown/app/internal/session"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/hat"
	"tumbledown/sim/world"
	"tumbledown/tests/soundtest"
	"tumbledown/tests/testenv"
)

// withSaves gives the title a climb at its last crag, which falls after three seconds, and a win at tier 1.
func (r *rig) withSaves(t *testing.T) (save string) {
	t.Helper()
	folder := t.TempDir()
	save = filepath.Join(folder, "climb-7.json")
	testenv.Must(t, os.WriteFile(save, []byte(`{"seed": 7, "crag": 6, "crags": "../../testdata/crags"}`), 0o666))
	testenv.Must(t, os.WriteFile(filepath.Join(folder, "progress.json"),
		[]byte(`{"wins": [1], "hats": ["pail"], "bot": true}`), 0o666))
	r.Session.Book = saves.NewBook(folder, r.Session.Game)
	t.Cleanup(r.Session.Book.Wait)
	return save
}

// play waits for the level that was chosen, and runs some ticks of it.
func (r *rig) play(t *testing.T, ticks int) climb.Report {
	t.Helper()
	soundtest.Await(t, "the level has loaded", func() bool {
		r.Session.Update(time.Now())
		return !r.busy()
	})
	r.settle()
	r.Home = Pause
	for range ticks {
		testenv.Must(t, r.Session.Current.Step())
	}
	status, _ := climb.Status(r.Session.Picture().Frame)
	r.Session.Update(time.Now())
	return status
}

// showResults loses the saved climb, and opens the page of that.
func (r *rig) showResults(t *testing.T) {
	t.Helper()
	r.withSaves(t)
	r.press(enter, enter)
	r.play(t, 200)
	r.ShowResults()
	r.settle()
	r.resultsSince--
}

func TestPlayContinuesAClimbWhoseResultsLeadToTheNext(t *testing.T) {
	r := newRig(t)
	r.withSaves(t)
	r.press(enter, enter)
	status := r.play(t, 200)
	if _, hasBot := r.Session.Bot(); status.Crag != 6 || !hasBot || r.IsOpen() || r.Session.Result() == nil {
		t.Fatalf("it plays %+v with %+v", status, r.Session.Status.Players)
	}

	r.ShowResults()
	r.settle()
	r.press(enter)
	if r.busy() || !r.Behind.Moment {
		t.Fatal("a press that was meant for the game closed the results")
	}
	r.resultsSince--
	r.press(down, enter)
	if copied := imgui.ClipboardText(); copied != "7" {
		t.Errorf("the seed was copied as %q", copied)
	}
	r.press(up, enter)
	if status = r.play(t, 1); status.Crag != 1 || status.Seed == 7 || r.IsOpen() {
		t.Errorf("the next climb is %+v", status)
	}
}

func TestFriendsChatBesideTheResultsWhichStayOpen(t *testing.T) {
	r := newRig(t)
	r.showResults(t)
	r.OpenChat()
	r.settle()
	r.press(imgui.KeyEscape)
	r.OpenChat()
	r.settle()
	imgui.CurrentIO().AddInputCharactersUTF8("Again?")
	r.settle()
	r.press(enter)
	r.usePad()
	r.OpenChat()
	r.settle()
	r.padBack()
	r.OpenChat()
	r.settle()
	r.press(padDown, padA)
	var said []string
	for _, line := range r.Session.Current.TakeChat() {
		said = append(said, line.Text)
	}
	if !slices.Equal(said, []string{"Again?", "Wait for me!"}) || r.Chatting() || !r.ShowsResults() {
		t.Fatalf("%q was said, and it shows %q", said, r.shown().title)
	}
	r.press(padDown, padRight, padA)
	if !r.Behind.Mirror {
		t.Errorf("the page has not got the gamepad back, and it shows %q", r.shown().title)
	}
}

func TestAClimbForFriendsWaitsUntilTheHostSetsOut(t *testing.T) {
	defer func(usual string) { session.DefaultAddress = usual }(session.DefaultAddress)
	session.DefaultAddress = "127.0.0.1:0"
	r := newRig(t)
	r.withSaves(t)
	r.Sound.Settings.Muted = true // so that nobody is asked how to talk
	r.press(enter, end, enter, imgui.KeyHome, down, enter)
	r.play(t, 0)
	if !r.Session.Status.Online || r.Session.InClimb() || r.shown().title != "Friends" {
		t.Fatalf("it shows %q, in %s", r.shown().title, r.Session.Level)
	}
	r.escape()
	r.press(imgui.KeyHome, down, down, enter)
	r.play(t, 0)
	if !r.Session.InClimb() || !r.Session.Status.Online || r.IsOpen() {
		t.Errorf("it shows %q, in %s", r.shown().title, r.Session.Level)
	}
}

func TestOnlyWhatHasBeenEarnedCanBeChosen(t *testing.T) {
	r := newRig(t)
	r.withSaves(t)
	r.press(enter, down, down, enter, right, right, enter)
	if r.tier != 1 {
		t.Errorf("the first tier was chosen and then a locked one, which gives tier %d", r.tier)
	}
	r.press(imgui.KeyHome, left, left, down, left, left, right, enter, right, enter)
	if worn := r.Session.Book.Progress.Worn(); worn != hat.Named("pail") || r.Behind.Hat != hat.Named("chef") {
		t.Errorf("hat %d is worn, and hat %d is tried on", worn, r.Behind.Hat)
	}
}

func TestASavedClimbIsGivenUpOnlyAfterAQuestion(t *testing.T) {
	r := newRig(t)
	save := r.withSaves(t)
	exists := func() bool {
		r.Session.Book.Wait()
		_, err := os.Stat(save)
		return err == nil
	}
	r.press(enter, up, right, down, right, enter, enter)
	if !exists() {
		t.Fatal("the first answer deleted it")
	}
	r.press(imgui.KeyHome, down, right, enter, down, enter)
	if exists() {
		t.Error("it is still there")
	}
}

func TestAGamepadAloneTypesASeedAndTurnsTheTabs(t *testing.T) {
	r := newRig(t)
	r.withSaves(t)
	r.usePad()
	r.press(padA, padDown, padDown, padDown, padA)
	r.press(padA, padRight, padA, padDown, padA, padDown, padDown, padRight, padA)
	if r.seed != "125" || r.shown().title != "The climb" {
		t.Errorf("the seed is %q, on the page %q", r.seed, r.shown().title)
	}
	r.press(imgui.KeyGamepadL1, imgui.KeyGamepadL1)
	if !r.Behind.Mirror {
		t.Errorf("the bumper led to tab %d, and not to the hats", r.climbTab)
	}
}

func TestAfterTheKeypadANewClimbHasTheFocusAndNotTheSavedOne(t *testing.T) {
	r := newRig(t)
	r.withSaves(t)
	r.usePad()
	r.press(padA, padDown, padDown, padDown, padA, padA)
	r.padBack()
	r.press(padA)
	if r.seed != "" || !r.busy() {
		t.Errorf("the seed %q has not been used, and it shows %q", r.seed, r.shown().title)
	}
}

func TestASeedIsFoundInWhatAFriendSent(t *testing.T) {
	for sent, want := range map[string]string{"482113\n": "482113", "tier 2, seed 9001!": "9001", "hello": ""} {
		if got := digitsOf(sent); got != want {
			t.Errorf("%q gives %q, want %q", sent, got, want)
		}
	}
}

func TestTheResultsOfAnyPartyFitTheirPage(t *testing.T) {
	r := newRig(t)
	r.showResults(t)
	result := r.Session.Result()
	result.Gains = saves.Gains{Best: true, Tier: 2, Hats: []hat.Kind{hat.Named("pail"), hat.Named("topper")}}
	for _, screen := range []imgui.Vec2{{X: 1280, Y: 720}, {X: 640, Y: 360}} {
		imgui.CurrentIO().SetDisplaySize(screen)
		for count := range world.MaxPlayers + 1 {
			result.Party = slices.Repeat([]session.Member{{Name: "Ada", Title: "the Magpie"}}, count)
			r.settle()
			if hidden := imgui.CurrentContext().NavWindow().ScrollMax().Y; hidden > 0 {
				t.Errorf("with %d players at %v, %g pixels are out of sight", count, screen, hidden)
			}
		}
	}
}
