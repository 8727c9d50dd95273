//go:build cgo

package menu

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/app/internal/settings"
	"tumbledown/internal/ui"
	"tumbledown/sim/geom"
)

// spot is a place to choose, drawn by its caller. Mouse, keys and gamepad share one focus, so only one is ever lit.
func (m *Menu) spot(size imgui.Vec2) (chosen, lit bool) {
	m.look.entries++
	imgui.PushIDInt(m.look.entries)
	imgui.PushStyleColorU32(imgui.ColNavCursor, 0)
	chosen = imgui.InvisibleButtonV("spot", imgui.Vec2{X: max(size.X, 1), Y: max(size.Y, 1)},
		imgui.ButtonFlagsEnableNav)
	imgui.PopStyleColor()
	imgui.PopID()
	if imgui.IsItemHovered() && !imgui.IsItemFocused() && imgui.CurrentIO().MouseDelta() != (imgui.Vec2{}) {
		imgui.InternalSetFocusID(imgui.ItemID(), imgui.InternalCurrentWindow())
	}
	return chosen, imgui.IsItemFocused()
}

// entry is a line of a column, in large letters.
func (m *Menu) entry(label string) bool {
	list := imgui.WindowDrawList()
	at := imgui.CursorScreenPos()
	size := 32 * m.look.text
	chosen, lit := m.spot(imgui.Vec2{X: imgui.ContentRegionAvail().X, Y: 1.3 * size})
	if chosen {
		m.lastChosen = label
	} else if label == m.lastChosen {
		imgui.SetItemDefaultFocus()
	}
	color := parchment
	at.Y += 0.15 * size
	if lit {
		point := func(x, y float32) imgui.Vec2 { return at.Add(imgui.Vec2{X: x * size, Y: y * size}) }
		list.AddTriangleFilled(point(0, 0.2), point(0.45, 0.5), point(0, 0.8), faded(ember, 1))
		color, at = ui.Accent, point(0.7, 0)
	}
	m.letter(list, at, size, color, label)
	return chosen
}

// card is a plate across the page.
func (m *Menu) card(title, more string) bool {
	chosen, _ := m.plate(imgui.ContentRegionAvail().X, title, more, plain)
	return chosen
}

// plateState is how a plate looks.
type plateState uint8

const (
	plain plateState = iota
	picked
	locked
)

// plate is a title to choose, and perhaps a few words more. Both may be anybody's text.
func (m *Menu) plate(width float32, title, more string, state plateState) (chosen, lit bool) {
	list := imgui.WindowDrawList()
	at := imgui.CursorScreenPos()
	text := m.look.text
	size := imgui.Vec2{X: width, Y: 46 * text}
	inset := imgui.Vec2{X: 18 * text, Y: 10 * text}
	m.pushFont(nil, 17)
	defer imgui.PopFont()
	if more != "" {
		size.Y += imgui.CalcTextSizeV(more, false, size.X-2*inset.X).Y + 3*text
	}
	chosen, lit = m.spot(size)
	color, fill, opacity := parchment, faded(slate, 0.45), float32(0.7)
	switch state {
	case picked:
		fill = faded(ember, 0.55)
	case locked:
		color, fill, opacity = ash, faded(slate, 0.2), 0.45
	case plain:
	}
	list.AddRectFilledV(at, at.Add(size), fill, 10*text, 0)
	if lit {
		list.AddRectV(at, at.Add(size), faded(ui.Accent, 1), 10*text, 0, 2.5*text)
	}
	if lit && state != locked {
		color = ui.Accent
	}
	m.letter(list, at.Add(inset), m.fit(25*text, title, size.X-2*inset.X), color, title)
	below := at.Add(inset).Add(imgui.Vec2{Y: 29 * text})
	list.AddTextFontPtrV(imgui.CurrentFont(), imgui.FontSize(), below, faded(parchment, opacity),
		more, size.X-2*inset.X, &imgui.Vec4{Z: 1e6, W: 1e6})
	return chosen, lit
}

// fit returns a size of lettering, made smaller if some text would be past a width.
func (m *Menu) fit(size float32, text string, width float32) float32 {
	return size * min(1, width/max(m.measure(size, text), 1))
}

