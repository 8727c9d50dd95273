package grab

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// A heavy or shared load is moved by its centre of mass, with every part sped up alike. So no joint bears the pull,
// and hands that disagree cancel out and do not tear it. Only a little of each pull goes through the limb that is held.

const (
	armLength  = 0.9  // m, from a carrier's axis to its hands
	handHeight = 0.85 // m over the feet, at which a limb is dragged
	stiffness  = 5    // 1/s: the load's speed for each metre that it is out of place
	stepHeight = 0.45 // m, up which a load is heaved
	// feeblePull is the N, for each kg of strength, on a load too heavy to drag. It moves only what rolls or swings.
	feeblePull = 8
)

// spanTo returns how far from a carrier a load's centre is to be, for its near side to be at arm's length.
func spanTo(f *world.Frame, e, load ecs.Entity, touch geom.Vec3) float32 {
	const limpGirth = 0.55 // m
	if ragdoll.Owners.Has(f, load) {
		return armLength + limpGirth
	}
	center, from := f.Center(load), f.Center(e)
	from.Y = center.Y
	girth := touch.Sub(center).Flat().Length()
	others := func(body physics.BodyID) bool { return body != f.Body(load) }
	if hit, found := f.Physics.Ray(from, center.Sub(from), physics.Filter{Skip: others}); found {
		girth = geom.Max(girth, hit.Position.Distance(center))
	}
	return armLength + girth
}

// liesBelow reports whether a load is down a drop from a carrier, and not just down a slope.
func liesBelow(f *world.Frame, e, load ecs.Entity) bool {
	const drop = 0.6 // m
	tracker := ground.Trackers.Get(f, e)
	if tracker == nil || !tracker.Grounded() {
		return false
	}
	normal, _ := tracker.Surface()
	way := ragdoll.CenterOfMass(f, load).Sub(f.Pose(e).Position)
	return way.Y < -drop && way.Dot(normal) < -drop &&
		!hasFloor(f, f.Pose(e).Position.AddScaled(way, 0.5), load, stepHeight)
}

// hasFloor reports whether a floor, other than a load or a character, lies within some metres above or below a point.
func hasFloor(f *world.Frame, point geom.Vec3, load ecs.Entity, within float32) bool {
	const flat = 0.6 // the Y of a normal
	passes := func(body physics.BodyID) bool { return isSoft(f, body, load) }
	hit, found := f.Physics.Ray(point.Add(geom.Up(within)), geom.Up(-2*within), physics.Filter{Skip: passes})
	return found && hit.Normal.Y > flat
}

func isSoft(f *world.Frame, body physics.BodyID, load ecs.Entity) bool {
	whole := ragdoll.Whole(f, f.Owner(body))
	return whole == load || ragdoll.Ragdollables.Has(f, whole)
}

// underfoot returns the velocity of what a character stands on.
func underfoot(f *world.Frame, e ecs.Entity) (velocity geom.Vec3) {
	if grounded(f, e) {
		_, velocity = ground.Trackers.Get(f, e).Surface()
	}
	return velocity
}

func (t *team) haul(f *world.Frame) {
	const (
		tornAway = 3.5 // m/s, at which a falling load leaves the hands, so that it takes nobody with it
		waryFor  = 0.8 // s
	)
	center := ragdoll.CenterOfMass(f, t.load)
	_, velocity := ragdoll.Momentum(f, t.load)
	share := 1 / float32(t.count)
	var wanted, base geom.Vec3
	for _, e := range t.all() {
		grabber := Grabbers.Get(f, e)
		if t.manner != Shared {
			grabber.wary = f.After(waryFor)
		}
		wanted = wanted.AddScaled(t.wish(f, e, grabber, center), share)
		base = base.AddScaled(underfoot(f, e), share)
	}
	falls := velocity.Y-base.Y < -tornAway && center.Y < f.Pose(t.members[0]).Position.Y
	gone := falls || !t.stooped && liesBelow(f, t.members[0], t.load)
	if t.manner == Dragged && gone || t.manner == Hoisted && t.hasLanded(f, center) {
		for _, e := range t.all() {
			drop(f, e)
		}
		return
	}
	for _, e := range t.all() {
		t.grip(f, e, Grabbers.Get(f, e), center)
	}
	_, velocity = ragdoll.Momentum(f, t.load)
	change := wanted.Add(base).Sub(velocity)
	pull := change.Flat().Limit(float32(t.acceleration() * world.Dt))
	if t.manner != Dragged {
		const most = 40 // m/s²
		fall := float32(f.GravityOn(ragdoll.Core(f, t.load)).Y * (world.Dt / 2))
		pull.Y = geom.Clamp(change.Y-fall, 0, most*world.Dt)
	}
	ragdoll.Push(f, t.load, pull)
	if t.burden <= DragFactor {
		t.heaveOverSteps(f, wanted.Flat())
		t.swivel(f, center)
	}
}

