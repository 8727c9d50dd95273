//go:build cgo && linux

package shell

import (
	"fmt"
	"testing"
)

func TestTheInspectorEditsPausesAndSteps(t *testing.T) {
	r := start(t, Options{Level: home(t), Width: 480, Height: 480})
	click := func(x, y int) { r.do(fmt.Sprint("mousemove ", x, y), "click 1") }
	r.keys("F1")
	click(100, 132) // the first entity
	r.do("keydown ctrl")
	click(330, 334) // its mass
	r.do("keyup ctrl", "type --delay 0 321")
	r.keys("Return")
	r.until("the crate is heavier", func() bool { return r.seat.Frame.Physics.Mass(r.seat.Frame.Body(r.seat.Frame.Find("crate"))) == 321 })

	r.keys("p")
	paused := r.seat.Frame.Tick
	if click(150, 52); r.seat.Frame.Tick != paused+1 || !r.status.Paused { // Step
		t.Errorf("one step went from tick %d to %d", paused, r.seat.Frame.Tick)
	}
}
