//go:build cgo && linux

package shell

import (
	"fmt"
	"testing"

	"tumbledown/app/internal/window"
	"tumbledown/sim/world"
)

func TestATunerPicksEditsGoesBackAndPlaysOn(t *testing.T) {
	r := start(t, Options{Level: home(t), Width: 640, Height: 480})
	click := func(x, y int) { r.do(fmt.Sprint("mousemove ", x, y), "click 1") }
	typeMass := func(mass string) {
		r.do("keydown ctrl")
		click(590, 230)
		r.do("keyup ctrl", "type --delay 0 "+mass)
		r.keys("Return")
	}
	massIn := func(f *world.Frame) float32 { return f.Physics.Mass(f.Body(f.Find("crate"))) }
	if err := r.session.Current.Edit("crate.position", "[0, 0, -3]"); err != nil {
		t.Fatal(err)
	}
	r.until("some time has passed", func() bool { return r.player.Frame.Tick > 5 })
	r.keys("p F1")
	middle := r.inspector.Area().Min.Add(r.inspector.Area().Max).Div(2)
	click(middle.X, middle.Y+r.inspector.Area().Dy()/3)
	if r.player.Frame.Name(r.inspector.Selected(r.player.Frame)) != "crate" {
		t.Fatal("a click on the crate did not select it")
	}
	typeMass("321")
	paused := r.player.Frame.Tick
	r.keys("period")
	if r.player.Frame.Tick != paused+1 || massIn(r.player.Frame) != 321 {
		t.Fatalf("a step from tick %d gives tick %d, with a mass of %g",
			paused, r.player.Frame.Tick, massIn(r.player.Frame))
	}

	r.keys("comma comma")
	typeMass("7")
	if _, ghost := r.timeline.Ghosts(); r.player.Frame.Tick != paused-1 ||
		massIn(r.player.Frame) != 7 || ghost == nil || massIn(ghost) != 20 {
		t.Fatalf("the what-if is at tick %d with a mass of %g, or lacks the old run",
			r.player.Frame.Tick, massIn(r.player.Frame))
	}
	r.keys("Return")
	r.until("the game goes on", func() bool { return r.player.Frame.Tick > paused+5 })
	if r.timeline.Past() || massIn(r.player.Frame) != 7 || r.window.Mode() != window.Playing {
		t.Errorf("it plays on with a mass of %g, in the past, or without the mouse", massIn(r.player.Frame))
	}
}