// cell goes to a place in a grid, which is filled row by row, and returns its width.
func cell(index, columns int) float32 {
	column := index % columns
	if column > 0 {
		imgui.SameLine()
	}
	left := float32(columns - column)
	return (imgui.ContentRegionAvail().X - (left-1)*imgui.CurrentStyle().ItemSpacing().X) / left
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

// sentence gives an error's text a capital, unless it begins with a name such as a file's.
func sentence(text string) string {
	if word, _, _ := strings.Cut(text, " "); word != "" && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == "" {
		return strings.ToUpper(text[:1]) + text[1:]
	}
	return text
}

// lead is a paragraph that says what is going on.
func (m *Menu) lead(text string) {
	m.pushFont(m.Font, 24)
	ui.Text(sentence(text))
	imgui.PopFont()
	imgui.Spacing()
}

// aside is a remark under some cards.
func (m *Menu) aside(text string) {
	imgui.Spacing()
	ui.Dim(text)
}

func (m *Menu) section(title string) {
	imgui.Spacing()
	ui.Heading(title)
}

// progress is a bar, which sweeps if the share is negative.
func (m *Menu) progress(share float32, text string) {
	if share < 0 {
		share = -float32(imgui.Time()) - 1
	}
	imgui.ProgressBarV(share, imgui.Vec2{X: -1, Y: 12 * m.look.text}, " ")
	ui.Dim(text)
}

// row begins a line with its label, and leaves the rest of it to the next widget.
func (m *Menu) row(label string) {
	imgui.AlignTextToFramePadding()
	imgui.TextUnformatted(label)
	imgui.SameLineV(0.37*imgui.WindowWidth(), -1)
	imgui.SetNextItemWidth(-1)
}

// nudge returns −1 or 1 if left or right was pressed on the last item.
func nudge() int {
	pressed := func(key, button imgui.Key) bool { return imgui.IsKeyPressedBool(key) || imgui.IsKeyPressedBool(button) }
	switch {
	case !imgui.IsItemFocused() || imgui.IsItemActive():
	case pressed(imgui.KeyLeftArrow, imgui.KeyGamepadDpadLeft):
		imgui.InternalNavMoveRequestCancel()
		return -1
	case pressed(imgui.KeyRightArrow, imgui.KeyGamepadDpadRight):
		imgui.InternalNavMoveRequestCancel()
		return 1
	}
	return 0
}

// slider fills up to its value, under the frame, in the colour of a plate that is picked.
func (m *Menu) slider(label string, value *float32, within settings.Range, step float32, format string) (changed bool) {
	m.row(label)
	if share := min((*value-within.Least)/(within.Most-within.Least), 1); share > 0 {
		at := imgui.CursorScreenPos()
		end := at.Add(imgui.Vec2{X: share * imgui.CalcItemWidth(), Y: imgui.FrameHeight()})
		imgui.WindowDrawList().AddRectFilledV(at, end, imgui.ColorU32Vec4(ember),
			imgui.CurrentStyle().FrameRounding(), 0)
	}
	dragged := imgui.SliderFloatV("##"+label, value, within.Least, within.Most, format, imgui.SliderFlagsAlwaysClamp)
	by := nudge()
	changed = by != 0 || dragged
	if changed {
		*value = geom.Clamp((geom.Floor(*value/step+0.5)+float32(by))*step, within.Least, within.Most)
	}
	return changed
}

// choice steps through some options, when it is chosen or by left and right.
func (m *Menu) choice(label string, index *int, options ...string) (changed bool) {
	m.row(label)
	by := 1
	if !imgui.ButtonV(fmt.Sprintf("‹   %s   ›###%s", options[*index], label), imgui.Vec2{X: -1}) {
		by = nudge()
	} else if imgui.IsMouseReleased(imgui.MouseButtonLeft) &&
		imgui.MousePos().X < (imgui.ItemRectMin().X+imgui.ItemRectMax().X-imgui.CalcTextSize(options[*index]).X)/2 {
		by = -1 // The click was on the side of the arrow that points back.
	}
	*index = (*index + by + len(options)) % len(options)
	return by != 0
}

func (m *Menu) toggle(label string, on *bool) (changed bool) {
	index := either(*on, 1, 0)
	changed = m.choice(label, &index, "Off", "On")
	*on = index == 1
	return changed
}

// tabs is a row of titles. Left and right change it while it has the focus, and the bumpers always.
func (m *Menu) tabs(index *int, titles ...string) {
	list := imgui.WindowDrawList()
	at := imgui.CursorScreenPos()
	size := 26 * m.look.text
	_, lit := m.spot(imgui.Vec2{X: imgui.ContentRegionAvail().X, Y: 1.8 * size})
	by := nudge()
	for button, step := range map[imgui.Key]int{imgui.KeyGamepadL1: -1, imgui.KeyGamepadR1: 1} {
		if m.rebinding == nil && !m.keysTaken && imgui.IsKeyPressedBoolV(button, false) {
			by = step
		}
	}
	*index = (*index + by + len(titles)) % len(titles)
	for i, title := range titles {
		width, color := m.measure(size, title), parchment
		if imgui.IsItemClicked() && imgui.MousePos().X > at.X-size/2 && imgui.MousePos().X < at.X+width+size/2 {
			*index = i
		}
		if i == *index {
			color = ui.Accent
			list.AddRectFilledV(at.Add(imgui.Vec2{Y: 1.2 * size}), at.Add(imgui.Vec2{X: width, Y: 1.36 * size}),
				faded(either(lit, ember, slate), 1), size, 0)
		}
		m.letter(list, at, size, color, title)
		at.X += width + 1.2*size
	}
}

// field is a line to type in, with a button. It reports whether that was pressed, or Enter.
func (m *Menu) field(hint string, text *string, action string) bool {
	imgui.SetNextItemWidth(-5 * imgui.FontSize())
	imgui.InputTextWithHint("##"+action, hint, text, 0, nil)
	entered := imgui.IsItemDeactivated() && pressedEnter()
	imgui.SameLine()
	return (imgui.ButtonV(action, imgui.Vec2{X: -1}) || entered) && *text != ""
}

func pressedEnter() bool {
	return imgui.IsKeyPressedBool(imgui.KeyEnter) || imgui.IsKeyPressedBool(imgui.KeyKeypadEnter)
}
