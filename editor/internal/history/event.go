package history

import (
	"slices"
	"strings"

	"tumbledown/sim/world"
)

// Event is something that happened, with its names spelt out.
type Event struct {
	world.Event
	At        Moment
	Who, Whom string
}

func (e Event) at() Moment { return e.At }

// The commands are logged as events of these kinds. An edit's Text is its path and value.
var (
	Edited = world.NewSyncedEvent("edited")
	Joined = world.NewSyncedEvent("joined")
	Left   = world.NewSyncedEvent("left")
)

func (p *past) log(f *world.Frame, commands []world.Command, events []world.Event) {
	library, now := f.Library(), p.last()
	for _, command := range commands {
		logged := Event{Event: world.Event{Kind: Edited, Tick: f.Tick}, At: now}
		switch {
		case command.Kind == world.Join:
			logged.Kind = Joined
			logged.Who = avatarName(f, command.Player)
		case command.Kind == world.Leave:
			logged.Kind = Left
			logged.Who = avatarName(f, command.Player)
		case p.justSet(command.Path):
			continue
		default:
			logged.Text = command.Path + " = " + strings.Join(strings.Fields(command.Value), " ")
		}
		p.events = append(p.events, logged)
	}
	for _, event := range events {
		p.events = append(p.events, Event{event, now, library.Spell(event.EntityName), library.Spell(event.OtherName)})
	}
}

func avatarName(f *world.Frame, player int) string {
	if player < 0 || player >= world.MaxPlayers {
		return ""
	}
	return f.Library().String(f.Library().AvatarName(player))
}

// justSet reports whether a path was set a moment before the last step too, as it is all through a drag.
func (p *past) justSet(path string) bool {
	return slices.ContainsFunc(p.steps[max(0, len(p.steps)-int(Second)):len(p.steps)-1], func(s step) bool {
		return slices.ContainsFunc(s.input.Commands, func(c world.Command) bool {
			return c.Kind == world.Set && c.Path == path
		})
	})
}

// Events returns the events from one moment to another, both included. Do not change them.
func (h *History) Events(from, to Moment) []Event {
	p, _ := h.read()
	return p.events[upTo(p.events, min(from-1, to), Event.at):upTo(p.events, to, Event.at)]
}
