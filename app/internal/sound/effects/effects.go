// Package effects turns the sounds that presenters ask for into the mixer's sources, and adds a level's ambience.
// It needs no device. It imports present, hearing, audio, assets and sim, but no feature.
package effects

import (
	"cmp"
	"slices"
	"strings"

	"tumbledown/app/internal/sound/hearing"
	"tumbledown/app/present"
	"tumbledown/assets"
	"tumbledown/audio"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// The most that play at once. The faintest give way.
const maxLoops, maxShots = 12, 52

// Effects is the sounds of one match.
type Effects struct {
	level  *assets.Level
	ears   *hearing.Listener
	random geom.Random
	lastID *uint64
	time   float64

	shots, loops []*playing
	cued         map[cueing]float64 // until when a cue is not played again
	impacts      []impact
	din          float32 // the energy of recent impacts, at the ears
	nextDrip     float64
}

// playing is a recording that has begun.
type playing struct {
	clip     string
	entity   ecs.Entity // that it follows, while that lasts
	position geom.Vec3
	reach    float32 // m; zero for a sound that is everywhere
	level    float32
	speed    float32
	cutoff   float32 // Hz, or zero

	ends   float64
	wall   float32
	source audio.Source
}

// New returns a level's effects. They number their sources on from lastID.
func New(level *assets.Level, ears *hearing.Listener, lastID *uint64) *Effects {
	return &Effects{level: level, ears: ears, lastID: lastID, cued: map[cueing]float64{}}
}

// Update plays what the presenters have asked for since the last call, and appends all that sounds.
func (x *Effects) Update(sources []audio.Source, asked present.Output) []audio.Source {
	x.time += float64(x.ears.Elapsed)
	for _, p := range x.loops {
		p.ends = -1 // unless it is sustained
	}
	x.forgetCues()
	for _, shot := range asked.Shots {
		x.playShot(shot)
	}
	x.playImpacts(asked.Impacts)
	x.ambience()
	for _, loop := range asked.Loops {
		x.playLoop(loop)
	}
	x.shots = x.keep(x.shots, maxShots)
	x.loops = x.keep(x.loops, maxLoops)
	for _, all := range [...][]*playing{x.shots, x.loops} {
		for _, p := range all {
			sources = append(sources, p.source)
		}
	}
	return sources
}

// keep places what has not ended, and keeps the loudest.
func (x *Effects) keep(all []*playing, most int) []*playing {
	all = slices.DeleteFunc(all, func(p *playing) bool { return p.ends < x.time })
	for _, p := range all {
		x.place(p)
	}
	slices.SortStableFunc(all, func(a, b *playing) int { return cmp.Compare(b.source.Level, a.source.Level) })
	return all[:min(len(all), most)]
}

func (x *Effects) place(p *playing) {
	place := audio.Place{Level: 1, Reverb: 0.15}
	if f := x.ears.Frame; p.reach > 0 {
		if f.Stores().Alive(p.entity) {
			p.position = x.ears.Center(p.entity)
		}
		if wall := hearing.Share(x.ears.Walled(p.position, p.entity)); p.source.ID == 0 {
			p.wall = wall
		} else {
			x.ears.Ease(&p.wall, wall, 0.12)
		}
		place = x.ears.Sound(p.position, p.reach, p.wall)
	}
	if p.cutoff > 0 {
		place.Cutoff = min(p.cutoff, cmp.Or(place.Cutoff, p.cutoff))
	}
	place.Level *= p.level
	if p.source.ID == 0 {
		*x.lastID++
		p.source.ID = *x.lastID
	}
	p.source.Place = place
	p.source.Speed = p.speed
}

func (x *Effects) samples(clip string) []float32 {
	if name, builtIn := strings.CutPrefix(clip, world.BuiltIn.Qualify("")); builtIn {
		clip = x.level.SoundName(world.BuiltIn, name)
	}
	return x.level.Sound(clip)
}

func (x *Effects) audible(p *playing) bool {
	return p.level > 0 && (p.reach == 0 || p.position.Distance(x.ears.Pose.Position) < p.reach)
}

// shoot plays a recording once.
func (x *Effects) shoot(p playing) {
	const lateness = 0.1 // s by which the device may start it after this
	if x.audible(&p) {
		p.source.Samples = x.samples(p.clip)
		p.ends = x.time + float64(len(p.source.Samples))/audio.Rate/float64(p.speed) + lateness
		x.shots = append(x.shots, &p)
	}
}

// sustain keeps a loop playing for this update. An entity's clip is the same loop each time.
func (x *Effects) sustain(p playing) {
	if !x.audible(&p) {
		return
	}
	p.ends = x.time
	for _, old := range x.loops {
		if old.clip == p.clip && old.entity == p.entity {
			p.wall = old.wall
			p.source = old.source
			*old = p
			return
		}
	}
	// Each starts somewhere else, so that a row of torches does not crackle in step.
	p.source = audio.Source{Samples: x.samples(p.clip), Loop: true, Start: x.random.Between(0, 1)}
	x.loops = append(x.loops, new(p))
}
