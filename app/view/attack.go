//go:build cgo

package view

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// kickReach returns how far a leg is out: 0 at rest, and 1 from the hit until it starts to come back.
func (v *View) kickReach(e ecs.Entity) float32 {
	const hold, recovery = 0.08, 0.22 // s
	swing := attack.Swings.Get(v.Frame, e)
	if swing == nil {
		return 0
	}
	since := (float32(v.Frame.Tick-swing.Began()) + v.Blend) * world.Dt
	hit := attack.Configs.Of(v.Frame, attack.Attackers.Get(v.Frame, e).Config).HitDelay
	if since < hit {
		return since / hit
	}
	return geom.Clamp(1-(since-hit-hold)/recovery, 0, 1)
}

// kickPosture lifts the knee first, and then snaps the shin out.
func (v *View) kickPosture(e ecs.Entity, p *posture) {
	if reach := v.kickReach(e); reach > 0 {
		p[upperLegR].X = geom.Lerp(p[upperLegR].X, 1.6, geom.Sqrt(reach))
		p[lowerLegR].X = -1.7 * sin(reach*geom.Pi)
		p[chest].X += 0.3 * reach
	}
}

// addFoot swings the player's own boot into sight.
func (v *View) addFoot() {
	if reach := v.kickReach(v.Avatar); reach > 0 && v.orbit.weight == 0 {
		knee := geom.V(0.2, -1, -0.2).Lerp(geom.V(0.14, -0.5, -0.55), reach)
		v.addOwnLimb(lowerLegR, knee, geom.Euler(geom.V(geom.Lerp(0.5, 1.85, reach*reach), 0.1, 0)))
	}
}

// shakeFor jolts the camera when the local player lands a kick, or is knocked down.
func (v *View) shakeFor(event world.Event) {
	switch {
	case event.Entity != v.Avatar:
	case event.Kind == attack.Hit:
		v.shake = geom.Max(v.shake, 0.7)
	case event.Kind == ragdoll.Changed && event.Active.Value:
		v.shake = 2
	}
}
