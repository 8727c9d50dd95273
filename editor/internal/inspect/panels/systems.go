//go:build cgo

package panels

import (
	"fmt"
	"strconv"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/panel"
	"tumbledown/internal/ui"
)

func micros(d time.Duration) string { return fmt.Sprintf("%.1f", d.Seconds()*1e6) }

func (w *Window) drawSystems() {
	timer := &w.timer
	timer.Measure(w.Frame, w.Playback.History().Input(w.Playback.At()).Players)
	ui.Text(fmt.Sprintf("A tick takes %s µs, and of late at most %s.",
		micros(timer.Tick.Mean), micros(timer.Tick.Peak)))
	ui.Tooltip("Each drawn frame steps a copy of the tick on show. " +
		"A signal's handlers count toward the system that raises it.")
	if !panel.BeginTable(panel.Column{Title: "in order", Share: 3}, panel.Column{Title: "µs", Share: 2.2},
		panel.Column{Title: "peak", Share: 1}) {
		return
	}
	defer imgui.EndTable()
	path, switches, _ := w.Config("systems")
	for _, system := range switches.Items {
		imgui.TableNextColumn()
		imgui.BeginDisabledV(!w.Status.MayEdit)
		if on := system.Whole != 0; imgui.Checkbox(system.Name, &on) {
			w.Set(path.To(system.Name).String(), strconv.FormatBool(on))
		}
		imgui.EndDisabled()
		ui.Tooltip(system.Help)
		imgui.TableNextColumn()
		cost, ran := timer.Systems[system.Name]
		if ran {
			imgui.PushStyleColorVec4(imgui.ColPlotHistogram, imgui.Vec4{X: 0.55, Y: 0.42, Z: 0.2, W: 1})
			imgui.ProgressBarV(float32(cost.Mean)/float32(max(timer.Tick.Mean, 1)),
				imgui.Vec2{X: -1}, micros(cost.Mean))
			imgui.PopStyleColor()
		}
		imgui.TableNextColumn()
		if ran {
			ui.Dim(micros(cost.Peak))
		}
	}
}
