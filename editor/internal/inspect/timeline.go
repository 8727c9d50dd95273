//go:build cgo

package inspect

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/history"
	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/viewport"
	"tumbledown/internal/ui"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

func clock(tick world.Tick) string {
	return fmt.Sprintf("%d:%05.2f", tick/(60*physics.TickRate), float64(tick%(60*physics.TickRate))*world.Dt)
}

func (in *Inspector) drawTimeline() {
	const flags = imgui.WindowFlagsNoScrollbar | imgui.WindowFlagsNoScrollWithMouse
	height := imgui.FrameHeightWithSpacing() + 2.2*imgui.FontSize() + 2*imgui.CurrentStyle().WindowPadding().Y
	if imgui.InternalBeginViewportSideBar("##timeline", imgui.MainViewport(), imgui.DirDown, height, flags) {
		in.drawTransport()
		in.drawWhereabouts()
		in.drawTrack()
	}
	imgui.End()
}

func (in *Inspector) drawTransport() {
	d, size := in.playback, imgui.Vec2{X: 2.2 * imgui.FontSize()}
	key := func(label, help string, width float32) bool {
		defer imgui.SameLineV(0, 3)
		defer ui.Tooltip(help)
		return imgui.ButtonV(label, size.Mul(width))
	}
	imgui.PushItemFlag(imgui.ItemFlagsButtonRepeat, true)
	if key("◄◄", "A second back ([)", 1) {
		d.Seek(d.At() - history.Second)
	}
	if key("◄", "A tick back (,)", 1) {
		d.Seek(d.At() - 1)
	}
	imgui.PushItemFlag(imgui.ItemFlagsButtonRepeat, false)
	verb := "Pause"
	if in.status.Paused {
		verb = "Play"
	}
	if key(verb+"###pause", "P. Online, it stops only your own picture.", 1.8) {
		in.notes.Warn(d.Pause(!in.status.Paused))
	}
	imgui.PopItemFlag()
	if key("►", "A tick on (.)", 1) {
		in.notes.Warn(d.Step())
	}
	if key("►►", "A second on (])", 1) {
		d.Seek(d.At() + history.Second)
	}
	imgui.PopItemFlag()
	imgui.SameLine()
	imgui.SetNextItemWidth(4.6 * imgui.FontSize())
	if imgui.BeginCombo("##speed", fmt.Sprintf("%g×", d.Speed())) {
		for i, speed := range [...]float32{0.05, 0.1, 0.25, 0.5, 1, 2, 4} {
			if ui.Choice(i, fmt.Sprintf("%g×", speed), speed == d.Speed()) {
				in.notes.Warn(d.SetSpeed(speed))
			}
		}
		imgui.EndCombo()
	}
	ui.Tooltip("How fast time goes.")
}

// drawWhereabouts says which time this is, and offers the ways out of it.
func (in *Inspector) drawWhereabouts() {
	d := in.playback
	imgui.SameLine()
	left := imgui.CursorPosX()
	imgui.TextUnformatted(fmt.Sprintf("%s   tick %d", clock(in.f.Tick), in.f.Tick))
	imgui.SameLineV(left+10.5*imgui.FontSize(), -1)
	if d.Past() {
		if panel.Button("Play on from here",
			"Make this the present (Enter). What came after it is gone, for everyone in the game.", in.mayPlayOn()) {
			in.playOn()
		}
		imgui.SameLine()
		if d.Replay() == nil && panel.Button("Back to the present", "End", true) {
			d.Return()
		}
		imgui.SameLine()
	}
	color, text := viewport.Green, "Live"
	switch _, last := d.History().Span(); {
	case d.WhatIf() != nil:
		color, text = viewport.Gold, "What if. The ghosts are what really happened."
	case d.Baseline() != nil:
		color, text = viewport.Gold, "This build's run. The ghosts are the recording."
	case d.Replay() != nil && d.Replay().Findings().Posed != nil && d.At() >= d.Replay().Findings().Posed.At:
		color, text = viewport.Violet, "Replay, posed from its stored track"
	case d.Replay() != nil:
		color, text = viewport.Blue, "Replay"
	case d.Past():
		color, text = viewport.Blue, fmt.Sprintf("%.1f s ago", float64(last-d.At())*world.Dt)
		if in.status.Online {
			text += ". The game goes on."
		}
	case in.status.Paused:
		color, text = viewport.Grey, "The present, paused"
	}
	imgui.TextColored(color.Vec4(), text)
}

func (in *Inspector) mayPlayOn() bool { return in.status.Hosting || in.playback.Replay() != nil }

func (in *Inspector) playOn() {
	if !in.notes.Warn(in.playback.PlayOn()) {
		in.camera.free = false
		in.swapsControls = true
	}
}

func (in *Inspector) handleTimeKeys() {
	if imgui.IsAnyItemActive() || imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) {
		return
	}
	switch d := in.playback; {
	case pressed(imgui.KeyComma, true):
		d.Seek(d.At() - 1)
	case pressed(imgui.KeyLeftBracket, true):
		d.Seek(d.At() - history.Second)
	case pressed(imgui.KeyRightBracket, true):
		d.Seek(d.At() + history.Second)
	case pressed(imgui.KeyHome, false):
		d.Seek(0)
	case pressed(imgui.KeyEnd, false) && d.Replay() != nil:
		d.Seek(history.Never)
	case pressed(imgui.KeyEnd, false):
		d.Return()
	case !d.Past():
	case pressed(imgui.KeySpace, false):
		in.notes.Warn(d.Pause(!in.status.Paused))
	case pressed(imgui.KeyEnter, false) && in.mayPlayOn() && !in.status.Online: // Taking others back is worth a click.
		in.playOn()
	}
}
