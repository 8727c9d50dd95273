//go:build cgo

package view

import (
	"maps"

	"tumbledown/app/view/internal/figure"
	"tumbledown/gfx"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// actor is a character whose model can be animated.
type actor struct {
	figure.Figure
	rig     *rig
	face    face
	trailIn float32 // s until it leaves the next puff

	tick world.Tick // at which it last stood
	body geom.Pose  // in that frame

	limbs  [figure.Bones]ecs.Entity // of its ragdoll
	lies   bool                     // it is down, and those limbs pose it
	growth float32                  // its size over its ragdoll's
	lift   float32                  // m by which it is drawn over its ragdoll
}

// updateActors poses the fallen first, since those who stand may have their hands on them.
func (v *View) updateActors() {
	maps.DeleteFunc(v.actors, func(e ecs.Entity, a *actor) bool {
		return !ground.Trackers.Has(v.Frame, e) || a.rig != v.rigOf(v.modelOf(e))
	})
	for e := range ground.Trackers.All(v.Frame) {
		if r := v.rigOf(v.modelOf(e)); r != nil && v.actors[e] == nil {
			v.actors[e] = &actor{Figure: figure.Figure{Skeleton: &r.Skeleton, Time: quirk(e)}, rig: r}
		}
		if a := v.actors[e]; a != nil {
			a.lies = ragdoll.Owners.Has(v.Frame, e) && v.lay(e, a)
		}
	}
	for e, tracker := range ground.Trackers.All(v.Frame) {
		if a := v.actors[e]; a != nil {
			if !ragdoll.Owners.Has(v.Frame, e) {
				v.stand(e, a, tracker)
			}
			v.updateFace(e, a)
		}
	}
}

// quirk returns some seconds that differ from one entity to the next, to keep them out of step.
func quirk(e ecs.Entity) float32 { return float32(uint32(e)%97) * 1.37 }

func (v *View) stand(e ecs.Entity, a *actor, tracker *ground.Tracker) {
	const settling, cheering = 3, 4 // ticks until a new level's contacts are known; s
	m := figure.Motion{Body: v.pose(e), Grounded: tracker.Grounded() || v.Frame.Tick < settling}
	if ragdoll.Owners.Has(v.Previous, e) { // A tick ago, its origin was its hips.
		m.Body = v.Frame.Pose(e)
	}
	m.Normal, m.Floor = tracker.Surface()
	if m.Normal == (geom.Vec3{}) {
		m.Normal = geom.Up(1)
	}
	m.Velocity = v.Frame.Physics.Velocity(v.Frame.Body(e)).Sub(m.Floor)
	// One that has just got up has yet to touch the floor that it was put on.
	m.Grounded = m.Grounded || ragdoll.Owners.Has(v.Previous, e) && m.Velocity.Y > -1
	if controls := player.AllControls.Get(v.Frame, e); controls != nil {
		_, pitch := controls.Angles()
		m.Pitch = pitch * geom.Degree
	}
	m.Cheers = v.wonAt != 0 && v.Frame.Tick < v.wonAt+world.Ticks(cheering) && player.Players.Has(v.Frame, e)
	m.Windup = v.kickWindup(e)
	m.Grips, m.Holds = v.grips(e, m.Body)
	v.enemyMotion(e, &m)
	// An edit moves it while no time passes, in which its feet could not follow.
	if now := v.Frame.Pose(e); v.played == 0 && v.tick == a.tick && now != a.body {
		a.Figure = figure.Figure{Skeleton: a.Skeleton, Time: a.Time}
	}
	a.tick = v.tick
	a.body = v.Frame.Pose(e)
	before := a.Blow()
	a.Stand(&m, v.played)
	if m.Smash && before < 1 && a.Blow() >= 1 {
		v.slam(e)
	}
}

// addActor draws a character, up or down.
func (v *View) addActor(e ecs.Entity, a *actor, style gfx.Instance) {
	// The player's unseen arms would cast the shadows of a lamp in hand onto the seen ones.
	grabber := grab.Grabbers.Get(v.Frame, e)
	armless := style.ShadowOnly && grabber != nil && presentation.Lights.Has(v.Frame, grabber.Held())
	for i := range a.rig.parts {
		part := &a.rig.parts[i]
		if look, shown := a.face.shape(part.feature); shown &&
			(!armless || part.bone < figure.UpperArmL || part.bone > figure.HandR) {
			v.addPart(part.Part, part.on(a.Places[part.bone], a.Pose.Stretch[part.bone]).Mul(geom.Affine{Linear: look}),
				style)
		}
	}
}

// addOwnLimb draws an arm or a leg of the local avatar before the camera, at a scale.
// The socket and the reach are in the camera's space.
func (v *View) addOwnLimb(
	a *actor, limb figure.Bone, socket geom.Vec3, reach figure.Reach, wrist geom.Quat, scale float32,
) {
	reach.Way = reach.Way.Scale(1 / scale)
	pose := figure.Pose{Hips: a.Skeleton[figure.Hips].Sub(a.Skeleton[limb])}
	for b := range figure.Bones {
		pose.Turns[b] = geom.NoTurn()
	}
	a.Bend(&pose, limb, reach)
	pose.Turns[limb+2] = wrist
	places := a.Place(&pose)
	space := geom.Affine{Linear: v.camera.Orientation.Matrix().Scale(scale), Offset: v.camera.Apply(socket)}
	for i := range a.rig.parts {
		if part := &a.rig.parts[i]; part.bone >= limb && part.bone <= limb+2 {
			v.addPart(part.Part, space.Mul(part.on(places[part.bone], pose.Stretch[part.bone])),
				gfx.Instance{Tint: v.tint(v.Avatar), NoShadow: true})
		}
	}
}
