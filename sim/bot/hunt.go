package bot

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/ping"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// hunt takes a prop to a monster: at its chest, across its stilts, or into its mouth.
// One that gives chase is first led toward the bucket, as it walks faster than it can be dragged.
func (t *teammate) hunt(prey ecs.Entity) {
	const nearBucket, lead, windUp = 8, 5, 3 // m
	if !t.arm() {
		return
	}
	f, status, place := t.f, monster.Monsters.Get(t.f, prey), t.center(prey)
	if status == nil {
		return
	}
	far, reach := t.distance(place), 1.5+float32(0.35*t.throwSpeed())
	ambush := t.crag.Lip.Apply(geom.V(0, 0, 3.5))
	leads := status.Target == t.self && status.State == monster.Chase &&
		place.Distance(ambush) > nearBucket && t.distance(ambush)+2 < place.Distance(ambush)
	switch {
	case leads && far > 2.8:
		if far < lead+2 {
			t.goTo(ambush)
		}
		t.aimThrow(place)
		t.hurl(false)
		return
	case far > reach || f.Blocked(t.eyes, place):
		t.goTo(place)
	case far < 2.4:
		t.move = flat(t.feet.Sub(place))
	}
	if far > reach+windUp {
		return
	}
	_, velocity := ragdoll.Momentum(f, prey)
	place = place.AddScaled(velocity.Flat(), geom.Max(far-1.5, 0)/t.throwSpeed())
	if status.Has.Trip || status.Has.Swallow {
		place.Y = f.Pose(prey).Position.Y + 0.3
		place = place.AddScaled(flat(t.feet.Sub(place)), 1.2)
	}
	t.aimThrow(place)
	t.hurl(far <= reach && !f.Blocked(t.eyes, place))
}

// lure shouts from a place on the line from a ram to the bucket. If there is no such line, it brings the ram nearer.
func (t *teammate) lure(ram ecs.Entity) {
	const near = 0.4 // m
	t.letGo()
	status := monster.Monsters.Get(t.f, ram)
	if status == nil || status.State == monster.Paw || status.State == monster.Charge || status.State == monster.Skid {
		t.lookAt(t.center(ram))
		return
	}
	spot, found := t.lureSpot(t.f.Pose(ram).Position)
	if !found {
		t.shun(ram, 10)
		t.reviewAt = 0
		return
	}
	t.goTo(spot)
	if t.distance(spot) < near && status.State != monster.Dazed {
		t.lookAt(t.center(ram))
		t.press(ping.ShoutButton)
	}
}

// overshoot is how far past a noise a ram runs, in metres.
const overshoot = 5

func (t *teammate) lureSpot(ram geom.Vec3) (geom.Vec3, bool) {
	const steepest = 0.75 // metres along the lip for each toward it
	f, bucket := t.f, t.f.Pose(t.crag.Bucket)
	at, target := bucket.Unapply(ram), geom.V(0, 0, -0.6)
	if at.Z > 3 && geom.Abs(at.X) < steepest*at.Z {
		spot := bucket.Apply(target.Lerp(at.Flat(), 2.6/(at.Z-target.Z)))
		if f.Walkable(ram, spot) {
			return spot, true
		}
	}
	stage := t.crag.Lip.Apply(geom.V(0, 0, 7))
	corners, connected := f.Path(ram, stage)
	if !connected || len(corners) < 2 {
		return ram, false
	}
	stage = corners[1]
	way := flat(stage.Sub(ram))
	run := geom.Max(stage.Sub(ram).Flat().Length()-overshoot+1, 2.5)
	return ram.AddScaled(way, run), f.Walkable(ram, ram.AddScaled(way, run+overshoot))
}

// evade gets out of the way of what is about to happen to it.
func (t *teammate) evade() {
	const margin, width = 0.8, 1.9 // m
	f := t.f
	for e, status := range monster.Monsters.All(f) {
		away := t.feet.Sub(f.Pose(e).Position).Flat()
		switch status.State {
		case monster.Paw, monster.Charge:
			along, across := away.Dot(status.Way), away.Reject(status.Way)
			if along > 0 && along < status.Range+1 && across.Length() < width {
				t.flee(t.roomierSide(across, status.Way))
			}
		case monster.Attack, monster.Gape:
			if away.Length() < status.Range+margin && climb.MassOf(f, e) >= smallFry && !t.isHauling() {
				t.flee(away.Unit())
			}
		default:
		}
	}
	t.leaveShakingSlab()
}

func (t *teammate) isHauling() bool { return t.held != 0 && !t.isAmmo(t.held) }

func (t *teammate) roomierSide(across, way geom.Vec3) geom.Vec3 {
	side := way.Cross(geom.Up(1))
	if across.Dot(side) < 0 {
		side = side.Neg()
	}
	if !t.hasFloor(side.Scale(1.2)) {
		return side.Neg()
	}
	return side
}

func (t *teammate) flee(way geom.Vec3) {
	if t.look == (geom.Vec3{}) {
		t.look = t.move
	}
	t.move = way
	t.buttons |= world.Sprint
}

func (t *teammate) leaveShakingSlab() {
	const near = 3.4 // m
	for e, slab := range climb.Slabs.All(t.f) {
		falls := slab.Falls()
		if falls.Set && falls.Value >= t.f.Tick && t.distance(t.f.Pose(e).Position) < near {
			if t.isHauling() && falls.Value < t.f.After(1.5) {
				t.letGo()
			}
			t.goTo(t.crag.Lip.Apply(geom.V(0, 0, 3)).Lerp(climb.Landing(t.crag.Dock), 0.3))
			t.buttons |= world.Sprint
			return
		}
	}
}
