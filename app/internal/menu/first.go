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
		m.pushPlay()
	}
	if m.entry("Choose a level") {
		m.pushLevels()
	}
	if m.entry("Host a game") {
		m.push("Host a game", (*Menu).drawHost)
	}
	if m.entry("Join a friend") {
		m.pushJoin()
	}
	if m.entry("Make a level") {
		m.pushEdit()
	}
	m.drawLastEntries()
}

func (m *Menu) drawPause() {
	status := &m.Session.Status
	if m.entry("Play on") {
		m.Close()
	}
	m.offerSeat()
	if m.Home == Playtest && m.entry("Back to the editor") {
		m.request.Kind = BackToEditor
	}
	switch {
	case m.Home == Replay:
	case status.Online && m.entry("Friends"):
		m.pushFriends()
	case !status.Online && m.entry("Invite friends"):
		m.push("Host a game", (*Menu).drawHost)
	}
	if m.Home != Replay {
		m.drawClimbEntries()
		m.drawWayToClimbs()
	}
	// A climb has no second tries, and a new one leaves its save alone.
	if status.Hosting && !m.Session.InClimb() && m.entry("Start again") {
		m.Session.Err = m.Session.Current.Restart()
		m.whenReady = m.Close
	}
	if status.Hosting && m.entry("Choose a level") {
		m.pushLevels()
	}
	if m.entry(either(m.InspectorOpen, "Stop tinkering", "Tinker")) {
		m.Close()
		m.request.Kind = ToggleInspector
	}
	m.drawLastEntries()
}

func (m *Menu) drawClimbEntries() {
	s := m.Session
	if status, climbing := s.Climb(); climbing {
		m.drawCorner(fmt.Sprintf("Tier %d: %s · seed %d", status.Tier, tierNames[status.Tier-1], status.Seed),
			status.Title)
	}
	_, hasBot := s.Bot()
	switch {
	case s.Result() != nil:
		if m.entry("Results") {
			m.ShowResults()
		}
	case s.Status.Hosting && m.planned != nil:
		if m.entry("Set out on the climb") {
			m.start(m.planned)
		}
	case !s.Status.Hosting || !s.OnCrag():
	case hasBot && m.entry("Send the bot home"), !hasBot && m.entry("Invite a bot"):
		m.bringBot(!hasBot)
		s.InviteBot(!hasBot)
		m.whenReady = m.Close
	}
}

func (m *Menu) drawWayToClimbs() {
	switch s := m.Session; {
	case !s.Status.Hosting && m.entry("Hats and scores"):
		m.pushClimb(hatsTab)
	case s.Status.Hosting && s.InClimb() && m.entry("Climbs and hats"),
		s.Status.Hosting && !s.OnCrag() && s.LevelWon() && m.entry("On to the climb"):
		m.pushClimb(climbTab)
	}
}

func (m *Menu) drawLastEntries() {
	if m.entry("Settings") {
		m.push("Settings", (*Menu).drawSettings)
	}
	if m.Home != Title && m.Home != Replay && m.entry("Leave") {
		m.AskToEnd("Leave", m.leave, nil)
	}
	if m.entry("Quit") {
		m.request.Kind = Quit
	}
	if m.Notice != "" {
		ui.Alarm(m.Notice)
	}
}

func (m *Menu) leave() { m.request.Kind = LeaveGame }

func (m *Menu) cancel() {
	if m.Session.Current == nil && m.Home == Title { // There is nowhere further back to go.
		return
	}
	m.Session.Cancel()
	if m.Session.Current == nil {
		m.leave()
	}
	m.whenReady = nil
}

func (m *Menu) drawBusy() {
	what, began := m.Session.Busy()
	m.lead(what + "…")
	m.progress(-1, fmt.Sprintf("%.0f s", time.Since(began).Seconds()))
	if m.Session.Current == nil && m.Home == Title {
		if m.entry("Quit") {
			m.request.Kind = Quit
		}
	} else if m.entry("Cancel") {
		m.cancel()
	}
}

// drawWaiting says why a guest has no game just now, and offers the ways on.
func (m *Menu) drawWaiting() {
	s := m.Session
	m.lead(s.Status.Message)
	status := s.Status
	over := status.Phase == netplay.HostGone || status.Phase == netplay.Ended
	switch {
	case status.Phase == netplay.Downloading && status.Total > 0:
		m.progress(float32(status.Done)/float32(status.Total),
			fmt.Sprintf("%.1f of %.1f MB", float32(status.Done)/1e6, float32(status.Total)/1e6))
	case !over:
		m.progress(-1, "")
	}
	if status.CanTakeOver && m.entry("Host this game") {
		s.Err = s.Current.TakeOver()
		m.whenReady = m.pushFriends
	}
	if !over {
		if m.entry("Cancel") {
			m.leave()
		}
		return
	}
	m.offerToWatch()
	if m.entry("Join with an invite") {
		m.pushJoin()
	}
	if m.entry("Leave") {
		m.leave()
	}
}
