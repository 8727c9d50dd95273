package assets

import (
	"fmt"
	"path/filepath"
	"sync"

	"tumbledown/assets/wav"
)

// builtInSounds decodes each recording when it is first played.
var builtInSounds = func() map[string]func() []float32 {
	sounds := map[string]func() []float32{}
	for _, name := range embeddedNames("sounds/*.wav") {
		sounds[name] = sync.OnceValue(func() []float32 {
			data, _ := embedded.ReadFile("sounds/" + name + ".wav")
			samples, _ := wav.Decode(data) // A test decodes them all.
			return samples
		})
	}
	return sounds
}()

// BuiltInSounds returns the names of the built-in recordings.
func (l *Level) BuiltInSounds() []string { return embeddedNames("sounds/*.wav") }

// LoadSound reads a WAV file that a level or prefab in a folder names. Both paths are from the level's folder.
func (l *Level) LoadSound(file, namedIn string) error {
	if l.sounds == nil {
		l.sounds = map[string][]float32{}
	}
	shown := filepath.ToSlash(l.pathOf(file))
	data, err := l.read(request{name: file, from: namedIn, kind: soundKind, shown: shown})
	if err == nil {
		l.sounds[file], err = wav.Decode(data)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", shown, err)
	}
	l.files[file] = data
	return nil
}

// Sound returns the samples of a built-in recording, or of a file that the level has loaded.
// They are one channel at 48 kHz. Do not change them.
func (l *Level) Sound(name string) []float32 {
	if samples := builtInSounds[name]; samples != nil {
		return samples()
	}
	return l.sounds[name]
}
