//go:build cgo

package inspect

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/internal/ui"
)

// note is a message that shows for long enough to read it.
type note struct {
	text  string
	alarm bool
	shown float32 // s
}

func (in *Inspector) post(n note) {
	const most = 3
	in.notes = append(slices.DeleteFunc(in.notes, func(old note) bool { return old.text == n.text || old.alarm && n.alarm }), n)
	in.notes = in.notes[max(0, len(in.notes)-most):]
}

func (in *Inspector) tell(text string) { in.post(note{text: text}) }

// warn shows an error, and reports whether there is one.
func (in *Inspector) warn(err error) bool {
	if err != nil {
		in.post(note{text: err.Error(), alarm: true})
	}
	return err != nil
}

// chore does slow work on the side, and then shows what it has to say.
func (in *Inspector) chore(work func() (string, error)) {
	in.chores.Go(func() {
		text, err := work()
		n := note{text: text}
		if err != nil {
			n = note{text: err.Error(), alarm: true}
		}
		select {
		case in.news <- n:
		default: // Nobody has looked for a long time.
		}
	})
}

func (in *Inspector) drawNotes() {
	for len(in.news) > 0 {
		in.post(<-in.news)
	}
	if len(in.notes) == 0 {
		return
	}
	imgui.SetNextWindowPosV(imgui.Vec2(in.lens.Corner).Add(imgui.Vec2{X: in.lens.Size.X / 2, Y: imgui.FontSize() / 2}), imgui.CondAlways, imgui.Vec2{X: 0.5})
	imgui.SetNextWindowSize(imgui.Vec2{X: min(40*imgui.FontSize(), 0.96*in.lens.Size.X)})
	imgui.BeginV("##inspector notes", nil, imgui.WindowFlagsNoDecoration|imgui.WindowFlagsNoDocking|imgui.WindowFlagsNoMove|imgui.WindowFlagsNoFocusOnAppearing)
	defer imgui.End()
	hovered := imgui.IsWindowHovered()
	for i := range in.notes {
		n, write := &in.notes[i], ui.Text
		if n.alarm {
			write = ui.Alarm
		}
		if write(n.text); imgui.IsItemClicked() {
			imgui.SetClipboardText(n.text)
			n.shown = 1e9
		}
		if ui.Tooltip("Click to copy it."); !hovered {
			n.shown += min(in.seconds, 0.25)
		}
	}
	in.notes = slices.DeleteFunc(in.notes, func(n note) bool { return n.shown > 3+float32(len(n.text))/20 })
}
