// Package script reads scripts, which are JSON Lines, and turns them into each tick's input.
// It only reads frames. It imports world, and the features that it needs for aiming and hats.
package script

import (
	"cmp"
	"slices"

	"tumbledown/internal/jsontree"
	"tumbledown/internal/problem"
	"tumbledown/sim/action"
	"tumbledown/sim/feature/hat"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Script is a script as read: its lines in the order of their ticks. The zero value has none.
type Script struct{ lines []line }

type line struct {
	place   problem.Place
	tick    world.Tick
	command *world.Command

	player  int // −1 on a command's line
	move    *[2]float32
	look    *[2]float32
	aim     *string
	buttons *action.Buttons
	axes    *action.State
	hat     *hat.Kind

	looksNot bool // its look is null
}

// Parse reads a script in UTF-8: an object to a line, though one may also run over several, and all may stand in one
// list. Blank lines and comments are skipped. An error names file, line and cause.
func Parse(file string, text []byte, actions action.List) (*Script, error) {
	script := &Script{}
	for v, err := range jsontree.Series(jsontree.Source{File: file, Line: 1, Text: text}) {
		if err != nil {
			return nil, err
		}
		l, err := parseLine(v, actions)
		if err != nil {
			return nil, err
		}
		script.lines = append(script.lines, l)
	}
	slices.SortStableFunc(script.lines, func(a, b line) int { return cmp.Compare(a.tick, b.tick) })
	return script, nil
}

func parseLine(v *jsontree.Value, actions action.List) (l line, err error) {
	keys, err := v.Members("script key",
		"tick", "player", "set", "join", "leave", "value", "move", "look", "aim", "buttons", "axes", "hat")
	if err != nil {
		return l, err
	}
	tick := keys[0]
	player := keys[1]
	set := keys[2]
	join := keys[3]
	leave := keys[4]
	value := keys[5]
	inputKeys := keys[6:]
	if tick == nil {
		return l, v.Errorf(`a line needs a "tick"`)
	}
	number, err := tick.Int(1, 1<<30)
	if err != nil {
		return l, err
	}
	l = line{place: v.Place(), tick: world.Tick(number), player: -1}
	switch subjects := slices.DeleteFunc(slices.Clone(keys[1:5]),
		func(key *jsontree.Value) bool { return key == nil }); {
	case len(subjects) != 1:
		return l, v.Errorf(`a line needs exactly one of "player", "set", "join" and "leave"`)
	case (set == nil) != (value == nil):
		return l, v.Errorf(`"set" and "value" go together`)
	case player != nil:
		return l, cmp.Or(l.parseInput(player, inputKeys[0], inputKeys[1], inputKeys[2]),
			l.parseButtons(inputKeys[3], actions), l.parseAxes(inputKeys[4], actions), l.parseHat(inputKeys[5]))
	case cmp.Or(inputKeys...) != nil:
		return l, v.Errorf(`%s belongs on a line with "player"`, jsontree.Quote(cmp.Or(inputKeys...).Key))
	case set != nil:
		l.command = &world.Command{Kind: world.Set, Value: value.Raw()}
		l.command.Path, err = set.Str()
		return l, err
	}
	l.command = &world.Command{Kind: world.Join}
	if leave != nil {
		l.command.Kind = world.Leave
	}
	l.command.Player, err = cmp.Or(join, leave).Int(0, world.MaxPlayers-1)
	return l, err
}

func (l *line) parseInput(player, move, look, aim *jsontree.Value) (err error) {
	if l.player, err = player.Int(0, world.MaxPlayers-1); err != nil {
		return err
	}
	if l.move, err = parsePair(move); err != nil {
		return err
	}
	if look != nil && look.Kind == jsontree.Null {
		l.looksNot = true
	} else if l.look, err = parsePair(look); err != nil {
		return err
	}
	switch {
	case aim == nil:
	case look != nil:
		return aim.Errorf(`a line has "look" or "aim", not both`)
	case aim.Kind != jsontree.String:
		return aim.Want("an entity's name")
	default:
		l.aim = new(aim.Text)
	}
	return nil
}

func (l *line) parseButtons(list *jsontree.Value, actions action.List) error {
	if list == nil {
		return nil
	}
	if list.Kind != jsontree.List {
		return list.Want(`a list, such as ["jump"]`)
	}
	l.buttons = new(action.Buttons)
	buttons, names := pick(actions, isButton)
	for i := range list.Items {
		index, err := list.Items[i].Word("button", names)
		if err != nil {
			return err
		}
		*l.buttons |= buttons[index].Button
	}
	return nil
}

func (l *line) parseAxes(object *jsontree.Value, actions action.List) error {
	if object == nil {
		return nil
	}
	axes, names := pick(actions, isOwnAxis)
	values, err := object.Members("axis", names...)
	if err != nil {
		return err
	}
	l.axes = new(action.State)
	for i, value := range values {
		if value == nil {
			continue
		}
		number, err := value.Float()
		if err != nil {
			return err
		}
		l.axes.SetAxis(axes[i].Axis, number)
	}
	return nil
}

func (l *line) parseHat(name *jsontree.Value) error {
	if name == nil {
		return nil
	}
	l.hat = new(hat.None)
	if name.Kind == jsontree.Null {
		return nil
	}
	var names []string
	for _, style := range hat.All {
		names = append(names, style.Name)
	}
	index, err := name.Word("hat", names)
	*l.hat = hat.Kind(index + 1)
	return err
}

func isButton(a action.Action) bool { return a.Button != 0 }

// isOwnAxis leaves out the move, and the second name of an axis that has two.
func isOwnAxis(a action.Action) bool { return a.Axis > action.Forward && !a.Negative }

func pick(actions action.List, wanted func(action.Action) bool) (picked action.List, names []string) {
	for _, a := range actions {
		if wanted(a) {
			picked = append(picked, a)
			names = append(names, a.Name)
		}
	}
	return picked, names
}

func parsePair(v *jsontree.Value) (*[2]float32, error) {
	if v == nil {
		return nil, nil
	}
	var pair [2]float32
	if err := v.Floats(pair[:]); err != nil {
		return nil, err
	}
	if geom.Max(geom.Abs(pair[0]), geom.Abs(pair[1])) > 1e6 {
		return nil, v.Want("two numbers within ±1000000")
	}
	return &pair, nil
}
