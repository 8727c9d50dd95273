//go:build cgo && linux

package app

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tumbledown/internal/testenv"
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
				if d.walk(!atEdge); atEdge {
					d.do("click 3")
					d.wait(60)
				}
			}
		case monster.Components.RagdollOwner != nil:
			if d.walk(distance > 2.4 && d.walking); d.lookAt(monster.Position) {
				if d.walk(distance > 2.4); !d.walking {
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
	if last := parse[line](t, succeed(t, "replay", "--verify", recording)[0]); !d.game.ProcessState.Success() || !last.ObjectiveComplete {
		t.Errorf("it quit with %v, and its recording ends with %+v", d.game.ProcessState, last)
	}
}

// bare draws quickly, even in software.
const bare = `{"entities": [{"name": "100%d ##crate", "prefab": "crate", "position": [0, 0, 9]},
	{"position": [0, -0.5, 0], "components": {"collider": {"size": [30, 1, 30]}}}]}`

func TestEscapeFreesTheMouseAndAClickTakesItBack(t *testing.T) {
	d := sitDown(t, write(t, "bare.json", bare), "--size", "256x144", "--watch", "player0")
	sweep := func() (turned float64) {
		before := d.see("player0").Components.Controls.Yaw
		for range 3 {
			d.do("mousemove_relative -- -20 0")
			d.wait(30)
		}
		return d.see("player0").Components.Controls.Yaw - before
	}
	if turned := sweep(); turned < 3.9 || turned > 6.1 {
		t.Errorf("the mouse turned the look %g° to the left, want 4° to 6°", turned)
	}
	d.do("key Escape mousemove 200 70")
	if turned := sweep(); turned != 0 {
		t.Errorf("the free mouse turned the look by %g°", turned)
	}
	d.do("click 3")
	if turned := sweep(); turned < 3.9 || len(d.happened()) > 0 {
		t.Errorf("after a click the mouse turned the look by %g°, and there were the events %q", turned, d.happened())
	}
}

func TestTheInspectorEditsPausesAndSteps(t *testing.T) {
	const crate = "100%d ##crate"
	d := sitDown(t, write(t, "bare.json", bare), "--size", "480x480", "--watch", "player0,"+crate)
	click := func(x, y int, how string) {
		d.do("mousemove", x, y)
		d.wait(30)
		d.do(how)
		d.wait(45)
	}
	d.do("key F1")
	d.wait(45)
	click(100, 132, "click 1")      // the first entity
	click(330, 334, "keydown ctrl") // its mass
	click(330, 334, "click 1")
	click(330, 334, "keyup ctrl")
	d.do("type 321")
	d.do("key Return")
	d.until("the crate is heavier", func() bool { return d.see(crate).Components.Body.Mass == 321 })

	d.do("key p")
	var paused int
	d.until("it is paused", func() bool {
		paused = d.see("player0").Tick
		time.Sleep(time.Second)
		return d.see("player0").Tick == paused
	})
	d.do("mousemove 150 52 sleep 1 click 1") // Step
	d.until("it has stepped", func() bool { return d.see("player0").Tick > paused })
	if time.Sleep(time.Second); d.see("player0").Tick != paused+1 {
		t.Errorf("one step went from tick %d to %d", paused, d.see("player0").Tick)
	}
}

func TestAScreenshotShowsItsTickAndTheViewChangesNothing(t *testing.T) { // W1
	testenv.Display(t)
	program := build(t, "1")
	shoot := func(tick string) image.Image {
		file := filepath.Join(t.TempDir(), "shot.png")
		flags := []string{"hall", "--script", "testdata/win.jsonl", "--watch", "enemy"}
		output, err := exec.Command(program, slices.Concat([]string{"play", "--size", "320x180", "--screenshot", file, "--at-tick", tick}, flags)...).Output()
		if want := tumbledown(t, slices.Concat([]string{"sim", "--players", "1", "--ticks", tick}, flags)...).stdout; err != nil || string(output) != want {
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
	testenv.Display(t)
	program := build(t, "1")
	for variable, want := range map[string]string{"DISPLAY=": "there is no display", "MESA_GL_VERSION_OVERRIDE=3.3": "needs OpenGL 4.1"} {
		play := exec.Command(program, "play", "hall", "--screenshot", filepath.Join(t.TempDir(), "shot.png"))
		play.Env = append(os.Environ(), variable, "LIBGL_ALWAYS_SOFTWARE=1")
		output, _ := play.CombinedOutput()
		if said := string(output); play.ProcessState.ExitCode() != 1 || !strings.Contains(said, want) || strings.Count(said, "\n") != 1 {
			t.Errorf("with %s: exit %d: %s", variable, play.ProcessState.ExitCode(), said)
		}
	}
}
