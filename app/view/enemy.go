//go:build cgo

package view

import (
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/app/view/internal/figure"
	"tumbledown/app/view/internal/particles"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/enemy"
	"tumbledown/sim/geom"
)

// enemyMotion has a monster stalk with its arms out, and raise both fists for as long as its attack is coming.
func (v *View) enemyMotion(e ecs.Entity, m *figure.Motion) {
	monster := enemy.Enemies.Get(v.Frame, e)
	if monster == nil {
		return
	}
	state, since := monster.State()
	m.Smash = true
	m.Hunts = state != enemy.Idle && state != enemy.Return
	if state == enemy.Attack {
		m.Windup = v.windup(since, enemy.Configs.Of(v.Frame, monster.Config).AttackDelay)
	}
}

// snarl returns how far a monster's jaw hangs open: a little on the hunt, and laughing once it has someone.
func (v *View) snarl(e ecs.Entity, time float32) float32 {
	if monster := enemy.Enemies.Get(v.Frame, e); monster != nil {
		switch state, _ := monster.State(); state {
		case enemy.Hold:
			return 0.65 + 0.5*sin(24*time)
		case enemy.Chase, enemy.Fetch:
			return 0.35
		}
	}
	return 0
}

// blowOf returns the patch of floor under a monster's blow.
func (v *View) blowOf(e ecs.Entity) (middle geom.Vec3, radius float32) {
	radius = enemy.Configs.Of(v.Frame, enemy.Enemies.Get(v.Frame, e).Config).AttackRange / 2
	return v.pose(e).Apply(geom.V(0, 0.06, -1.25*radius)), radius
}

// slam shows a monster's fists coming down, whether or not they hit anyone.
func (v *View) slam(e ecs.Entity) {
	middle, _ := v.blowOf(e)
	v.emit(particles.Slam, middle, geom.Up(1), 1)
	v.tremble(middle, 1.8)
}

// addWarnings makes raised fists glow, and closes a ring on where they will land.
func (v *View) addWarnings() {
	for e := range enemy.Enemies.All(v.Frame) {
		a := v.actors[e]
		if a == nil || a.Blow() == 0 {
			continue
		}
		middle, radius := v.blowOf(e)
		strength := figure.Ramp(0, 0.3, a.Blow()) * (1 - figure.Ramp(1, 1.4, a.Blow()))
		v.scene.Particles = particles.Warning(v.scene.Particles, middle,
			radius*(1.7-0.7*min(a.Blow(), 1)), strength, a.Time)
		for _, arm := range figure.Arms {
			v.scene.Particles = particles.Halo(v.scene.Particles, a.Places[arm+2].Apply(geom.Up(-0.15)),
				0.5, mgl32.Vec3{1.6, 0.1, 0.02}.Mul(strength))
		}
	}
}
