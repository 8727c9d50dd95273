package grab

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/kcc"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Whoever clings is tied by the shoulders with a rope joint, so their weight comes on the ledge, the rope or the
// friend.

const (
	friendReach = 2.2 // m from the eyes
	friendSpan  = 1.4 // m, of two arms
	hangSpan    = 0.6 // m, of one
	towSpeed    = 2.4 // m/s
)

// Climbed is the event for a jump up from what a character hung from, which is its Other.
var Climbed = world.NewPredictedEvent("climbed")

// Hangs reports whether a character clings to something with no ground under its feet.
func Hangs(f *world.Frame, e ecs.Entity) bool {
	grabber := Grabbers.Get(f, e)
	return grabber != nil && grabber.manner == Clinging && !grounded(f, e)
}

// isRope reports whether a body hangs by joints: a link of a chain, say, or the plank of a bridge.
func isRope(f *world.Frame, body physics.BodyID) bool {
	e := f.Owner(body)
	return isLoose(f, e) && len(world.Joints.Of(f, e)) > 0 && !ragdoll.Limbs.Has(f, e) && !Grabbables.Has(f, e)
}

// handhold returns the ledge before a character, or else the rope that it looks at.
func handhold(f *world.Frame, e ecs.Entity, gaze geom.Pose) (ecs.Entity, geom.Vec3) {
	const assist, reach = 0.3, 1.6 // m
	if hit, found := ledge(f, e, gaze); found {
		return f.Owner(hit.Body), hit.Position
	}
	others := func(body physics.BodyID) bool { return !isRope(f, body) }
	hit, found := f.Physics.Cast(physics.Sphere(assist), geom.At(gaze.Position),
		gaze.Orientation.Forward().Scale(reach),
		physics.Filter{Skip: others})
	if !found || f.Blocked(gaze.Position, hit.Position) || hit.Position.Y < f.Center(e).Y {
		return 0, geom.Vec3{}
	}
	return f.Owner(hit.Body), hit.Position
}

// ledge feels for the top of something firm, from chest height to a stretch over the head. The pitch of the look
// counts only on the ground, where a press that misses a prop should not take hold of the wall.
func ledge(f *world.Frame, e ecs.Entity, gaze geom.Pose) (physics.Hit, bool) {
	const hand, above, below, flat = 0.15, 1, 0.6, 0.6 // m; m and m from the eyes; the Y of a normal
	if grounded(f, e) && gaze.Orientation.Forward().Y < -0.2 {
		return physics.Hit{}, false
	}
	loose := physics.Filter{Skip: func(body physics.BodyID) bool {
		return f.Physics.Motion(body) == physics.Dynamic && !isRope(f, body)
	}}
	ahead, top := gaze.Orientation.Heading().Forward(), gaze.Position.Add(geom.Up(above))
	for _, distance := range [...]float32{0.5, 0.75, 1} {
		way := ahead.Scale(distance)
		if _, walled := f.Physics.Ray(top, way, loose); walled || f.Blocked(gaze.Position, top) {
			break
		}
		hit, found := f.Physics.Cast(physics.Sphere(hand), geom.At(top.Add(way)), geom.Up(-above-below), loose)
		if found && hit.Fraction > 0 && hit.Normal.Y > flat {
			return hit, !grounded(f, e) || isBelow(f, e, hit.Position)
		}
	}
	return physics.Hit{}, false
}

// linkAbove returns the link of a rope that the hands reach with one pull from another, or zero at its top.
func linkAbove(f *world.Frame, link ecs.Entity) (above ecs.Entity) {
	const pull, longestLink, leastRise = 0.5, 1.3, 0.05 // m
	for start := f.Center(link); isRope(f, f.Body(link)) && f.Center(link).Distance(start) < pull; link = above {
		next := world.Joints.Of(f, link)[0].To
		way := f.Center(next).Sub(f.Center(link))
		if !isRope(f, f.Body(next)) || way.Y < leastRise || way.Length() > longestLink {
			break
		}
		above = next
	}
	return above
}

// catch begins to cling.
func catch(f *world.Frame, e, target ecs.Entity, point geom.Vec3) {
	grabber := Grabbers.Get(f, e)
	grabber.mantle = mantle{}
	setManner(f, e, grabber, Clinging)
	holdAt(f, e, grabber, target, point)
	f.Emit(world.Event{Kind: Grabbed, Entity: e, Other: target, Position: point})
}

