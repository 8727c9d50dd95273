//go:build cgo

package view

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
)

// Target returns what a grab would take now: a prop, a fallen character, or zero.
func (v *View) Target() ecs.Entity { return v.target }

func (v *View) holds(e ecs.Entity) bool {
	grabber := grab.Grabbers.Get(v.Frame, e)
	return grabber != nil && grabber.Held() != 0
}

func (v *View) updateGrab() {
	// From where the avatar is in the frame, and not between ticks: that is where the grab will look from.
	gaze := geom.Pose{Position: player.Gaze(v.Frame, v.Avatar).Position, Orientation: v.look()}
	candidate, _ := grab.Candidate(v.Frame, v.Avatar, gaze)
	v.target = ragdoll.Whole(v.Frame, candidate)

	var raised float32
	if v.holds(v.Avatar) {
		raised = 1
	}
	v.reach += (raised - v.reach) * v.ease(14)
}

func (v *View) carryPosture(e ecs.Entity, p *posture) {
	if v.holds(e) {
		p[upperArmL], p[upperArmR] = geom.V(1.25, 0, 0.1), geom.V(1.25, 0, -0.1)
		p[lowerArmL].X, p[lowerArmR].X = 0.35, 0.35
	}
}

// addHands raises the player's own forearms into sight while they carry.
func (v *View) addHands() {
	if v.strides[v.Avatar] == nil || v.reach < 0.05 || v.orbit.weight > 0 {
		return
	}
	bob := 0.012 * sin(2*v.strides[v.Avatar].phase) * v.strides[v.Avatar].effort
	for side, sign := range [...]float32{-1, 1} {
		elbow := geom.V(sign*0.4, geom.Lerp(-0.8, -0.4, v.reach)+bob, -0.42)
		v.addOwnLimb(lowerArmL+2*side, elbow, geom.Euler(geom.V(geom.Lerp(1, 1.85, v.reach), sign*0.12, 0)))
	}
}
