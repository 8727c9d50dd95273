// Package music plays the game's score on recordings of single notes, as a stream for the mixer.
// It needs no device. It imports present and audio.
package music

import (
	"math"
	"strings"
	"sync/atomic"

	"tumbledown/app/present"
	"tumbledown/audio"
)

type instrument uint8

const (
	lute instrument = iota
	bass
	flute
	viols
	horn
	bell
	drum
	tabor
	tambourine
	cymbal
)

// instruments has each one's recording, which is of a D, and the seconds in which it dies once it is let go.
var instruments = [...]struct {
	clip    string
	release float32
}{
	lute: {"note_lute", 0.25}, bass: {"note_bass", 0.08}, flute: {"note_flute", 0.04}, viols: {"note_viols", 0.2},
	horn: {"note_horn", 0.04}, bell: {"note_bell", 0.5}, drum: {"note_drum", 9}, tabor: {"note_tabor", 9},
	tambourine: {"note_tambourine", 9}, cymbal: {"note_cymbal", 9},
}

// Band is an [audio.Stream]. It keeps time by the samples that are read, so every layer is on the beat whatever the
// game's frames do.
type Band struct {
	samples [len(instruments)][]float32
	wanted  atomic.Uint32 // a mood, and over it a verse

	mood   present.Mood // that is playing
	key    int
	tempo  float32
	place  place // in the mood's piece
	resume int   // the turn at which the crag's piece goes on
	dueIn  int   // samples until the next step
	voices [40]voice
}

// place is where the next step is.
type place struct{ turn, bar, step int }

// voice is one note that sounds.
type voice struct {
	samples     []float32
	at, speed   float64
	level, fade float32 // the fade multiplies the level with each sample, once the note is let go
	held        int     // samples until then
}

// NewBand returns a silent band, given a way to find a built-in recording.
func NewBand(recording func(name string) []float32) *Band {
	b := &Band{}
	for i := range instruments {
		b.samples[i] = recording(instruments[i].clip)
	}
	return b
}

// Play says what to play from now on. Any goroutine may call it.
func (b *Band) Play(music present.Music) {
	b.wanted.Store(uint32(music.Mood) | uint32(min(max(music.Verse, 0), len(keys)-1))<<8)
}

// Read fills out with the next samples. It does not allocate.
func (b *Band) Read(out []float32) (sounds bool) {
	clear(out)
	for len(out) > 0 {
		if b.dueIn == 0 {
			b.step()
		}
		run := min(len(out), b.dueIn)
		for i := range b.voices {
			sounds = b.voices[i].add(out[:run]) || sounds
		}
		b.dueIn -= run
		out = out[run:]
	}
	return sounds
}

// step starts the notes of one step. While the band is silent it keeps its place.
func (b *Band) step() {
	const glance = audio.Rate / 20
	wanted := b.wanted.Load()
	mood := present.Mood(wanted)
	b.dueIn = glance
	if mood == present.Silent || int(mood) >= len(arrangements) {
		return
	}
	b.follow(mood, keys[wanted>>8])
	a, at := &arrangements[b.mood], &b.place
	if a.piece.once && at.turn > 0 {
		return
	}
	b.tempo += (a.tempo - b.tempo) / 8
	b.dueIn = int(60 * audio.Rate / stepsInBar / b.tempo)
	tune := a.piece.tunes[at.turn%len(a.piece.tunes)]
	b.perform(a, &tune[at.bar])
	at.step = (at.step + 1) % stepsInBar
	if at.step == 0 {
		at.bar = (at.bar + 1) % len(tune)
		if at.bar == 0 {
			at.turn++
		}
	}
}

// follow takes up another piece on the next beat. Within a piece, layers come in with a bar, and leave with a phrase.
func (b *Band) follow(mood present.Mood, key int) {
	const beat, phrase = 3, 4 // steps, bars
	from, to := arrangements[b.mood].piece, arrangements[mood].piece
	switch {
	case from != to && b.place.step%beat == 0:
		if from == crag {
			b.resume = b.place.turn + 1
		}
		b.place = place{}
		if to == crag {
			b.place.turn = b.resume
		}
		b.mood = mood
		b.key = key
		b.tempo = arrangements[mood].tempo
	case from == to && b.place.step == 0 && (mood > b.mood || b.place.bar%phrase == 0):
		b.mood = mood
	}
}

func (b *Band) perform(a *arrangement, bar *bar) {
	stress := [stepsInBar]float32{1, 0.75, 0.82, 0.93, 0.75, 0.82}[b.place.step]
	if n := bar.notes[b.place.step]; n.steps > 0 {
		for _, lead := range a.leads[b.place.turn%len(a.leads)] {
			b.start(lead.instrument, n.pitch+b.key+octaveOf(lead.instrument), n.steps, lead.level*(1+stress)/2)
		}
	}
	for _, l := range a.layers {
		rest := l.pattern[(b.place.bar*stepsInBar+b.place.step)%len(l.pattern):]
		steps := len(rest) - len(strings.TrimLeft(rest[1:], "-"))
		switch letter := rest[0]; letter {
		case '.', '-':
		case 'X':
			b.start(l.instrument, b.key, steps, l.level)
		case 'x':
			b.start(l.instrument, b.key, steps, 0.5*l.level)
		default:
			b.start(l.instrument, bar.tone(int(letter-'0'))+b.key-octaveOf(l.instrument), steps, l.level*stress)
		}
	}
}

// octaveOf returns how far an instrument plays over its recording when it has the tune, and under it when not.
func octaveOf(i instrument) int {
	if i == lute {
		return 12
	}
	return 0
}

func (b *Band) start(i instrument, pitch, steps int, level float32) {
	b.voices[b.faintest()] = voice{
		samples: b.samples[i], speed: math.Exp2(float64(pitch) / 12), level: level,
		fade: 1 - 1/(instruments[i].release*audio.Rate), held: steps * b.dueIn * 9 / 10,
	}
}

func (b *Band) faintest() (index int) {
	for i := range b.voices {
		if b.voices[i].level < b.voices[index].level {
			index = i
		}
	}
	return index
}

// add reports whether it made any sound.
func (v *voice) add(out []float32) bool {
	const inaudible = 0.0005
	if v.level < inaudible {
		return false
	}
	for i := range out {
		whole := int(v.at)
		if whole+1 >= len(v.samples) {
			v.level = 0
			break
		}
		before, after := v.samples[whole], v.samples[whole+1]
		out[i] += v.level * (before + (after-before)*float32(v.at-float64(whole)))
		v.at += v.speed
		v.held--
		if v.held < 0 {
			v.level *= v.fade
		}
	}
	return true
}
