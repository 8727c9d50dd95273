package feature

import (
	"iter"

	"tumbledown/app/present"
	"tumbledown/app/present/figure"
	"tumbledown/app/present/particle"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

var (
	slabCrackCue = &present.Cue{Clips: clips("slab_crack"), Level: 0.7, Range: 60, Vary: 2}
	slabFallCue  = &present.Cue{Clips: clips("slab_fall"), Level: 0.9, Range: 80, Vary: 2}

	slabDust  = []particle.Spray{particle.Puffs(1, 0.9, 0.2), particle.Bits(1, 0.03, 0, particle.Dust...)}
	slabCloud = []particle.Spray{
		{
			Count: 22, Speed: 2.5, Scatter: 5.5, Ring: true, Gravity: -0.3, Drag: 2.2, Life: 1.5, Radius: 0.4,
			Growth: 1.5, Colors: particle.Dust, Opacity: 0.5, Hardness: 0.35,
		},
		particle.Bits(16, 0.06, 0, particle.Dust...),
	}
)

// cracked is a slab that has begun to shake.
type cracked struct {
	begun  bool
	cracks []crack
	dustIn float32 // s
	random geom.Random
}

// crack is a straight piece of one, in its slab's space.
type crack struct {
	from, to geom.Vec3
	opens    float32 // the share of the warning at which it does
}

// shakingSlabs yields each slab that is about to fall, and how much of its warning is over.
func shakingSlabs(v *present.View) iter.Seq2[ecs.Entity, float32] {
	return func(yield func(ecs.Entity, float32) bool) {
		for e, slab := range climb.Slabs.All(v.Frame) {
			falls := slab.Falls()
			if falls.Set && falls.Value > v.Frame.Tick && !yield(e, max(1+v.Since(falls.Value)/climb.Warning, 0)) {
				return
			}
		}
	}
}

// shakeSlabs rocks each with what is built on it, and raises dust from its cracks.
func shakeSlabs(v *present.View) {
	const dustEvery = 0.06 // s
	f := v.Frame
	for e, over := range shakingSlabs(v) {
		c, pose := present.State[cracked](v, e), f.Pose(e)
		if !c.begun {
			c.split(f, e)
			v.PlayAt(slabCrackCue, e, pose.Position)
		}
		time, violence := climb.Warning*over+present.Phase(e), 0.3+0.7*over
		wobble := geom.V(figure.Sin(47*time), figure.Sin(59*time+1), figure.Sin(41*time+2)).Scale(violence)
		offset := present.Offset{
			Shift: wobble.Scale(0.035), Turn: geom.Euler(geom.V(wobble.Z, 0, wobble.Y).Scale(0.012)),
		}
		for member := range f.Family(e) {
			if body := f.Body(member); body != 0 && f.Physics.Motion(body) != physics.Dynamic {
				v.Displace(member, pose.Position, offset)
			}
		}
		v.ShakeAt(pose.Position, 0.35*violence)
		c.dustIn -= v.Played
		if c.dustIn < 0 && len(c.cracks) > 0 {
			c.dustIn = dustEvery
			v.Emit(slabDust, pose.Apply(c.cracks[c.random.Below(len(c.cracks))].to), up, 1)
		}
	}
}

// split lays cracks from the slab's origin outward, as far as it has a top.
func (c *cracked) split(f *world.Frame, e ecs.Entity) {
	const branches, pieces, length, above = 6, 7, 0.45, 3 // m
	c.begun = true
	c.random = geom.Random(e)
	pose, body := f.Pose(e), f.Body(e)
	own := physics.Filter{Skip: func(other physics.BodyID) bool { return other != body }}
	onTop := func(place geom.Vec3) (geom.Vec3, bool) {
		hit, found := f.Physics.Ray(pose.Position.Add(place.Flat()).Add(geom.Up(above)), geom.Up(-2*above), own)
		return pose.Unapply(hit.Position), found
	}
	for branch := range branches {
		var place geom.Vec3
		from, found := onTop(place)
		for piece := 0; found && piece < pieces; piece++ {
			sin, cos := geom.SinCos(2*geom.Pi*float32(branch)/branches + c.random.Between(-0.9, 0.9))
			place = place.AddScaled(geom.V(cos, 0, sin), length)
			to, hit := onTop(place)
			if hit {
				c.cracks = append(c.cracks, crack{from, to, 0.35 * float32(piece) / pieces})
			}
			from = to
			found = hit
		}
	}
}

// drawCracks draws them black with a glowing core, so that they are seen on any floor and in the dark.
func drawCracks(s *present.Scene) {
	ember := particle.Color{3, 0.22, 0.02}
	for e, over := range shakingSlabs(s.View) {
		pose := s.Pose(e)
		for _, c := range present.State[cracked](s.View, e).cracks {
			if open := over - c.opens; open > 0 {
				from, to, radius := pose.Apply(c.from), pose.Apply(c.to), (0.05+0.06*open)*(1-1.5*c.opens)
				sunk := geom.Up(-0.5 * radius)
				s.Rods = append(s.Rods, present.Rod{From: from.Add(sunk), To: to.Add(sunk), Radius: radius},
					present.Rod{From: from.Sub(sunk), To: to.Sub(sunk), Radius: 0.3 * radius, Color: ember})
			}
		}
	}
}

func playRumbles(v *present.View) {
	for e, over := range shakingSlabs(v) {
		v.PlayLoop(present.Loop{
			Clip: "builtin:rumble", Entity: e, Level: 0.3 + 0.4*over, Speed: 0.85 + 0.3*over, Range: 35,
		})
	}
}

func answerSlab(v *present.View, event *world.Event) {
	v.PlayAt(slabFallCue, event.Entity, event.Position)
	v.Emit(slabCloud, event.Position, up, 1)
	v.Shake(0.25)
	v.ShakeAt(event.Position, 1.8)
}

// isOnShakingSlab reports whether the local avatar is over one, or over something that is built on one.
func isOnShakingSlab(v *present.View) bool {
	const reach = 3 // m
	f := v.Frame
	for e := range shakingSlabs(v) {
		floor, found := f.Physics.Ray(f.Center(v.Avatar), geom.Up(-reach), physics.Filter{StaticOnly: true})
		for member := range f.Family(e) {
			if found && f.Body(member) == floor.Body {
				return true
			}
		}
	}
	return false
}
