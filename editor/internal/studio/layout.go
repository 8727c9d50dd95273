//go:build cgo

package studio

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/internal/ui"
)

// The panels' names.
const (
	entitiesPanel   = "Entities###author entities"
	prefabsPanel    = "Prefabs###author prefabs"
	propertiesPanel = "Properties###author properties"
	levelPanel      = "Level###author level"
	problemsPanel   = "###author problems"
)

type layout struct {
	built    bool
	bare     bool   // the panels are put away
	front    string // a panel to bring forward
	hadPopup bool   // at the start of this frame, so that the key that closed it means nothing more
}

func (l *layout) build(root imgui.ID) {
	size := imgui.MainViewport().WorkSize()
	imgui.InternalDockBuilderRemoveNode(root)
	imgui.InternalDockBuilderAddNodeV(root, imgui.DockNodeFlags(imgui.DockNodeFlagsDockSpace))
	imgui.InternalDockBuilderSetNodeSize(root, imgui.Vec2{X: max(size.X, 1), Y: max(size.Y, 1)})
	var left, right, prefabs, problems imgui.ID
	middle, share := root, min(17.5*imgui.FontSize()/max(size.X, 1), 0.22)
	imgui.InternalDockBuilderSplitNode(middle, imgui.DirLeft, share, &left, &middle)
	imgui.InternalDockBuilderSplitNode(middle, imgui.DirRight, 1.3*share/(1-share), &right, &middle)
	imgui.InternalDockBuilderSplitNode(left, imgui.DirDown, 0.58, &prefabs, &left)
	imgui.InternalDockBuilderSplitNode(right, imgui.DirDown, 0.2, &problems, &right)
	imgui.InternalDockBuilderDockWindow(entitiesPanel, left)
	imgui.InternalDockBuilderDockWindow(prefabsPanel, prefabs)
	imgui.InternalDockBuilderDockWindow(propertiesPanel, right)
	imgui.InternalDockBuilderDockWindow(levelPanel, right)
	imgui.InternalDockBuilderDockWindow(problemsPanel, problems)
	imgui.InternalDockBuilderFinish(root)
	l.built, l.front = true, propertiesPanel
}

func (s *Studio) drawPanels() {
	l, root := &s.layout, imgui.InternalImHashStr("author dock")
	if !l.built {
		l.build(root)
	}
	const flags = imgui.DockNodeFlagsPassthruCentralNode | imgui.DockNodeFlagsNoDockingOverCentralNode | imgui.DockNodeFlags(imgui.DockNodeFlagsNoWindowMenuButton)
	class := imgui.NewWindowClass()
	defer class.Destroy()
	imgui.DockSpaceOverViewportV(root, imgui.MainViewport(), flags, class)
	if s.browser.carried = false; l.bare {
		return
	}
	report, _ := s.w.Report()
	problems := "Problems"
	if len(report.Problems) > 0 {
		problems = fmt.Sprintf("Problems: %d", len(report.Problems))
	}
	for _, panel := range [...]struct {
		name string
		draw func()
	}{
		{entitiesPanel, s.drawOutliner}, {prefabsPanel, s.drawBrowser},
		{propertiesPanel, s.drawProperties}, {levelPanel, s.drawLevel}, {problems + problemsPanel, s.drawProblems},
	} {
		if imgui.BeginV(panel.name, nil, imgui.WindowFlagsNoFocusOnAppearing) {
			panel.draw()
		}
		imgui.End()
	}
	if l.front != "" {
		imgui.SetWindowFocusStr(l.front)
		l.front = ""
	}
}

func (s *Studio) drawProblems() {
	report, current := s.w.Report()
	if len(report.Problems) == 0 {
		ui.Dim(map[bool]string{true: "None.", false: "Checking…"}[current])
	}
	for i, problem := range report.Problems {
		text := problem.Text
		if problem.Line > 0 {
			text = fmt.Sprintf("Line %d: %s", problem.Line, text)
		}
		at := imgui.CursorPos()
		imgui.PushIDInt(int32(i))
		chosen := imgui.SelectableBoolV("##problem", false, 0, imgui.Vec2{Y: imgui.CalcTextSizeV(text, false, imgui.ContentRegionAvail().X).Y})
		imgui.PopID()
		imgui.SetCursorPos(at)
		if ui.Alarm(text); chosen {
			s.goTo(problem.Culprit)
		}
	}
}

// drawNotes shows the news at the top of the world, for long enough to read it. A click sends it away.
func (s *Studio) drawNotes(seconds float32) {
	const most = 4
	for _, news := range s.w.News {
		s.notes = append(s.notes, note{news, 4 + float32(len(news.Text))/15})
	}
	s.w.News, s.notes = nil, s.notes[max(0, len(s.notes)-most):]
	if len(s.notes) == 0 {
		return
	}
	area := imgui.MainViewport()
	imgui.SetNextWindowPosV(area.WorkPos().Add(imgui.Vec2{X: area.WorkSize().X / 2, Y: imgui.FontSize() / 2}), imgui.CondAlways, imgui.Vec2{X: 0.5})
	imgui.SetNextWindowSize(imgui.Vec2{X: min(32*imgui.FontSize(), 0.42*area.WorkSize().X)})
	imgui.BeginV("##author notes", nil, imgui.WindowFlagsNoDecoration|imgui.WindowFlagsNoDocking|imgui.WindowFlagsNoMove|imgui.WindowFlagsNoFocusOnAppearing)
	defer imgui.End()
	kept, hovered := s.notes[:0], imgui.IsWindowHovered()
	for _, n := range s.notes {
		if n.Alarm {
			ui.Alarm(n.Text)
		} else {
			ui.Text(n.Text)
		}
		if !hovered {
			n.left -= min(seconds, 0.25)
		}
		if n.left > 0 && (!hovered || !imgui.IsMouseClickedBool(imgui.MouseButtonLeft)) {
			kept = append(kept, n)
		}
	}
	s.notes = kept
}
