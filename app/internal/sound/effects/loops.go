package effects

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/obstacle"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// ambience is wind under the sky, which also rushes past a listener who flies, and drips under a roof.
func (x *Effects) ambience() {
	const calm, gale = 7, 22 // m/s
	f, ears := x.ears.Frame, x.ears
	rush := geom.Clamp((f.Physics.Velocity(f.Body(ragdoll.Core(f, ears.Avatar))).Length()-calm)/(gale-calm), 0, 1)
	x.sustain(playing{
		clip: "wind", level: geom.Lerp(0.07, 0.035, ears.Roofed) + 0.5*rush,
		speed: 1 + 1.2*rush, cutoff: geom.Lerp(6000, 300, ears.Roofed),
	})
	if ears.Roofed > 0.8 && x.time >= x.nextDrip {
		x.nextDrip = x.time + float64(x.random.Between(0.8, 4))
		x.playAt(drip, 0, ears.Pose.Position.Add(geom.V(x.random.Between(-7, 7), 0, x.random.Between(-7, 7))))
	}
	for e, sound := range presentation.Sounds.All(f) {
		const headroom = 0.5
		if sound.Loop != 0 {
			x.loopOn(e, f.Library().String(world.Text(sound.Loop)), headroom*sound.Volume, sound.Pitch, sound.Range)
		}
	}
}

func (x *Effects) loopOn(e ecs.Entity, clip string, level, speed, reach float32) {
	x.sustain(playing{
		clip: clip, entity: e, position: middle(x.ears.Frame, e), level: level, speed: speed, reach: reach,
	})
}

// machines are heard as fast as they turn: blades, and whatever swings on a hinge.
func (x *Effects) machines() {
	const recorded = 240 * geom.Degree // the blades' spin in their recording, a second
	f := x.ears.Frame
	for e, blade := range obstacle.Obstacles.All(f) {
		spin := f.Physics.AngularVelocity(f.Body(e)).Length() / recorded
		if own := presentation.Sounds.Get(f, e); !blade.Harmless && (own == nil || own.Loop == 0) {
			x.loopOn(e, "blades", 0.45*min(spin, 1), geom.Clamp(spin, 0.4, 2), 22)
		}
	}
	isHinge := func(j world.Joint) bool { return j.Type.Value == world.Hinge }
	for _, body := range f.Awake() {
		const slowest, fastest = 0.15, 2.5 // radians a second
		spin := min((f.Physics.AngularVelocity(body).Length()-slowest)/(fastest-slowest), 1)
		if e := f.Owner(body); spin > 0 && slices.ContainsFunc(world.Joints.Of(f, e), isHinge) &&
			!ragdoll.Limbs.Has(f, e) {
			x.loopOn(e, "hinge", 0.5*geom.Sqrt(spin), geom.Lerp(0.7, 1.25, spin), 25)
		}
	}
}
