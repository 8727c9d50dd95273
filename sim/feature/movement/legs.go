package movement

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

const (
	margin  = 0.02  // m, by which legs feel further than they go
	castGap = 0.005 // m, by which a cast stops short
)

// legs feel the ground around one character's capsule, in one tick.
type legs struct {
	f       *world.Frame
	self    ecs.Entity
	body    physics.BodyID
	tracker *ground.Tracker

	feet, normal               geom.Vec3 // the capsule's lowest point, and the normal of its ground
	radius, height, stepHeight float32
}

func legsOf(f *world.Frame, e ecs.Entity, stepHeight float32) (l legs, found bool) {
	collider := world.Colliders.Get(f, e)
	if collider == nil || collider.Shape != world.Capsule {
		return l, false
	}
	size := collider.Scaled(world.Nodes.Get(f, e).Scale)
	l = legs{
		f: f, self: e, body: f.Body(e), tracker: ground.Trackers.Get(f, e),
		feet: f.Center(e), radius: size.Radius, height: size.Height, stepHeight: stepHeight,
	}
	l.feet.Y = f.Bottom(e)
	l.normal, _ = l.tracker.Surface()
	return l, true
}

// footing is what the capsule would come down on, a little way off.
type footing struct {
	physics.Hit
	kind kind
	rise float32 // m from where its feet are now
}

type kind uint8

const (
	none  kind = iota // within a step
	floor             // walkable, and so is what lies around
	step              // the edge between two floors that are within a step of each other
	brink             // walkable, but the edge of a drop
	loose             // a prop, which is pushed aside and never stamped on
	wall              // too high or too steep
)

func (l *legs) walkable(normal geom.Vec3) bool { return l.tracker.Walkable(l.f, normal) }

func (l *legs) isLoose(body physics.BodyID) bool {
	p := l.f.Physics
	return p.Motion(body) == physics.Dynamic && p.Mass(body) <= p.Mass(l.body)
}

func (l *legs) passes(body physics.BodyID) bool { return l.f.Passes(l.self, body) }

// overlooks hides props, so that one on the stairs does not hide the stairs, unless it is props that it walks on.
func (l *legs) overlooks(body physics.BodyID) bool {
	return l.isLoose(body) && !l.isLoose(l.tracker.Body()) || l.passes(body)
}

// findFooting feels for the ground one tick ahead, along whatever walls are in the way. It returns that
// way too, and the velocity less what would drive the capsule up a steep slope.
func (l *legs) findFooting(velocity geom.Vec3) (next footing, way, allowed geom.Vec3) {
	const walls = 3
	way = velocity.Flat().Scale(world.Dt)
	for range walls {
		next = l.feel(way)
		// A contact is flat for a whole tick, so the foot must clear the edge or be braked by it.
		if next.kind == step {
			clearance := margin + way.LengthSq()/l.radius
			next.rise += float32(clearance*next.Normal.Flat().Length()) - castGap
		}
		if next.kind != wall {
			return next, way, velocity
		}
		away := next.Normal.Flat().Unit()
		if way.Dot(away) >= 0 {
			break
		}
		way = way.Reject(away).AddScaled(away, 2*castGap)
		// The plane at the top edge of a low wall cuts through the capsule. That of a slope does not.
		gap := l.feet.Add(geom.Up(l.radius)).Sub(next.Position).Dot(next.Normal) - l.radius
		if gap > -margin && l.f.Physics.Motion(next.Body) != physics.Dynamic {
			fastest := geom.Max(gap-castGap, 0) * physics.TickRate / next.Normal.Flat().Length()
			velocity = velocity.AddScaled(away, geom.Max(-velocity.Dot(away)-fastest, 0))
		}
	}
	return footing{}, way, velocity
}

