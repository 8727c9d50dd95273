package player

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// The signals that keep the move which took a player over an edge from doing so again.
var (
	// MarkMove notes the move that an avatar has now.
	MarkMove = world.NewSignal[ecs.Entity]()
	// IgnoreMove ignores the move until it is let go or changed, if it has been held since it was last marked.
	IgnoreMove = world.NewSignal[ecs.Entity]()
)

// heldMove is a move that has not been let go or changed since it was marked.
type heldMove struct {
	move    geom.Vec3
	yaw     float32 // °
	ignored bool
}

// IgnoresMove reports whether the player must let go of the move, or change it, before it counts again.
func (c *Controls) IgnoresMove() bool { return c.held.ignored }

// setMove takes a tick's move. A thumb that wavers on a stick is no change, and nor is a glance, after
// which the same edge would lie ahead. To turn and face along that edge, or away from it, is one.
func (c *Controls) setMove(move geom.Vec3) {
	const waver, leastWaver, glance = 0.35, 0.1, 85 * geom.Degree // of the move's length; of a full move
	turned := geom.Abs(geom.WrapAngle(float32((c.yaw - c.held.yaw) * geom.Degree)))
	changed := move.Distance(c.held.move) > geom.Max(waver*c.held.move.Length(), leastWaver)
	if move == (geom.Vec3{}) || changed || turned > glance {
		c.held = heldMove{}
	}
	c.move = move
	if c.held.ignored {
		c.move = geom.Vec3{}
	}
}

func markMove(f *world.Frame, e ecs.Entity) {
	if c := AllControls.Get(f, e); c != nil && !c.held.ignored {
		c.held = heldMove{move: c.move, yaw: c.yaw}
	}
}

func ignoreMove(f *world.Frame, e ecs.Entity) {
	if c := AllControls.Get(f, e); c != nil && c.held.move != (geom.Vec3{}) {
		markMove(f, e)
		c.held.ignored = true
	}
}
