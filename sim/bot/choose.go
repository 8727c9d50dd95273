package bot

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/feature/wiring"
	"tumbledown/sim/world"
)

const (
	lightestAmmo = 15 // kg, which a throw makes enough to fell an ogre
	lightestPrey = 40 // kg: a lighter monster is not worth the trouble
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
		wantsHelp := left > worthIt && t.crag.InBucket(t.f, friend)
		if kept && (t.held == friend || wantsHelp && t.held == 0 && t.isNearest(friend)) {
			t.consider(best, job{rescue, friend}, 0)
		}
	}
}

// wantsGold holds that gold comes first, while there is time to outweigh it. It is as greedy at every tier.
func (t *teammate) wantsGold() bool {
	const spare = 170 // s
	return t.crag.TimeLeft > spare-climb.Configs.Main(t.f).Haste(t.crag.Tier)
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
		loose += f.Mass(e)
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
		cost := t.distance(t.center(e)) + t.center(e).Distance(lip) - float32(f.Mass(e)/4) + reluctance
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
		if (lies || status.Round) && f.Mass(e) >= lightestPrey && !t.crag.InBucket(f, e) &&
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
	case f.Mass(e) < lightestPrey:
	case kept:
		if !pinned && left < soon && t.isNearest(e) {
			t.consider(best, job{pin, e}, left-20)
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
		statues := 1 + short/(2*t.f.Mass(e))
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
