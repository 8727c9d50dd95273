//go:build cgo

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/leveledit"
	"tumbledown/editor/internal/panel"
)

// draftText is a text that is taken once it has been typed whole. It stays with the entry for which it was begun.
type draftText struct {
	text   string
	of     leveledit.ID
	was    string // when the typing began
	typing bool
	box    panel.Line
}

// edit draws it with a widget, and reports when the typing has ended with a change.
func (d *draftText) edit(of leveledit.ID, text string, widget func(*string)) (done bool) {
	if !d.typing {
		d.text = text
		d.of = of
		d.was = text
	}
	widget(&d.text)
	d.typing = imgui.IsItemActive()
	return imgui.IsItemDeactivated() && d.text != d.was && !panel.Escaped()
}

// editLine is [draftText.edit] in a box of one line.
func (d *draftText) editLine(of leveledit.ID, text, hint string) (done bool) {
	return d.edit(of, text, func(text *string) { d.box.Draw(hint, text) })
}
