package effects

import (
	"cmp"
	"math"
	"slices"

	"tumbledown/app/present"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// materialCues is how each material sounds when it is hit.
var materialCues = map[string]*present.Cue{
	"stone":  {Clips: present.BuiltIn("stone", "stone_2"), Level: 1, Range: 45, Vary: 2, Rest: 0.12},
	"wood":   {Clips: present.BuiltIn("wood", "wood_2"), Level: 0.9, Range: 45, Vary: 2, Rest: 0.12},
	"metal":  {Clips: present.BuiltIn("metal"), Level: 0.9, Range: 55, Vary: 1.5, Rest: 0.12},
	"flesh":  {Clips: present.BuiltIn("flesh", "flesh_2"), Level: 0.85, Range: 35, Vary: 2.5, Rest: 0.15},
	"rubber": {Clips: present.BuiltIn("rubber"), Level: 0.8, Range: 35, Vary: 2.5, Rest: 0.12},
	"ice":    {Clips: present.BuiltIn("ice"), Level: 0.8, Range: 40, Vary: 2.5, Rest: 0.12},
}

func (x *Effects) materialCue(e ecs.Entity) *present.Cue {
	return cmp.Or(materialCues[present.MaterialOf(x.ears.Frame, e)], materialCues["stone"])
}

// impact is one that waits to see if it is drowned by others.
type impact struct {
	present.Impact
	force float32 // from 0 to 1
	heard float32 // about how loud it is at the ears
}

// playImpacts keeps a tumbling pile from becoming a roar. The loudest go first. Each is turned down
// by the din of those just before it, against its own loudness, and one that would be drowned is left out.
func (x *Effects) playImpacts(asked []present.Impact) {
	const softest, hardest, reach = 1.2, 11, 55 // m/s, m/s, m
	const dinSeconds, drowned = 0.4, 0.35
	x.impacts = x.impacts[:0]
	for _, i := range asked {
		force := geom.Clamp((i.Speed-softest)/(hardest-softest), 0, 1)
		if heard := force * x.ears.Sound(i.Position, reach, 0).Level; heard > 0 &&
			x.ears.Frame.Stores().Alive(i.Entity) {
			x.impacts = append(x.impacts, impact{i, force, heard})
		}
	}
	slices.SortStableFunc(x.impacts, func(a, b impact) int { return cmp.Compare(b.heard, a.heard) })
	x.ears.Ease(&x.din, 0, dinSeconds)
	for _, i := range x.impacts {
		share := i.heard / geom.Sqrt(i.heard*i.heard+x.din)
		if share < drowned {
			break
		}
		if !x.playSide(i, i.Entity, share) {
			continue
		}
		x.din += i.heard * i.heard
		// What it hit is softer, and is left out if it would sound the same.
		if i.Other != 0 && (x.materialCue(i.Other) != x.materialCue(i.Entity) || x.ownImpact(i.Other) != nil) {
			x.playSide(i, i.Other, 0.4*share)
		}
	}
}

// playSide plays one of the two things that met. Harder is louder and brighter, and heavier is louder and lower.
func (x *Effects) playSide(i impact, side ecs.Entity, share float32) (played bool) {
	const usualMass = 20 // kg
	heft := geom.Clamp(float32(math.Pow(float64(i.Mass)/usualMass, 0.15)), 0.6, 1.35)
	p := x.take(x.materialCue(side), i.Entity, i.Position)
	p.cutoff = geom.Lerp(2000, 20000, i.force)
	p.level *= share * heft * geom.Lerp(0.08, 1, i.force)
	if own := x.ownImpact(side); own != nil {
		p.clip = x.ears.Frame.Library().String(world.Text(own.Impact))
		p.level *= own.Volume
		p.speed *= own.Pitch
	} else {
		p.speed /= heft
	}
	x.shoot(p)
	return p.level > 0
}

// ownImpact returns an entity's sound component if that names a recording for impacts, and else nil.
func (x *Effects) ownImpact(e ecs.Entity) *presentation.Sound {
	if sound := presentation.Sounds.Get(x.ears.Frame, e); sound != nil && sound.Impact != 0 {
		return sound
	}
	return nil
}
