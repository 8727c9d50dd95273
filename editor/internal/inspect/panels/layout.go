//go:build cgo

package panels

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/inspect"
	"tumbledown/editor/internal/panel"
)

// Area returns the part of the window that the panels leave for the picture. It is empty where they leave all of it.
func (w *Window) Area(open bool) image.Rectangle {
	if !open {
		return image.Rectangle{}
	}
	return w.dock.Area()
}

func plan(space imgui.ID, size imgui.Vec2) map[imgui.ID][]string {
	rightShare := min(24*imgui.FontSize()/size.X, 0.35)
	right := panel.Split(&space, imgui.DirRight, rightShare)
	below := panel.Split(&space, imgui.DirDown, min(11.5*imgui.FontSize()/size.Y, 0.3))
	left := panel.Split(&space, imgui.DirLeft, min(15*imgui.FontSize()/size.X, 0.22)/(1-rightShare))
	return map[imgui.ID][]string{
		left:  {inspect.EntitiesPanel},
		right: {inspect.EntityPanel, inspect.ConfigsPanel, inspect.SystemsPanel, inspect.NavigationPanel},
		below: {
			inspect.EventsPanel, inspect.PlotsPanel, inspect.JointsPanel, inspect.WiresPanel, inspect.WhatIfPanel,
			inspect.ReportPanel,
		},
	}
}

func (w *Window) drawPanels() {
	panels := []panel.Panel{
		{Name: inspect.EntitiesPanel, Draw: w.drawEntities},
		{Name: inspect.EntityPanel, Draw: w.drawEntity},
		{Name: inspect.ConfigsPanel, Draw: w.drawConfigs},
		{Name: inspect.SystemsPanel, Draw: w.drawSystems},
		{Name: inspect.NavigationPanel, Draw: w.drawNavigation},
		{Name: inspect.EventsPanel, Draw: w.drawEvents},
		{Name: inspect.PlotsPanel, Draw: w.drawPlots},
		{Name: inspect.JointsPanel, Draw: w.drawJoints},
		{Name: inspect.WiresPanel, Draw: w.drawWires},
		{Name: inspect.WhatIfPanel, Draw: w.drawWhatIf},
	}
	if w.Report != nil {
		panels = append(panels, panel.Panel{Name: inspect.ReportPanel, Draw: w.drawReport})
	}
	w.dock.Draw("inspector", plan, panels)
}
