//go:build cgo && linux

package shell

import (
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/sound"
	"tumbledown/netplay"
	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

// wantChat waits for the feed to hold some lines, each with its speaker before it.
func (r *rig) wantChat(want string) {
	r.t.Helper()
	r.until("the chat is "+want, func() bool {
		var lines []string
		for _, line := range r.hud.Chat.Lines(r.view.Time, true) {
			lines = append(lines, line.Name+"|"+line.Text)
		}
		return strings.Join(lines, ";") == want
	})
}

func TestWhatIsTypedMovesNobodyAndIsReadByAllWhoHaveNotMutedTheSpeaker(t *testing.T) {
	r := start(t, Options{Level: home(t), Name: "Ada"})
	before := r.player.Frame.Pose(r.player.Avatar()).Position
	r.keys("t x Escape t")
	r.do("keydown w", "keyup w", "type --delay 0 %s##pm")
	r.keys("Return")
	r.wantChat("Ada|w%s##pm")
	moved := r.player.Frame.Pose(r.player.Avatar()).Position.Sub(before)
	if geom.Abs(moved.Z) > 0.001 || r.menu.IsOpen() || r.menu.Chatting() || r.player.Status.Paused {
		t.Errorf("the player moved by %v, or the game did not go on: %+v", moved, r.player.Status)
	}

	r.sound.Settings.Muted = true // so that nobody is asked how to talk
	r.session.Host("127.0.0.1:0")
	r.settle()
	guest := netplay.Join(simtest.Tumbledown(), r.session.Status.Invite, netplay.Options{Name: "Bo"})
	defer guest.Close()
	r.until("the guest plays", func() bool { return r.player.Frame.Avatar(1) != 0 })
	if err := guest.Chat(strings.Repeat("語", netplay.MaxChat+1)); err == nil || guest.Chat("你好\n👍") != nil {
		t.Errorf("a line that is too long gave %v, or one that is not was refused", err)
	}
	r.wantChat("Ada|w%s##pm;Bo|你好 👍")
	r.sound.Settings.SetFriend(r.session.Status.Players[1].ID, sound.Friend{Muted: true})
	if err := guest.Chat("unheard"); err != nil {
		t.Fatal(err)
	}
	heard := 0
	hear := func() int {
		heard += len(guest.TakeChat())
		return heard
	}
	r.until("the room has passed it on", func() bool { return hear() == 2 })
	longest := strings.Repeat("k", netplay.MaxChat)
	imgui.SetClipboardText(longest + "!")
	r.keys("Return ctrl+v Return") // It is refused, and stays to be mended.
	r.settle()
	r.keys("BackSpace Return")
	r.wantChat("Ada|w%s##pm;Ada|" + longest)
	r.until("the guest reads the host", func() bool { return hear() == 3 })
}
