package overlay

import (
	"fmt"

	"tumbledown/editor/internal/viewport"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/agent"
	"tumbledown/sim/feature/enemy"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/jumppad"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

var up = geom.Up(1)

// Route draws a path on the navmesh. One that falls short is red, with a thin line to its goal.
func (c *Canvas) Route(corners []geom.Vec3, reached bool, goal geom.Vec3) {
	color := viewport.Green
	if !reached {
		color = viewport.Red
	}
	c.Bold(color).Path(corners...)
	for _, corner := range corners {
		c.Bold(color).Label(corner, "")
	}
	if !reached && len(corners) > 0 {
		c.Bold(color.Faded(0.35)).Line(corners[len(corners)-1], goal)
	}
}

func agents(c *Canvas, on bool) {
	for e, a := range agent.Agents.All(c.Frame) {
		if destination, waypoint, going := a.Course(); going && (on || c.chosen(e)) {
			corners, reached := c.Frame.Route(c.Frame.Pose(e).Position, destination)
			c.Route(corners, reached, destination)
			c.Bold(viewport.White).Circle(waypoint, up, 0.2)
		}
	}
}

// Mood says what an enemy is doing, to whom, and for how long.
func Mood(f *world.Frame, e ecs.Entity) string {
	state, since := enemy.Enemies.Get(f, e).State()
	text := state.Words()[state]
	if target := f.Name(enemy.Sense(f, e).Target); target != "" {
		text += " " + target
	}
	return fmt.Sprintf("%s · %.1f s", text, float32(f.Tick-since)*world.Dt)
}

func enemies(c *Canvas, on bool) {
	f := c.Frame
	for e, monster := range enemy.Enemies.All(f) {
		if !on && !c.chosen(e) {
			continue
		}
		senses, config := enemy.Sense(f, e), enemy.Configs.Of(f, monster.Config)
		ring := func(center geom.Vec3, radius float32, name string, hue int) {
			c.Bold(viewport.Hue(hue).Faded(0.7)).Circle(center, up, radius)
			across := c.Eye.Sub(center).Flat().Unit().Cross(up)
			c.Bold(viewport.Hue(hue)).Label(center.AddScaled(across, radius), fmt.Sprintf("%s %g m", name, radius))
		}
		ring(senses.Home, config.AggroRange, "aggro", 2)
		ring(senses.Home, config.DeaggroRange, "gives up", 0)
		ring(f.Pose(e).Position, config.AttackRange, "attack", 4)
		c.Bold(viewport.Grey).Line(senses.Home, senses.Lookout)
		c.Bold(viewport.White).Label(player.Gaze(f, e).Position.Add(geom.Up(0.6)), Mood(f, e))
		for other := range player.Players.All(f) {
			if !player.IsPlayer(f, other) || f.Pose(other).Position.Distance(senses.Home) > config.DeaggroRange {
				continue
			}
			color, text := viewport.Red, "hidden"
			if senses.Sees(other) {
				color, text = viewport.Green, "in sight"
			}
			c.Bold(color).Line(senses.Lookout, ragdoll.Center(f, other))
			c.Bold(color).Label(senses.Lookout.Lerp(ragdoll.Center(f, other), 0.5), text)
		}
	}
}

func safeSpots(c *Canvas, on bool) {
	f := c.Frame
	for e, tracker := range ground.Trackers.All(f) {
		if on || c.chosen(e) {
			spot, text := tracker.SafeSpot(), ""
			if on {
				text = f.Name(e)
			}
			c.Pen(viewport.Green).Circle(spot, up, ground.Configs.Of(f, tracker.Config).SafeRadius)
			c.Pen(viewport.Green).Line(spot, f.Pose(e).Position)
			c.Pen(viewport.Green).Label(spot, text)
		}
	}
}

func arcs(c *Canvas, on bool) {
	for e, pad := range jumppad.Pads.All(c.Frame) {
		if arc := jumppad.Arc(c.Frame, e); len(arc) > 0 && (on || c.chosen(e)) {
			c.Bold(viewport.Blue).Path(arc...)
			c.Bold(viewport.Blue).Circle(arc[len(arc)-1], up, 0.5)
			c.Bold(viewport.Blue).Label(arc[len(arc)/2], fmt.Sprintf("%g m up, %g m on", pad.Apex, pad.Distance))
		}
	}
}
