//go:build cgo

package shell

import (
	"cmp"
	"image"
	"strings"

	"tumbledown/app/internal/controls"
	"tumbledown/app/internal/hud"
	"tumbledown/app/internal/menu"
	"tumbledown/app/internal/sound"
	"tumbledown/app/internal/window"
	"tumbledown/app/view"
	"tumbledown/gfx"
	"tumbledown/netplay"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// update brings the view, the HUD and the sound up to the stage's present.
func (s *shell) update(seconds float32) {
	p := &s.seat
	if p.Update() {
		s.cuts++
	}
	if p.Level == nil {
		s.sound.Update(sound.Moment{Elapsed: seconds})
		return
	}
	var ids [world.MaxPlayers]string
	clear(s.names[:])
	for _, player := range s.status.Players {
		s.names[player.Number] = player.Name
		ids[player.Number] = player.ID
	}
	yaw, pitch := p.Look()
	moment := sound.Moment{
		Level: p.Level, Frame: p.Frame, Epoch: s.cuts, Events: p.Events, Elapsed: seconds, Paused: s.status.Paused,
		Player: p.Player, Yaw: yaw, Talk: s.input.Down.Has(controls.Talk), Names: s.names, IDs: ids,
	}
	if s.status.Online && s.status.Err == nil {
		moment.Say = s.lobby.Session.Say
	}
	s.sound.Update(moment)

	for _, event := range p.Events {
		s.view.Present(event)
		s.hud.Present(event, p.Avatar())
	}
	s.corrections = s.corrections[:0]
	for _, c := range p.Corrections {
		s.corrections = append(s.corrections, view.Correction(c))
	}
	s.view.Update(s.inspected(view.Context{
		Level: p.Level, Epoch: s.cuts, Previous: p.Previous, Frame: p.Frame, Blend: p.Blend,
		Elapsed: seconds, Corrections: s.corrections,
		Avatar: p.Avatar(), Yaw: yaw + s.titleSway(seconds), Pitch: pitch, Mouths: s.sound.Mouths(),
		FieldOfView: s.settings.Video.FieldOfView, NoShake: !s.settings.Video.Shake,
	}))
}

// titleSway returns the degrees by which the camera looks about behind the title.
func (s *shell) titleSway(seconds float32) float32 {
	if !s.menu.OnTitle() {
		return 0
	}
	s.titleTime += seconds
	sin, _ := geom.SinCos(0.2 * s.titleTime)
	return 14 + 7*sin // The way on then lies clear of the menu.
}

func (s *shell) draw(seconds float32) (err error) {
	video := &s.settings.Video
	s.window.SetDisplay(window.Display{
		FullScreen: video.FullScreen && s.Screenshot == "", VSync: video.VSync, TextSize: video.TextSize,
	})
	s.window.BeginFrame(seconds)
	if s.editing {
		s.drawEditor()
	} else {
		err = s.drawGame(seconds)
	}
	err = cmp.Or(err, s.renderer.TakeFault())
	if s.Screenshot != "" { // A game goes on without a broken texture, but a script must not be handed a wrong picture.
		return err
	}
	s.report(err)
	return nil
}

func (s *shell) drawGame(seconds float32) (err error) {
	if s.seat.Level == nil {
		s.scene = &gfx.Scene{}
	} else if !s.unseen || s.scene == nil {
		s.scene, err = s.view.Scene()
	}
	area := s.drawScene(s.scene, seconds)
	if s.seat.Level != nil && !s.menu.IsOpen() && !s.unseen {
		s.drawHUD(area)
	}
	s.drawMenu()
	s.watchForEditor()
	s.window.EndFrame(!s.unseen)
	return err
}

func (s *shell) drawHUD(area image.Rectangle) {
	s.hud.Draw(hud.State{
		Area: area, View: s.view, Sound: s.sound, Names: s.names, Labels: s.labels(),
		TextScale: s.settings.Video.TextSize,
		NoHints:   !s.settings.Hints || !s.seat.Live || s.inspector.Open, Traces: s.inspector.Open,
		Paused: s.status.Paused && s.Screenshot == "" && !s.inspector.Open,
	})
	if s.status.Phase == netplay.Reconnecting {
		s.menu.DrawBanner(s.status.Message)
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

func (s *shell) drawMenu() {
	wasOpen, wasAsking := s.menu.IsOpen(), s.menu.Asking()
	s.menu.Scenery = s.seat.Level != nil
	s.menu.FrameRate = s.window.Rate()
	switch s.menu.Draw(&s.input) {
	case menu.ShowInspector:
		s.inspector.Open = true
		s.mouseFree = true
	case menu.ShowNetwork:
		s.inspector.NetworkOpen = true
		s.mouseFree = true
	case menu.Quit:
		s.askToQuit()
	}
	if (wasOpen && !s.menu.IsOpen() || wasAsking && !s.menu.Asking()) && s.Screenshot == "" {
		s.saveSettings()
	}
}
