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
	"tumbledown/app/view"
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
	var ids [world.MaxPlayers]string
	clear(g.names[:])
	for _, player := range g.player.Status.Players {
		g.names[player.Number] = player.Name
		ids[player.Number] = player.ID
	}
	yaw, pitch := p.Look()
	moment := sound.Moment{
		Level: p.Level, Frame: p.Frame, Epoch: p.Epoch, Events: p.Events, Elapsed: seconds, Paused: g.player.Status.Paused,
		Player: p.Player, Yaw: yaw, Talk: g.input.Down.Has(controls.Talk), Names: g.names, IDs: ids,
	}
	if g.player.Status.Online && g.player.Status.Err == nil {
		moment.Say = g.session.Current.Say
	}
	g.sound.Update(moment)

	for _, event := range p.Events {
		g.view.Present(event)
		g.hud.Present(event, p.Avatar())
	}
	g.corrections = g.corrections[:0]
	for _, c := range p.Corrections {
		g.corrections = append(g.corrections, view.Correction(c))
	}
	g.view.Update(g.inspected(view.Context{
		Level: p.Level, Epoch: p.Epoch, Previous: p.Previous, Frame: p.Frame, Blend: p.Blend,
		Elapsed: seconds, Corrections: g.corrections,
		Avatar: p.Avatar(), Yaw: yaw + turn, Pitch: pitch, Mouths: g.sound.Mouths(),
		FieldOfView: g.settings.Video.FieldOfView, NoShake: !g.settings.Video.Shake,
	}))
}

func (g *gameView) draw(seconds float32) (err error) {
	if g.player.Level == nil {
		g.scene = &gfx.Scene{}
	} else if !g.unseen || g.scene == nil {
		g.scene, err = g.view.Scene()
	}
	area := g.drawScene(g.scene, seconds)
	if g.player.Level != nil && !g.menu.IsOpen() && !g.unseen {
		g.drawHUD(area)
	}
	g.drawMenu()
	return err
}

func (g *gameView) drawHUD(area image.Rectangle) {
	g.hud.Draw(hud.State{
		Area: area, View: g.view, Sound: g.sound, Names: g.names, Labels: g.labels(),
		TextScale: g.settings.Video.TextSize,
		NoHints:   !g.settings.Hints || g.player.Session == nil || g.inspector.Open, Traces: g.inspector.Open,
		Paused: g.player.Status.Paused && g.Screenshot == "" && !g.inspector.Open,
	})
	if g.player.Status.Phase == netplay.Reconnecting {
		g.menu.DrawBanner(g.player.Status.Message)
	}
}

// label returns what to press for an action, such as "jump" or "mute", on whichever device was used last.
func (s *shell) label(name string) string {
	action := s.reader.Find(name)
	key, button := s.reader.At(action, controls.FirstKey), s.reader.At(action, controls.PadButton)
	if s.reader.OnPad() {
		key = cmp.Or(button, key)
	}
	return cmp.Or(window.Label(cmp.Or(key, button)), "(no key)")
}

func (s *shell) labels() hud.Labels {
	of := s.label
	labels := hud.Labels{
		Move: "Left stick", Look: "Right stick", Jump: of("jump"), Sprint: of("sprint"),
		Grab: of("grab"), Kick: of("kick"),
		Mute: of("mute"), Talk: of("talk"), Pause: of("pause"), Step: of("step"),
	}
	if !s.reader.OnPad() {
		labels.Move = strings.Join([]string{of("forward"), of("left"), of("back"), of("right")}, " ")
		labels.Look = "Mouse"
	}
	return labels
}

func (g *gameView) drawMenu() {
	wasOpen, wasAsking := g.menu.IsOpen(), g.menu.Asking()
	g.menu.Scenery = g.player.Level != nil
	g.menu.FrameRate = g.window.Rate()
	g.grant(g.menu.Draw(&g.input))
	if (wasOpen && !g.menu.IsOpen() || wasAsking && !g.menu.Asking()) && g.Screenshot == "" {
		g.saveSettings()
	}
}
