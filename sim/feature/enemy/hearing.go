package enemy

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/ping"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// listen tells those that charge of this tick's noises.
func listen(f *world.Frame) {
	const loud = 4.5 // m/s, which a crate that is put down does not reach
	if Chargers.Len(f) == 0 {
		return
	}
	for _, impact := range f.Physics.Impacts() {
		if impact.Speed >= loud && isCrash(f, impact.A, impact.B) {
			hear(f, impact.Position, true)
		}
	}
}

// isCrash holds that a player who lands is no noise, or one who was thrown would be run over too.
func isCrash(f *world.Frame, a, b physics.BodyID) bool {
	tumbles := false
	for _, body := range [...]physics.BodyID{a, b} {
		whole := ragdoll.Whole(f, f.Owner(body))
		if player.AllControls.Has(f, whole) || Chargers.Has(f, whole) {
			return false
		}
		own := world.Bodies.Get(f, f.Owner(body))
		tumbles = tumbles || own != nil && !own.Kinematic && !own.Upright
	}
	return tumbles
}

// hearShout lets a player who is down call for help in safety.
func hearShout(f *world.Frame, call ping.Call) {
	if !isHelpless(f, call.Who) {
		hear(f, call.Position, false)
	}
}

// hear tells the nearest that is free to charge, or else the one that is about to, so that no two come at once.
func hear(f *world.Frame, place geom.Vec3, crash bool) {
	var nearest *mind
	var least float32
	for e, charger := range Chargers.All(f) {
		b, reach := brainOf(f, e), charger.Hearing
		if crash {
			reach /= 3
		}
		distance := f.Center(e).Distance(place)
		if b.mind == nil || distance > reach || crash && f.Tick < b.deafUntil {
			continue
		}
		if b.State == monster.Paw {
			nearest = b.mind
			break
		}
		if b.isInterruptible() && (nearest == nil || distance < least) {
			nearest, least = b.mind, distance
		}
	}
	if nearest != nil {
		nearest.noise = ecs.Some(place)
	}
}

// deafen has all that charge ignore crashes until what one of them has thrown about has come down.
func deafen(f *world.Frame) {
	const quiet = 3 // s
	for e := range Chargers.All(f) {
		if m := minds.Get(f, e); m != nil {
			m.deafUntil = f.After(quiet)
		}
	}
}
