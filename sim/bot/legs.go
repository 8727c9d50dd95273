package bot

import (
	"tumbledown/sim/feature/movement"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// legs find a bot's way by the navmesh, keep it from edges, and get it free when it is stuck.
type legs struct {
	goal, waypoint geom.Vec3
	replanAt       world.Tick

	mark      geom.Vec3 // where it was, when it last made headway
	markedAt  world.Tick
	wantedAt  world.Tick // the last tick in which it wanted to move
	sidestep  float32    // to its right
	stepUntil world.Tick
}

// follow heads for a place by the navmesh, and keeps some metres from edges and walls where there is room.
func (l *legs) follow(b *body, place geom.Vec3, berth float32) {
	const replanEvery, near, elsewhere = 30, 0.5, 1.5 // ticks, m, m
	atCorner := b.distance(l.waypoint) < near && l.waypoint != l.goal
	if b.f.Tick >= l.replanAt || atCorner || place.Distance(l.goal) > elsewhere {
		l.replanAt = b.f.Tick + replanEvery
		l.goal = place
		l.waypoint = wideCorner(b, place, berth)
	}
	if l.waypoint == l.goal {
		b.approach(place)
	} else {
		b.move = flat(l.waypoint.Sub(b.feet))
	}
}

// wideCorner returns the next corner of the way to a place, moved clear of what it goes round, or else the place.
func wideCorner(b *body, place geom.Vec3, berth float32) geom.Vec3 {
	const passed = 0.6 // m
	corners, _ := b.f.Path(b.feet, place)
	var corner, after geom.Vec3
	found := false
	for i := 1; i < len(corners)-1 && !found; i++ {
		corner, after = corners[i], corners[i+1]
		found = b.distance(corner) > passed
	}
	if !found {
		return place
	}
	// A path bends round what is in its way, so there is room on the outside of the bend.
	out := flat(corner.Sub(b.feet)).Sub(flat(after.Sub(corner))).Unit()
	for ; berth > 0.3; berth /= 2 {
		wide := corner.AddScaled(out, berth)
		if b.distance(wide) > passed && b.f.Walkable(corner, wide.AddScaled(out, berth/2)) &&
			b.f.Walkable(b.feet, wide) {
			return wide
		}
	}
	return corner
}

// approach goes straight to a place, and slows down in time.
func (b *body) approach(place geom.Vec3) {
	const eagerness = 1.5 // 1/m
	velocity := b.f.Physics.Velocity(b.f.Body(b.self)).Flat()
	way := place.Sub(b.feet).Flat().AddScaled(velocity.Unit(), -b.brakingDistance())
	b.move = way.Scale(eagerness).Limit(1)
}

func (b *body) brakingDistance() float32 {
	speedSq := b.f.Physics.Velocity(b.f.Body(b.self)).Flat().LengthSq()
	if walker := movement.Movements.Get(b.f, b.self); walker != nil {
		return speedSq / geom.Max(2*movement.Configs.Of(b.f, walker.Config).Acceleration, 1)
	}
	return 0
}

// hasFloor reports whether there is something to stand on some way off, no deeper than it can jump.
func (b *body) hasFloor(way geom.Vec3) bool {
	const above, slope, deepest, foot = 0.7, 0.3, 1.3, 0.12 // m, m/m, m, m
	f, leeway := b.f, float32(slope*way.Length())
	loose := func(other physics.BodyID) bool {
		return f.Owner(other) == b.pitfall || f.Physics.Motion(other) == physics.Dynamic &&
			(!f.Physics.Joined(other) || ragdoll.Whole(f, f.Owner(other)) != f.Owner(other))
	}
	from, down := b.feet.Add(way).Add(geom.Up(above+leeway)), geom.Up(-above-deepest-2*leeway)
	if _, found := f.Physics.Ray(from, down, physics.Filter{Skip: loose}); found {
		return true
	}
	_, found := f.Physics.Cast(physics.Sphere(foot), geom.At(from), down, physics.Filter{Skip: loose})
	return found
}

// mindEdges turns a move that would lead over an edge along it, or back from it.
func (b *body) mindEdges() {
	const toes = 0.35 // m
	velocity := b.f.Physics.Velocity(b.f.Body(b.self)).Flat()
	if braking := b.brakingDistance(); braking > 0.1 && !b.hasFloor(velocity.Unit().Scale(braking+toes)) {
		b.move = velocity.Unit().Neg()
		return
	}
	if b.move == (geom.Vec3{}) {
		return
	}
	for _, degrees := range [...]float32{0, 40, -40, 75, -75} {
		way := geom.AxisAngle(geom.Up(1), float32(degrees*geom.Degree)).Rotate(b.move)
		if b.hasFloor(way.Unit().Scale(toes)) {
			b.move = way
			return
		}
	}
	b.move = geom.Vec3{}
}

// unstick steps aside and jumps once it has pushed for a while and got nowhere.
func (l *legs) unstick(b *body, random *geom.Random) {
	const headway, patience, stepTime = 0.5, 1.2, 0.6 // m, s, s
	now := b.f.Tick
	if b.move.Length() < 0.6 || b.distance(l.mark) > headway || now > l.wantedAt+1 {
		l.mark = b.feet
		l.markedAt = now
	}
	l.wantedAt = now
	if now > l.markedAt+world.Ticks(patience) {
		l.markedAt = now
		l.replanAt = now
		l.stepUntil = b.f.After(stepTime)
		l.sidestep = float32(2*random.Below(2) - 1)
		if random.Below(3) == 0 && b.hasFloor(b.move.Scale(3)) && b.hasFloor(b.move.Scale(1.5)) {
			b.press(world.Jump)
		}
	}
	if now < l.stepUntil {
		b.move = b.move.Scale(0.4).AddScaled(b.move.Cross(geom.Up(1)), l.sidestep).Limit(1)
	}
}
