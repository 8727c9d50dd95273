//go:build cgo

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/panel"
)

// The panels' names.
const (
	entitiesPanel   = "Entities###author entities"
	prefabsPanel    = "Prefabs###author prefabs"
	propertiesPanel = "Properties###author properties"
	levelPanel      = "Level###author level"
	problemsPanel   = "###author problems"
)

func plan(space imgui.ID, size imgui.Vec2) map[imgui.ID][]string {
	share := min(17.5*imgui.FontSize()/size.X, 0.22)
	left := panel.Split(&space, imgui.DirLeft, share)
	right := panel.Split(&space, imgui.DirRight, 1.3*share/(1-share))
	lowerLeft := panel.Split(&left, imgui.DirDown, 0.58)
	lowerRight := panel.Split(&right, imgui.DirDown, 0.2)
	return map[imgui.ID][]string{
		left: {entitiesPanel}, lowerLeft: {prefabsPanel}, right: {propertiesPanel, levelPanel},
		lowerRight: {problemsPanel},
	}
}

// show brings a panel forward, and with it the others if they were put away.
func (s *Window) show(name string) {
	s.bare = false
	s.dock.Show(name)
}

func (s *Window) drawPanels() {
	var panels []panel.Panel
	s.browser.carried = false
	if !s.bare {
		panels = []panel.Panel{
			{Name: entitiesPanel, Draw: s.drawOutliner},
			{Name: prefabsPanel, Draw: s.drawBrowser},
			{Name: propertiesPanel, Draw: s.drawProperties},
			{Name: levelPanel, Draw: s.drawLevel},
			{Name: s.problemsTitle() + problemsPanel, Draw: s.drawProblems},
		}
	}
	s.dock.Draw("author", plan, panels)
}
