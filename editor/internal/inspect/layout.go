//go:build cgo

package inspect

import (
	"image"

	"github.com/AllenDang/cimgui-go/imgui"

	"tumbledown/editor/internal/panel"
	"tumbledown/editor/internal/viewport"
)

// The panels' names.
const (
	entitiesPanel   = "Entities"
	entityPanel     = "Entity"
	configsPanel    = "Configs"
	systemsPanel    = "Systems"
	navigationPanel = "Navmesh"
	eventsPanel     = "Events"
	plotsPanel      = "Plots"
	jointsPanel     = "Joints"
	whatIfPanel     = "What if"
	reportPanel     = "Desync"
)

// Area returns the part of the window that the panels leave for the picture. It is empty where they leave all of it.
func (in *Inspector) Area(open bool) image.Rectangle {
	if !open {
		return image.Rectangle{}
	}
	return in.dock.Area()
}

func pointOf(p image.Point) viewport.Point { return viewport.Point{X: float32(p.X), Y: float32(p.Y)} }

func plan(space imgui.ID, size imgui.Vec2) map[imgui.ID][]string {
	rightShare := min(24*imgui.FontSize()/size.X, 0.35)
	right := panel.Split(&space, imgui.DirRight, rightShare)
	below := panel.Split(&space, imgui.DirDown, min(11.5*imgui.FontSize()/size.Y, 0.3))
	left := panel.Split(&space, imgui.DirLeft, min(15*imgui.FontSize()/size.X, 0.22)/(1-rightShare))
	return map[imgui.ID][]string{
		left:  {entitiesPanel},
		right: {entityPanel, configsPanel, systemsPanel, navigationPanel},
		below: {eventsPanel, plotsPanel, jointsPanel, whatIfPanel, reportPanel},
	}
}

func (in *Inspector) drawPanels() {
	panels := []panel.Panel{
		{Name: entitiesPanel, Draw: in.drawEntities},
		{Name: entityPanel, Draw: in.drawEntity},
		{Name: configsPanel, Draw: in.drawConfigs},
		{Name: systemsPanel, Draw: in.drawSystems},
		{Name: navigationPanel, Draw: in.drawNavigation},
		{Name: eventsPanel, Draw: in.drawEvents},
		{Name: plotsPanel, Draw: in.drawPlots},
		{Name: jointsPanel, Draw: in.drawJoints},
		{Name: whatIfPanel, Draw: in.drawWhatIf},
	}
	if in.report != nil {
		panels = append(panels, panel.Panel{Name: reportPanel, Draw: in.drawReport})
	}
	in.dock.Draw("inspector", plan, panels)
}
