//go:build cgo

package view

import (
	"tumbledown/app/view/internal/figure"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/enemy"
)

// enemyMotion has a monster stalk with its arms out, and raise both fists for as long as its attack is coming.
func (v *View) enemyMotion(e ecs.Entity, m *figure.Motion) {
	monster := enemy.Enemies.Get(v.Frame, e)
	if monster == nil {
		return
	}
	state, since := monster.State()
	m.Smash, m.Hunts = true, state != enemy.Idle && state != enemy.Return
	if state == enemy.Attack {
		m.Windup = v.windup(since, enemy.Configs.Of(v.Frame, monster.Config).AttackDelay)
	}
}
