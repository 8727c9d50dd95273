package assets

import (
	"fmt"
	"path/filepath"
	"sync"

	"tumbledown/internal/wave"
)

// builtInSounds decodes each recording when it is first played.
var builtInSounds = func() map[string]func() []float32 {
	sounds := map[string]func() []float32{}
	for _, name := range embeddedNames("sounds/*.wav") {
		sounds[name] = sync.OnceValue(func() []float32 {
			data, _ := embedded.ReadFile("sounds/" + name + ".wav")
			samples, _ := wave.Decode(data) // A test decodes them all.
			return samples
		})
	}
	return sounds
}()

// ReadSound reads a WAV file, as [wave.Decode] does.
func ReadSound(name string) ([]float32, error) {
	return decodeSound(name, func() ([]byte, error) { return readFile(name, wave.MaxBytes) })
}

func decodeSound(shown string, read func() ([]byte, error)) (samples []float32, err error) {
	data, err := read()
	if err == nil {
		samples, err = wave.Decode(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", shown, err)
	}
	return samples, nil
}

// BuiltInSounds returns the names of the built-in recordings.
func (l *Level) BuiltInSounds() []string { return embeddedNames("sounds/*.wav") }

// LoadSound reads a WAV file by its path from the level's folder.
func (l *Level) LoadSound(file string) (err error) {
	if l.sounds == nil {
		l.sounds = map[string][]float32{}
	}
	l.sounds[file], err = decodeSound(filepath.ToSlash(l.pathOf(file)), func() ([]byte, error) { return l.read(file) })
	return err
}

// Sound returns the samples of a built-in recording, or of a file that the level has loaded. Do not change them.
func (l *Level) Sound(name string) []float32 {
	if samples := builtInSounds[name]; samples != nil {
		return samples()
	}
	return l.sounds[name]
}
