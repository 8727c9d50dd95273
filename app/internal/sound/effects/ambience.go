package effects

import (
	"tumbledown/app/present"
	"tumbledown/sim/geom"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

var drip = &present.Cue{Clips: present.BuiltIn("drip"), Level: 0.12, Range: 20, Vary: 5}

// ambience is wind under the sky, which also rushes past a listener who flies, drips under a roof, and the loops of
// entities' sound components.
func (x *Effects) ambience() {
	const calm, gale = 7, 22 // m/s
	f, ears := x.ears.Frame, x.ears
	speed := f.Physics.Velocity(f.Body(ears.Traits(ears.Avatar).Core)).Length()
	rush := geom.Clamp((speed-calm)/(gale-calm), 0, 1)
	x.sustain(playing{
		clip: "builtin:wind", level: geom.Lerp(0.07, 0.035, ears.Roofed) + 0.5*rush,
		speed: 1 + 1.2*rush, cutoff: geom.Lerp(6000, 300, ears.Roofed),
	})
	if ears.Roofed > 0.8 && x.time >= x.nextDrip {
		x.nextDrip = x.time + float64(x.random.Between(0.8, 4))
		aside := geom.V(x.random.Between(-7, 7), 0, x.random.Between(-7, 7))
		x.shoot(x.take(drip, 0, ears.Pose.Position.Add(aside)))
	}
	for e, sound := range presentation.Sounds.All(f) {
		const headroom = 0.5
		if sound.Loop != 0 && f.Powered(sound.When) {
			x.playLoop(present.Loop{
				Clip: f.Library().String(world.Text(sound.Loop)), Entity: e,
				Level: headroom * sound.Volume, Speed: sound.Pitch, Range: sound.Range,
			})
		}
	}
}
