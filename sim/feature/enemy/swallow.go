package enemy

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/agent"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
)

// sniffRange is how far off, in metres, it notices a prop. It would sooner have that than a player.
const sniffRange = 3.5

func (b *brain) canEat(e ecs.Entity) bool {
	f, swallow := b.f, &b.swallow.Value
	if !b.swallow.Set || monster.Meals.Has(f, e) || !player.IsPlayer(f, e) && !isProp(f, e) {
		return false
	}
	mass := f.Mass(e)
	return mass <= swallow.Heaviest && f.Mass(b.self)+mass <= swallow.Capacity
}

// pickFood takes the closest prop that it can get at for its target, and reports whether there is one.
func (b *brain) pickFood(within float32) bool {
	var closest ecs.Entity
	for _, body := range b.f.InSphere(b.f.Center(b.self), within) {
		e := b.f.Owner(body)
		if e != b.shunned && isProp(b.f, e) && b.canEat(e) && b.wayTo(e).Length() < within && b.canGetAt(e) {
			closest, within = e, b.wayTo(e).Length()
		}
	}
	if closest != 0 {
		b.Target = closest
	}
	return closest != 0
}

// canGetAt rules out what is behind a wall, or off the floor that it walks, as in a bucket or on a lift.
func (b *brain) canGetAt(e ecs.Entity) bool {
	const leeway = 1.5 // m
	f, center := b.f, b.f.Center(e)
	_, near := f.Navigate(agent.Walker(f, b.self)).Nearest(center, leeway)
	_, hoarded := hoardUnder(f, center)
	return near && !hoarded && f.Blocked(center, center.Sub(geom.Up(leeway))) && !f.Blocked(f.Center(b.self), center)
}

func (b *brain) gape() State {
	const lunge = 0.3 // m
	b.step(geom.Vec3{})
	if !b.keepsTarget() {
		return Return
	}
	b.face(b.wayTo(b.Target))
	if !b.isDue() {
		return monster.Gape
	}
	if b.canEat(b.Target) && b.canTouch(b.Range+lunge) {
		swallow(b.f, b.self, b.Target)
		b.emit(monster.Swallowed, b.Target)
	}
	return monster.Gulp
}

// gulp goes on to whatever else is near, and once there is nothing, it is full if it has had enough.
func (b *brain) gulp() State {
	b.step(geom.Vec3{})
	switch {
	case !b.isDue():
		return monster.Gulp
	case b.pickFood(sniffRange):
		return Chase
	}
	missed := b.keepsTarget()
	if next := b.closestPlayer(sniffRange, true); next != 0 && (missed || holdsFriend(b.f, b.self)) {
		b.Target = next
		return Chase
	}
	if !missed && b.isSated() && curlUp(b.f, b.self) {
		return monster.Full
	}
	return b.huntOn()
}

func (b *brain) isSated() bool { return b.Eaten > 0 && b.Eaten >= b.swallow.Value.Fill }
