package effects

import (
	"cmp"
	"math"
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// knock is an impact that waits to see if it is drowned by others.
type knock struct {
	entity, other ecs.Entity
	position      geom.Vec3
	force         float32 // from 0 to 1
	heard         float32 // about how loud it is at the ears
}

func (x *Effects) knock(e, other ecs.Entity, position geom.Vec3, speed float32) {
	const softest, hardest, reach = 1.2, 11, 55 // m/s, m/s, m
	force := geom.Clamp((speed-softest)/(hardest-softest), 0, 1)
	if heard := force * x.ears.Sound(position, reach, 0).Level; heard > 0 {
		x.knocks = append(x.knocks, knock{e, other, position, force, heard})
	}
}

// playKnocks keeps a tumbling pile from becoming a roar. The loudest go first. Each is turned down
// by the din of those just before it, against its own loudness, and one that would be drowned is left out.
func (x *Effects) playKnocks() {
	const dinSeconds, masking, drowned = 0.4, 1, 0.35
	x.ears.Ease(&x.din, 0, dinSeconds)
	slices.SortStableFunc(x.knocks, func(a, b knock) int { return cmp.Compare(b.heard, a.heard) })
	for _, k := range x.knocks {
		share := k.heard / geom.Sqrt(k.heard*k.heard+masking*x.din)
		if share < drowned {
			break
		}
		if x.playKnock(k, share) {
			x.din += k.heard * k.heard
		}
	}
	x.knocks = x.knocks[:0]
}

// playKnock plays what hit, and more softly what it hit.
// Harder is louder and brighter, and heavier is louder and lower.
func (x *Effects) playKnock(k knock, share float32) (played bool) {
	const usualMass = 20 // kg
	f := x.ears.Frame
	if !f.Stores().Alive(k.entity) {
		return false
	}
	mass, _ := ragdoll.Momentum(f, k.entity)
	heft := geom.Clamp(float32(math.Pow(float64(mass)/usualMass, 0.15)), 0.6, 1.35)
	own := surfaceOf(f, k.entity).hit
	for _, side := range [...]struct {
		entity ecs.Entity
		share  float32
	}{{k.entity, 1}, {k.other, 0.4}} {
		sound := presentation.Sounds.Get(f, side.entity)
		c, custom := surfaceOf(f, side.entity).hit, sound != nil && sound.Impact != 0
		if side.entity != k.entity && (!played || side.entity == 0 || c == own && !custom) {
			break
		}
		p := x.take(c, k.entity, k.position)
		p.cutoff = geom.Lerp(2000, 20000, k.force)
		if custom {
			p.clip = f.Library().String(world.Text(sound.Impact))
			p.level = p.level * sound.Volume
			p.speed = p.speed * sound.Pitch
		} else {
			p.speed /= heft
		}
		p.level *= side.share * share * heft * geom.Lerp(0.08, 1, k.force)
		played = played || p.level > 0
		x.shoot(p)
	}
	return played
}

// surfaceOf goes by an entity's collider, or the first below it.
func surfaceOf(f *world.Frame, e ecs.Entity) surface {
	for member := range f.Family(e) {
		if collider := world.Colliders.Get(f, member); collider != nil {
			return surfaces[collider.Material.String()]
		}
	}
	return surfaces["stone"]
}
