package climb

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/fall"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// catch takes over a fall. A player comes back in the bucket, and a monster later from a den.
func (c crag) catch(e ecs.Entity) {
	f := c.f
	switch {
	case monster.Monsters.Has(f, e):
		if !isNearTumbling(f, ragdoll.Center(f, e)) { // One that goes with its floor is nobody's fault.
			c.shake()
		}
		c.recall(e)
		f.Destroy(e)
	case !player.IsPlayer(f, e) || c.bucket == 0:
	case c.phase == Loading:
		c.shake()
		c.tally(e).Falls++
		fall.SendBack.Raise(f, fall.Return{Entity: e, Spot: c.topOfHeap()})
		ragdoll.SetRagdoll.Raise(f, ragdoll.Request{Character: e, Active: true, Blow: c.lip.Orientation.Forward()})
		keepLimp(f, e, 1)
		inmates.Set(f, e, inmate{left: world.Ticks(c.config.LimpTime), limp: true, outside: -world.Ticks(1)})
	default:
		fall.SendBack.Raise(f, fall.Return{Entity: e, Spot: c.lip.Apply(geom.V(0, 0, 2))})
	}
}

// topOfHeap returns a place just above whatever is in the middle of the bucket.
func (c crag) topOfHeap() geom.Vec3 {
	const above, radius, deepest = 3, 0.5, 5 // m
	top := c.f.Pose(c.bucket).Apply(geom.V(0, above, tub.Center().Z))
	hit, _ := c.f.Physics.Cast(physics.Sphere(radius), geom.At(top), geom.Up(-deepest), physics.Filter{})
	return top.AddScaled(geom.Up(-deepest), hit.Fraction)
}
