//go:build cgo

package panels

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/internal/ui"
)

func (w *Window) drawProblems() {
	report, current := w.Level.Report()
	if len(report.Problems) == 0 && current {
		ui.Dim("None.")
	} else if len(report.Problems) == 0 {
		ui.Dim("Checking…")
	}
	for i, problem := range report.Problems {
		text := problem.Text
		if problem.Line > 0 {
			text = fmt.Sprintf("Line %d: %s", problem.Line, text)
		}
		at := imgui.CursorPos()
		imgui.PushIDInt(int32(i))
		chosen := imgui.SelectableBoolV("##problem", false, 0, imgui.Vec2{
			Y: imgui.CalcTextSizeV(text, false, imgui.ContentRegionAvail().X).Y,
		})
		imgui.PopID()
		imgui.SetCursorPos(at)
		ui.Alarm(text)
		if chosen {
			w.GoTo(problem.Entry)
		}
	}
}

func (w *Window) problemsTitle() string {
	if report, _ := w.Level.Report(); len(report.Problems) > 0 {
		return fmt.Sprintf("Problems: %d", len(report.Problems))
	}
	return "Problems"
}
