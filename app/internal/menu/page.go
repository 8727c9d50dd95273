//go:build cgo

package menu

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/sound"
	"tumbledown/internal/ui"
	"tumbledown/sim/geom"
)

var (
	ink       = imgui.Vec4{X: 0.075, Y: 0.055, Z: 0.1, W: 1}
	parchment = imgui.Vec4{X: 1, Y: 0.965, Z: 0.886, W: 1}
	ember     = imgui.Vec4{X: 0.93, Y: 0.42, Z: 0.16, W: 1}
	ash       = imgui.Vec4{X: 0.58, Y: 0.54, Z: 0.62, W: 1}
	slate     = imgui.Vec4{X: 0.3, Y: 0.25, Z: 0.37, W: 1}
)

func faded(color imgui.Vec4, opacity float32) uint32 {
	color.W *= opacity
	return imgui.ColorConvertFloat4ToU32(color)
}

// look is the measures of a page. They are in units of which the window is 720 high, so that it keeps its proportions.
type look struct {
	unit    float32 // pixels
	text    float32 // pixels for a unit of lettering, by the player's text size
	entries int32   // drawn so far, to tell them apart
}

func (l *look) at(x, y float32) imgui.Vec2 { return imgui.Vec2{X: x * l.unit, Y: y * l.unit} }

// pushFont takes a size in units. A nil font is the present one.
func (m *Menu) pushFont(font *imgui.Font, size float32) {
	if font == nil {
		font = imgui.CurrentFont()
	}
	imgui.PushFont(font, max(size*m.look.text, 1)/imgui.CurrentStyle().FontScaleDpi())
}

// measurePage fits the look to the window, and returns the size of that.
func (m *Menu) measurePage() imgui.Vec2 {
	l, screen := &m.look, imgui.CurrentIO().DisplaySize()
	l.unit = max(min(screen.Y/720, screen.X/960), 0.01)
	l.entries = 0
	if !imgui.IsAnyItemActive() || l.text == 0 {
		l.text = l.unit * m.Settings.Video.TextSize
	}
	return screen
}

func (m *Menu) drawPage(p page) (clickedBack bool) {
	const margin = 64
	l, screen := &m.look, m.measurePage()
	top, width := float32(196), float32(400)
	if p.title != "" {
		top, width = 112, cmp.Or(p.width, 720)
	}
	width = min(width*max(l.text/l.unit, 1), screen.X/l.unit-2*margin)
	m.Behind.Covered = (margin + width) * l.unit / screen.X
	m.drawBackdrop(margin + width)
	if p.title == "" {
		m.drawLogo(l.at(margin, 56))
	} else {
		m.letter(imgui.BackgroundDrawList(), l.at(margin, 40), 46*l.unit, ui.Accent, p.title)
	}
	clickedBack = m.drawHints(imgui.Vec2{X: margin * l.unit, Y: screen.Y - 42*l.unit})

	defer m.pushStyle()()
	imgui.SetNextWindowPos(l.at(margin-padding, top))
	imgui.SetNextWindowSize(imgui.Vec2{X: (width + 2*padding) * l.unit, Y: screen.Y - (top+56)*l.unit})
	// Each page is a window of its own, so that it opens with its first entry in focus.
	name := fmt.Sprint("menu ", reflect.ValueOf(p.draw).Pointer(), m.Session.Status.CanTakeOver)
	if imgui.BeginV(name, nil,
		imgui.WindowFlagsNoTitleBar|imgui.WindowFlagsNoResize|imgui.WindowFlagsNoMove|imgui.WindowFlagsNoBackground) {
		if !imgui.IsWindowFocusedV(imgui.FocusedFlagsAnyWindow) { // A click beside it must not take the keys away.
			imgui.SetWindowFocus()
		}
		if m.Session.Err != nil {
			ui.Alarm(sentence(m.Session.Err.Error()))
		}
		m.drawItems(p)
	}
	imgui.End()
	return clickedBack
}

