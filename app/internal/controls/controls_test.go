package controls

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tumbledown/sim"
	"tumbledown/sim/action"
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

var hook, winch = action.NewButton(), action.NewAxis()

// newReader returns one for the game with some more actions.
func newReader(t *testing.T, settings *Settings, more ...action.Action) *Reader {
	t.Helper()
	keymap, err := NewKeymap(slices.Concat(sim.NewGame().Actions(), more), settings)
	if err != nil {
		t.Fatal(err)
	}
	return NewReader(keymap)
}

func wantInputs(t *testing.T, r *Reader, wanted map[string]string) {
	t.Helper()
	for name, want := range wanted {
		if got := fmt.Sprint(r.inputs(r.Find(name))); got != "["+want+"]" {
			t.Errorf("%s has %s, want [%s]", name, got, want)
		}
	}
}

func TestTheRowsAreTheGamesActionsAndThenTheCommands(t *testing.T) {
	var names []string
	for _, a := range newReader(t, new(Defaults()), action.Action{Name: "hook", Button: hook}).Actions {
		names = append(names, a.Name)
	}
	const first = "forward back left right jump sprint grab kick"
	const last = "hook talk mute chat inspector network pause step"
	if got := strings.Join(names, " "); !strings.HasPrefix(got, first) || !strings.HasSuffix(got, last) {
		t.Errorf("they are %s", got)
	}
}

func TestBindingSwapsWithWhoeverHadTheInput(t *testing.T) {
	r := newReader(t, &Settings{})
	r.Bind(r.Find("jump"), FirstKey, 'E')
	r.Bind(r.Find("talk"), SecondKey, 'F')
	r.Bind(r.Find("kick"), PadButton, PadA)
	r.Bind(r.Find("mute"), FirstKey, 0)
	r.Bind(r.Find("forward"), SecondKey, 'W')
	r.Bind(r.Find("pause"), FirstKey, 'P')
	wantInputs(t, r, map[string]string{
		"jump": "e pad_rt", "grab": "left_click space pad_lt", "talk": "v pad_lb f",
		"kick": "right_click pad_a", "mute": "pad_y", "forward": "up w", "pause": "p",
	})
	r.Reset()
	wantInputs(t, r, map[string]string{"jump": "space pad_a", "grab": "left_click e pad_lt", "forward": "w up"})
}

func TestAnotherModulesActionsAreRead(t *testing.T) {
	r := newReader(t, new(Defaults()),
		action.Action{Name: "hook", Keys: "g pad_x", Button: hook},
		action.Action{Name: "reel_in", Keys: "z", Axis: winch, Negative: true},
		action.Action{Name: "reel_out", Keys: "x", Axis: winch})
	r.Press(PadX)
	r.Press('Z')
	if s := r.Take(0.01); s.Tapped != hook || s.Avatar.Buttons != hook || s.Avatar.Axis(winch) != -1 {
		t.Errorf("the input is %+v", s)
	}
	r.Press('X')
	if s := r.Take(0.01); s.Avatar != (action.State{Buttons: hook}) {
		t.Errorf("with both ways pushed, it is %+v", s)
	}
}

func TestAPlayersBindingWinsOverADefault(t *testing.T) {
	settings := &Settings{Bindings: Bindings{"jump": {'G'}, "of_another_program": {PadX}}}
	r := newReader(t, settings, action.Action{Name: "hook", Keys: "g pad_x", Button: hook})
	wantInputs(t, r, map[string]string{"jump": "g", "hook": "pad_x"})
	r.Bind(r.Find("jump"), FirstKey, 'J')
	wantInputs(t, r, map[string]string{"jump": "j", "hook": "g pad_x"})
	r.Bind(r.Find("mute"), PadButton, PadX)
	if kept := settings.Bindings["of_another_program"]; !slices.Equal(kept, []Input{PadX}) {
		t.Errorf("an action that this program lacks now has %v", kept)
	}
}

func TestAnActionMayHaveACommandsName(t *testing.T) {
	settings := &Settings{Bindings: Bindings{"step": {'N'}}}
	r := newReader(t, settings, action.Action{Name: "Step", Keys: "g", Button: hook})
	r.Bind(r.Find("step"), FirstKey, 'H')
	if r.Effect('H') != (Effect{Buttons: hook}) || r.Effect('N') != (Effect{Commands: Step}) {
		t.Errorf("the bindings are %v", settings.Bindings)
	}
}

func TestADefaultThatIsNoKeyIsRefused(t *testing.T) {
	_, err := NewKeymap(action.List{{Name: "hook", Keys: "g spcae"}}, new(Defaults()))
	if err == nil || !strings.Contains(err.Error(), `action "hook": "spcae" is no key`) {
		t.Errorf("it gave %v", err)
	}
}

func TestATapWithinOneFrameIsAPress(t *testing.T) {
	r := newReader(t, new(Defaults()))
	r.Press('E')
	r.Release('E')
	r.Press('W')
	r.Press('A')
	var walk action.State
	walk.SetMove(-1, 1)
	if s := r.Take(0.01); s != (State{Avatar: walk, Tapped: world.Grab, First: 'E'}) {
		t.Errorf("at first the input is %+v", s)
	}
	if s := r.Take(0.01); s != (State{Avatar: walk}) {
		t.Errorf("then it is %+v", s)
	}
}

func TestTheLookFollowsTheSettings(t *testing.T) {
	settings := Defaults()
	r := newReader(t, &settings)
	settings.Mouse = 2
	settings.Stick = 0.5
	settings.Inverted = true
	r.MoveMouse(10, 20)
	if s := r.Take(1); s.Yaw != -2 || s.Pitch != 4 || r.OnPad() {
		t.Errorf("the mouse turned it by %g°, %g°", s.Yaw, s.Pitch)
	}
	r.SetPad(Pad{Look: geom.V(-1, 0, 0), Move: geom.V(0.1, 0.1, 0)})
	if s := r.Take(0.5); s.Yaw != 50 || s.Avatar != (action.State{}) || !r.OnPad() {
		t.Errorf("with one stick pushed and one slack the input is %+v", s)
	}
}

func TestTheButtonThatClosesAMenuIsNoJump(t *testing.T) {
	r, pad := newReader(t, new(Defaults())), Pad{Down: [len(Pad{}.Down)]bool{0: true}}
	r.SetPad(pad)
	r.Take(0.01)
	r.Forget()
	r.SetPad(pad)
	if s := r.Take(0.01); s != (State{}) {
		t.Errorf("while it is still down the input is %+v", s)
	}
	r.SetPad(Pad{})
	r.SetPad(pad)
	if s := r.Take(0.01); s.Tapped != world.Jump {
		t.Errorf("pressed again, it is %+v", s)
	}
}
