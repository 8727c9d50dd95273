package assets_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tumbledown/assets"
	"tumbledown/assets/wav"
	"tumbledown/sim"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

// bellTower is a folder with a prefab that names a file beside it, and a variant of that prefab in another folder.
func bellTower(t *testing.T) string {
	t.Helper()
	prefab := func(extras string) []byte {
		return []byte(`{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"extras":` + extras + `}]}`)
	}
	folder := t.TempDir()
	for name, data := range map[string][]byte{
		"kit/bell.gltf":      prefab(`{"components":{"sound":{"impact":"audio\\Ding.WAV"}}}`),
		"kit/audio/Ding.WAV": wav.AppendSamples(wav.Header(wav.Rate, 1, 4), []float32{0.5, -0.5}),
		"big/bell.gltf":      prefab(`{"base":"../kit/bell.gltf","components":{"sound":{"loop":"WIND"}}}`),
		"song.wav":           []byte("ID3 and then an MP3"),
	} {
		name = filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestAPrefabsOwnSoundIsFoundBesideItAndTravelsWithTheLevel(t *testing.T) {
	opened := assets.FromText(filepath.Join(bellTower(t), "level.json"),
		[]byte(`{"entities": [{"name": "bell", "prefab": "big/bell.gltf"}]}`))
	if _, err := sim.Load(opened.File, opened, 0); err != nil {
		t.Fatal(err)
	}
	sent := simtest.Tumbledown().FromFiles(opened.File, opened.Files())
	f, err := sim.Load(sent.File, sent, 0)
	if err != nil {
		t.Fatal(err)
	}
	sound := presentation.Sounds.Get(f, f.Find("bell"))
	impact := f.Library().String(world.Text(sound.Impact))
	loop := f.Library().String(world.Text(sound.Loop))
	if !slices.Equal(sent.Sound(impact), []float32{0.5, -0.5}) || len(sent.Sound(loop)) != 7*wav.Rate {
		t.Errorf("%q is %v, and %q has %d samples", impact, sent.Sound(impact), loop, len(sent.Sound(loop)))
	}
	for value, refused := range map[string]bool{`"fire"`: false, `"kit/audio/Ding.WAV"`: false, `"song.wav"`: true} {
		if err := f.Apply(world.Command{Kind: world.Set, Path: "bell.sound.loop",
			Value: value}); (err != nil) != refused {
			t.Errorf("an edit to %s: %v", value, err)
		}
	}
}

func TestASoundThatCannotBePlayedIsRefusedByName(t *testing.T) {
	folder := bellTower(t)
	for name, want := range map[string]string{
		"song.wav": "song.wav: this is not a WAV file", "gone.wav": "gone.wav: no such file",
		"fier": `"fire"`, "a.ogg": "ends in .wav",
	} {
		opened := assets.FromText(filepath.Join(folder, "level.json"),
			[]byte("{\"entities\": [\n"+`{"components": {"sound": {"loop": "`+name+`"}}}]}`))
		if _, err := sim.Load(opened.File, opened, 0); err == nil || !strings.Contains(err.Error(), want) ||
			!strings.Contains(err.Error(), "level.json:2:") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
