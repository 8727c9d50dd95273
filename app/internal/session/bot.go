package session

import (
	"math/rand/v2"
	"slices"

	"tumbledown/netplay"
	"tumbledown/sim/action"
	"tumbledown/sim/bot"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/world"
)

const botName = "Pebble the bot"

// NewBot returns the bot of one room. It plays on crags, and nowhere else.
func NewBot() netplay.Bot {
	var crowd *bot.Crowd
	var last world.Tick
	return func(f *world.Frame, player int) (action.State, bool) {
		if !IsClimb(f) {
			return action.State{}, false
		}
		if crowd == nil || f.Tick < last || f.Tick > last+1 { // Its plans are for another game, or another outage.
			crowd = bot.NewCrowd(rand.Uint64(), bot.Team)
		}
		last = f.Tick
		return crowd.Input(f, player), true
	}
}

// IsClimb reports whether a frame, which may be nil, is of a climb or of a crag that is played by itself.
func IsClimb(f *world.Frame) bool { return f != nil && climb.Starts.Len(f)+climb.Crags.Len(f) > 0 }

// OnCrag reports whether the last picture is of a climb, or of a crag that is played by itself.
func (m *Manager) OnCrag() bool { return IsClimb(m.picture.Frame) }

// Bot returns the bot that has a seat in this game, if one has.
func (m *Manager) Bot() (netplay.Player, bool) {
	if i := slices.IndexFunc(m.Status.Players, func(p netplay.Player) bool { return p.Bot }); i >= 0 {
		return m.Status.Players[i], true
	}
	return netplay.Player{}, false
}

// InviteBot gives a bot a seat in a game that is hosted here, or sends it home.
func (m *Manager) InviteBot(wanted bool) {
	switch seated, there := m.Bot(); {
	case !m.Status.Hosting || wanted == there:
		return
	case wanted:
		m.Err = m.Current.AddBot(botName)
	default:
		m.Err = m.Current.Remove(seated.Number)
	}
	m.takeStatus()
}
