//go:build cgo

package panel

import (
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/internal/ui"
)

// Notes are messages that show for long enough to read them. Its zero value has none.
type Notes struct{ list []note }

type note struct {
	text  string
	alarm bool
	left  float32 // s
}

// Post shows a message. An alarm takes the place of the last, as a drag may raise one in every frame.
func (n *Notes) Post(text string, alarm bool) {
	const most = 4
	n.list = slices.DeleteFunc(n.list, func(old note) bool { return old.text == text || old.alarm && alarm })
	n.list = append(n.list[max(0, len(n.list)+1-most):], note{text, alarm, 4 + float32(len(text))/15})
}

// Tell shows good news.
func (n *Notes) Tell(text string) { n.Post(text, false) }

// Warn shows an error, and reports whether there is one.
func (n *Notes) Warn(err error) bool {
	if err != nil {
		n.Post(err.Error(), true)
	}
	return err != nil
}

// Draw shows them at the top of an area, or of the window if that is empty, for a drawn frame of some seconds.
func (n *Notes) Draw(area image.Rectangle, seconds float32) {
	if len(n.list) == 0 {
		return
	}
	corner, width := imgui.Vec2{X: float32(area.Min.X), Y: float32(area.Min.Y)}, float32(area.Dx())
	if area.Empty() {
		corner, width = imgui.Vec2{}, imgui.MainViewport().Size().X
	}
	imgui.SetNextWindowPosV(corner.Add(imgui.Vec2{X: width / 2, Y: imgui.FontSize() / 2}),
		imgui.CondAlways, imgui.Vec2{X: 0.5})
	imgui.SetNextWindowSize(imgui.Vec2{X: min(36*imgui.FontSize(), 0.96*width)})
	imgui.BeginV("##notes", nil,
		imgui.WindowFlagsNoDecoration|imgui.WindowFlagsNoDocking|imgui.WindowFlagsNoMove|imgui.WindowFlagsNoFocusOnAppearing)
	defer imgui.End()
	for i := range n.list {
		n.list[i].draw(seconds)
	}
	n.list = slices.DeleteFunc(n.list, func(old note) bool { return old.left <= 0 })
}

func (n *note) draw(seconds float32) {
	if n.alarm {
		ui.Alarm(n.text)
	} else {
		ui.Text(n.text)
	}
	if imgui.IsItemClicked() {
		imgui.SetClipboardText(n.text)
		n.left = 0
	}
	ui.Tooltip("A click copies it, and sends it away.")
	if !imgui.IsWindowHovered() {
		n.left -= min(seconds, 0.25) // A stall does not count as reading.
	}
}
