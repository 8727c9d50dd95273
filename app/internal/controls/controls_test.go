package controls

import (
	"slices"
	"strings"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

func TestEveryInputHasANameOfItsOwn(t *testing.T) {
	for input := range labels {
		var read Input
		if err := read.UnmarshalText([]byte(strings.ToUpper(input.String()))); err != nil || read != input {
			t.Errorf("%d is written %q, and read as %d (%v)", input, input, read, err)
		}
	}
}

func TestBindingSwapsWithWhoeverHadTheInput(t *testing.T) {
	b := DefaultBindings()
	b.Bind(Jump, FirstKey, 'E')
	b.Bind(Talk, SecondKey, 'F')
	b.Bind(Kick, PadButton, PadA)
	b.Bind(Mute, FirstKey, 0)
	b.Bind(Forward, SecondKey, 'W')
	b.Bind(Pause, FirstKey, 'P')
	for action, want := range map[Action]string{
		Jump: "e pad_rt", Grab: "left_click space pad_lt", Talk: "v pad_lb f",
		Kick: "right_click pad_a", Mute: "pad_y", Forward: "up w", Pause: "p",
	} {
		var got []string
		for _, input := range b[action] {
			got = append(got, input.String())
		}
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s has %q, want %q", actionNames[action], got, want)
		}
	}
}

func TestATapWithinOneFrameIsAPress(t *testing.T) {
	r := NewReader(new(Defaults()))
	r.Press('E')
	r.Release('E')
	r.Press('W')
	r.Press('A')
	if h := r.Take(0.01); h.Pressed.Buttons() != world.Grab || h.Down.Buttons() != 0 ||
		h.Forward != 1 || h.Right != -1 || h.First != 'E' {
		t.Errorf("at first the hands are %+v", h)
	}
	if h := r.Take(0.01); h.Pressed != 0 || h.Forward != 1 {
		t.Errorf("then they are %+v", h)
	}
}

func TestTheLookFollowsTheSettings(t *testing.T) {
	settings := Defaults()
	r := NewReader(&settings)
	settings.Mouse = 2
	settings.Stick = 0.5
	settings.Inverted = true
	r.MoveMouse(10, 20)
	if h := r.Take(1); h.Yaw != -2 || h.Pitch != 4 || r.OnPad() {
		t.Errorf("the mouse turned it by %g°, %g°", h.Yaw, h.Pitch)
	}
	r.SetPad(Pad{Look: geom.V(-1, 0, 0), Move: geom.V(0.1, 0.1, 0)})
	if h := r.Take(0.5); h.Yaw != 50 || h.Right != 0 || h.Forward != 0 || !r.OnPad() {
		t.Errorf("with one stick pushed and one slack the hands are %+v", h)
	}
}

func TestTheButtonThatClosesAMenuIsNoJump(t *testing.T) {
	r, pad := NewReader(new(Defaults())), Pad{Down: [len(Pad{}.Down)]bool{0: true}}
	r.SetPad(pad)
	r.Take(0.01)
	r.Forget()
	r.SetPad(pad)
	if h := r.Take(0.01); h.Down|h.Pressed != 0 {
		t.Errorf("while it is still down the hands are %+v", h)
	}
	r.SetPad(Pad{})
	r.SetPad(pad)
	if h := r.Take(0.01); h.Pressed.Buttons() != world.Jump {
		t.Errorf("pressed again, they are %+v", h)
	}
}