// feel lowers the capsule's round foot from a step above to a step below, at the end of a level way.
func (l *legs) feel(way geom.Vec3) footing {
	slope := geom.Max(way.Length()*steepestStride, geom.Abs(climb(way, l.normal)))
	above := geom.Max(l.stepHeight+geom.Max(climb(way, l.normal), 0), slope) + margin
	reach := above + l.stepHeight + float32(3*slope) + margin
	start := geom.At(l.feet.Add(way).Add(geom.Up(l.radius + above)))
	solid := physics.Filter{Except: l.body, Skip: l.overlooks}
	hit, found := l.f.Physics.Cast(physics.Sphere(l.radius), start, geom.Up(-reach), solid)
	if !found {
		return footing{}
	}
	next := footing{Hit: hit, kind: l.judge(hit), rise: above - float32(reach*hit.Fraction)}
	if next.kind == floor || next.kind == brink {
		next.rise -= castGap / hit.Normal.Y
		// At speed the foot gets over the top of a wall.
		if next.rise > geom.Max(slope, climb(way, hit.Normal))+margin {
			next.kind = wall
		}
	}
	return next
}

func (l *legs) judge(hit physics.Hit) kind {
	const samePlane, lowestStep, spare = 0.9999, 0.03, 0.01 // a cosine; m; m, so that just the greatest height passes
	walkable := l.walkable(hit.Normal)
	switch {
	case hit.Fraction == 0:
		return wall
	case l.isLoose(hit.Body):
		return loose
	case hit.Normal.Y > samePlane || walkable && hit.Normal.Dot(l.normal) > samePlane:
		return floor
	}
	away := hit.Normal.Flat().Unit()
	below, floored := l.tread(hit.Position, away)
	above, topped := l.tread(hit.Position, away.Neg())
	riser := geom.Max(above, hit.Position.Y) - below
	switch {
	case walkable && (!floored || riser > l.stepHeight+spare):
		return brink
	case walkable && (!topped || riser < lowestStep):
		return floor
	case floored && topped && riser <= l.stepHeight+spare && l.hasHeadroom(hit.Position, away, above):
		return step
	}
	return wall
}

// tread looks for walkable ground to one side of an edge, and returns how high its plane is at that edge.
// A ledge too shallow for a foot is missed, and the second look is for a riser that leans or is rounded.
func (l *legs) tread(edge, side geom.Vec3) (height float32, found bool) {
	solid := physics.Filter{Except: l.body, Skip: l.overlooks}
	for _, depth := range [...]float32{0.14, 0.3} {
		reach := l.stepHeight + depth
		over, way := edge.Add(geom.Up(reach)).AddScaled(side, -margin), side.Scale(margin+depth)
		if _, blocked := l.f.Physics.Ray(over, way, solid); blocked {
			break
		}
		hit, found := l.f.Physics.Ray(over.Add(way), geom.Up(-2*reach), solid)
		if found && l.walkable(hit.Normal) {
			return hit.Position.Y + climb(edge.Sub(hit.Position), hit.Normal), true
		}
	}
	return 0, false
}

// hasHeadroom tells a step from a window sill, or the lowest rail of a fence.
func (l *legs) hasHeadroom(edge, away geom.Vec3, tread float32) bool {
	const toe = 0.05 // m
	edge.Y = geom.Max(edge.Y, tread) + toe + margin
	start, way := geom.At(edge.AddScaled(away, -toe)), geom.Up(l.height-2*(toe+margin))
	_, low := l.f.Physics.Cast(physics.Sphere(toe), start, way, physics.Filter{Except: l.body, Skip: l.overlooks})
	return !low
}

// room returns how much of a way up or down the whole capsule can go.
// Going up, it slides along a wall that leans over it.
func (l *legs) room(lift float32) geom.Vec3 {
	const ceiling = -0.5 // the Y of a normal
	shape := physics.Capsule(l.radius, l.height)
	middle := geom.At(l.feet.Add(geom.Up(float32(l.height / 2))))
	solid, way := physics.Filter{Except: l.body, Skip: l.passes}, geom.Up(lift)
	hit, found := l.f.Physics.Cast(shape, middle, way, solid)
	if found && lift > 0 && hit.Normal.Y > ceiling {
		way = way.Reject(hit.Normal).AddScaled(hit.Normal, castGap)
		hit, found = l.f.Physics.Cast(shape, middle, way, solid)
	}
	if found {
		return way.Scale(hit.Fraction)
	}
	return way
}