// acceleration returns the most m/s² that the team gives its load along the ground.
func (t *team) acceleration() float32 {
	const full, dangling = 15, 6 // at the limit, which is enough for a ramp; against the wall of a drop
	switch {
	case t.manner == Hoisted:
		return dangling
	case t.burden > DragFactor:
		return feeblePull / t.burden
	}
	return full * DragFactor / geom.Max(t.burden, 1.5)
}

// wish returns the velocity, over the ground, that one member wants the load to have.
func (t *team) wish(f *world.Frame, e ecs.Entity, grabber *Grabber, center geom.Vec3) geom.Vec3 {
	const (
		haste            = 1.25      // of its carrier's pace, so that a load can catch up
		hoistSpeed, over = 1.4, 0.45 // m/s; m above the feet
		highest          = 1.3       // m, likewise
		clearance        = 0.25      // m, likewise
	)
	feet, walk := f.Pose(e).Position, f.Physics.Velocity(f.Body(e)).Sub(underfoot(f, e))
	place := feet.AddScaled(t.bearing(f, e, center), grabber.span)
	if trails(f, e, center) && t.count == 1 { // It falls in behind, as on a rope.
		walk = walk.Sub(walk.Flat().Reject(feet.Sub(center).Flat().Unit()))
	}
	if t.manner != Hoisted && grabber.snags(f, e, center) {
		pull := geom.Max(walk.AddScaled(place.Sub(center), stiffness).Dot(feet.Sub(center).Flat().Unit()), 0)
		place = center
		walk = grabber.trail.Sub(center).Flat().Unit().Scale(pull).Add(geom.Up(walk.Y))
	}
	var rise float32
	switch t.manner {
	case Hoisted:
		place = landing(f, e)
		gap := geom.Max(feet.Y+over-center.Y, feet.Y-ragdoll.Bottom(f, t.load)) // until no leg hooks on the lip
		rise = geom.Min(float32(geom.Min(gap, feet.Y+highest-center.Y)*stiffness), hoistSpeed)
	case Shared:
		gap := HandPoint(f, e, player.Gaze(f, e)).Y - center.Y
		if !ragdoll.Owners.Has(f, t.load) {
			gap = geom.Max(gap, feet.Y+clearance-f.Bottom(t.load))
		}
		rise = walk.Y + float32(gap*stiffness)
	}
	fastest := pace(t.burden)
	if t.manner == Shared {
		fastest = geom.Max(fastest, walk.Flat().Length())
	}
	return walk.AddScaled(place.Sub(center), stiffness).Flat().Limit(fastest * haste).Add(geom.Up(rise))
}

// bearing returns the level direction in which a member wants the load. It swings round to where the member faces,
// unless it trails behind one who walks on. Those who share a load steer it more by their feet.
func (t *team) bearing(f *world.Frame, e ecs.Entity, center geom.Vec3) geom.Vec3 {
	pose := f.Pose(e)
	now, ahead := center.Sub(pose.Position).Flat().Unit(), pose.Orientation.Forward()
	widest := float32(25 * geom.Degree)
	switch {
	case now == geom.Vec3{}:
		return ahead
	case trails(f, e, center) || now.Dot(ahead) < 0 && t.count > 1:
		return now
	case t.count > 1:
		widest = 5 * geom.Degree
	}
	angle := geom.Atan2(now.Cross(ahead).Y, now.Dot(ahead))
	return geom.AxisAngle(geom.Up(1), geom.Clamp(angle, -widest, widest)).Rotate(now)
}

// trails reports whether a carrier walks on with a load behind it.
func trails(f *world.Frame, e ecs.Entity, center geom.Vec3) bool {
	const walking = 0.2 // m/s
	pose := f.Pose(e)
	back := center.Sub(pose.Position).Flat().Unit()
	return back.Dot(pose.Orientation.Forward()) < 0 &&
		f.Physics.Velocity(f.Body(e)).Sub(underfoot(f, e)).Dot(back) < -walking
}

// snags reports whether a corner stands between a carrier and a load that it pulls, which then follows the trail.
func (g *Grabber) snags(f *world.Frame, e ecs.Entity, center geom.Vec3) bool {
	const girth, reached = 0.3, 0.3 // m
	from, to := center.Add(geom.Up(stepHeight)), f.Center(e)
	hit, found := f.Physics.Cast(physics.Sphere(girth), geom.At(from), to.Sub(from), physics.Filter{StaticOnly: true})
	found = found && hit.Normal.Y < 0.5 && player.AllControls.Get(f, e).DesiredMove().Dot(to.Sub(from)) > 0
	if !found || g.trail.Sub(center).Flat().Length() < reached {
		g.trail = to
	}
	return found
}

