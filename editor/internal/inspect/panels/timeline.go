//go:build cgo

package panels

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/history"
	"tumbledown/editor/internal/inspect"
	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/viewport"
	"tumbledown/internal/ui"
)

func (w *Window) drawTimeline() {
	const flags = imgui.WindowFlagsNoScrollbar | imgui.WindowFlagsNoScrollWithMouse
	height := imgui.FrameHeightWithSpacing() + 2.2*imgui.FontSize() + 2*imgui.CurrentStyle().WindowPadding().Y
	if imgui.InternalBeginViewportSideBar("##timeline", imgui.MainViewport(), imgui.DirDown, height, flags) {
		w.drawTransport()
		w.drawTimeStatus()
		w.drawTrack()
	}
	imgui.End()
}

func (w *Window) drawTransport() {
	c := w.Playback
	size := imgui.Vec2{X: 2.2 * imgui.FontSize()}
	key := func(label, help string, width float32) bool {
		defer imgui.SameLineV(0, 3)
		defer ui.Tooltip(help)
		return imgui.ButtonV(label, size.Mul(width))
	}
	imgui.PushItemFlag(imgui.ItemFlagsButtonRepeat, true)
	if key("◄◄", "A second back ([)", 1) {
		w.Skip(-history.Second)
	}
	if key("◄", "A tick back (,)", 1) {
		w.Skip(-1)
	}
	imgui.PushItemFlag(imgui.ItemFlagsButtonRepeat, false)
	verb := "Pause"
	if w.Status.Paused {
		verb = "Play"
	}
	if key(verb+"###pause", "P. Online, it stops only your own picture.", 1.8) {
		w.TogglePause()
	}
	imgui.PopItemFlag()
	if key("►", "A tick on (.)", 1) {
		w.Toasts.Warn(c.Step())
	}
	if key("►►", "A second on (])", 1) {
		w.Skip(history.Second)
	}
	imgui.PopItemFlag()
	imgui.SameLine()
	imgui.SetNextItemWidth(4.6 * imgui.FontSize())
	if imgui.BeginCombo("##speed", fmt.Sprintf("%g×", c.Speed())) {
		for i, speed := range [...]float32{0.05, 0.1, 0.25, 0.5, 1, 2, 4} {
			if ui.Choice(i, fmt.Sprintf("%g×", speed), speed == c.Speed()) {
				w.Toasts.Warn(c.SetSpeed(speed))
			}
		}
		imgui.EndCombo()
	}
	ui.Tooltip("How fast time goes.")
}

// drawTimeStatus says which time this is, and offers the ways out of it.
func (w *Window) drawTimeStatus() {
	c := w.Playback
	imgui.SameLine()
	left := imgui.CursorPosX()
	imgui.TextUnformatted(fmt.Sprintf("%s   tick %d", inspect.Clock(w.Frame.Tick), w.Frame.Tick))
	imgui.SameLineV(left+10.5*imgui.FontSize(), -1)
	if c.Past() {
		if panel.Button("Play on from here",
			"Make this the present (Enter). What came after it is gone, for everyone in the game.", w.MayPlayOn()) {
			w.PlayOn()
		}
		imgui.SameLine()
		if c.Replay() == nil && panel.Button("Back to the present", "End", true) {
			c.Return()
		}
		imgui.SameLine()
	}
	text, color := w.TimeStatus()
	imgui.TextColored(panel.Vec4(color), text)
}

func (w *Window) drawTrack() {
	const anyButton = imgui.ButtonFlagsMouseButtonLeft | imgui.ButtonFlagsMouseButtonRight |
		imgui.ButtonFlagsMouseButtonMiddle
	corner := imgui.CursorScreenPos()
	size := imgui.Vec2{X: max(imgui.ContentRegionAvail().X, 1), Y: max(imgui.ContentRegionAvail().Y, 1)}
	imgui.InvisibleButtonV("track", size, anyButton)
	w.Track.Corner = viewport.Point(corner)
	w.Track.Size = viewport.Point(size)
	picture := w.UpdateTrack(imgui.IsItemHovered(), imgui.IsItemActive())
	ui.Tooltip(picture.Tooltip)

	list := imgui.WindowDrawList()
	list.PushClipRectV(corner.Sub(imgui.Vec2{X: 5}), corner.Add(size).Add(imgui.Vec2{X: 5}), false)
	defer list.PopClipRect()
	for _, r := range picture.Rects {
		list.AddRectFilled(imgui.Vec2(r.Min), imgui.Vec2(r.Max), panel.Packed(r.Fill))
	}
	for _, label := range picture.Labels {
		list.AddTextVec2(imgui.Vec2{X: label.X + 4, Y: corner.Y}, panel.Packed(viewport.Grey), label.Text)
	}
	top := imgui.Vec2{X: picture.Playhead, Y: corner.Y}
	list.AddTriangleFilled(top.Sub(imgui.Vec2{X: 5}), top.Add(imgui.Vec2{X: 5}), top.Add(imgui.Vec2{Y: 7}),
		panel.Packed(viewport.White))
}
