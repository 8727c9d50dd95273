package grab

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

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
