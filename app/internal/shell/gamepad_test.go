//go:build cgo && linux

package shell

import (
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"tumbledown/app/internal/controls"
	"tumbledown/sim/world"
	"tumbledown/tests/testenv"
)

// padEvent is Linux's input_event on a 64-bit machine.
type padEvent struct {
	Time       [16]byte
	Kind, Code uint16
	Value      int32
}

const (
	padButton, padAxis                 = 1, 3
	padA, padB, padX, padRB, padStart  = 0x130, 0x131, 0x134, 0x137, 0x13b
	padBack                            = 0x13a
	padY                               = 0x133 // as the test maps it
	leftY, rightX, rightTrigger, dpadY = 1, 3, 5, 0x11
)

// plugIn has the programs that this one starts find a gamepad, and returns the file of its events.
func plugIn(t *testing.T) *os.File {
	t.Helper()
	if os.Getenv("GAMEPAD") == "" {
		folder := t.TempDir()
		library := filepath.Join(folder, "gamepad.so")
		if output, err := exec.Command(testenv.Program(t, "gcc"), "-shared", "-fPIC", "-o", library,
			"testdata/gamepad.c").CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		if err := syscall.Mkfifo(filepath.Join(folder, "event0"), 0o600); err != nil {
			t.Fatal(err)
		}
		t.Setenv("GAMEPAD", folder)
		t.Setenv("LD_PRELOAD", library)
	}
	events, err := os.OpenFile(filepath.Join(os.Getenv("GAMEPAD"), "event0"), os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = events.Close() })
	return events
}

func TestAGamepadPlaysAndDrivesTheMenus(t *testing.T) {
	testenv.Display(t)
	events := plugIn(t)
	if !testenv.InOwnNetwork(t) { // for a new process, into which the gamepad is loaded
		return
	}
	t.Setenv("SDL_GAMECONTROLLERCONFIG", "030000005e0400008e02000010010000,X and Y swapped,a:b0,b:b1,x:b3,y:b2,"+
		"back:b6,"+
		"rightshoulder:b5,start:b7,guide:b30,lefty:a1,rightx:a3,righttrigger:a5,dpright:h0.2,dpdown:h0.4,+righty:b9")
	r := start(t, Options{Level: home(t)})
	send := func(kind, code uint16, values ...int32) {
		for _, value := range values {
			if err := binary.Write(events, binary.NativeEndian,
				padEvent{Kind: kind, Code: code, Value: value}); err != nil {
				t.Fatal(err)
			}
			r.frames(2)
		}
	}
	press := func(buttons ...uint16) {
		for _, button := range buttons {
			send(padButton, button, 1, 0)
		}
	}
	down := func(times int) {
		for range times {
			send(padAxis, dpadY, 100, 0)
		}
	}

	send(padAxis, leftY, -100)
	send(padAxis, rightX, 100, 0)
	send(padAxis, rightTrigger, 100)
	r.until("it walks, has turned right, and kicks", func() bool {
		yaw, _ := r.controls().Angles()
		return yaw < -5 && r.player.Frame.Pose(r.player.Avatar()).Position.Z < -0.5 && r.controls().Down(world.Kick)
	})
	send(padAxis, leftY, 0)
	send(padAxis, rightTrigger, -100)

	press(padStart)
	send(padAxis, leftY, 100, 0) // The stick moves the focus too.
	down(4)
	press(padA, padRB) // Settings, Controls
	down(5)
	send(padAxis, dpadY-1, 100, 0, 100, 0)
	press(padA, padX, padB, padB)
	if jump := r.saved().Controls.Bindings["jump"]; r.menu.IsOpen() ||
		!slices.Equal(jump, []controls.Input{' ', controls.PadX}) || r.label("jump") != "X" {
		t.Fatalf("jump is on %v, and the menu is open: %v", jump, r.menu.IsOpen())
	}
	press(padX)
	r.until("the new button jumps", func() bool { return r.height() > 0.2 })

	for _, want := range []bool{true, false} {
		press(padStart)
		r.settle()
		down(4)
		press(padA)
		if r.inspector.Open != want || r.menu.IsOpen() {
			t.Fatalf("the inspector is open: %v, and the menu: %v", r.inspector.Open, r.menu.IsOpen())
		}
	}

	press(padBack)
	r.settle()
	down(1)
	press(padA)
	r.wantChat("Player 1|Wait for me!")

	r.session.Host("127.0.0.1:0")
	r.settle()
	press(padY, padB, padY) // how to talk: asked, put off, and asked again
	r.settle()
	down(1)
	press(padA)
	if !r.saved().Sound.OpenMicrophone || r.menu.IsOpen() {
		t.Errorf("the file has %+v, and the menu is open: %v", r.saved().Sound, r.menu.IsOpen())
	}
}
