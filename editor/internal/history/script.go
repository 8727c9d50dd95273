package history

import (
	"errors"
	"slices"

	"tumbledown/assets"
	"tumbledown/editor/internal/property"
	"tumbledown/sim/ecs"
	"tumbledown/sim/inspect"
	"tumbledown/sim/script"
	"tumbledown/sim/world"
)

// Script is one epoch as a script, and how to run it.
type Script struct {
	Text    []byte
	Level   *assets.Level
	Players int
	Ticks   int
	// Exact is false for an epoch that begins in the middle of a game whose start is not known. Its first tick
	// then sets what a script can of that state: the configs, who is there, and how each body stands and moves.
	Exact bool
}

// Scripts returns a script for each epoch of the clip.
// One that plays on from a tick of an earlier one begins as that does.
func (c Clip) Scripts() (scripts []Script, err error) {
	var takes []take
	for m := c.from; m <= c.to; m = c.past.endOf(m) + 1 {
		t, err := c.begin(m, takes)
		if err != nil {
			return nil, err
		}
		for _, s := range c.past.steps[m+1-c.past.first : min(c.past.endOf(m), c.to)+1-c.past.first] {
			t.inputs = append(t.inputs, s.input)
		}
		if !t.Exact || slices.ContainsFunc(c.past.steps, func(s step) bool { return s.track != nil }) {
			t.dropRefused(c.past.epochAt(m).Start.Clone())
		}
		takes = append(takes, t)
		t.Text = script.Write(t.inputs, t.Level.Game.Rules.Actions())
		t.Ticks = len(t.inputs)
		scripts = append(scripts, t.Script)
	}
	return scripts, nil
}

// take is a script in the making.
type take struct {
	Script
	inputs []world.Input
	from   Moment
	before int // how many of the inputs lead up to from
}

// dropRefused plays a take that may not go as the recording did. A script ends at a command that is refused.
func (t *take) dropRefused(f *world.Frame) {
	for number := range t.Players {
		world.Joining.Raise(f, number)
	}
	for i := range t.inputs {
		t.inputs[i] = accepted(&t.inputs[i], f.Step(&t.inputs[i]))
	}
}

func (c Clip) begin(m Moment, earlier []take) (take, error) {
	var here, there Cursor
	if err := here.seek(&c.past, m); err != nil {
		return take{}, err
	}
	segment := &here.Epoch.Segment
	t := take{Script: Script{Level: here.Epoch.Level, Players: segment.Players, Exact: true}, from: m}
	if m == here.Epoch.First && segment.Snapshot == nil {
		return t, nil
	}
	for _, old := range slices.Backward(earlier) {
		steps := int(here.Frame.Tick - c.past.epochAt(old.from).TickAt(old.from))
		if steps >= 0 && old.before+steps <= len(old.inputs) &&
			there.seek(&c.past, old.from+Moment(steps)) == nil && there.Frame.Checksum() == here.Frame.Checksum() {
			t.Script = old.Script
			t.before = old.before + steps
			t.inputs = slices.Clone(old.inputs[:t.before])
			return t, nil
		}
	}
	t.Players = 0
	t.Exact = false
	if here.Frame.Library().Stage() > 0 {
		return t, errors.New("a script starts in a game's first level, and this begins in a later one: save a replay")
	}
	t.inputs = []world.Input{{Commands: approach(here.Epoch.Start.Clone(), here.Frame)}}
	t.before = 1
	return t, nil
}

// approach returns commands that bring a level from its start to as near a frame as commands can.
func approach(f, goal *world.Frame) (commands []world.Command) {
	try := func(command world.Command) {
		if f.Apply(command) == nil {
			commands = append(commands, command)
		}
	}
	match := func(path property.Path, want, have ecs.Value) {
		for _, edit := range property.Differences(path, want, &have) {
			try(world.Command{Kind: world.Set, Path: edit.String(), Value: edit.JSON})
		}
	}
	for _, name := range f.Library().ConfigNames() {
		want, _ := goal.InspectConfig(name) // Both have the level's configs.
		have, _ := f.InspectConfig(name)
		match(property.ConfigPath(name), want, have)
	}
	for number := range world.MaxPlayers {
		if goal.Avatar(number) != 0 {
			try(world.Command{Kind: world.Join, Player: number})
		}
	}
	for _, e := range slices.Collect(f.Stores().All()) {
		name := f.Name(e)
		if there := goal.Find(name); there == 0 {
			try(world.Command{Kind: world.Set, Path: name + ".delete", Value: "true"})
		} else if world.Bodies.Has(f, e) {
			match(property.Path{Owner: name}, inspect.Pose(goal, there), inspect.Pose(f, e))
			for _, component := range inspect.Components(goal, there).Items {
				if have := property.Member(new(inspect.Components(f, e)), component.Name); have != nil {
					match(property.Path{Owner: name}.To(component.Name), component, *have)
				}
			}
		}
	}
	return commands
}
