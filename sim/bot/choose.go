package bot

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/breakable"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/feature/wiring"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

const (
	lightestAmmo = 15 // kg, which a throw makes enough to fell an ogre
	smallFry     = 40 // kg: a lighter monster is not worth the trouble
)

// review looks for a better job twice a second, and gives up on one that takes too long.
func (t *teammate) review() {
	const every, longest, shunFor = 30, 50, 25 // ticks, s, s
	f := t.f
	if f.Tick < t.reviewAt && (t.job.target == 0 || f.Stores().Alive(t.job.target)) {
		return
	}
	t.reviewAt = f.Tick + every
	if t.job.target != 0 && t.held == 0 && f.Tick > t.since+world.Ticks(longest) {
		t.shun(t.job.target, shunFor)
	}
	if next := t.choose(); next != t.job {
		t.job = next
		t.since = f.Tick
		t.ammo = 0
		t.spotUntil = 0
		t.readyAt = 0
		if t.held == 0 && !t.isPressed() && t.threat() == 0 {
			t.readyAt = f.After(pondering)
		}
	}
}

func (t *teammate) shun(thing ecs.Entity, seconds float32) {
	copy(t.shunned[1:], t.shunned[:])
	t.shunned[0] = shunning{thing, t.f.After(seconds)}
}

func (t *teammate) shuns(thing ecs.Entity) bool {
	return slices.ContainsFunc(t.shunned[:], func(s shunning) bool { return s.thing == thing && t.f.Tick < s.until })
}

// choice is the best job so far. Its cost is about the metres to walk for it.
type choice struct {
	job
	cost  float32
	found bool
}

func (t *teammate) consider(c *choice, j job, cost float32) {
	const habit = 6 // m
	if j == t.job {
		cost -= habit
	}
	if (!c.found || cost < c.cost) && !t.shuns(j.target) && t.canReach(j.target) {
		*c = choice{j, cost, true}
	}
}

func (t *teammate) canReach(e ecs.Entity) bool {
	if e == t.held || t.crag.OnLift(t.f, e) || t.crag.InBucket(t.f, e) {
		return true
	}
	const armsLength = 1.6 // m
	corners, connected := t.f.Path(climb.Landing(t.crag.Dock), t.center(e))
	if !connected {
		return false
	}
	end := corners[len(corners)-1]
	return end.Sub(t.center(e)).Flat().Length() < armsLength && t.sees(end.Add(geom.Up(1.4)), e)
}

// sees reports whether nothing fixed, such as a cage, is between a place and a thing.
func (t *teammate) sees(from geom.Vec3, e ecs.Entity) bool {
	loose := func(body physics.BodyID) bool { return t.f.Physics.Motion(body) == physics.Dynamic }
	_, blocked := t.f.Physics.Ray(from, t.center(e).Add(geom.Up(0.2)).Sub(from), physics.Filter{Skip: loose})
	return !blocked
}

func (t *teammate) choose() job {
	const lastCall = 12 // s
	short := t.crag.Needed - t.crag.Weight
	var best choice
	t.considerRescue(&best)
	if t.crag.TimeLeft < lastCall && t.crag.Tips {
		return job{task: board}
	}
	if !best.found && t.wantsGold() {
		t.considerGold(&best)
	}
	if !best.found && short >= 0 {
		t.considerWeight(&best, short)
	}
	return best.job
}

func (t *teammate) considerRescue(best *choice) {
	const worthIt = 7 // s
	for friend := range t.friends {
		left, _, kept := climb.Inmate(t.f, friend)
		if kept && (t.held == friend || left > worthIt && t.held == 0 && t.isNearest(friend)) {
			t.consider(best, job{rescue, friend}, 0)
		}
	}
}

// wantsGold holds that gold comes first, while there is time to outweigh it.
func (t *teammate) wantsGold() bool {
	const spare = 170 // s
	return t.crag.TimeLeft > spare
}

func (t *teammate) considerGold(best *choice) {
	for e := range climb.Golds.All(t.f) {
		if t.held == e || !t.crag.OnLift(t.f, e) && !t.crag.InBucket(t.f, e) && t.needsHands(e) {
			t.consider(best, job{stow, e}, t.distance(t.center(e)))
		}
	}
	if !best.found {
		t.considerPlates(best)
	}
	if threat := t.threat(); best.found && threat != 0 && t.held != best.target {
		best.job = job{hunt, threat}
	}
	if best.found {
		t.considerFallen(best, -1000)
	}
}

// considerPlates takes one of those that want a player on them, while there is gold that nobody can get at.
func (t *teammate) considerPlates(best *choice) {
	locked := false
	for e := range climb.Golds.All(t.f) {
		locked = locked || !t.canReach(e)
	}
	if !locked || player.Count(t.f) < 2 {
		return
	}
	for e, sensor := range wiring.Sensors.All(t.f) {
		mine := t.job == job{tread, e} && t.distance(t.center(e)) < 1
		if sensor.Of == wiring.Players && (mine || !sensor.On() && t.isFirstFor(e)) {
			t.consider(best, job{tread, e}, t.distance(t.center(e)))
		}
	}
}

