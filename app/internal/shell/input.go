//go:build cgo

package shell

import (
	"tumbledown/app/internal/controls"
	"tumbledown/app/internal/sound"
	"tumbledown/app/internal/window"
	"tumbledown/sim/feature/ping"
)

// handleWindow takes what came from the system.
func (g *gameView) handleWindow(happened window.Happened) {
	switch {
	case happened.Close:
		g.askToQuit(nil)
	case len(happened.Dropped) > 0:
		g.menu.Drop(happened.Dropped[0])
	case happened.LostFocus && g.window.Mode() == window.Playing:
		g.freeMouse()
	case happened.Clicked && g.window.Mode() == window.Menus:
		g.menu.Dismiss()
	case happened.Clicked && !g.inspector.Open:
		g.mouseFree = false
	}
}

func (g *gameView) panelOpen() bool { return g.inspector.Open || g.inspector.NetworkOpen }

// freeMouse gives the mouse to a panel if one is open, and otherwise to the menu.
func (g *gameView) freeMouse() {
	if g.panelOpen() && g.window.Mode() == window.Playing {
		g.mouseFree = true
	} else {
		g.menu.Open()
	}
}

func (g *gameView) togglePanel(open *bool) {
	*open = !*open
	g.mouseFree = g.panelOpen()
}

func (g *gameView) toggleInspector() {
	g.togglePanel(&g.inspector.Open)
	if !g.inspector.Open && g.player.Status.Online {
		g.timeline.Return() // The game has gone on, and only the inspector leads back to it.
	}
}

// handleInput takes the input to the game, unless a menu has it.
func (g *gameView) handleInput() {
	input := g.withoutInspectorKeys(g.input)
	canChat := g.window.Mode() == window.Playing || g.menu.ShowsResults() && !input.First.WorksMenus()
	if input.Pressed.Has(controls.Chat) && canChat {
		g.menu.OpenChat()
		g.window.Consume() // The key is not to be typed, nor to send the line.
	}
	if g.menu.IsOpen() || g.menu.Chatting() {
		input = controls.State{}
	}
	if input.Pressed.Has(controls.Menu) {
		g.freeMouse()
	}
	if input.Pressed.Has(controls.Inspector) {
		g.toggleInspector()
	}
	if input.Pressed.Has(controls.Network) {
		g.togglePanel(&g.inspector.NetworkOpen)
	}
	g.window.SetMode(g.mode())
	if g.sound.Shouts() {
		input.Avatar.Buttons |= ping.ShoutButton
	}
	g.player.Turn(input.Yaw, input.Pitch)
	g.player.Hold(input.Avatar, input.Tapped)
	g.handleClock(input.Pressed)
}

func (g *gameView) mode() window.Mode {
	switch {
	case g.menu.Binding():
		return window.Binding
	case g.menu.IsOpen() || g.menu.Chatting():
		return window.Menus
	case g.player.Session == nil || g.mouseFree && g.panelOpen():
		return window.Tools
	}
	return window.Playing
}

// handleMute takes the mute key, on any screen. Where menus have a use for that key, they keep it.
func (s *shell) handleMute(inMenus bool) {
	if !s.input.Pressed.Has(controls.Mute) || s.menu.Binding() || inMenus && s.input.First.WorksMenus() {
		return
	}
	if state, _ := s.sound.Microphone(); state == sound.Unchosen {
		s.menu.AskHowToTalk()
	} else {
		s.sound.ToggleMute()
		s.saveSettings()
	}
	s.window.Consume()
}
