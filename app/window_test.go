//go:build cgo && linux

package app

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestAPersonThrowsTheMonsterOffTheMap(t *testing.T) {
	recording := filepath.Join(t.TempDir(), "win.replay")
	d := sitDown(t, "hall", "--size", "256x144", "--watch", "player0,enemy", "--record", recording)
	d.until("the monster is off the map", func() bool {
		me, monster := d.see("player0"), d.see("enemy")
		distance := math.Hypot(monster.Position[0]-me.Position[0], monster.Position[2]-me.Position[2])
		switch {
		case monster.Position[1] < -1 || monster.Components.Body.Mass == 0: // It is falling, or gone.
			d.walk(false)
		case me.Components.RagdollOwner != nil:
			d.walk(false)
			d.do("key space")
		case me.Components.Grabber.Held != "":
			atEdge := me.Position[2] < -6.5
			d.walk(!atEdge && d.walking)
			if d.lookAt([3]float64{0, 3, -14}) {
				d.walk(!atEdge)
				if atEdge {
					d.do("click 3")
					d.wait(60)
				}
			}
		case monster.Components.RagdollOwner != nil:
			d.walk(distance > 2.4 && d.walking)
			if d.lookAt(monster.Position) {
				d.walk(distance > 2.4)
				if !d.walking {
					d.do("click 1")
					d.wait(30)
				}
			}
		case distance < 3.1:
			d.walk(false)
			d.do("click 3")
			d.lookAt([3]float64{monster.Position[0], 1.4, monster.Position[2]})
		default:
			d.walk(d.lookAt([3]float64{monster.Position[0], 1.4, monster.Position[2]}) && distance > 5.5)
		}
		return slices.Contains(d.happened(), "game_over enemy ")
	})
	wantInOrder(t, d.happened(), winningEvents...)

	d.do("key ctrl+q")
	<-d.ended
	if last := parse[line](t, succeed(t, "replay", "--verify", recording)[0]); !d.game.ProcessState.Success() ||
		!last.ObjectiveComplete {
		t.Errorf("it quit with %v, and its recording ends with %+v", d.game.ProcessState, last)
	}
}

// bare draws quickly, even in software.
const bare = `{"entities": [{"name": "100%d ##crate", "prefab": "crate", "position": [0, 0, 9]},
	{"position": [0, -0.5, 0], "components": {"collider": {"size": [30, 1, 30]}}}]}`

func TestTwoWindowsPlayTogether(t *testing.T) {
	level, recording := write(t, "bare.json", bare), filepath.Join(t.TempDir(), "guest.replay")
	// A script leaves the keys and the mouse to the guest.
	still := write(t, "still.jsonl", `{"tick":1,"player":0,"look":[0,0]}`)
	host := sitDown(t, level,
		"--size", "160x90", "--watch", "player0,player1", "--host", "127.0.0.1:0", "--script", still)
	host.lock.Lock()
	invite := host.invite
	host.lock.Unlock()
	guest := sitDown(t, "--join", invite,
		"--size", "256x144", "--watch", "player0,player1", "--name", "Bo", "--record", recording)
	guest.do("mousemove 200 100")
	guest.until("the guest has an avatar", func() bool { return guest.see("player1").Components.Body.Mass > 0 })
	host.until("the host sees the guest jump", func() bool {
		guest.do("key space") // again and again, since the guest's ticks begin before its window shows them
		return slices.Contains(host.happened(), "jumped player1 ")
	})

	tick := max(host.see("player1").Tick, guest.see("player1").Tick)
	guest.until("the guest has caught up", func() bool { return guest.see("player1").Tick > tick })
	guest.do("key ctrl+q")
	<-guest.ended
	host.until("the host sees the guest leave", func() bool { return host.see("player1").Components.Body.Mass == 0 })
	if last := parse[line](t, succeed(t, "replay", "--verify", recording)[0]); last.Tick <= tick ||
		!slices.Contains(guest.happened(), "jumped player1 ") {
		t.Errorf("the guest's recording ends at tick %d, after %q: %s", last.Tick, guest.happened(), &guest.stderr)
	}
}

func TestAScreenshotShowsItsTickAndTheViewChangesNothing(t *testing.T) {
	shoot := func(tick string) image.Image {
		file := filepath.Join(t.TempDir(), "shot.png")
		flags := []string{"hall", "--script", "testdata/win.jsonl", "--watch", "enemy"}
		output, err := windowed(t,
			slices.Concat([]string{"play", "--quality", "low", "--size", "320x180", "--screenshot", file,
				"--at-tick", tick}, flags)...).Output()
		if want := tumbledown(t,
			slices.Concat([]string{"sim", "--players", "1", "--ticks", tick}, flags)...).stdout; err != nil ||
			string(output) != want {
			t.Fatalf("play printed (%v)\n%s\nand sim\n%s", err, output, want)
		}
		data, _ := os.ReadFile(file)
		picture, err := png.Decode(bytes.NewReader(data))
		if err != nil || picture.Bounds().Size() != image.Pt(320, 180) {
			t.Fatalf("the screenshot is no PNG of 320x180 (%v)", err)
		}
		return picture
	}
	green := func(picture image.Image) (pixels int) {
		for i := range 320 * 180 {
			if r, g, b, _ := picture.At(i%320, i/320).RGBA(); g > r*9/8 && g > b*3/2 {
				pixels++
			}
		}
		return pixels
	}
	if far, near := green(shoot("0")), green(shoot("70")); far < 30 || near < 3*far {
		t.Errorf("the green monster covers %d pixels from the spawn, and %d at the kick", far, near)
	}
}

func TestWithNoDisplayOrNoOpenGL41PlaySaysSoInASentence(t *testing.T) {
	for variable, want := range map[string]string{
		"DISPLAY=": "there is no display", "MESA_GL_VERSION_OVERRIDE=3.3": "needs OpenGL 4.1",
	} {
		play := windowed(t, "play", "hall", "--screenshot", filepath.Join(t.TempDir(), "shot.png"))
		play.Env = append(play.Env, variable, "LIBGL_ALWAYS_SOFTWARE=1")
		output, _ := play.CombinedOutput()
		if said := string(output); play.ProcessState.ExitCode() != 1 ||
			!strings.Contains(said, want) || strings.Count(said, "\n") != 1 {
			t.Errorf("with %s: exit %d: %s", variable, play.ProcessState.ExitCode(), said)
		}
	}
}
