//go:build cgo

package panels

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/leveledit"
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
		if drawProblem(i, problem) {
			w.GoTo(problem.Entry)
		}
	}
}

func drawProblem(id int, problem leveledit.Problem) (clicked bool) {
	imgui.PushIDInt(int32(id))
	defer imgui.PopID()
	at := imgui.CursorPos()
	whole := strings.TrimSpace(problem.Where + "\n" + problem.Text)
	height := imgui.CalcTextSizeV(whole, false, imgui.ContentRegionAvail().X).Y
	clicked = imgui.SelectableBoolV("##problem", false, 0, imgui.Vec2{Y: height + imgui.CurrentStyle().ItemSpacing().Y})
	imgui.SetCursorPos(at)
	if problem.Where != "" {
		ui.Alarm(problem.Where)
	}
	ui.Text(problem.Text)
	return clicked
}

func (w *Window) problemsTitle() string {
	if report, _ := w.Level.Report(); len(report.Problems) > 0 {
		return fmt.Sprintf("Problems: %d", len(report.Problems))
	}
	return "Problems"
}