func holdAt(f *world.Frame, e ecs.Entity, grabber *Grabber, target ecs.Entity, point geom.Vec3) {
	if player.AllControls.Has(f, target) { // On its axis, so that a friend who looks about swings nobody round.
		point = f.Center(target)
	}
	grabber.held = target
	grabber.grip = f.Pose(target).Unapply(point)
	grabber.touch = grabber.grip
	if !staysSolid(f, e, target) { // A KCC knows nothing of what a joint lets through.
		passThrough(f, e, target)
	}
	tie(f, e, grabber, geom.Max(shoulders(f, e).Distance(point), shortestSpan(f, grabber)))
}

// staysSolid tells a wall or a bucket from a link or a friend, which give way to whoever clings to them.
func staysSolid(f *world.Frame, e, held ecs.Entity) bool {
	return !isLoose(f, held) || f.Mass(held) > f.Mass(e)
}

func shortestSpan(f *world.Frame, grabber *Grabber) float32 {
	if player.AllControls.Has(f, grabber.held) {
		return friendSpan
	}
	return hangSpan
}

func tie(f *world.Frame, e ecs.Entity, grabber *Grabber, span float32) {
	unleash(f, grabber)
	grabber.span = span
	grabber.leash = f.Physics.AddJoint(physics.JointDef{
		Kind: physics.Distance, Max: span, Collides: staysSolid(f, e, grabber.held),
		A: f.Body(e), FrameA: geom.At(f.Pose(e).Unapply(shoulders(f, e))),
		B: f.Body(grabber.held), FrameB: geom.At(grabber.grip),
	})
}

func cling(f *world.Frame, e ecs.Entity, grabber *Grabber) {
	const longestFall = 20 // ticks
	friend := player.AllControls.Get(f, grabber.held)
	hangs := Configs.Of(f, grabber.Config).Hang
	jumps := player.AllControls.Get(f, e).Pressed(world.Jump)
	grabber.blockedTicks++
	if hangs || grounded(f, e) && grounded(f, grabber.held) {
		grabber.blockedTicks = 0
	}
	switch {
	case grabber.blockedTicks > longestFall || walksOff(f, e, grabber):
		drop(f, e)
		return
	case hangs && jumps && isBelow(f, e, gripPoint(f, grabber)) && isAnchored(f, grabber.held):
		climb(f, e, grabber)
		return
	case friend != nil && friend.Pressed(world.Jump) && !Hangs(f, grabber.held):
		held := grabber.held // A friend jumps free, or up to whoever holds them over a drop.
		drop(f, e)
		if isBelow(f, held, f.Center(e)) && isAnchored(f, e) {
			leap(f, held, e, f.Center(e))
		}
		return
	}
	holdOn(f, e, grabber)
}

// holdOn takes in the slack of a hold, and steadies one who hangs by it.
func holdOn(f *world.Frame, e ecs.Entity, grabber *Grabber) {
	const ratchet, settle = 0.1, 3 // m; 1/s
	way := gripPoint(f, grabber).Sub(shoulders(f, e))
	shortest := shortestSpan(f, grabber)
	if span := geom.Max(way.Length(), shortest); span < grabber.span-ratchet || span == shortest &&
		span < grabber.span {
		tie(f, e, grabber, span)
	}
	pullUp(f, e, grabber.held, way, shortest)
	if player.AllControls.Has(f, grabber.held) {
		pullUp(f, grabber.held, e, way.Neg(), shortest)
	}
	if !grounded(f, e) && !isRope(f, f.Body(grabber.held)) { // A rope is for swinging on.
		sway := f.Physics.Velocity(f.Body(e)).Sub(f.Physics.Velocity(f.Body(grabber.held))).Flat()
		ragdoll.Push(f, e, sway.Scale(-settle*world.Dt))
	}
}

// walksOff reports whether one who holds a ledge from the ground is leaving it.
func walksOff(f *world.Frame, e ecs.Entity, grabber *Grabber) bool {
	const taut = 0.1 // m
	way := gripPoint(f, grabber).Sub(shoulders(f, e))
	return grounded(f, e) && !isLoose(f, grabber.held) && way.Length() > grabber.span-taut &&
		player.AllControls.Get(f, e).DesiredMove().Dot(way.Flat()) < 0
}

// pullUp draws one who hangs to within a span. A joint that shrank would drag a friend off their feet, and would
// leave a KCC where it is.
func pullUp(f *world.Frame, e, from ecs.Entity, way geom.Vec3, span float32) {
	const quickness, fastest, leeway = 8, 2.5, 0.02 // 1/s; m/s; m
	excess, velocity := way.Length()-span-leeway, f.Physics.Velocity(f.Body(e))
	swings := velocity.Flat().Length() > fastest // Along a wall, the pull would speed that up without end.
	if grounded(f, e) || !isAnchored(f, from) || way.Y < 0 || excess < 0 || swings {
		return
	}
	lack := geom.Min(float32(excess*quickness), fastest) - velocity.Dot(way.Unit())
	ragdoll.Push(f, e, way.Unit().Scale(geom.Clamp(lack, 0, 1)))
}

