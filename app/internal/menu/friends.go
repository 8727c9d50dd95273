//go:build cgo

package menu

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/session"
	"tumbledown/internal/ui"
	"tumbledown/netplay"
)

func (m *Menu) drawName() {
	m.row("Your name")
	imgui.InputTextWithHint("##name", "What friends see", &m.Settings.Name, 0, nil)
}

func (m *Menu) drawHost() {
	if m.card("Start hosting",
		"You get an invite to pass on. Up to 15 friends can join at any time, and need no copy of the level.") {
		m.Session.Host(session.DefaultAddress)
		if m.Session.Err == nil {
			m.pushFriends()
		}
	}
	m.drawName()
	m.drawRelay()
}

func (m *Menu) pushJoin() { m.push("Join a game", (*Menu).drawJoin) }

func (m *Menu) join(invite string) {
	m.Session.JoinPasted(invite)
	if m.Session.Err == nil {
		m.pages = nil
		m.whenReady = m.Close
	}
}

func (m *Menu) drawJoin() {
	if m.card("Paste an invite", "Copy the whole of what your friend sent, and then choose this.") {
		m.join(imgui.ClipboardText())
	}
	if m.field("Or type it: tumbledown://…", &m.invite, "Join") {
		m.join(m.invite)
	}
	m.drawName()
	m.section("On this network")
	m.searching = true
	games := m.Session.Search(true)
	for _, game := range games {
		if m.card(game.Host, fmt.Sprintf("%s · %d playing", game.Level, game.Players)) {
			m.join(game.Invite)
		}
	}
	if len(games) == 0 {
		ui.Dim("Looking. A game shows here once its host chooses to announce it.")
	}
}

func (m *Menu) pushFriends() {
	m.open = true
	m.leaveTitle()
	m.pages = nil
	m.copied = ""
	m.push("Friends", (*Menu).drawFriends)
}

func (m *Menu) drawFriends() {
	s := m.Session
	if m.waiting() {
		m.pages = nil
		return
	}
	if notice := s.InviteNotice(); notice != "" {
		ui.Dim(notice)
	}
	m.drawInvite()
	m.drawWaysToPlay()
	if s.Status.Hosting {
		m.drawHostsChoices()
	}
	m.section(fmt.Sprintf("Players: %d of %d", len(s.Status.Players), s.Status.Seats))
	for _, p := range s.Status.Players {
		m.drawPlayer(p)
	}
	m.drawSpectators()
	imgui.Spacing()
	if imgui.Button(either(m.NetworkOpen, "Hide the connection details", "Connection details")) {
		m.Close()
		m.request.Kind = ToggleNetwork
	}
	if s.Status.Report != "" {
		ui.Alarm(s.Status.Report)
	}
}

func (m *Menu) drawWaysToPlay() {
	s := m.Session
	half := func(index int, title string) bool {
		chosen, _ := m.plate(cell(index, 2), title, "", plain)
		return chosen
	}
	switch {
	case s.Status.Hosting && m.planned != nil:
		if half(0, "Set out on the climb") {
			m.start(m.planned)
		}
		if half(1, "Wait in the dungeon") {
			m.Close()
		}
	case s.Status.Hosting && !s.InClimb():
		if half(0, "Play") {
			m.Close()
		}
		if half(1, "Climb together") {
			m.pushClimb(climbTab)
		}
	case m.card("Play on", ""):
		m.Close()
	}
}

// drawInvite keeps the secret and the addresses off the screen, which may be streamed.
func (m *Menu) drawInvite() {
	s := m.Session
	label, invite := "Copy the invite", s.Status.Invite.String()
	if invite == m.copied {
		label = "Copied. Send it to your friends."
	} else if m.copied != "" {
		label = "The invite has changed. Copy it again."
	}
	who := session.Caveat(s.Status.Invite)
	if s.Status.Hosting {
		who, _ = s.WhoCanJoin()
	}
	if m.card(label, who) {
		m.copied = invite
		imgui.SetClipboardText(invite)
	}
}

func (m *Menu) drawHostsChoices() {
	s := m.Session
	m.drawWaysIn()
	if on := s.Announced(); m.toggle("Announce on this network", &on) {
		s.Announce(on)
	}
	ui.Tooltip("Anyone on it can then see the game and join.")
	if on := s.Status.GuestsEdit; m.toggle("Friends may edit", &on) {
		s.Err = s.Current.AllowEdits(on)
	}
}

func (m *Menu) drawPlayer(p netplay.Player) {
	s := m.Session
	notes := []string{fmt.Sprintf("ping %d ms", p.Ping.Milliseconds())}
	switch {
	case p.Host:
		notes[0] = "host"
	case p.Bot:
		notes[0] = "bot"
	case p.Away:
		notes[0] = "away"
	case p.Successor:
		notes = append(notes, "hosts next")
	}
	if p.Number == s.Status.Player {
		notes = append(notes, "you")
	}
	m.row(p.Name)
	ui.Dim(strings.Join(notes, " · "))
	if s.Status.Hosting && !p.Host {
		m.drawRemove(p.Number)
	}
}
