package bot

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ping"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/wiring"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// fetch goes and takes hold of a thing, and reports whether it has that.
func (t *teammate) fetch(thing ecs.Entity) bool {
	const reach, closest = 2.4, 1.3 // m
	place := t.center(thing)
	switch {
	case t.held == thing:
		return true
	case t.held != 0:
		t.letGo()
	case t.f.Tick < t.restUntil:
		t.lookAt(place)
	case t.crag.InBucket(t.f, thing):
		t.goToLip(place, 0.45)
		t.reachFor(thing)
	default:
		if t.distance(place) > closest {
			t.goTo(place)
		}
		if t.distance(place) < reach {
			t.reachFor(thing)
		}
	}
	return false
}

// arm gets it a prop, if need be out of the bucket, and reports whether it has one.
func (t *teammate) arm() bool {
	const patience, shunFor = 12, 20 // s
	if t.isAmmo(t.held) {
		t.ammo = 0
		return true
	}
	if !t.isAmmo(t.ammo) || grab.Carrier(t.f, t.ammo) != 0 {
		t.ammo = t.nearestAmmo()
		t.armBy = t.f.After(patience)
	}
	switch {
	case t.ammo == 0:
	case t.f.Tick > t.armBy:
		t.shun(t.ammo, shunFor)
		t.ammo = 0
	default:
		t.fetch(t.ammo)
	}
	return false
}

func (t *teammate) nearestAmmo() ecs.Entity {
	var best choice
	for e := range grab.Grabbables.All(t.f) {
		if !t.isAmmo(e) || grab.Carrier(t.f, e) != 0 {
			continue
		}
		cost := t.distance(t.center(e)) + t.f.Mass(e)/10
		if t.crag.InBucket(t.f, e) {
			cost += 12 - float32(5*(t.center(e).Y-t.feet.Y))
		}
		t.consider(&best, job{load, e}, cost)
	}
	return best.target
}

func (t *teammate) bucketMiddle() geom.Vec3 {
	return t.f.Pose(t.crag.Bucket).Apply(geom.V(0, -1, -1.8))
}

// goToLip goes to some metres from the bucket's lip, opposite a place, by way of the floor before it.
// It reports whether it is there.
func (t *teammate) goToLip(opposite geom.Vec3, gap float32) bool {
	const halfWidth, runUp, near = 0.9, 3, 0.35 // m
	bucket := t.f.Pose(t.crag.Bucket)
	here := bucket.Unapply(t.feet)
	side := geom.Clamp(bucket.Unapply(opposite).X, -halfWidth, halfWidth)
	if geom.Abs(here.X) > 1.2+here.Z/3 || here.Z > runUp+1 || here.Z < 0 || geom.Abs(here.Y) > 1 {
		t.goTo(t.crag.Lip.Apply(geom.V(side, 0, runUp-0.5)))
		return false
	}
	spot := bucket.Apply(geom.V(side, 0, gap))
	t.approach(spot)
	return t.distance(spot) < near
}

// lane returns how far to the side of a way it goes, so that two who share a load do not tread on each other.
func (t *teammate) lane() float32 {
	const apart = 0.5 // m
	for other := range grab.Holders(t.f, t.held) {
		switch {
		case other == t.self || !player.IsPlayer(t.f, other):
		case t.crag.Lip.Unapply(t.center(other)).X < t.crag.Lip.Unapply(t.feet).X:
			return apart
		default:
			return -apart
		}
	}
	return 0
}

// deliver brings what it holds to the lip, and sends it toward a place in the bucket.
func (t *teammate) deliver(place geom.Vec3) {
	const near, heave, over = 4, 2.4, -0.1 // m
	f, bucket := t.f, t.f.Pose(t.crag.Bucket)
	burden := grab.Grabbers.Get(f, t.self).Burden()
	gap := float32(0.45)
	if burden <= 1 {
		gap = geom.Clamp(bucket.Unapply(place).Z+2.7, gap, 1.6)
	}
	there := t.goToLip(place.AddScaled(bucket.Orientation.Rotate(geom.V(1, 0, 0)), t.lane()), gap)
	if t.distance(bucket.Position) > near {
		return
	}
	t.look = flat(place.Sub(t.feet))
	load := bucket.Unapply(t.center(t.held))
	if t.lane() != 0 && geom.Abs(load.X) < 1.6 && load.Z < heave { // What two hold does not swing round to the front.
		t.look = flat(place.Sub(t.center(t.held)))
		t.hurl(true)
		return
	}
	if geom.Abs(load.X) < 1.3 && t.faces() && (there && load.Z < 0.6 || burden > 1 && load.Z < over) {
		t.toss()
		t.finish()
	}
}

// finish leaves what it holds alone for a moment, to see where that comes down.
func (t *teammate) finish() {
	const moment = 0.8 // s
	if !t.shuns(t.held) {
		t.shun(t.held, 2*moment)
	}
	t.restUntil = t.f.After(moment)
	t.reviewAt = t.restUntil
}

// stow drags what it holds to the back of the lift.
func (t *teammate) stow() {
	const deep = 0.2 // m
	dock := t.crag.Dock
	side := float32(t.crag.Crag%3 - 1)
	t.goTo(dock.Apply(geom.V(float32(0.9*side), 0, 0.3)))
	at := dock.Unapply(t.center(t.held))
	if !t.crag.OnLift(t.f, t.held) {
		t.stowBy = t.f.After(4)
	} else if at.Z > deep || t.f.Tick > t.stowBy {
		t.letGo()
		t.finish()
	}
}

// rescue hoists a friend out of the bucket. One who is light enough to carry must be taken inland, and put down.
func (t *teammate) rescue(friend ecs.Entity) {
	const hoisting, carrying, inland = 0.7, 3, 0.8 // m from the lip
	if !t.fetch(friend) {
		return
	}
	t.look = flat(t.bucketMiddle().Sub(t.feet))
	switch {
	case !grab.Grabbers.Get(t.f, t.self).Lifts():
		t.goToLip(t.feet, hoisting)
	case t.f.Pose(t.crag.Bucket).Unapply(t.center(friend)).Z < inland:
		t.goToLip(t.feet, carrying)
	default:
		t.letGo()
		t.finish()
	}
}

// tread stands on a plate, and points at any other that wants a friend on it.
func (t *teammate) tread(plate ecs.Entity) {
	const patience, shunFor, pointEvery = 25, 600, 5 // s
	f := t.f
	t.letGo()
	t.goTo(t.center(plate))
	if f.Tick > t.since+world.Ticks(patience) {
		t.shun(plate, shunFor)
	}
	for other, sensor := range wiring.Sensors.All(f) {
		if f.On(plate) && sensor.Of == wiring.Players && !sensor.On() {
			t.lookAt(t.center(other))
			if t.faces() && f.Tick%world.Ticks(pointEvery) == 0 {
				t.press(ping.Button)
			}
		}
	}
}
