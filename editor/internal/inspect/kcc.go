//go:build cgo

package inspect

import (
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/internal/ui"
	"tumbledown/sim/kcc"
	"tumbledown/sim/world"
)

// drawProcessors lists a KCC's processors in the order that they run, with what became of each in this tick.
func drawProcessors(f *world.Frame, registrations []kcc.Registration) {
	if !imgui.BeginTableV("processors", 4, imgui.TableFlagsRowBg|imgui.TableFlagsSizingStretchSame, imgui.Vec2{}, 0) {
		return
	}
	for i, title := range []string{"processor", "source", "priority", "this tick"} {
		imgui.TableSetupColumnV(title, imgui.TableColumnFlagsWidthStretch, []float32{2, 2.4, 1, 2}[i], 0)
	}
	imgui.TableHeadersRow()
	for _, r := range registrations {
		source := r.Source.Words()[r.Source]
		fate := strings.ReplaceAll(r.Status.Words()[r.Status], "_", " ")
		if r.Source == kcc.Collision {
			source += " with " + f.Name(r.Collider)
		}
		if r.Suppressed {
			fate = strings.TrimPrefix(fate+", suppressed", "active, ")
		}
		write := imgui.TextUnformatted
		if r.Suppressed || !r.Runs() {
			write = ui.Dim
		}
		for _, cell := range []string{
			f.Names().Name(r.Processor.Target(), uint64(r.Processor)), source, strconv.Itoa(int(r.Priority)), fate,
		} {
			imgui.TableNextColumn()
			imgui.PushTextWrapPos()
			write(cell)
			imgui.PopTextWrapPos()
		}
	}
	imgui.EndTable()
}
