//go:build cgo

package view

import (
	"tumbledown/app/view/internal/figure"
	"tumbledown/gfx"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// lay poses an actor as its ragdoll lies, so that it keeps its own parts, colour and face.
// It reports whether the ragdoll has the limbs for that.
func (v *View) lay(e ecs.Entity, a *actor) bool {
	var sprawl figure.Sprawl
	a.limbs = [figure.Bones]ecs.Entity{}
	for limb := range ragdoll.Parts(v.Frame, e) {
		if bone, found := boneNamed(v.limbName(limb)); found {
			a.limbs[bone] = limb
			sprawl.Limbs[bone] = v.pose(limb).Orientation
		}
	}
	for bone, limb := range a.limbs {
		if limb == 0 && !figure.Bone(bone).IsTip() {
			return false
		}
	}
	// A model that is larger than its ragdoll grows about the hips, and is lifted so as not to sink into the floor.
	hips := a.limbs[figure.Hips]
	a.growth = 1
	if world.Nodes.Get(v.Frame, hips).Local.Position.Y > 0 {
		a.growth = a.Skeleton[figure.Hips].Y / world.Nodes.Get(v.Frame, hips).Local.Position.Y
	}
	lift := (a.growth - 1) * (v.Frame.Pose(hips).Position.Y - ragdoll.Bottom(v.Frame, e))
	if carrier := grab.Grabbers.Get(v.Frame, grab.Carrier(v.Frame, e)); carrier != nil {
		sprawl.Held, _ = boneNamed(v.limbName(carrier.Held()))
		lift = 0
	}
	a.lift = geom.Lerp(a.lift, lift, 1-geom.Exp(-20*v.played))
	if !a.lies {
		a.lift = lift
	}
	sprawl.Hips = v.pose(hips).Position.Add(geom.Up(a.lift))
	sprawl.Flails = v.tumbles(e)
	a.Lie(&sprawl, v.played)
	return true
}

// tumbles reports whether a character is down, and is flying or being carried.
func (v *View) tumbles(e ecs.Entity) bool {
	const fast = 3 // m/s
	owner := ragdoll.Owners.Get(v.Frame, e)
	if owner == nil {
		return false
	}
	_, carried := owner.TimeLeft()
	return carried ||
		!ground.Trackers.Get(v.Frame, e).Touching() && v.Frame.Physics.Velocity(v.Frame.Body(e)).Length() > fast
}

func (v *View) limbName(limb ecs.Entity) string {
	return v.Frame.Library().String(v.Frame.NameOf(limb).Node)
}

// addLimb draws a limb of a ragdoll that is no figure: as its character's part of the same name,
// or failing that as its collider.
func (v *View) addLimb(limb ecs.Entity, node *world.Node, style gfx.Instance) {
	if model := v.modelOf(ragdoll.Whole(v.Frame, limb)); model != nil {
		for i := range model.Parts {
			if model.Parts[i].Node == v.limbName(limb) {
				v.addPart(&model.Parts[i], v.pose(limb).Affine().Mul(geom.Affine{Linear: geom.Diagonal(node.Scale)}),
					style)
				return
			}
		}
	}
	v.addCollider(limb, node, style)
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
		o.pivot = v.sweep(hips, geom.Up(overHips))
		if o.weight == 0 {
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
	if hit, found := v.Frame.Physics.Cast(physics.Sphere(radius), geom.At(from),
		path, physics.Filter{Skip: loose}); found {
		return from.AddScaled(path, hit.Fraction)
	}
	return from.Add(path)
}
