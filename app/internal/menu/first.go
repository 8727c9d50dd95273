//go:build cgo

package menu

import (
	"fmt"
	"time"

	"tumbledown/internal/ui"
	"tumbledown/netplay"
)

func (m *Menu) drawTitle() {
	if m.entry("Play") {
		m.Close()
	}
	if m.entry("Choose a level") {
		m.pushLevels()
	}
	if m.entry("Host") {
		m.push("Host a game", (*Menu).drawHost)
	}
	if m.entry("Join") {
		m.pushJoin()
	}
	if m.entry("Edit") {
		m.pushEdit()
	}
	m.drawLastEntries()
}

func (m *Menu) drawPause() {
	status := &m.Lobby.Status
	if m.entry("Play on") {
		m.Close()
	}
	m.returns = m.FromEditor && m.entry("Back to the editor")
	switch {
	case m.Watching:
	case status.Online && m.entry("Friends"):
		m.pushFriends()
	case !status.Online && m.entry("Invite friends"):
		m.push("Host a game", (*Menu).drawHost)
	}
	if status.Hosting && m.entry("Start again") {
		m.Lobby.Err = m.Lobby.Session.Restart()
		m.then = m.Close
	}
	if status.Hosting && m.entry("Choose a level") {
		m.pushLevels()
	}
	if m.entry("Inspect") {
		m.Close()
		m.request = ShowInspector
	}
	m.drawLastEntries()
}

func (m *Menu) drawLastEntries() {
	if m.entry("Settings") {
		m.push("Settings", (*Menu).drawSettings)
	}
	if !m.title && !m.Watching && m.entry("Leave") {
		m.Leave()
	}
	if m.entry("Quit") {
		m.request = Quit
	}
	if m.Notice != "" {
		ui.Alarm(m.Notice)
	}
}

// Leave goes to the title. A host with guests is asked first.
func (m *Menu) Leave() { m.AskToEnd("Leave", m.leave, nil) }

func (m *Menu) leave() {
	m.Lobby.Leave()
	m.OpenTitle()
}

func (m *Menu) cancel() {
	if m.Lobby.Session == nil && m.title { // There is nowhere further back to go.
		return
	}
	m.Lobby.Cancel()
	if m.Lobby.Session == nil {
		m.leave()
	}
	m.then = nil
}

func (m *Menu) drawBusy() {
	what, began := m.Lobby.Busy()
	m.lead(what + "…")
	m.progress(-1, fmt.Sprintf("%.0f s", time.Since(began).Seconds()))
	if m.Lobby.Session == nil && m.title {
		if m.entry("Quit") {
			m.request = Quit
		}
	} else if m.entry("Cancel") {
		m.cancel()
	}
}

// drawWaiting says why a guest has no game just now, and offers the ways on.
func (m *Menu) drawWaiting() {
	l := m.Lobby
	m.lead(l.Status.Message)
	switch s := &l.Status; {
	case s.Phase == netplay.Downloading && s.Total > 0:
		m.progress(float32(s.Done)/float32(s.Total),
			fmt.Sprintf("%.1f of %.1f MB", float32(s.Done)/1e6, float32(s.Total)/1e6))
	case s.Phase != netplay.HostGone && s.Phase != netplay.Ended:
		m.progress(-1, "")
	}
	if l.Status.CanTakeOver && m.entry("Host this game") {
		l.Err = l.Session.TakeOver()
		m.then = m.pushFriends
	}
	if l.Status.Phase != netplay.HostGone && l.Status.Phase != netplay.Ended {
		if m.entry("Cancel") {
			m.leave()
		}
		return
	}
	if m.entry("Join with an invite") {
		m.pushJoin()
	}
	if m.entry("Leave") {
		m.leave()
	}
}
