//go:build cgo

package menu

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"tumbledown/netplay"
)

// question is a page that stands over all others, and over the game, until it is answered.
type question struct {
	page
	declined func() // for Back; may be nil
}

func (m *Menu) ask(title string, draw func(*Menu), declined func()) {
	if m.question == nil || m.question.title != title {
		m.question = &question{page{title: title, draw: draw}, declined}
		m.keysTaken = true
	}
}

// answer is a card that ends the question. What it does, which may be nil, waits until the page has been drawn.
func (m *Menu) answer(title, more string, does func()) {
	if m.card(title, more) {
		m.question = nil
		m.answered = does
	}
}

const talkTitle = "How do you want to talk?"

// AskHowToTalk lets the player choose. The microphone stays closed until they have.
func (m *Menu) AskHowToTalk() {
	if m.question == nil {
		m.ask(talkTitle, (*Menu).drawHowToTalk, nil)
	}
}

// askHowToTalkOnceOnline asks how to talk if the menus have just led online. A command line goes straight into the
// game.
func (m *Menu) askHowToTalkOnceOnline() {
	status := &m.Session.Status
	online := status.Online && status.Phase != netplay.Ended && status.Phase != netplay.HostGone
	switch {
	case !online, status.Spectating && !status.SpectatorsHeard:
		m.online = false
		if m.question != nil && m.question.title == talkTitle {
			m.question = nil
		}
	case status.Phase == netplay.Playing && !m.online:
		m.online = true
		if (m.open || m.whenReady != nil) && !m.Sound.Settings.Chosen() {
			m.AskHowToTalk()
		}
	}
}

func (m *Menu) drawHowToTalk() {
	s := &m.Sound.Settings
	talk, mute := m.Label("talk"), m.Label("mute")
	m.lead("You can talk to friends who are near you in the game. Your microphone is off until you choose.")
	m.answer("Push to talk", fmt.Sprintf("You are heard only while you hold %s.", talk), func() { s.PushToTalk = true })
	m.answer("Open microphone", fmt.Sprintf("You are heard whenever you speak. %s mutes you.", mute),
		func() { s.OpenMicrophone = true })
	m.answer("Muted", fmt.Sprintf("You only listen. %s turns your microphone on.", mute), func() { s.Muted = true })
	m.aside("You can change this in Settings, under Sound.")
}

// AskToJoin asks about a link that was clicked. Nobody is contacted before the answer.
func (m *Menu) AskToJoin(invite netplay.Invite) {
	m.ask("Join this game?", func(m *Menu) {
		m.lead("The link leads to a game at " + strings.Join(invite.Addresses(), " or "))
		if invite.Relay != "" {
			m.lead("It also goes through the relay " + invite.Relay)
		}
		m.answer("Join", "The host will see your name and your network address.", func() {
			m.Session.Join(invite)
			m.whenReady = m.Close
		})
		m.answer("Not now", "", nil)
		m.drawName()
	}, nil)
}

// AskToEnd ends a hosted game and then calls end, if the player agrees, and otherwise calls stay, which may be nil.
// The verb is what they chose, such as "Quit". With no guests it only calls end.
func (m *Menu) AskToEnd(verb string, end, stay func()) {
	if len(m.Session.Guests()) == 0 {
		end()
		return
	}
	m.ask(verb+" and stop hosting?", func(m *Menu) {
		m.lead(company(m.Session.Guests()))
		m.answer("Keep hosting", "The game goes on.", stay)
		m.answer(verb, fate(m.Session.Guests(), m.Session.Status.Invite.Relay != ""), func() {
			m.Session.Stop()
			end()
		})
	}, stay)
}

// company says who is in a host's game.
func company(guests []netplay.Player) string {
	switch len(guests) {
	case 0:
		return "Your friends have left."
	case 1:
		return guests[0].Name + " is still in your game."
	case 2:
		return fmt.Sprintf("%s and %s are still in your game.", guests[0].Name, guests[1].Name)
	}
	return fmt.Sprintf("%s and %d others are still in your game.", guests[0].Name, len(guests)-1)
}

// fate says what becomes of them once the host has gone.
func fate(guests []netplay.Player, relayed bool) string {
	next := slices.IndexFunc(guests, func(p netplay.Player) bool { return p.Successor })
	switch {
	case next < 0:
		return "The game ends for everyone."
	case len(guests) == 1 || relayed:
		return fmt.Sprintf("The game goes on without you, and %s becomes its host.", guests[next].Name)
	}
	return fmt.Sprintf("%[1]s becomes the host. With no relay, "+
		"the others stay in the game only if they can reach %[1]s.",
		guests[next].Name)
}

// Drop plays a file that was dropped on the window. It asks first if that would end a game with others.
func (m *Menu) Drop(file string) {
	status, name := &m.Session.Status, filepath.Base(file)
	verb := "Change the level"
	outcome := "The present level ends, and your friends come along to the new one."
	switch {
	case !status.Hosting && status.Phase == netplay.Playing:
		verb, outcome = "Leave this game", "You play the new level alone."
	case len(m.Session.Guests()) == 0:
		m.playDropped(file)
		return
	}
	m.question = nil // It may be about another file.
	m.ask(verb+"?", func(m *Menu) {
		m.lead("You dropped " + name + " on the window.")
		m.answer("Play on", "Nothing changes.", nil)
		m.answer(verb, outcome, func() { m.playDropped(file) })
	}, nil)
}
