//go:build cgo

package view

import (
	"tumbledown/app/view/internal/figure"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// windup returns how far a blow that began at a tick is toward its hit, from just over 0 to 1.
// Soon after the hit, it is 0.
func (v *View) windup(began world.Tick, delay float32) float32 {
	const held = 0.08 // s for which the hit's pose stays, so that it is seen
	since := (float32(v.Frame.Tick-began) + v.Blend) * world.Dt
	if since > delay+held {
		return 0
	}
	return geom.Clamp(since/max(delay, world.Dt), 0.001, 1)
}

func (v *View) kickWindup(e ecs.Entity) float32 {
	swing, attacker := attack.Swings.Get(v.Frame, e), attack.Attackers.Get(v.Frame, e)
	if swing == nil || attacker == nil {
		return 0
	}
	return v.windup(swing.Began(), attack.Configs.Of(v.Frame, attacker.Config).HitDelay)
}

// ownFoot is the way of the ankle through a kick, in the camera's space. The real leg would be below the screen.
var ownFoot = figure.Track{
	{At: 0, Value: geom.V(0.3, -1.35, -0.3)}, {At: 0.6, Value: geom.V(0.27, -0.68, -0.55)},
	{At: 1, Value: geom.V(0.1, -0.3, -0.92)},
	{At: 1.2, Value: geom.V(0.12, -0.34, -0.86)}, {At: 1.9, Value: geom.V(0.3, -1.35, -0.3)},
}

// addFoot swings the player's own boot into sight.
func (v *View) addFoot() {
	if a := v.actors[v.Avatar]; a != nil && a.Blow() > 0 && !v.orbit.outside() {
		hip := geom.V(0.3, -0.72, -0.2)
		reach := figure.Reach{Way: ownFoot.At(a.Blow()).Sub(hip), Flare: 0.35, Slack: 0.02, Elastic: 0.5}
		v.addOwnLimb(a, figure.UpperLegR, hip, reach, geom.Euler(geom.V(-0.25, 0.2, 0)), 1)
	}
}
