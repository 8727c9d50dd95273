//go:build cgo

package view

import (
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/enemy"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/impact"
	"tumbledown/sim/feature/jumppad"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// shake is what the camera feels. It only ever turns the camera, and widens its view.
type shake struct {
	tremor float32 // degrees
	nod    float32 // degrees down, at the deepest
	nodAge float32 // s
	rush   float32 // degrees of view, from speed
}

func (v *View) shakeFor(event *world.Event) {
	const hardLanding, heavy = 4, 40 // m/s, kg
	s, own := &v.shake, event.Entity == v.Avatar
	switch kind := event.Kind; {
	case own && kind == attack.Hit:
		s.tremor = max(s.tremor, 0.8)
	case own && kind == jumppad.Launched:
		s.tremor = max(s.tremor, 1)
	case own && kind == ragdoll.Changed && event.Active.Value:
		s.tremor = max(s.tremor, 2.4)
	case own && kind == ground.Landed && event.Speed > hardLanding:
		s.nod = min(0.3*event.Speed, 4)
		s.nodAge = 0
	case own && kind == impact.RagdollImpact:
		s.tremor = max(s.tremor, min(0.15*event.Speed, 1.5))
	case kind == impact.ObjectImpact || kind == impact.RagdollImpact:
		if mass, _ := ragdoll.Momentum(v.Frame, event.Entity); v.Frame.Stores().Alive(event.Entity) && mass > heavy {
			v.tremble(event.Position, min(0.1*event.Speed, 1.2))
		}
	}
}

// tremble shakes the camera by some degrees at a place, and by less further off.
func (v *View) tremble(at geom.Vec3, degrees float32) {
	const felt = 9 // m
	v.shake.tremor = max(v.shake.tremor, degrees*(1-at.Distance(v.camera.Position)/felt))
}

func (v *View) updateShake() {
	const nodSeconds, brisk, fastest, widest = 0.08, 4.5, 12, 11 // s, m/s, m/s, degrees
	s := &v.shake
	for e := range enemy.Enemies.All(v.Frame) {
		if a := v.actors[e]; a != nil && (a.Landed(0) || a.Landed(1)) {
			v.tremble(a.Pose.Hips, 0.25)
		}
	}
	speed := v.Frame.Physics.Velocity(v.Frame.Body(v.Avatar)).Length()
	if tracker := ground.Trackers.Get(v.Frame, v.Avatar); tracker != nil && !jumppad.InFlight(v.Frame, v.Avatar) {
		_, floor := tracker.Surface()
		speed = v.Frame.Physics.Velocity(v.Frame.Body(v.Avatar)).Sub(floor).Flat().Length()
	}
	s.rush = geom.Lerp(s.rush, widest*geom.Clamp((speed-brisk)/(fastest-brisk), 0, 1), v.ease(5))
	s.tremor = s.tremor * (1 - v.ease(9))
	s.nodAge = s.nodAge + v.Elapsed
	if v.NoShake {
		*s = shake{}
		return
	}
	turn := geom.V(sin(61*v.time), sin(47*v.time+1), sin(53*v.time+2)).Scale(s.tremor)
	turn.X -= s.nod * s.nodAge / nodSeconds * geom.Exp(1-s.nodAge/nodSeconds)
	v.camera.Orientation = v.camera.Orientation.Mul(geom.Euler(turn.Scale(geom.Degree)))
}