// drawItems draws a page. If the item with the focus has gone, as at a change of tab, the first one gets that.
// Otherwise nothing would be lit, and a gamepad's A would do nothing.
func (m *Menu) drawItems(p page) {
	context, focused := imgui.CurrentContext(), imgui.IsWindowFocused()
	if m.focusGone && focused {
		imgui.InternalNavInitWindow(imgui.InternalCurrentWindow(), true)
	}
	p.draw(m)
	m.focusGone = focused && context.NavId() != 0 && !context.NavIdIsAlive()
}

const padding = 8

func (m *Menu) pushStyle() (pop func()) {
	l := &m.look
	m.pushFont(nil, 20)
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, l.at(padding, padding))
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, l.at(12, 7))
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, l.at(8, 8))
	imgui.PushStyleVarFloat(imgui.StyleVarFrameRounding, 8*l.unit)
	imgui.PushStyleVarFloat(imgui.StyleVarScrollbarSize, 12*l.unit)
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, 0)
	imgui.PushStyleColorVec4(imgui.ColText, parchment)
	imgui.PushStyleColorU32(imgui.ColSliderGrab, 0)
	imgui.PushStyleColorU32(imgui.ColSliderGrabActive, 0)
	imgui.PushStyleColorU32(imgui.ColFrameBg, faded(slate, 0.45))
	imgui.PushStyleColorU32(imgui.ColFrameBgHovered, faded(slate, 0.6))
	imgui.PushStyleColorU32(imgui.ColFrameBgActive, faded(slate, 0.6))
	imgui.PushStyleColorU32(imgui.ColButton, faded(slate, 0.45))
	imgui.PushStyleColorU32(imgui.ColScrollbarBg, 0)
	return func() {
		imgui.PopStyleColorV(8)
		imgui.PopStyleVarV(6)
		imgui.PopFont()
	}
}

// drawBackdrop darkens the game behind the page, and lets it show beyond.
func (m *Menu) drawBackdrop(width float32) {
	list, height := imgui.BackgroundDrawList(), imgui.CurrentIO().DisplaySize().Y/m.look.unit
	if !m.Scenery {
		sky := faded(imgui.Vec4{X: 0.13, Y: 0.14, Z: 0.36, W: 1}, 1)
		dusk := faded(imgui.Vec4{X: 0.72, Y: 0.38, Z: 0.33, W: 1}, 1)
		list.AddRectFilledMultiColor(imgui.Vec2{}, imgui.CurrentIO().DisplaySize(), sky, sky, dusk, dusk)
	}
	deep := faded(ink, 0.94)
	edge := faded(ink, 0.8)
	none := faded(ink, 0)
	list.AddRectFilledMultiColor(imgui.Vec2{}, m.look.at(width, height), deep, edge, edge, deep)
	list.AddRectFilledMultiColor(m.look.at(width, 0), m.look.at(width+260, height), edge, none, none, edge)
}

// letter writes in the game's own lettering, with a hard shadow. The size is in pixels.
func (m *Menu) letter(list *imgui.DrawList, at imgui.Vec2, size float32, color imgui.Vec4, text string) {
	ui.Letter(list, m.Font, size, at.Add(imgui.Vec2{Y: size / 14}), faded(imgui.Vec4{W: 1}, 0.6), text)
	ui.Letter(list, m.Font, size, at, faded(color, 1), text)
}

func (m *Menu) measure(size float32, text string) float32 { return ui.Measure(m.Font, size, text) }

