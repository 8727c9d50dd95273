package session

import (
	"errors"
	"slices"

	"tumbledown/netplay"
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

// noteChanges tells of what differs from an earlier status.
func (m *Manager) noteChanges(before *netplay.Status) {
	now := &m.Status
	if now.Report != before.Report && now.Report != "" {
		m.notices = append(m.notices, now.Report)
	}
	if now.HostChange != before.HostChange {
		m.notices = append(m.notices, now.HostChange)
		return
	}
	if before.Phase != netplay.Playing || now.Phase != netplay.Playing {
		return
	}
	m.notices = appendAudience(m.notices, before, now)
	find := func(players []netplay.Player, wanted netplay.Player) int {
		return slices.IndexFunc(players, func(p netplay.Player) bool { return p.Number == wanted.Number })
	}
	for _, p := range before.Players {
		if find(now.Players, p) < 0 {
			m.notices = append(m.notices, p.Name+" left")
		}
	}
	for _, p := range now.Players {
		i := find(before.Players, p)
		switch wasHere := i >= 0 && !before.Players[i].Away; {
		case p.Number == now.Player:
		case !p.Away && !wasHere:
			m.notices = append(m.notices, p.Name+" is here")
		case p.Away && wasHere:
			m.wentAway = append(m.wentAway, p)
		}
	}
}

// noteAbsences tells of those who have dropped out. It needs a picture that is no older than the status, as a guest
// who is loading the next level is away too, and differs only by having no avatar there.
func (m *Manager) noteAbsences() {
	for _, p := range m.wentAway {
		switch f := m.picture.Frame; {
		case f == nil || f.Avatar(p.Number) == 0:
		case IsClimb(f):
			m.notices = append(m.notices, p.Name+" is away, so a bot stands in")
		default:
			m.notices = append(m.notices, p.Name+" lost the connection")
		}
	}
	m.wentAway = nil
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
