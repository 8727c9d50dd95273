//go:build cgo

package view

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/enemy"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// enemyPosture shows an attack coming: both fists go up during the delay, and come down as it hits.
func (v *View) enemyPosture(e ecs.Entity, p *posture) {
	const slam = 0.1 // s
	monster := enemy.Enemies.Get(v.Frame, e)
	if monster == nil {
		return
	}
	state, since := monster.State()
	if state != enemy.Attack {
		return
	}
	spent, delay := (float32(v.Frame.Tick-since)+v.Blend)*world.Dt, enemy.Configs.Of(v.Frame, monster.Config).AttackDelay
	raised, down := geom.Clamp(spent/(0.5*delay), 0, 1), geom.Clamp(1-(delay-spent)/slam, 0, 1)
	for _, arm := range [...]int{upperArmL, upperArmR} {
		p[arm].X, p[arm+1].X = geom.Lerp(2.8*raised, 0.9, down), 0.6*raised*(1-down)
	}
	p[chest].X = geom.Lerp(0.25*raised, -0.4, down)
}
