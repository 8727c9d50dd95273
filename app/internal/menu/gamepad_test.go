//go:build cgo && unix

package menu

import (
	"errors"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/controls"
	"tumbledown/app/internal/session"
	"tumbledown/netplay"
	"tumbledown/sim/feature/hat"
	"tumbledown/tests/soundtest"
	"tumbledown/tests/testenv"
)

func (r *rig) until(t *testing.T, what string, holds func() bool) {
	t.Helper()
	soundtest.Await(t, what, func() bool {
		r.Session.Update(time.Now())
		r.frame(controls.State{})
		return holds()
	})
	r.settle()
}

func TestAGamepadAloneWearsAHatAndPractisesACrag(t *testing.T) {
	r := newRig(t)
	r.withSaves(t)
	r.usePad()
	r.press(padA, padDown, padDown, padDown, padDown) // to a switch that the next tab has nothing in place of
	r.press(padRB, padRB, padRB, padDown, padRight, padA)
	if worn := r.Session.Book.Progress.Worn(); worn != hat.Named("pail") {
		t.Fatalf("hat %d is worn, and hat %d is tried on", worn, r.Behind.Hat)
	}
	r.press(imgui.KeyGamepadL1, padA)
	if status := r.play(t, 1); !status.Practice || r.IsOpen() {
		t.Errorf("it plays %+v, and shows %q", status, r.shown().title)
	}
}

func TestAGamepadAloneHostsJoinsWatchesAndTakesASeat(t *testing.T) {
	defer func(usual string) { session.DefaultAddress = usual }(session.DefaultAddress)
	session.DefaultAddress = "127.0.0.1:0"
	r := newRig(t)
	r.usePad()
	r.press(padDown, padDown, padA, padA, padA, padA) // with push to talk
	if imgui.ClipboardText() != r.Session.Status.Invite.String() {
		t.Fatalf("the invite was not copied, and it shows %q", r.shown().title)
	}
	r.press(padDown, padDown, padDown, padDown, padDown, padDown, padA)
	if r.request.Kind != ToggleNetwork {
		t.Fatalf("the foot of the page asks for %+v", r.request)
	}

	level, err := netplay.Load(r.Session.Game.FromText("empty.json", []byte("{}")))
	testenv.Must(t, err)
	host := netplay.Play(level, netplay.Options{Seats: 2})
	defer host.Close()
	testenv.Must(t, host.Host("127.0.0.1:0"))
	guest := netplay.Join(r.Session.Game, host.Status().Invite, netplay.Options{})
	defer guest.Close()
	r.until(t, "the game is full", func() bool { return guest.Status().Player >= 0 })
	imgui.SetClipboardText(host.Status().Invite.String())
	r.OpenTitle()
	r.settle()
	r.press(padDown, padDown, padDown, padA, padA)
	r.until(t, "it is turned away", func() bool { return errors.Is(r.Session.Status.Err, netplay.ErrFull) })
	r.press(padA)
	r.until(t, "it watches", func() bool { return r.Session.Status.Spectating && !r.IsOpen() })
	r.Home = Pause
	guest.Close()
	r.until(t, "a seat is free", func() bool { return r.Session.Status.SeatFree() })
	r.Open()
	r.settle()
	r.press(padDown, padA)
	r.until(t, "it plays", func() bool { return r.Session.Status.Player >= 0 })
}

func TestAGamepadAloneLeavesTheResultsByWayOfAScoreAndGivesUpASave(t *testing.T) {
	r := newRig(t)
	r.showResults(t)
	r.usePad()
	r.press(padDown, padRight, padA, padRB, padDown, padA) // Hats and scores, Scores, the first of them
	if r.seed != "7" || r.climbTab != climbTab {
		t.Fatalf("the seed is %q, in tab %d of %q", r.seed, r.climbTab, r.shown().title)
	}
	for range 3 {
		r.padBack()
	}
	if r.IsOpen() {
		t.Fatalf("B does not lead out of %q", r.shown().title)
	}

	r.Session.Leave()
	r.play(t, 0)
	r.withSaves(t)
	r.OpenTitle()
	r.settle()
	r.press(padA, padRB, padRight, padA, padDown, padA)
	if len(r.Session.Book.Climbs) != 0 {
		t.Errorf("the save is still there, and it shows %q", r.shown().title)
	}
}
