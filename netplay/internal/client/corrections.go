package client

import (
	"maps"

	"tumbledown/netplay/internal/play"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// shownPose returns where a body is drawn: what is culled is drawn from the verified frame.
func (g *game) shownPose(e ecs.Entity) geom.Pose {
	if g.isCulled[e] && g.scene.Frame.Entered() == g.verified.Entered() {
		return g.verified.Pose(e)
	}
	return g.scene.Frame.Pose(e)
}

func (g *game) notePoses() {
	g.poses = g.poses[:0]
	for e := range world.Bodies.All(g.scene.Frame) {
		g.poses = append(g.poses, placed{e, g.shownPose(e)})
	}
}

// noteCorrections adds to the scene how far each body has jumped since notePoses.
func (g *game) noteCorrections() {
	stores, corrections := g.scene.Frame.Stores(), g.scene.Corrections
	maps.DeleteFunc(corrections, func(e ecs.Entity, _ play.Correction) bool { return !stores.Alive(e) })
	for _, was := range g.poses {
		is := g.shownPose(was.entity)
		if is == was.pose || !stores.Alive(was.entity) {
			continue
		}
		sum, known := corrections[was.entity]
		if !known {
			sum = play.Correction{Entity: was.entity, Turn: geom.NoTurn()}
		}
		sum.Shift = sum.Shift.Add(was.pose.Position.Sub(is.Position))
		sum.Turn = sum.Turn.Mul(was.pose.Orientation).Mul(is.Orientation.Inverse()).Unit()
		corrections[was.entity] = sum
	}
}

// Uncull puts the culled bodies of a copy of one of the scene's frames where the verified frame has them.
func (c *Client) Uncull(copied *world.Frame) {
	if c.game == nil || copied.Entered() != c.game.verified.Entered() {
		return
	}
	from := c.game.verified.Physics
	for _, body := range c.game.culled {
		if copied.Owner(body) == c.game.verified.Owner(body) { // A wrong guess may have given its id to another.
			copied.Physics.SetPose(body, from.Pose(body))
			copied.Physics.SetVelocity(body, from.Velocity(body))
			copied.Physics.SetAngularVelocity(body, from.AngularVelocity(body))
		}
	}
}
