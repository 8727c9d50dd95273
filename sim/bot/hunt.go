package bot

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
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
	t.look = geom.AxisAngle(geom.Up(1), t.miss).Rotate(t.look)
	t.hurl(far <= reach && !f.Blocked(t.eyes, place) && !t.isFriendBefore(place))
}

// isFriendBefore reports whether a throw at a place might hit a friend.
func (t *teammate) isFriendBefore(place geom.Vec3) bool {
	const width = 1 // m
	way := flat(place.Sub(t.feet))
	for friend := range t.friends {
		to := t.center(friend).Sub(t.feet).Flat()
		if along := to.Dot(way); along > 0.5 && along < t.distance(place) && to.Reject(way).Length() < width {
			return true
		}
	}
	return false
}
