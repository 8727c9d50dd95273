//go:build cgo && linux

package shell

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/gfx"
	"tumbledown/tests/testenv"
)

func (r *rig) resize(width, height int) {
	r.t.Helper()
	r.x(fmt.Sprint("search --name Tumbledown windowsize ", width, height))
	r.until("the window has its size", func() bool { w, h := r.window.Size(); return w == width && h == height })
}

func TestEveryScreenTakesAnySizeAndFramesOfNoLength(t *testing.T) {
	r := start(t, Options{Level: home(t)})
	squeeze := func() {
		for _, size := range [][2]int{{1, 1}, {16, 16}, {3, 300}, {8192, 2}, {320, 180}} {
			r.resize(size[0], size[1])
			testenv.Must(t, r.frame(0))
			r.frames(2)
		}
	}
	for _, keys := range []string{"", "F1 F3", "F1 F3 Escape", "End Up Up Return Right"} {
		r.keys(keys)
		squeeze()
	}
	testenv.Must(t, r.openEditor(r.Level))
	r.show(r.editor)
	r.keys("ctrl+a space")
	squeeze()
	if r.messages.Len() > 0 {
		t.Error(&r.messages)
	}
}

func TestAHiddenWindowDrawsNothingRestsAndPlaysOn(t *testing.T) {
	r := start(t, Options{Level: home(t), Host: "127.0.0.1:0"})
	r.x("search --name Tumbledown windowunmap")
	r.until("it is hidden", func() bool { return r.unseen })
	r.renderer.Draw(nil, 0, 0) // clears its figures
	tick, began := r.player.Frame.Tick, time.Now()
	for range 15 {
		r.frames(1)
		r.window.Rest(r.unseen)
	}
	if took := time.Since(began); took < 400*time.Millisecond || r.renderer.Stats().DrawCalls > 0 {
		t.Errorf("15 frames took only %v, or drew: %+v", took, r.renderer.Stats())
	}
	r.until("the game has gone on", func() bool { return r.player.Frame.Tick > tick+20 })
	r.x("search --name Tumbledown windowmap")
	r.until("it draws again", func() bool { return r.renderer.Stats().DrawCalls > 0 })
}

func TestSlowFramesLowerOnlyAQualityThatNobodyChose(t *testing.T) {
	r := start(t, Options{Level: home(t)})
	crawl := func() gfx.Quality {
		for range 100 {
			r.governQuality(time.Second / 10)
		}
		return r.renderer.Quality
	}
	r.renderer.Quality = gfx.High
	if got := crawl(); got != gfx.High {
		t.Errorf("a chosen quality fell to %v", got)
	}
	r.renderer.Quality = gfx.Low
	r.burst("key --delay 5 Escape End Up Up Return Left Down Left") // Video, Automatic
	if before := r.renderer.Quality; before != gfx.High || crawl() != gfx.Low || r.settings.Video.Quality != nil {
		t.Errorf("an automatic one went from %v to %v, and is kept as %v", before, crawl(), r.settings.Video.Quality)
	}
}

func TestLettersThatTheGamesFontLacksComeFromTheSystemsOnceTheyAreDrawn(t *testing.T) {
	_, err := os.Stat("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc")
	testenv.Need(t, err == nil, "fonts-wqy-microhei")
	r := start(t, Options{Level: home(t)})
	const name = "小明 さくら 민준"
	has := func() (letters int) {
		r.frames(1)
		r.window.AwaitFonts()
		r.frames(1)
		for _, letter := range strings.ReplaceAll(name, " ", "") {
			if r.window.Bold.IsGlyphInFont(imgui.Wchar(letter)) {
				letters++
			}
		}
		return letters
	}
	if has() > 0 {
		t.Error("a font was loaded that nothing needs")
	}
	r.hud.Post(name + " is here")
	if letters := has(); letters != 7 {
		t.Errorf("it has %d of the 7 letters", letters)
	}
}
