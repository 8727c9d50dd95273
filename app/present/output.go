package present

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Cue is a sound as a feature uses it. Declare each once, as a variable of the package.
type Cue struct {
	Clips []string // the names of recordings, of which one is drawn
	Level float32
	Range float32 // m; zero for a sound that is everywhere
	Vary  float32 // semitones up or down, at most
	// Rest is the seconds before the same entity makes it again. It also hides
	// the twin that a rollback makes, when it moves an event to another tick.
	Rest float32
}

// BuiltIn returns the names that mean the game's own recordings, even if another module has some of the same names.
func BuiltIn(names ...string) (clips []string) {
	for _, name := range names {
		clips = append(clips, world.BuiltIn.Qualify(name))
	}
	return clips
}

// Shot is one playing of a cue.
type Shot struct {
	Cue      *Cue
	Entity   ecs.Entity // that makes it
	Follows  bool       // it goes with the entity
	Position geom.Vec3  // if it does not
	Level    float32    // a share of the cue's
}

// Loop is a recording that plays on an entity for as long as it is asked for in every update.
type Loop struct {
	Clip   string
	Entity ecs.Entity
	Level  float32
	Speed  float32 // 1 is as recorded, and so is 0
	Range  float32 // m
}

// Impact is two things meeting, which sounds by their materials. Many at once mask each other.
type Impact struct {
	Entity, Other ecs.Entity
	Position      geom.Vec3
	Speed         float32 // m/s
	Mass          float32 // kg, of the first
}

// Mood is what the music has to say.
type Mood uint8

// The moods. The first three that sound are layers of one piece, and the last two play once.
const (
	Silent Mood = iota
	Calm
	Busy
	Urgent
	Rising
	Won
	Lost
)

// Music is what the band is asked for.
type Music struct {
	Mood  Mood
	Verse int // from 0; each is in a higher key, up to the sixth
}

// Output is what the presenters asked of the mixer and the HUD in one update.
type Output struct {
	Shots   []Shot
	Loops   []Loop
	Impacts []Impact
	Posts   []string
	Music   Music
}

func (o *Output) reset() { *o = Output{o.Shots[:0], o.Loops[:0], o.Impacts[:0], o.Posts[:0], Music{}} }

// Output returns that of the last update. It is good until the next.
func (v *View) Output() Output { return v.output }

// PlayAt plays a cue that stays where it was made. The entity that makes it may be zero.
func (v *View) PlayAt(cue *Cue, e ecs.Entity, at geom.Vec3) {
	v.output.Shots = append(v.output.Shots, Shot{Cue: cue, Entity: e, Position: at, Level: 1})
}

// PlayOn plays a cue that goes with an entity, at a share of its level.
func (v *View) PlayOn(cue *Cue, e ecs.Entity, level float32) {
	if v.Frame.Stores().Alive(e) {
		v.output.Shots = append(v.output.Shots, Shot{Cue: cue, Entity: e, Follows: true, Level: level})
	}
}

// PlayLoop keeps a loop playing for this update.
func (v *View) PlayLoop(loop Loop) { v.output.Loops = append(v.output.Loops, loop) }

// PlayMusic keeps the music playing for this update.
func (v *View) PlayMusic(music Music) { v.output.Music = music }

// PlayImpact plays an impact.
func (v *View) PlayImpact(impact Impact) { v.output.Impacts = append(v.output.Impacts, impact) }

// Post adds a line to the HUD's feed.
func (v *View) Post(text string) { v.output.Posts = append(v.output.Posts, text) }