// landing returns where a hoisted load is put down: just behind the heels, and so well clear of the edge.
func landing(f *world.Frame, e ecs.Entity) geom.Vec3 { return f.Pose(e).Apply(geom.V(0, 0, 0.3)) }

func (t *team) hasLanded(f *world.Frame, center geom.Vec3) bool {
	const near = 0.35 // m
	var place geom.Vec3
	for _, e := range t.all() {
		place = place.AddScaled(landing(f, e), 1/float32(t.count))
	}
	return center.Y > place.Y && center.Sub(place).Flat().Length() < near && hasFloor(f, center, t.load, 1)
}

// grip draws a held limb to the hands. On a prop that has rolled, it takes a new hold.
func (t *team) grip(f *world.Frame, e ecs.Entity, grabber *Grabber, center geom.Vec3) {
	const (
		pull, quickness, fastest = 5, 8, 3 // N for each kg of strength; 1/s; m/s
		mostStrength             = 100     // kg, past which a limb would be torn at
	)
	body, touch, feet := f.Body(grabber.held), touchPoint(f, grabber), f.Pose(e).Position
	if grabber.held == t.load {
		if touch.Sub(center).Unit().Dot(shoulders(f, e).Sub(center).Unit()) > 0.3 {
			return
		}
		others := func(other physics.BodyID) bool { return other != body }
		if hit, found := f.Physics.Ray(shoulders(f, e), center.Sub(shoulders(f, e)),
			physics.Filter{Skip: others}); found {
			grabber.touch = f.Pose(t.load).Unapply(hit.Position)
		}
		return
	}
	hands := feet.Add(center.Sub(feet).Flat().Limit(armLength)).Add(geom.Up(handHeight))
	if t.manner != Dragged {
		hands.Y += 0.3
	}
	wanted := f.Physics.Velocity(f.Body(e)).Add(hands.Sub(f.Physics.Center(body)).Scale(quickness).Limit(fastest))
	most := geom.Min(Strength(f, e).Or(mostStrength), mostStrength) * (pull * world.Dt) / f.Physics.Mass(body)
	velocity := f.Physics.Velocity(body)
	f.Physics.SetVelocity(body, velocity.Add(wanted.Sub(velocity).Limit(most)))
}

// swivel turns a prop so that each grip faces its holder. One that is off the ground is kept from tumbling too.
func (t *team) swivel(f *world.Frame, center geom.Vec3) {
	const quickness, fastest = 3, 1.5 // 1/s; rad/s
	if ragdoll.Owners.Has(f, t.load) {
		return
	}
	var rate float32
	for _, e := range t.all() {
		lever := touchPoint(f, Grabbers.Get(f, e)).Sub(center).Flat().Limit(1)
		rate += float32(lever.Cross(f.Center(e).Sub(center).Flat().Unit()).Y * quickness)
	}
	body := f.Body(t.load)
	spin := f.Physics.AngularVelocity(body)
	if t.manner != Dragged {
		spin = spin.Scale(0.5)
	}
	spin.Y = geom.Clamp(rate, -fastest, fastest)
	f.Physics.SetAngularVelocity(body, spin)
}

// heaveOverSteps raises each part of the load that has run into something low.
func (t *team) heaveOverSteps(f *world.Frame, way geom.Vec3) {
	const touching, slowest, rise, depth = 0.03, 0.3, 1.2, 0.15 // m; m/s; m/s; m
	if way.Length() < slowest {
		return
	}
	passes := func(body physics.BodyID) bool { return isSoft(f, body, t.load) }
	top := ragdoll.Bottom(f, t.load) + stepHeight
	for part := range ragdoll.Parts(f, t.load) {
		body := f.Body(part)
		for _, touch := range f.Touches(body) {
			if touch.Separation > touching || touch.Normal.Dot(way.Unit()) > -0.5 || touch.Normal.Y < -0.3 ||
				touch.Position.Y > top || passes(touch.Other) || givesWay(f, touch.Other) {
				continue
			}
			away := touch.Normal.Flat().Unit().Scale(depth)
			over := geom.V(touch.Position.X, top, touch.Position.Z).Add(away)
			if _, high := f.Physics.Ray(over, away.Scale(-2), physics.Filter{Skip: passes}); !high {
				velocity := f.Physics.Velocity(body)
				velocity.Y = geom.Max(velocity.Y, f.Physics.Velocity(touch.Other).Y+rise)
				f.Physics.SetVelocity(body, velocity)
			}
		}
	}
}

// givesWay reports whether a body is a loose prop, which a load pushes ahead of it.
func givesWay(f *world.Frame, body physics.BodyID) bool {
	return f.Physics.Motion(body) == physics.Dynamic && !f.Physics.Joined(body)
}
