package session

import (
	"errors"
	"slices"

	"tumbledown/netplay"
	"tumbledown/sim/world"
)

// TakeNotices returns what to tell the player of since the last call, such as who has joined.
func (m *Manager) TakeNotices() []string {
	notices := m.notices
	m.notices = nil
	return notices
}

// Warn adds to the faults.
func (m *Manager) Warn(fault error) { m.warnings = append(m.warnings, fault) }

// TakeFaults returns what has gone wrong since the last call, and has stopped nothing.
func (m *Manager) TakeFaults() error {
	faults := m.warnings
	m.warnings = nil
	if m.Book != nil {
		faults = append(faults, m.Book.TakeFault())
	}
	return errors.Join(faults...)
}

func appendNotices(notices []string, before, now *netplay.Status, f *world.Frame) []string {
	if now.Report != before.Report && now.Report != "" {
		notices = append(notices, now.Report)
	}
	if now.HostChange != before.HostChange {
		return append(notices, now.HostChange)
	}
	if before.Phase != netplay.Playing || now.Phase != netplay.Playing {
		return notices
	}
	notices = appendAudience(notices, before, now)
	find := func(players []netplay.Player, wanted netplay.Player) int {
		return slices.IndexFunc(players, func(p netplay.Player) bool { return p.Number == wanted.Number })
	}
	for _, p := range before.Players {
		if find(now.Players, p) < 0 {
			notices = append(notices, p.Name+" left")
		}
	}
	for _, p := range now.Players {
		switch i := find(before.Players, p); {
		case p.Number == now.Player:
		case !p.Away && (i < 0 || before.Players[i].Away):
			notices = append(notices, p.Name+" is here")
		case !p.Away || i < 0 || before.Players[i].Away:
		case f != nil && f.Avatar(p.Number) == 0: // They are loading the next level.
		case IsClimb(f):
			notices = append(notices, p.Name+" is away, so a bot stands in")
		default:
			notices = append(notices, p.Name+" lost the connection")
		}
	}
	return notices
}

// appendAudience tells a host who has come to watch, and everyone whether spectators are heard.
func appendAudience(notices []string, before, now *netplay.Status) []string {
	for _, s := range now.Spectators {
		if now.Hosting && !slices.Contains(before.Spectators, s) {
			notices = append(notices, s.Name+" is watching")
		}
	}
	switch {
	case now.SpectatorsHeard && !before.SpectatorsHeard:
		notices = append(notices, "Spectators can now be heard")
	case !now.SpectatorsHeard && before.SpectatorsHeard:
		notices = append(notices, "Spectators are no longer heard")
	}
	return notices
}
