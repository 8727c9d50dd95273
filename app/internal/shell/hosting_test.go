//go:build cgo && linux

package shell

import (
	"testing"
	"time"

	"tumbledown/app/internal/sound"
	"tumbledown/app/internal/window"
	"tumbledown/netplay"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

func (r *rig) wantMicrophone(when string, want sound.MicrophoneState) {
	r.t.Helper()
	if got, _ := r.sound.Microphone(); got != want {
		r.t.Fatalf("%s, the microphone's state is %d, want %d", when, got, want)
	}
}

func (r *rig) quickly(keys string) {
	r.t.Helper()
	r.burst("key --delay 5 " + keys)
}

func TestALinkAsksBeforeItContactsAnyoneAndThenHowToTalk(t *testing.T) {
	level, err := netplay.Load(simtest.Tumbledown().FromText("bare.json", []byte(bare)))
	testenv.Must(t, err)
	server, err := netplay.Serve(level, netplay.ServerOptions{Listen: "127.0.0.1:0", Rooms: 1})
	testenv.Must(t, err)
	defer server.Close()
	invite := server.Rooms()[0].Invite
	r := start(t, Options{Level: home(t), Link: &invite})
	if _, received, dropped := server.Traffic(); received+dropped > 0 || !r.menu.Asking() {
		t.Fatalf("the host has had %d bytes, and it asks: %v", received, r.menu.Asking())
	}
	r.keys("Return")
	r.until("it has joined, and asks",
		func() bool { return r.player.Level != nil && r.player.Status.Online && r.menu.Asking() })
	r.settle()
	r.wantMicrophone("while it asks", sound.Unchosen)
	r.keys("Escape")
	r.wantMicrophone("with no answer", sound.Unchosen)
	r.quickly("m Down Down Return")
	r.settle()
	r.wantMicrophone("once muted", sound.Muted)
	if !r.saved().Sound.Muted || r.menu.IsOpen() {
		t.Errorf("the file has %+v, and the menu is open: %v", r.saved().Sound, r.menu.IsOpen())
	}
}

func TestMuteWorksOnEveryScreenButNotWhileTyping(t *testing.T) {
	level := home(t)
	r := start(t, Options{Level: level, Host: "127.0.0.1:0"})
	r.wantMicrophone("from the command line", sound.Unchosen)
	if r.window.Mode() != window.Playing {
		t.Fatal("a command line did not lead straight into the game")
	}
	r.quickly("m Down Return")
	for _, step := range []struct {
		where, keys string
		want        sound.MicrophoneState
	}{
		{"in the game", "m", sound.Muted},
		{"in the inspector", "F1 m", sound.Quiet},
		{"in the menu", "F1 Escape m", sound.Muted},
		{"in a name", "End Up Up Return Down Return m Return", sound.Muted},
		{"in the settings", "m", sound.Quiet},
		{"in the editor", "Escape Escape F5 m", sound.Muted},
		{"in its palette", "space m Escape", sound.Muted},
		{"with Ctrl", "ctrl+m", sound.Muted},
		{"in the editor again", "m", sound.Quiet},
	} {
		if step.where == "in the editor" {
			testenv.Must(t, r.openEditor(level))
		}
		r.quickly(step.keys)
		r.frames(1)
		r.wantMicrophone("after M "+step.where, step.want)
	}
	r.burst("keydown ctrl keydown v")
	defer r.x("keyup v keyup ctrl")
	if !r.inEditor() || r.input.Down != 0 {
		t.Errorf("pasting holds the actions %b", r.input.Down)
	}
}

func TestAHostIsAskedBeforeLeavingGuestsWhoCanThenHost(t *testing.T) {
	level := home(t)
	r := start(t, Options{Level: level})
	edit := func() {
		testenv.Must(t, r.openEditor(level))
		r.quickly("F5 Tab") // Its panels are slow to draw.
	}
	for _, way := range []struct {
		name       string
		begin, try func()
		quits      bool
	}{
		{name: "Leave", try: func() { r.quickly("Escape End Up Return") }},
		{name: "Quit", try: func() { r.quickly("Escape End Return") }, quits: true},
		{name: "Ctrl+Q", try: func() { r.quickly("ctrl+q") }, quits: true},
		{name: "the close button", try: func() { r.handleWindow(window.Happened{Close: true}) }, quits: true},
		{name: "Ctrl+Q in the editor", begin: edit, try: func() { r.quickly("ctrl+q") }, quits: true},
		{name: "the editor's Quit", try: func() { edit(); r.quickly("space q u i t Return") }, quits: true},
		{name: "the editor's way back", try: func() { edit(); r.quickly("space t i t l e Return") }},
	} {
		r.quitting = false
		r.show(playing{r.gameView})
		r.menu.Close()
		r.session.Play(level)
		r.until("the level is played", func() bool { what, _ := r.session.Busy(); return what == "" })
		r.session.Host("127.0.0.1:0")
		guest := netplay.Join(simtest.Tumbledown(), r.session.Status.Invite, netplay.Options{Name: "Bo"})
		defer guest.Close()
		r.until("the guest hosts next", func() bool {
			status := guest.Status()
			return status.Phase == netplay.Playing && len(status.Players) == 2 && status.Players[1].Successor &&
				len(r.session.Guests()) == 1
		})
		if way.begin != nil {
			way.begin()
		}
		for _, answer := range []string{"Return", "Down Return"} {
			way.try()
			r.frames(1)
			if r.quitting || !r.menu.Asking() || guest.Status().Phase != netplay.Playing {
				t.Fatalf("%s did not ask, and the guest has %+v", way.name, guest.Status())
			}
			r.quickly(answer)
			r.frames(1)
			if answer == "Return" {
				r.menu.Dismiss()
				if !r.player.Status.Online || r.inEditor() != (way.begin != nil) {
					t.Fatalf("after a no to %s it has %+v, and edits: %v", way.name, r.player.Status, r.inEditor())
				}
			}
		}
		for limit := time.Now().Add(time.Minute); !guest.Status().Hosting; time.Sleep(time.Millisecond) {
			if time.Now().After(limit) {
				t.Fatalf("after %s the guest has %+v", way.name, guest.Status())
			}
		}
		if r.quitting != way.quits || !way.quits && !r.onTitle() {
			t.Errorf("after %s it quits: %v, and is on the title: %v", way.name, r.quitting, r.onTitle())
		}
	}
}

func TestADroppedLevelAsksBeforeItTakesTheGuestsAlong(t *testing.T) {
	r := start(t, Options{Level: home(t), Host: "127.0.0.1:0"})
	guest := netplay.Join(simtest.Tumbledown(), r.session.Status.Invite, netplay.Options{})
	defer guest.Close()
	r.until("the guest is in", func() bool { return len(r.session.Guests()) == 1 })
	r.handleWindow(window.Happened{Dropped: []string{"hall"}})
	r.settle()
	if what, _ := r.session.Busy(); what != "" || r.session.Level == "hall" {
		t.Fatal("it did not ask")
	}
	r.quickly("Down Return")
	r.until("the level has changed", func() bool { return r.session.Level == "hall" && len(r.session.Guests()) == 1 })
}
