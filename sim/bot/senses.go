package bot

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/breakable"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

func (t *teammate) canReach(e ecs.Entity) bool {
	if e == t.held || t.crag.OnLift(t.f, e) || t.crag.InBucket(t.f, e) {
		return true
	}
	const armsLength = 1.6 // m
	corners, connected := t.f.Path(climb.Landing(t.crag.Dock), t.center(e))
	if !connected {
		return false
	}
	end, place := corners[len(corners)-1], t.center(e)
	caged := t.f.Blocked(end.Add(geom.Up(1.4)), place.Add(geom.Up(0.2)))
	return end.Sub(place).Flat().Length() < armsLength && !caged
}

// threat returns the monster that can be felled and is after it, or after a friend who is helpless, or zero.
func (t *teammate) threat() ecs.Entity {
	const near = 9 // m
	for e, status := range monster.Monsters.All(t.f) {
		isAfterUs := status.Target == t.self || player.IsPlayer(t.f, status.Target) && !t.isFree(status.Target)
		if isAfterUs && !t.crag.InBucket(t.f, e) && !status.Has.Charge && !status.Round &&
			!ragdoll.Owners.Has(t.f, e) &&
			t.f.Mass(e) >= lightestPrey && t.distance(t.center(e)) < near && t.hasAmmo() {
			return e
		}
	}
	return 0
}

// props yields what it could lift and throw that is not in the bucket, or in other hands.
func (t *teammate) props(yield func(ecs.Entity) bool) {
	for e := range grab.Grabbables.All(t.f) {
		if t.isAmmo(e) && (e == t.held || !t.crag.InBucket(t.f, e) && grab.Carrier(t.f, e) == 0) && !yield(e) {
			return
		}
	}
}

func (t *teammate) isAmmo(e ecs.Entity) bool {
	f, body := t.f, t.f.Body(e)
	if e == 0 || ragdoll.Limbs.Has(f, e) || monster.Monsters.Has(f, e) || !grab.Grabbables.Has(f, e) {
		return false
	}
	mass := f.Physics.Mass(body)
	return mass >= lightestAmmo && mass <= t.strength() && f.Physics.Enabled(body) &&
		f.Physics.Motion(body) == physics.Dynamic && !breakable.Pieces.Has(f, e) && len(world.Joints.Of(f, e)) == 0
}

func (t *teammate) hasAmmo() bool {
	for e := range t.props {
		if !t.shuns(e) {
			return true
		}
	}
	return false
}

func (t *teammate) strength() float32 { return grab.Strength(t.f, t.self).Or(60) }

// needsHands reports whether a heavy thing can use one more pair, and it is among the nearest who are free.
func (t *teammate) needsHands(e ecs.Entity) bool {
	mass := t.f.Mass(e)
	if mass > grab.DragFactor*t.strength()*float32(player.Count(t.f)) {
		return false
	}
	wanted := max(2, 1+int(mass/(grab.DragFactor*t.strength())))
	for friend := range t.friends {
		if grab.Carrier(t.f, e) != 0 && heldBy(t.f, friend) == e || t.isFree(friend) && t.isNearer(friend, e) {
			wanted--
		}
	}
	return wanted > 0
}

// isFree reports whether a friend is on their feet, and has no more in their hands than they could put down.
func (t *teammate) isFree(friend ecs.Entity) bool {
	grabber := grab.Grabbers.Get(t.f, friend)
	return t.f.Physics.Enabled(t.f.Body(friend)) && !t.crag.InBucket(t.f, friend) &&
		grabber != nil && grabber.Burden() <= 1
}

func (t *teammate) isNearer(friend, e ecs.Entity) bool {
	const clearly = 0.5 // m
	return t.center(friend).Sub(t.center(e)).Flat().Length()+clearly < t.distance(t.center(e))
}

// isNearest reports whether no free friend is nearer to a thing.
func (t *teammate) isNearest(e ecs.Entity) bool {
	for friend := range t.friends {
		if friend != e && t.isFree(friend) && t.isNearer(friend, e) {
			return false
		}
	}
	return true
}

// isLurer picks one of the party to shout, as two would have a ram turn from one to the other.
func (t *teammate) isLurer() bool {
	for friend := range t.friends {
		if t.isFree(friend) && player.Players.Get(t.f, friend).Number() > t.number() {
			return false
		}
	}
	return true
}
