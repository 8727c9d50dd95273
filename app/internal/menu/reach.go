//go:build cgo

package menu

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/internal/ui"
	"tumbledown/netplay"
)

// drawWaysIn is what a host can do so that friends who are far away can join.
func (m *Menu) drawWaysIn() {
	_, fromAnywhere := m.Session.WhoCanJoin()
	if !fromAnywhere && !m.Session.Status.Listening.Addr().IsLoopback() && m.card("Let the internet in",
		"For friends who are not on your network. Asks your router to let them through while you host.") {
		m.Session.Forward()
	}
	if m.card("If friends cannot join", "") {
		m.push("If friends cannot join", (*Menu).drawReach)
	}
}

func (m *Menu) drawReach() {
	s := m.Session
	if !s.Status.Hosting || m.waiting() {
		m.pages = nil
		return
	}
	who, _ := s.WhoCanJoin()
	m.lead(who)
	m.section("Use a relay")
	ui.Dim("It works behind any router. A friend or a community runs one with “tumbledown relay”, " +
		"on a machine that the internet can reach. It cannot read or join your game.")
	m.drawRelay()
	switch relay, present := m.Settings.Relay, s.Status.Invite.Relay; {
	case relay == "" || relay == present:
	case present != "" && s.Status.RelayErr == nil:
		ui.Dim("This game keeps its relay. The next that you host has the new one.")
	case m.card("Use this relay now", "Then copy the invite again. Those who are here need do nothing."):
		s.Err = s.Current.SetRelay(relay)
	}
	m.section("Or open your router by hand")
	ui.Dim(fmt.Sprintf("In its settings, forward UDP port %d to this computer. Then put your public address in place "+
		"of the first one in the invite. This cannot work if your provider shares one address among customers.",
		s.Status.Listening.Port()))
	m.section("Or go another way")
	ui.Dim("Let a friend host, or all join one VPN. On one network, " +
		"check that this computer's firewall allows the game.")
}

// drawRelay is the field for the setting, which has only what is valid. Typing in it contacts nobody.
func (m *Menu) drawRelay() {
	m.row("Relay")
	if m.relayErr == nil && imgui.InternalActiveID() != imgui.IDStr("##relay") {
		m.relay = m.Settings.Relay
	}
	if imgui.InputTextWithHint("##relay", "None, or such as relay.example.org", &m.relay, 0, nil) {
		m.Settings.Relay = ""
		m.relayErr = nil
		if typed := strings.TrimSpace(m.relay); typed != "" {
			m.Settings.Relay, m.relayErr = netplay.CheckRelay(typed)
		}
	}
	if m.relayErr != nil && !imgui.IsItemActive() {
		ui.Alarm(fmt.Sprintf("No relay is set: %v.", m.relayErr))
	}
}
