//go:build cgo

package view

import (
	"tumbledown/gfx"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// limbPart returns the mesh of a limb's name in its character's model, or nil. So a ragdoll has the face of whoever fell.
func (v *View) limbPart(limb, character ecs.Entity) *world.Part {
	return v.partNamed(character, v.Frame.Library().String(v.Frame.NameOf(limb).Node))
}

// addLimb draws a limb as that part, or failing that as its collider.
func (v *View) addLimb(limb ecs.Entity, node *world.Node, style gfx.Instance) {
	character := ragdoll.Whole(v.Frame, limb)
	if part := v.limbPart(limb, character); part != nil {
		place := v.pose(limb).Affine().Mul(geom.Affine{Linear: geom.Diagonal(node.Scale)})
		v.addPart(part, place, style)
		v.addLimbsMouth(character, part, place, style)
	} else {
		v.addCollider(limb, node, style)
	}
}

// orbit is the camera of a player who is down.
type orbit struct {
	weight   float32   // 0 in the eyes, 1 in orbit
	distance float32   // from the pivot, as far as the walls allow
	pivot    geom.Vec3 // above the hips; it stays where it was once the player is up
}

// outside reports whether the camera is far enough out of the avatar's head for the avatar to be drawn.
func (o *orbit) outside() bool { return o.weight*o.distance > 0.7 }

// updateOrbit returns the camera, which eases from the eyes into orbit and back.
func (v *View) updateOrbit(eyes geom.Pose) geom.Pose {
	const (
		farthest = 3.4
		overHips = 0.6
		lookDown = 24 // degrees added to the look, so that a level one shows the body
	)
	o, down := &v.orbit, ragdoll.Owners.Has(v.Frame, v.Avatar)
	if down {
		hips := v.pose(v.Avatar).Position
		if o.pivot = v.sweep(hips, geom.Up(overHips)); o.weight == 0 {
			o.distance = farthest
		}
		o.weight += (1 - o.weight) * v.ease(7)
		// While down, the avatar's origin is its hips, so its "eyes" would be high in the air.
		eyes.Position = v.sweep(hips, geom.Up(0.7))
	} else if o.weight *= 1 - v.ease(12); o.weight < 0.002 {
		o.weight = 0
		return eyes
	}

	turn := geom.Euler(geom.V(geom.Max(v.Pitch-lookDown*o.weight, -89), v.Yaw, 0).Scale(geom.Degree))
	pivot := v.sweep(eyes.Position, o.pivot.Sub(eyes.Position).Limit(2).Scale(o.weight))
	room := v.sweep(pivot, turn.Forward().Scale(-farthest)).Distance(pivot)
	// A wall pulls the camera in at once, and it drifts back out.
	o.distance = geom.Min(room, o.distance+(room-o.distance)*v.ease(4))
	return geom.Pose{Position: pivot.AddScaled(turn.Forward(), -o.distance*o.weight), Orientation: turn}
}

// sweep returns how far the camera gets along a path before the level stops it.
func (v *View) sweep(from, path geom.Vec3) geom.Vec3 {
	const radius = 0.2 // m; it holds the corners of the near plane
	loose := func(body physics.BodyID) bool { return v.Frame.Physics.Motion(body) == physics.Dynamic }
	if hit, found := v.Frame.Physics.Cast(physics.Sphere(radius), geom.At(from), path, physics.Filter{Skip: loose}); found {
		return from.AddScaled(path, hit.Fraction)
	}
	return from.Add(path)
}
