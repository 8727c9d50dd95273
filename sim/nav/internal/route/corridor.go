package route

import (
	"tumbledown/sim/geom"
	"tumbledown/sim/nav/internal/plan"
	"tumbledown/sim/nav/internal/surface"
)

// A corridor is the polygons that a walk passes through, as the edges by which it leaves each.
type corridor struct {
	surface *surface.Surface
	start   surface.Spot
	exits   []surface.Ref
	old     []surface.Ref
	bends   []bend
}

// A bend is an end of one of a corridor's exits.
type bend struct {
	exit int
	left bool
}

func (c *corridor) begin(s *surface.Surface, start surface.Spot) {
	c.surface = s
	c.start = start
	c.exits = c.exits[:0]
}

// cross leads on through an edge. To go straight back is not to have gone.
func (c *corridor) cross(exit surface.Ref) {
	if last := len(c.exits) - 1; last >= 0 && c.exits[last] == c.surface.Twin(exit) {
		c.exits = c.exits[:last]
	} else {
		c.exits = append(c.exits, exit)
	}
}

// end appends the corners of the shortest way that passes each obstacle on the same side, and then the goal.
func (c *corridor) end(goal surface.Spot, corners []geom.Vec3) []geom.Vec3 {
	const mostPasses = 64
	c.pull(goal.At)
	for range mostPasses {
		if !c.slip() {
			break
		}
		c.pull(goal.At)
	}
	for _, b := range c.bends {
		corners = append(corners, c.position(b))
	}
	return append(corners, goal.Position)
}

// position returns where a bend is. Each tile that has the corner gives it a height, so it takes that of its wall.
func (c *corridor) position(b bend) geom.Vec3 {
	const mostTurns = 64 // in case it has no wall
	s, e := c.surface, c.exits[b.exit]
	if b.left {
		e.Index = s.Edge(e).Next
	}
	for range mostTurns {
		twin := s.Twin(e)
		if twin.Index == surface.None {
			break
		}
		e = surface.Ref{Slot: twin.Slot, Index: s.Edge(twin).Next}
	}
	return s.Position(s.Edge(e).From, s.Edge(e).Y)
}

// pull finds the bends of a taut string through the corridor, with a funnel.
func (c *corridor) pull(goal plan.Point) {
	c.bends = c.bends[:0]
	apex, left, right := c.start.At, c.start.At, c.start.At
	var leftExit, rightExit int
	for i := 0; i <= len(c.exits); i++ {
		nextRight, nextLeft := goal, goal
		if i < len(c.exits) {
			edge := c.surface.Edge(c.exits[i])
			nextRight, nextLeft = edge.From, edge.To
		}
		narrowsRight, narrowsLeft := plan.Side(apex, right, nextRight) >= 0, plan.Side(apex, left, nextLeft) <= 0
		switch {
		case narrowsRight && plan.Side(apex, left, nextRight) > 0:
			c.bends = append(c.bends, bend{leftExit, true})
			apex, i = left, leftExit
			right = apex
		case narrowsLeft && plan.Side(apex, right, nextLeft) < 0:
			c.bends = append(c.bends, bend{rightExit, false})
			apex, i = right, rightExit
			left = apex
		default:
			if narrowsRight {
				right, rightExit = nextRight, i
			}
			if narrowsLeft {
				left, leftExit = nextLeft, i
			}
		}
	}
}

// slip leads the corridor round the other side of each bend that has floor all around it, and so holds no string.
// It reports whether there was one.
func (c *corridor) slip() (slipped bool) {
	c.old = append(c.old[:0], c.exits...)
	c.exits = c.exits[:0]
	copied := 0
	for _, b := range c.bends {
		at := c.pivot(b.exit, b.left)
		if !c.surface.IsTileCorner(at) {
			continue
		}
		first, last := b.exit, b.exit
		for first > 0 && c.pivot(first-1, b.left) == at {
			first--
		}
		for last+1 < len(c.old) && c.pivot(last+1, b.left) == at {
			last++
		}
		back := c.surface.Twin(c.old[last])
		if first < copied || !c.circle(c.old[first], back, b.left, func(surface.Ref) {}) {
			continue
		}
		for _, exit := range c.old[copied:first] {
			c.cross(exit)
		}
		c.circle(c.old[first], back, b.left, c.cross)
		copied = last + 1
		slipped = true
	}
	for _, exit := range c.old[copied:] {
		c.cross(exit)
	}
	return slipped
}

func (c *corridor) pivot(exit int, left bool) plan.Point {
	if left {
		return c.surface.Edge(c.old[exit]).To
	}
	return c.surface.Edge(c.old[exit]).From
}

// circle visits the exits that lead round an end of an edge, away from that edge, from its polygon to another edge's.
// It reports false if it meets a wall.
func (c *corridor) circle(from, to surface.Ref, left bool, visit func(surface.Ref)) bool {
	s := c.surface
	for from.Slot != to.Slot || s.Edge(from).Polygon != s.Edge(to).Polygon {
		exit := surface.Ref{Slot: from.Slot, Index: s.Edge(from).Prev}
		if left {
			exit.Index = s.Edge(from).Next
		}
		from = s.Twin(exit)
		if from.Index == surface.None {
			return false
		}
		visit(exit)
	}
	return true
}
