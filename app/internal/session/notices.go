package session

import (
	"slices"

	"tumbledown/netplay"
)

// TakeNotices returns what to tell the player of since the last call, such as who has joined.
func (m *Manager) TakeNotices() []string {
	notices := m.notices
	m.notices = nil
	return notices
}

func appendNotices(notices []string, before, now *netplay.Status) []string {
	if now.Report != before.Report && now.Report != "" {
		notices = append(notices, now.Report)
	}
	if before.Phase != netplay.Playing || now.Phase != netplay.Playing {
		return notices
	}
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
		case p.Away && i >= 0 && !before.Players[i].Away:
			notices = append(notices, p.Name+" lost the connection")
		}
	}
	return notices
}
