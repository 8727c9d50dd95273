package viewport_test

import (
	"strings"
	"testing"

	"tumbledown/editor/internal/viewport"
	"tumbledown/editor/internal/viewport/inputtest"
	"tumbledown/sim/geom"
)

func steered() (*viewport.Camera, *inputtest.User) {
	c := &viewport.Camera{}
	return c, inputtest.New(func(in viewport.Input) { c.Steer(&in, in.Lens(c.Pose(), viewport.FieldOfView)) })
}

var (
	middle = viewport.Point{X: 800, Y: 500}
	right  = viewport.Point{X: 900, Y: 500}
)

func TestTheRightButtonLooksAndFlies(t *testing.T) {
	c, u := steered()
	u.Input.Fly = geom.V(0, 0, -1)
	u.Idle()
	if c.Position != (geom.Vec3{}) {
		t.Errorf("it flew to %v with no button down", c.Position)
	}
	u.Input.Seconds = 0.5
	u.Down(&u.Input.Right)
	u.Input.Shift = true
	u.Idle()
	if want := geom.V(0, 0, -4-12); !c.Flying() || c.Position.Distance(want) > 0.01 {
		t.Errorf("it flew to %v, want %v", c.Position, want)
	}
	u.Move(right)
	u.Up(&u.Input.Right)
	if c.Yaw != -20 || c.Flying() {
		t.Errorf("its yaw is %g, want -20, or it flies on", c.Yaw)
	}
}

func TestOrbitingKeepsThePivotAndPanningTakesItAlong(t *testing.T) {
	c, u := steered()
	pivot := c.Pivot()
	u.Input.Alt = true
	u.Drag(&u.Input.Left, middle, right)
	if c.Yaw != -20 || c.Pivot().Distance(pivot) > 0.001 {
		t.Errorf("an orbit left the yaw at %g and the pivot at %v", c.Yaw, c.Pivot())
	}
	u.Drag(&u.Input.Middle, middle, right)
	if at, _ := u.Input.Lens(c.Pose(), viewport.FieldOfView).Project(pivot); geom.Abs(at.X-right.X) > 0.5 {
		t.Errorf("what was under the mouse is now at %v, want %v", at, right)
	}
}

func TestTheMouseOverAPanelLeavesTheCameraAlone(t *testing.T) {
	c, u := steered()
	u.Input.OverPanel = true
	u.Scroll(3)
	u.Drag(&u.Input.Right, middle, right)
	if *c != (viewport.Camera{}) {
		t.Errorf("the camera is now %+v", c)
	}
	u.Input.OverPanel = false
	u.Scroll(3)
	if c.Position.Z >= 0 {
		t.Error("the wheel does not zoom over the world")
	}
}

func TestAShortcutNeedsExactlyItsModifiers(t *testing.T) {
	const redo = "Ctrl+Y / Ctrl+Shift+Z"
	z := []viewport.Key{{Name: "Z"}}
	held := []viewport.Key{{Name: "Y", Repeat: true}}
	for _, c := range []struct {
		in            viewport.Input
		repeats, want bool
	}{
		{viewport.Input{Keys: z, Ctrl: true, Shift: true}, false, true},
		{viewport.Input{Keys: z, Ctrl: true}, false, false},
		{viewport.Input{Keys: z, Ctrl: true, Shift: true, Alt: true}, false, false},
		{viewport.Input{Keys: z, Ctrl: true, Shift: true, Typing: true}, false, false},
		{viewport.Input{Keys: held, Ctrl: true}, false, false},
		{viewport.Input{Keys: held, Ctrl: true}, true, true},
	} {
		if got := c.in.Shortcut(redo, c.repeats); got != c.want {
			t.Errorf("%+v gives %t", c, got)
		}
	}
}

func TestTheHelpNamesTheKeyboardsOwnLetters(t *testing.T) {
	french := viewport.Input{FlyKeys: "Z Q S D A E"}
	if help := french.CameraHelp(); !strings.Contains(help, "fly with Z Q S D A E ") {
		t.Error(help)
	}
}