// isAnchored reports whether a chain of friends leads from an entity to something that bears it.
func isAnchored(f *world.Frame, e ecs.Entity) bool {
	for range world.MaxPlayers {
		if !player.AllControls.Has(f, e) || grounded(f, e) {
			return true
		}
		if !Hangs(f, e) {
			return false
		}
		e = Grabbers.Get(f, e).held
	}
	return false
}

// isBelow reports whether a point is over a character's chest.
func isBelow(f *world.Frame, e ecs.Entity, point geom.Vec3) bool {
	return point.Y > f.Center(e).Y+0.4 || !grounded(f, e) && point.Y > f.Center(e).Y+0.2
}

// climb takes the hands up a rope or past a friend who hangs. From the top it takes the whole character up.
func climb(f *world.Frame, e ecs.Entity, grabber *Grabber) {
	held, top := grabber.held, gripPoint(f, grabber)
	link := linkAbove(f, held)
	switch above := Grabbers.Get(f, held); {
	case link != 0:
		holdAt(f, e, grabber, link, f.Center(link))
	case Hangs(f, held) && above.held != e:
		holdAt(f, e, grabber, above.held, gripPoint(f, above))
		stepPast(f, e, held)
	default:
		drop(f, e)
		leap(f, e, held, top)
	}
	f.Emit(world.Event{Kind: Climbed, Entity: e, Other: held, Position: top})
}

// mantle is a leap up to a ledge that is under way.
type mantle struct {
	landing  geom.Vec3
	until    world.Tick
	crossing bool // it is over the ledge
}

// leap sends a character up to a point of what it hung from, or to the feet of the friend that that is.
func leap(f *world.Frame, e, from ecs.Entity, top geom.Vec3) {
	const clearance, inland, lasts = 0.4, 0.4, 2 // m; m; s
	grabber, feet := Grabbers.Get(f, e), f.Pose(e)
	if grabber == nil {
		return
	}
	if player.AllControls.Has(f, from) {
		top = f.Pose(from).Position
		passThrough(f, e, from)
	}
	way := top.Sub(feet.Position)
	speed := geom.Sqrt(2 * geom.Abs(f.GravityOn(e).Y) * (geom.Max(way.Y, 0) + clearance))
	f.Physics.SetVelocity(f.Body(e), f.Physics.VelocityAt(f.Body(from), top).Add(geom.Up(speed)))
	ground.LeftGround.Raise(f, e)
	onward := way.Flat().AddScaled(feet.Orientation.Forward(), 0.1).Unit()
	grabber.mantle = mantle{landing: top.AddScaled(onward, inland), until: f.After(lasts)}
}

// finish sends a character on to its landing, once its feet have cleared the ledge.
func (m *mantle) finish(f *world.Frame, e ecs.Entity) {
	const hop, fastest = 0.5, 4 // s; m/s
	way := m.landing.Sub(f.Pose(e).Position)
	if f.Tick >= m.until || m.crossing || way.Y > 0 {
		return
	}
	rise := geom.Up(f.Physics.Velocity(f.Body(e)).Y)
	f.Physics.SetVelocity(f.Body(e), way.Flat().Scale(1/hop).Limit(fastest).Add(rise))
	m.crossing = true
}

// towed adds the pull of each friend who holds a character, or is held by it, from firm ground. Against one who
// hangs, it only braces.
func towed(f *world.Frame, e ecs.Entity, wanted geom.Vec3) geom.Vec3 {
	const slack = 0.15 // m
	for holder, grabber := range Grabbers.All(f) {
		other := holder
		if holder == e {
			other = grabber.held
		}
		if grabber.manner != Clinging || holder != e && grabber.held != e {
			continue
		}
		controls, way := player.AllControls.Get(f, other), shoulders(f, other).Sub(f.Center(e))
		if controls == nil || way.Length() < friendSpan-slack {
			continue
		}
		toward := way.Flat().Unit()
		if !grounded(f, other) {
			wanted = wanted.AddScaled(way.Unit().Flat(), -creep(f, e, grabber))
			continue
		}
		wanted = wanted.Limit(towSpeed).AddScaled(toward, geom.Max(controls.DesiredMove().Dot(toward), 0)*towSpeed)
	}
	return wanted
}

// creep returns the m/s that a hold gives a character on its feet between two of its steps. A KCC has none.
func creep(f *world.Frame, e ecs.Entity, hold *Grabber) float32 {
	if kcc.Controllers.Has(f, e) {
		return 0
	}
	state, _ := f.Physics.JointState(hold.leash)
	return state.Force * (0.625 * world.Dt) / f.Mass(e)
}