// drawLogo writes the game's name, with its last letters going over the edge.
func (m *Menu) drawLogo(at imgui.Vec2) {
	list, size := imgui.BackgroundDrawList(), 72*m.look.unit
	ledge := imgui.Vec2{X: at.X + m.measure(size, "TUMBLE"), Y: at.Y + 1.04*size}
	list.AddRectFilledV(imgui.Vec2{X: at.X, Y: ledge.Y - 0.1*size}, ledge, faded(slate, 1), 0.04*size, 0)
	for i, letter := range "TUMBLEDOWN" {
		fallen, width := float32(max(i-5, 0)), m.measure(size, string(letter))
		sway, _ := geom.SinCos(1.7*float32(imgui.Time()) + float32(i))
		first := list.VtxBuffer().Size
		place := at.Add(imgui.Vec2{Y: size * fallen * (0.03 + 0.05*fallen + 0.012*sway)})
		ui.Letter(list, m.Font, size, place.Add(imgui.Vec2{Y: size / 16}), faded(ember, 1), string(letter))
		ui.Letter(list, m.Font, size, place, faded(ui.Accent, 1), string(letter))
		sin, cos := geom.SinCos(fallen * (0.16 + 0.02*sway))
		middle := place.Add(imgui.Vec2{X: width / 2, Y: size / 2})
		imgui.InternalShadeVertsTransformPos(list, int32(first), int32(list.VtxBuffer().Size), middle, cos, sin, middle)
		at.X += width
	}
}

// drawHints names the keys at the foot of the page. The one for going back is also the mouse's way to do that.
func (m *Menu) drawHints(at imgui.Vec2) (clickedBack bool) {
	choose, back := "Enter", "Esc"
	if m.Reader.OnPad() {
		choose, back = "A", "B"
	}
	hints := [][2]string{{choose, "Choose"}, {back, "Back"}}
	switch {
	case m.rebinding != nil && m.Reader.OnPad():
		hints = [][2]string{{"Start", "Leave it as it is"}}
	case m.rebinding != nil:
		hints = [][2]string{{"Esc", "Leave it as it is"}, {"Backspace", "Unbind"}}
	case m.question == nil && len(m.pages) == 0 && (m.Home == Title || m.waiting()):
		hints = hints[:1]
	}
	state, _ := m.Sound.Microphone()
	heard := state == sound.Quiet || state == sound.Sending
	if m.rebinding == nil && m.Sound.Settings.Muted {
		hints = append(hints, [2]string{m.Label("mute"), "Unmute"})
	} else if m.rebinding == nil && heard {
		hints = append(hints, [2]string{m.Label("mute"), "Mute"})
	}
	list, size := imgui.BackgroundDrawList(), 16*m.look.text
	for _, hint := range hints {
		width := m.measure(size, hint[0]) + size
		corner := at.Sub(imgui.Vec2{Y: size / 4})
		span := width + size/2 + m.measure(size, hint[1])
		color := parchment
		if hint[1] == "Back" && imgui.IsMouseHoveringRectV(corner, at.Add(imgui.Vec2{X: span, Y: 1.25 * size}), false) {
			color, clickedBack = ui.Accent, imgui.IsMouseClickedBool(imgui.MouseButtonLeft)
		}
		list.AddRectFilledV(corner, at.Add(imgui.Vec2{X: width, Y: 1.25 * size}), faded(parchment, 0.9), size/3, 0)
		ui.Letter(list, m.Font, size, at.Add(imgui.Vec2{X: size / 2}), faded(ink, 1), hint[0])
		m.letter(list, at.Add(imgui.Vec2{X: width + size/2}), size, color, hint[1])
		at.X += span + 1.5*size
	}
	if state == sound.Sending || heard && !m.Sound.Settings.PushToTalk {
		m.letter(list, at, size, ui.Accent, "Friends nearby can still hear you")
	}
	return clickedBack
}

// DrawBanner says across the game why it stands still.
func (m *Menu) DrawBanner(text string) {
	list, screen := imgui.BackgroundDrawList(), imgui.CurrentIO().DisplaySize()
	size := screen.Y / 28
	size *= min(1, 0.9*screen.X/max(m.measure(size, text), 1))
	list.AddRectFilled(imgui.Vec2{Y: screen.Y/3 - size},
		imgui.Vec2{X: screen.X, Y: screen.Y/3 + 2*size}, faded(ink, 0.8))
	m.letter(list, imgui.Vec2{X: (screen.X - m.measure(size, text)) / 2, Y: screen.Y / 3}, size, ui.Accent, text)
}
