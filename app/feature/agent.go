package feature

import (
	"tumbledown/app/present"
	"tumbledown/editor/debugdraw"
	"tumbledown/sim/feature/agent"
)

var agentPresenter = present.Presenter{
	Overlays: []debugdraw.Overlay{{
		Name: "Agents' paths", Help: "The way to each one's destination, which is red if it cannot be reached.",
		Draw: drawAgentPaths,
	}},
}

func drawAgentPaths(c *debugdraw.Canvas) {
	for e, a := range agent.Agents.All(c.Frame) {
		if destination, waypoint, going := a.Course(); going && c.Shows(e) {
			corners, reached := c.Frame.Navigate(agent.Walker(c.Frame, e)).Route(c.Frame.Pose(e).Position, destination)
			c.Route(corners, reached, destination)
			c.Bold(debugdraw.White).Circle(waypoint, up, 0.2)
		}
	}
}
