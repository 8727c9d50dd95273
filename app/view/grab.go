//go:build cgo

package view

import (
	"slices"

	"tumbledown/app/view/internal/figure"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
)

// load is a prop or a fallen character that is drawn off its true place, since it is carried or just was.
type load struct {
	slip
	whole ecs.Entity
	pivot geom.Vec3
	pull  float32 // m toward its carrier
}

// Target returns what a grab would take now: a prop, a fallen character, or zero.
func (v *View) Target() ecs.Entity { return v.target }

func (v *View) updateGrab() {
	// From where the avatar is in the frame, and not between ticks: that is where the grab will look from.
	gaze := geom.Pose{Position: player.Gaze(v.Frame, v.Avatar).Position, Orientation: v.look()}
	candidate, _ := grab.Candidate(v.Frame, v.Avatar, gaze)
	v.target = ragdoll.Whole(v.Frame, candidate)

	for i := range v.loads {
		l := &v.loads[i]
		l.slip, l.pivot = l.faded(1-geom.Exp(-10*v.played)), v.slipped(ragdoll.Core(v.Frame, l.whole)).Position
	}
	v.loads = slices.DeleteFunc(v.loads, func(l load) bool { return l.unseen() && grab.Carrier(v.Frame, l.whole) == 0 })
	for e, grabber := range grab.Grabbers.All(v.Frame) {
		if held := grabber.Held(); held != 0 {
			v.carry(e, held)
		}
	}
}

func (v *View) loadOf(whole ecs.Entity) *load {
	for i := range v.loads {
		if v.loads[i].whole == whole {
			return &v.loads[i]
		}
	}
	return nil
}

func (v *View) carry(carrier, held ecs.Entity) {
	whole := ragdoll.Whole(v.Frame, held)
	if v.loadOf(whole) == nil {
		v.loads = append(v.loads, load{whole: whole})
	}
	l, feet := v.loadOf(whole), v.slipped(carrier).Position
	l.pivot = v.slipped(held).Apply(v.Frame.Pose(held).Unapply(v.Frame.Center(held)))
	before, gaze := player.Gaze(v.Previous, carrier), player.Gaze(v.Frame, carrier)
	eyes := feet.Add(gaze.Position.Sub(v.Frame.Pose(carrier).Position))
	// A load floats further out than arms reach.
	// It is drawn nearer, which is into clear space, and they stretch the rest of the way.
	l.pull = geom.Lerp(l.pull, v.pull(carrier, held), 1-geom.Exp(-10*v.played))
	if carrier != v.Avatar {
		l.slip = slip{eyes.Sub(l.pivot).Flat().Unit().Scale(l.pull), geom.NoTurn()}
		return
	}
	// The player's own goes at once with the part of the look that no tick has seen yet.
	ahead := v.look().Mul(before.Orientation.Lerp(gaze.Orientation, v.Blend).Inverse())
	way := l.pivot.Sub(eyes)
	l.shift = ahead.Rotate(way.AddScaled(way.Unit(), -l.pull)).Sub(way).Sub(geom.Up(v.glide.lag))
	l.turn = geom.AxisAngle(geom.Up(1), ahead.Turn().Y)
}

// pull returns how much nearer to its carrier a load is drawn.
func (v *View) pull(carrier, held ecs.Entity) float32 {
	const farthest, easyReach, clearOfEyes = 0.5, 1.55, 1.15 // m, arms, m
	a, eyes := v.actors[carrier], player.Gaze(v.Frame, carrier).Position
	if a == nil {
		return 0
	}
	near, _ := v.surface(held, eyes)
	if carrier != v.Avatar {
		return geom.Clamp(near.Distance(eyes)-easyReach*a.Length(figure.UpperArmR), 0, farthest)
	}
	if fallen := v.actors[ragdoll.Whole(v.Frame, held)]; fallen != nil { // Its other limbs are nearer yet.
		return geom.Clamp(1-fallen.growth, -farthest, 0)
	}
	return geom.Clamp(near.Distance(eyes)-clearOfEyes, 0, farthest)
}

// surface returns where a line from a point to the middle of a body meets it, in the frame.
func (v *View) surface(e ecs.Entity, from geom.Vec3) (point, normal geom.Vec3) {
	body, middle := v.Frame.Body(e), v.Frame.Center(e)
	if hit, found := v.Frame.Physics.Ray(from, middle.Sub(from),
		physics.Filter{Skip: func(other physics.BodyID) bool { return other != body }}); found {
		return hit.Position, hit.Normal
	}
	return middle, from.Sub(middle).Unit()
}

// grips returns where a character's wrists are on its load as that is drawn: one to each side, toward the near end.
func (v *View) grips(e ecs.Entity, body geom.Pose) (wrists [2]geom.Vec3, holds bool) {
	const outside, palm, fingers = 4, 0.05, 0.08 // m
	grabber := grab.Grabbers.Get(v.Frame, e)
	if grabber == nil || grabber.Held() == 0 {
		return wrists, false
	}
	held := grabber.Held()
	actual := v.Frame.Pose(held)
	drawn := v.pose(held)
	growth := float32(1)
	if a := v.actors[ragdoll.Whole(v.Frame, held)]; a != nil && a.lies {
		if bone := slices.Index(a.limbs[:], held); bone >= 0 {
			drawn, growth = a.Places[bone], a.growth
		}
	}
	middle := v.Frame.Center(held)
	toward := func(way geom.Vec3) (point, normal geom.Vec3) {
		return v.surface(held, middle.Add(body.Orientation.Rotate(way.Scale(outside))))
	}
	for i, side := range figure.Sides {
		// A small thing is cupped from below, or the hands would hide it.
		point, _ := toward(geom.V(side, 0, 0))
		point, normal := toward(geom.V(0.8*side, -0.6, 0.1).
			Lerp(geom.V(0.74*side, 0.1, 0.66), figure.Ramp(0.15, 0.35, point.Distance(middle))))
		point = drawn.Apply(actual.Unapply(point.AddScaled(normal, palm)).Scale(growth))
		wrists[i] = point.AddScaled(body.Orientation.Forward(), -fingers)
	}
	return wrists, true
}

// addHands draws the player's own arms, from just off the screen to what they hold.
func (v *View) addHands() {
	a := v.actors[v.Avatar]
	if a == nil || a.Hold() == 0 || v.orbit.outside() {
		return
	}
	grips, holds := v.grips(v.Avatar, v.pose(v.Avatar))
	for i, side := range figure.Sides {
		if !holds {
			grips[i] = a.Grip(i)
		}
		shoulder := geom.V(0.42*side, -0.62, -0.3)
		wrist := geom.V(0.5*side, -1, -0.5).Lerp(v.camera.Unapply(grips[i]), a.Hold())
		reach := figure.Reach{Way: wrist.Sub(shoulder), Flare: 1.5 * side, Slack: 0.14, Elastic: figure.MostStretch}
		v.addOwnLimb(a, figure.Arms[i], shoulder, reach, geom.NoTurn(), 1.2)
	}
}
