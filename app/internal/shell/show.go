//go:build cgo

package shell

import (
	"cmp"
	"image"
	"strings"

	"tumbledown/app/internal/controls"
	"tumbledown/app/internal/hud"
	"tumbledown/app/internal/sound"
	"tumbledown/app/internal/window"
	"tumbledown/app/present"
	"tumbledown/gfx"
	"tumbledown/netplay"
	"tumbledown/sim/world"
)

// present brings the view, the HUD and the sound up to the player's picture. The camera is turned by some degrees more
// than their look.
func (g *gameView) present(seconds, turn float32) {
	p := &g.player
	if p.Level == nil {
		g.sound.Update(sound.Moment{Elapsed: seconds})
		return
	}
	var names, ids [world.MaxPlayers]string
	for _, player := range p.Status.Players {
		names[player.Number] = player.Name
		ids[player.Number] = player.ID
	}
	var asked present.Output
	if shot := g.shot(seconds); shot != nil {
		asked = g.presentShot(shot, seconds)
	} else {
		asked = g.presentGame(seconds, turn, &names)
		g.behind.music = asked.Music
	}

	yaw, _ := p.Look()
	moment := sound.Moment{
		Level: p.Level, Frame: p.Frame, Epoch: p.Epoch, Elapsed: seconds, Asked: asked,
		Player: p.Player, Yaw: yaw, Talk: g.input.Down.Has(controls.Talk), Names: names, IDs: ids,
	}
	for _, s := range p.Status.Spectators {
		moment.Spectators = append(moment.Spectators, sound.Spectator(s))
	}
	if p.Status.Spectating {
		moment.Ears = new(g.view.Camera.Position)
	}
	if p.Status.Online && p.Status.Err == nil && (!p.Status.Spectating || p.Status.SpectatorsHeard) {
		moment.Say = g.session.Current.Say
	}
	g.sound.Update(moment)
}

// presentGame brings the view up to the player's picture, and returns what to hear of that.
func (g *gameView) presentGame(seconds, turn float32, names *[world.MaxPlayers]string) present.Output {
	p := &g.player
	g.corrections = g.corrections[:0]
	for _, c := range p.Corrections {
		g.corrections = append(g.corrections, present.Correction(c))
	}
	spectator := (*present.Spectator)(p.Spectate(seconds))
	yaw, pitch := p.Look()
	g.view.GhostPrevious, g.view.Ghost = g.timeline.Ghosts()
	g.view.Update(present.Context{
		Level: p.Level, Epoch: p.Epoch, Previous: p.Previous, Frame: p.Frame, Blend: p.Blend,
		Elapsed: seconds, Events: p.Events, Corrections: g.corrections, Paused: p.Status.Paused,
		Avatar: p.Avatar(), Yaw: yaw + turn, Pitch: pitch, Players: g.sound.Players(names),
		Spectator: spectator, Talkers: g.sound.Talkers(),
		FieldOfView: g.settings.Video.FieldOfView, NoShake: !g.settings.Video.Shake,
		FreeCamera: g.inspector.FreeCamera(&p.Picture), Selected: g.inspector.Selected(p.Frame),
	})
	g.hud.PostAt(g.view.Time, g.view.Output().Posts...)
	return g.view.Output()
}

func (g *gameView) draw(seconds float32) (err error) {
	if g.player.Level == nil {
		g.scene = &gfx.Scene{}
	} else if !g.unseen || g.scene == nil {
		g.scene, err = g.view.Scene()
		err = cmp.Or(err, g.rehearse())
	}
	area := g.drawScene(g.scene, seconds)
	if g.player.Level != nil && !g.menu.IsOpen() && !g.unseen {
		g.drawHUD(area)
	}
	g.drawMenu()
	if g.player.Level != nil && g.menu.ShowsResults() && !g.unseen {
		g.hud.DrawChat(hud.State{
			View: g.view.View, Label: g.label, TextScale: g.settings.Video.TextSize, Typing: g.menu.Chatting(),
		})
	}
	return err
}

// rehearse has the scene make ready what is yet to come, unless there will be no later frame to hold up.
func (g *gameView) rehearse() error {
	if g.unseen || g.Screenshot != "" {
		return nil
	}
	return g.view.Rehearse()
}

func (g *gameView) drawHUD(area image.Rectangle) {
	g.hud.Draw(hud.State{
		Area: area, View: g.view.View, Sound: g.sound, Label: g.label,
		TextScale: g.settings.Video.TextSize, Typing: g.menu.Chatting(),
		NoHints: !g.settings.Hints || g.player.Session == nil || g.inspector.Open,
		Traces:  g.inspector.Open && !g.timeline.Past(), // The past has no voices.
		Paused:  g.player.Status.Paused && g.Screenshot == "" && !g.inspector.Open,
	})
	if g.player.Status.Phase == netplay.Reconnecting {
		g.menu.DrawBanner(g.player.Status.Message)
	}
}

// label returns what to press for an action, such as "jump" or "mute", on whichever device was used last.
// It also knows "move" and "look", which are no single key.
func (s *shell) label(name string) string {
	switch onPad := s.reader.OnPad(); {
	case name == "move" && onPad:
		return "Left stick"
	case name == "move":
		return strings.Join([]string{s.label("forward"), s.label("left"), s.label("back"), s.label("right")}, " ")
	case name == "look" && onPad:
		return "Right stick"
	case name == "look":
		return "Mouse"
	}
	action := s.reader.Find(name)
	key, button := s.reader.At(action, controls.FirstKey), s.reader.At(action, controls.PadButton)
	if s.reader.OnPad() {
		key = cmp.Or(button, key)
	}
	return cmp.Or(window.Label(cmp.Or(key, button)), "(no key)")
}

func (g *gameView) drawMenu() {
	wasOpen, wasAsking := g.menu.IsOpen(), g.menu.Asking()
	g.menu.Scenery = g.player.Level != nil
	g.menu.InspectorOpen = g.inspector.Open
	g.menu.NetworkOpen = g.inspector.NetworkOpen
	g.menu.FrameRate = g.window.Rate()
	g.grant(g.menu.Draw(&g.input))
	if (wasOpen && !g.menu.IsOpen() || wasAsking && !g.menu.Asking()) && g.Screenshot == "" {
		g.saveSettings()
	}
}
