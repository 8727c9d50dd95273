package assets

import (
	"errors"
	"sync"

	"tumbledown/assets/wav"
	"tumbledown/internal/problem"
	"tumbledown/sim/world"
)

// ownDecoders are shared by all games, so that a program decodes each of the game's own recordings once.
var ownDecoders = (&Game{mounts: mountAll(nil)}).decoders()

// decoders returns for each embedded recording a function that decodes it when it is first played.
func (g *Game) decoders() map[string]func() []float32 {
	decoders := map[string]func() []float32{}
	for _, file := range g.list(isSound) {
		decoders[file] = sync.OnceValue(func() []float32 {
			data, _ := g.readEmbedded(file)
			samples, _ := wav.Decode(data) // It is silent, and Level.Check says why.
			return samples
		})
	}
	return decoders
}

// checkSounds decodes the recordings of other modules. A test decodes the game's own.
func (g *Game) checkSounds() error {
	var problems []error
	for _, name := range g.sounds.names {
		file := g.sounds.files[name]
		if originOf(file) == world.BuiltIn {
			continue
		}
		data, err := g.readEmbedded(file)
		if err == nil {
			_, err = wav.Decode(data)
		}
		if err != nil {
			problems = append(problems, problem.In(file).Wrap(err))
		}
	}
	return errors.Join(problems...)
}

// BuiltInSounds returns the names of the built-in recordings, those of other modules included.
func (l *Level) BuiltInSounds() []string { return l.Game.sounds.names }

// SoundName returns the name for [Level.Sound] of the built-in recording that a user of some origin means by a name.
// For the game's own features that is the game's own recording, even if another module's hides it.
func (l *Level) SoundName(user world.Origin, name string) string {
	hidden := world.BuiltIn.Qualify(name)
	if user == world.BuiltIn && l.Game.sounds.files[hidden] != "" {
		return hidden
	}
	return name
}

// LoadSound reads a WAV file that a level or prefab in a folder names. Both paths are from the level's folder.
func (l *Level) LoadSound(file, namedIn string) error {
	if l.sounds == nil {
		l.sounds = map[string][]float32{}
	}
	shown := l.show(file)
	data, err := l.read(request{name: file, from: namedIn, kind: soundKind, shown: shown})
	if err == nil {
		l.sounds[file], err = wav.Decode(data)
	}
	if err != nil {
		return problem.In(shown).Wrap(err)
	}
	l.files[file] = data
	return nil
}

// Sound returns the samples of a built-in recording, or of a file that the level has loaded.
// They are one channel at 48 kHz. Do not change them.
func (l *Level) Sound(name string) []float32 {
	if samples := l.Game.samples[l.Game.sounds.files[name]]; samples != nil {
		return samples()
	}
	return l.sounds[name]
}
