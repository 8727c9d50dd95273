//go:build cgo

package panels

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/leveledit/workspace"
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

// Show brings a panel forward.
func (w *Window) Show(p workspace.Panel) {
	w.dock.Show([...]string{workspace.PropertiesPanel: propertiesPanel, workspace.LevelPanel: levelPanel}[p])
}

// ResetLayout puts the panels back in their places.
func (w *Window) ResetLayout() { w.dock = panel.Dock{} }

func (w *Window) drawPanels() {
	if w.properties.of != w.Level { // What was being typed belongs to the level before.
		w.properties = properties{of: w.Level}
	}
	var panels []panel.Panel
	w.browser.draggingItem = false
	if !w.HidePanels {
		panels = []panel.Panel{
			{Name: entitiesPanel, Draw: w.drawOutliner},
			{Name: prefabsPanel, Draw: w.drawBrowser},
			{Name: propertiesPanel, Draw: w.drawProperties},
			{Name: levelPanel, Draw: w.drawLevel},
			{Name: w.problemsTitle() + problemsPanel, Draw: w.drawProblems},
		}
	}
	w.dock.Draw("author", plan, panels)
}