// isFirstFor reports whether no more than one free friend is nearer to a plate: that one may be for the other plate.
func (t *teammate) isFirstFor(plate ecs.Entity) bool {
	nearer := 0
	for friend := range t.friends {
		if t.isFree(friend) && t.isNearer(friend, plate) {
			nearer++
		}
	}
	return nearer <= 1
}

func (t *teammate) considerWeight(best *choice, short float32) {
	const reserve = 1 // props to throw and to pin with, beside one for each player
	f, lip := t.f, t.crag.Lip.Position
	var loose float32
	count := 0
	for e := range t.props {
		loose += climb.MassOf(f, e)
		count++
	}
	t.considerFallen(best, -30)
	for e, status := range monster.Monsters.All(f) {
		t.considerMonster(best, e, status, loose > short)
	}
	var reluctance float32
	if loose <= short && count <= reserve+player.Count(f) {
		reluctance = 200
	}
	for e := range t.props {
		cost := t.distance(t.center(e)) + t.center(e).Distance(lip) - float32(climb.MassOf(f, e)/4) + reluctance
		switch {
		case t.held == e:
			t.consider(best, job{load, e}, cost-10)
		case t.isNearest(e):
			t.consider(best, job{load, e}, cost+10)
		default:
			t.consider(best, job{load, e}, cost+25)
		}
	}
	t.considerSacrifice(best, short)
}

// considerFallen takes on what cannot walk, for as long as that lasts.
func (t *teammate) considerFallen(best *choice, bias float32) {
	const sprint = 5 // m/s
	f := t.f
	for e, status := range monster.Monsters.All(f) {
		way := t.distance(t.center(e))
		lies := ragdoll.Owners.Has(f, e) && ragdoll.Waking(f, e) < 1 && way < 2+float32(sprint*ragdoll.TimeLeft(f, e))
		if (lies || status.Round) && climb.MassOf(f, e) >= smallFry && !t.crag.InBucket(f, e) &&
			(t.held == e || t.needsHands(e)) {
			if t.held == e {
				way -= 50
			}
			t.consider(best, job{load, e}, way+bias)
		}
	}
}

func (t *teammate) considerMonster(best *choice, e ecs.Entity, status *monster.Status, propsWillDo bool) {
	const soon = 14 // s
	f, place := t.f, t.center(e)
	cost := float32(t.distance(place)/2) + float32(place.Distance(t.crag.Lip.Position)/2)
	if propsWillDo {
		cost += 30
	}
	left, pinned, kept := climb.Inmate(f, e)
	switch {
	case climb.MassOf(f, e) < smallFry:
	case kept:
		if !pinned && left < soon && t.isNearest(e) {
			t.consider(best, job{tend, e}, left-20)
		}
	case ragdoll.Owners.Has(f, e) || status.Round || t.crag.InBucket(f, e):
	case status.Has.Charge:
		if t.isLurer() {
			t.consider(best, job{lure, e}, cost+5)
		}
	case e == t.threat():
		t.consider(best, job{hunt, e}, -10)
	case t.hasAmmo():
		t.consider(best, job{hunt, e}, cost)
	default:
		t.consider(best, job{hunt, e}, cost+40)
	}
}

// considerSacrifice gives gold up once there may be no time for anything else.
func (t *teammate) considerSacrifice(best *choice, short float32) {
	const late, perStatue = 20, 12 // s
	for e := range climb.Golds.All(t.f) {
		statues := 1 + short/(2*climb.MassOf(t.f, e))
		isLate := t.crag.TimeLeft < late+float32(perStatue*statues)
		if (isLate || t.held == e) && !t.crag.InBucket(t.f, e) && (t.held == e || t.needsHands(e)) {
			cost := float32(t.distance(t.center(e))/2) - 15
			if t.held == e {
				cost -= 50
			}
			t.consider(best, job{load, e}, cost)
		}
	}
}

// threat returns the monster that can be felled and is after it, or after a friend who is helpless, or zero.
func (t *teammate) threat() ecs.Entity {
	const near = 9 // m
	for e, status := range monster.Monsters.All(t.f) {
		isAfterUs := status.Target == t.self || player.IsPlayer(t.f, status.Target) && !t.isFree(status.Target)
		if isAfterUs && !t.crag.InBucket(t.f, e) && !status.Has.Charge && !status.Round &&
			!ragdoll.Owners.Has(t.f, e) &&
			climb.MassOf(t.f, e) >= smallFry && t.distance(t.center(e)) < near && t.hasAmmo() {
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
	mass := climb.MassOf(t.f, e)
	if mass > grab.DragFactor*t.strength()*float32(player.Count(t.f)) {
		return false
	}
	wanted := max(2, 1+int(mass/(grab.DragFactor*t.strength())))
	for friend := range t.friends {
		if grab.Carrier(t.f, e) != 0 && t.holds(friend, e) || t.isFree(friend) && t.isNearer(friend, e) {
			wanted--
		}
	}
	return wanted > 0
}

func (t *teammate) holds(friend, e ecs.Entity) bool {
	grabber := grab.Grabbers.Get(t.f, friend)
	return grabber != nil && grabber.Held() != 0 && ragdoll.Whole(t.f, grabber.Held()) == e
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

func flat(v geom.Vec3) geom.Vec3 { return v.Flat().Unit() }
