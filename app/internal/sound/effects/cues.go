package effects

import (
	"cmp"
	"maps"
	"math"

	"tumbledown/app/present"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
)

// cueing is a cue and who made it.
type cueing struct {
	cue    *present.Cue
	entity ecs.Entity
}

func (x *Effects) forgetCues() {
	maps.DeleteFunc(x.cued, func(_ cueing, until float64) bool { return until <= x.time })
}

// take returns an entity's next playing of a cue, which has no level if that is resting.
func (x *Effects) take(c *present.Cue, e ecs.Entity, position geom.Vec3) playing {
	if _, resting := x.cued[cueing{c, e}]; resting || len(c.Clips) == 0 {
		return playing{}
	}
	x.cued[cueing{c, e}] = x.time + float64(c.Rest)
	return playing{
		clip: c.Clips[x.random.Below(len(c.Clips))], position: position, reach: c.Range,
		level: c.Level * x.random.Between(0.85, 1),
		speed: float32(math.Exp2(float64(x.random.Between(-c.Vary, c.Vary)) / 12)),
	}
}

func (x *Effects) playShot(shot present.Shot) {
	p := x.take(shot.Cue, shot.Entity, shot.Position)
	p.level *= shot.Level
	if shot.Follows {
		p.entity = shot.Entity
		p.position = x.ears.Center(shot.Entity)
	}
	x.shoot(p)
}

func (x *Effects) playLoop(loop present.Loop) {
	x.sustain(playing{
		clip: loop.Clip, entity: loop.Entity, position: x.ears.Center(loop.Entity),
		level: loop.Level, speed: cmp.Or(loop.Speed, 1), reach: loop.Range,
	})
}
