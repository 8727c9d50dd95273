package script

import (
	"fmt"
	"strconv"
	"strings"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/action"
	"tumbledown/sim/feature/hat"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Write returns the script that gives some inputs, of which the first is that of tick 1.
// A command whose value is not JSON is left out: it could only have been refused.
func Write(inputs []world.Input, actions action.List) (text []byte) {
	var last world.Players
	for i, input := range inputs {
		for _, command := range input.Commands {
			if keys := commandKeys(command); keys != "" {
				text = fmt.Appendf(text, "{\"tick\":%d,%s}\n", i+1, keys)
			}
		}
		for number, state := range input.Players {
			if keys := inputKeys(last[number], state, actions); keys != "" {
				text = fmt.Appendf(text, "{\"tick\":%d,\"player\":%d%s}\n", i+1, number, keys)
			}
		}
		last = input.Players
	}
	return text
}

func commandKeys(command world.Command) string {
	switch command.Kind {
	case world.Join:
		return `"join":` + strconv.Itoa(command.Player)
	case world.Set:
		value, err := jsontree.Parse(jsontree.Source{Text: []byte(command.Value)})
		if err != nil {
			return ""
		}
		return `"set":` + jsontree.Encode(command.Path) + `,"value":` + value.Raw()
	}
	return `"leave":` + strconv.Itoa(command.Player)
}

func inputKeys(last, now action.State, actions action.List) (keys string) {
	if now.Right != last.Right || now.Forward != last.Forward {
		keys += `,"move":` + spellMove(now)
	}
	switch yaw, pitch := now.Look(); {
	case now.Looks && (!last.Looks || now.Yaw != last.Yaw || now.Pitch != last.Pitch):
		keys += `,"look":` + spellPair(yaw, pitch) // A step is 0.0055°, so three decimals find it again.
	case last.Looks && !now.Looks:
		keys += `,"look":null`
	}
	var down, pushed []string
	for _, a := range actions {
		if now.Buttons&a.Button != 0 {
			down = append(down, jsontree.Encode(a.Name))
		} else if isOwnAxis(a) && now.Axis(a.Axis) != 0 {
			pushed = append(pushed, fmt.Sprintf("%s:%g", jsontree.Encode(a.Name), thousandths(now.Axis(a.Axis))))
		}
	}
	if now.Buttons != last.Buttons {
		keys += `,"buttons":[` + strings.Join(down, ",") + "]"
	}
	if now.Axes != last.Axes {
		keys += `,"axes":{` + strings.Join(pushed, ",") + "}"
	}
	if name := hat.Kind(now.Hat).Style().Name; now.Hat != last.Hat && name != "" {
		keys += `,"hat":` + jsontree.Encode(name)
	} else if now.Hat != last.Hat {
		keys += `,"hat":null`
	}
	return keys
}

// spellMove finds numbers that round to a move. One that was rounded outward at full length would be shortened
// into its neighbour, so it is then written from the inner corner of all that rounds to it.
func spellMove(want action.State) string {
	const steps = 127
	var got action.State
	move := geom.V(float32(want.Right), 0, float32(want.Forward))
	got.SetMove(thousandths(move.X/steps), thousandths(move.Z/steps))
	if got.Right == want.Right && got.Forward == want.Forward {
		return spellPair(move.X/steps, move.Z/steps)
	}
	inward := geom.V(geom.Clamp(move.X, -1, 1), 0, geom.Clamp(move.Z, -1, 1))
	move = move.AddScaled(inward, -0.4999).Scale(1.0 / steps)
	return fmt.Sprintf("[%g,%g]", move.X, move.Z)
}

func thousandths(number float32) float32 { return float32(geom.Round(number*1000)) / 1000 }

func spellPair(a, b float32) string { return fmt.Sprintf("[%g,%g]", thousandths(a), thousandths(b)) }
