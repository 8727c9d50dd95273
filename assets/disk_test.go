package assets_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tumbledown/assets"
	"tumbledown/assets/wav"
	"tumbledown/internal/safefile"
	"tumbledown/sim"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

// mark is in every file that a test names, to be looked for in what a level carries. It is as long as a triangle.
const mark = "made-up secret, of thirty-six bytes."

// contents returns a marked file of the kind that a name's ending tells.
func contents(name string) []byte {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".png":
		var file bytes.Buffer
		_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 1, 1)))
		return append(file.Bytes(), mark...)
	case ".wav":
		return append(wav.Header(wav.Rate, 1, uint32(len(mark))), mark...)
	case ".gltf":
		return []byte(`{"asset": {"version": "2.0", "copyright": "` + mark + `"}}`)
	}
	return []byte(mark)
}

// naming returns a model that names a file in one of the ways that there are.
func naming(way, name string) []byte {
	uris := map[string]string{"buffer": "data:;base64," + strings.Repeat("A", 48), "image": "", way: name}
	extras := map[string]string{
		"sound": `"components": {"sound": {"loop": %q}}`, "base": `"base": %q`, "prefab": `"prefab": %q`,
	}[way]
	material := ""
	if way == "image" {
		material = `, "material": 0`
	} else if extras != "" {
		extras = fmt.Sprintf(extras, name)
	}
	return fmt.Appendf(nil, `{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0, "extras": {%s}}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}%s}]}],
		"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}],
		"accessors": [{"bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC3"}],
		"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": %q}],
		"images": [{"uri": %q}]}`, extras, material, uris["buffer"], uris["image"])
}

// layout is a level in a home folder. It places a model, which names a file. Paths are from the home folder.
type layout struct {
	level, model string // the level is beside the model unless it is given
	way, name    string
	file, data   string // where the file is, and what it holds if that is not what its ending tells
	link         string // that leads to the file
	want         string
}

func (c layout) open(t *testing.T) (*assets.Level, error) {
	t.Helper()
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", "")
	write := func(name string, data []byte) { testenv.Must(t, safefile.Write(filepath.Join(home, name), data)) }
	write(".config/user-dirs.dirs", []byte(`XDG_DOWNLOAD_DIR="$HOME/Pobrane"`+"\n"+`XDG_DESKTOP_DIR="$HOME/Pulpit"`))
	write(c.model, naming(c.way, strings.Replace(c.name, "$HOME", home, 1)))
	write(c.file, contents(c.file))
	if c.data != "" {
		write(c.file, []byte(c.data))
	}
	if c.link != "" {
		target, _ := filepath.Rel(filepath.Dir(c.link), c.file)
		if filepath.Ext(c.link) == "" {
			target = filepath.Dir(target)
		}
		testenv.Must(t, os.Symlink(target, filepath.Join(home, c.link)))
	}
	if c.level == "" {
		c.level = filepath.Join(filepath.Dir(c.model), "level.json")
	}
	prefab, _ := filepath.Rel(filepath.Dir(c.level), c.model)
	write(c.level, fmt.Appendf(nil, `{"entities": [{"prefab": %q, "components": {"collider": null}}]}`, prefab))
	opened, err := assets.Open(filepath.Join(home, c.level))
	testenv.Must(t, err)
	_, err = sim.Load(opened.File, opened, 0)
	return opened, err
}

func carriesMark(l *assets.Level) bool {
	for _, data := range l.Files() {
		if bytes.Contains(data, []byte(mark)) {
			return true
		}
	}
	return false
}

func TestAStrangersLevelCarriesNoPrivateFile(t *testing.T) {
	const (
		unpacked, loose          = "Downloads/cave/a.gltf", "Downloads/a.gltf"
		misnamed, outside        = "is not named as a", "outside the kit"
		hidden, absolute, remote = "hidden folder", "not a path relative", "on another computer"
	)
	for _, c := range []layout{
		{model: unpacked, way: "buffer", name: "../../.ssh/id", file: ".ssh/id", want: misnamed},
		{model: unpacked, way: "buffer", name: `..\..\.SSH\ID`, file: ".ssh/id", want: misnamed},
		{model: unpacked, way: "buffer", name: "%2e%2e%2f..%5Cwork/key.bin", file: "work/key.bin", want: outside},
		{model: unpacked, way: "buffer", name: "$HOME/key.bin", file: "key.bin", want: absolute},
		{model: unpacked, way: "buffer", name: "file://$HOME/key.bin", file: "key.bin", want: absolute},
		{model: unpacked, way: "buffer", name: "a.bin", link: "Downloads/cave/a.bin", file: ".ssh/id", want: misnamed},
		{model: unpacked, way: "buffer", name: "A.BIN", link: "Downloads/cave/a.bin", file: "key.bin", want: outside},
		{model: unpacked, way: "buffer", name: "buffers/key.bin", link: "Downloads/cave/buffers", file: "key.bin",
			want: outside},
		{model: unpacked, way: "buffer", name: "key.bin", file: "Downloads/cave/key.bin", data: mark + "!",
			want: "longer than"},
		{model: unpacked, way: "buffer", name: "key.bin", file: "Downloads/cave/key.bin", data: mark[:35],
			want: "byteLength"},
		{model: loose, way: "buffer", name: "passwords.csv", file: "Downloads/passwords.csv", want: misnamed},
		{model: loose, way: "buffer", name: "me.png", file: "Downloads/me.png", data: mark, want: misnamed},
		{model: "a.gltf", way: "buffer", name: "work/key.bin", file: "work/key.bin", want: outside},
		{model: "games/a.gltf", way: "buffer", name: ".git/buffers/a.bin", file: "games/.git/buffers/a.bin",
			want: hidden},

		{model: unpacked, way: "image", name: "../../Pictures/me.png", file: "Pictures/me.png", want: outside},
		{model: unpacked, way: "image", name: "../me.png", file: "Downloads/me.png", want: outside},
		{model: unpacked, way: "image", name: "notes.png", file: "Downloads/cave/notes.png", data: mark,
			want: "not a PNG"},
		{model: unpacked, way: "image", name: ".me.png", file: "Downloads/cave/.me.png", want: hidden},
		{model: loose, way: "image", name: "me.png", file: "Downloads/me.png", want: outside},
		{model: "Pobrane/a.gltf", way: "image", name: "me.png", file: "Pobrane/me.png", want: outside},
		{model: "Pulpit/cave/a.gltf", way: "image", name: "../me.png", file: "Pulpit/me.png", want: outside},
		{model: "a.gltf", way: "image", name: "holiday/me.png", file: "holiday/me.png", want: outside},
		{model: "cave/a.gltf", way: "image", name: "../holiday/me.png", file: "holiday/me.png", want: outside},
		{model: "work/new/cave/a.gltf", way: "image", name: "../../me.png", file: "work/me.png", want: outside},

		{model: unpacked, way: "sound", name: "$HOME/memo.wav", file: "memo.wav", want: outside},
		{model: unpacked, way: "sound", name: "a.wav", link: "Downloads/cave/a.wav", file: ".ssh/id",
			data: string(contents("a.wav")), want: misnamed},
		{model: unpacked, way: "sound", name: "a.wav", file: "Downloads/cave/a.wav", data: mark, want: "not a WAV"},
		{model: unpacked, way: "base", name: "b.gltf", link: "Downloads/cave/b.gltf", file: "token.json",
			data: string(contents("b.gltf")), want: misnamed},
		{model: unpacked, way: "prefab", name: "../../.work/b.gltf", file: ".work/b.gltf", want: hidden},
		{model: unpacked, way: "prefab", name: "b.gltf", link: "Downloads/cave/b.gltf",
			file: "Downloads/cave/c.gltf", data: mark, want: "not valid"},

		{model: unpacked, way: "buffer", name: `\\host\share\a.bin`, file: "a.bin", want: absolute},
		{model: unpacked, way: "image", name: "%2F%2Fhost/share/a.png", file: "a.png", want: absolute},
		{model: unpacked, way: "sound", name: "//host/share/a.wav", file: "a.wav", want: remote},
		{model: unpacked, way: "base", name: `\\host\share\b.gltf`, file: "b.gltf", want: remote},
		{model: unpacked, way: "prefab", name: `\x\..\??\UNC\host\share\b.gltf`, file: "b.gltf", want: remote},
	} {
		opened, err := c.open(t)
		if err == nil {
			_, err = opened.Pack()
		}
		said := fmt.Sprint(err)
		if !strings.Contains(said, c.want) || !strings.Contains(said, ".gltf") && !strings.Contains(said, ".wav") {
			t.Errorf("%+v gave %s", c, said)
		}
		if carriesMark(opened) || strings.Contains(said, mark[:7]) {
			t.Errorf("%+v gives the file away", c)
		}
	}
}

func TestTheUsualLayoutsOfAKitLoadAndTravel(t *testing.T) {
	const unpacked = ".config/tumbledown/levels/my cave files/"
	for _, c := range []layout{
		{model: "kit/models/a.gltf", way: "image", name: "../textures/wall.png", file: "kit/Textures/wall.png"},
		{model: "kit/models/a.gltf", way: "image", name: `..\shared\wall%20a.png`, file: "kit/shared/wall a.png"},
		{model: "kit/models/a.gltf", way: "buffer", name: "../buffers/x.bin", file: "kit/buffers/x.bin"},
		{model: "kit/models/a.gltf", way: "sound", name: "../hum.wav", file: "kit/hum.wav"},
		{model: "kit/models/walls/a.gltf", way: "image", name: "../../textures/a/b.png", file: "kit/textures/a/b.png"},
		{level: "game/levels/level.json", model: "game/kits/a/b/a.gltf", way: "image", name: "../../b.png",
			file: "game/kits/b.png"},
		{level: "game/level.json", model: "Downloads/kit/a.gltf", way: "sound", name: "a.wav",
			file: "Downloads/kit/a.wav"},
		{level: "Desktop/level.json", model: unpacked + "a.gltf", way: "image", name: "b.png",
			file: unpacked + "b.png"},
		{model: "Downloads/a.gltf", way: "buffer", name: "a0.bin", file: "Downloads/a0.bin"},
		{model: "Downloads/a.gltf", way: "image", name: "Textures/b.png", file: "Downloads/Textures/b.png"},
		{model: "Desktop/a.gltf", way: "image", name: "wood.png", file: "Desktop/wood.png"},
		{model: ".games/cave/a.gltf", way: "image", name: "wood.png", file: ".games/cave/wood.png"},
		{model: "kit/a.gltf", way: "buffer", name: "a.bin", file: "kit/a.bin", data: mark + "\x00\x00"},
		{model: "kit/a.gltf", way: "buffer", name: "a.bin", link: "kit/a.bin", file: "kit/data/b.bin"},
		{model: "kit/a.gltf", way: "base", name: "$HOME/other/b.gltf", file: "other/b.gltf"},
	} {
		opened, err := c.open(t)
		if err != nil || opened.Shareable() != nil || !carriesMark(opened) {
			t.Errorf("%+v gave %v", c, err)
		}
	}
}

func TestAStoredLevelOpensWhereverItsFilesLie(t *testing.T) {
	for _, c := range []layout{
		{model: "a.gltf", way: "sound", name: "gong.wav", file: "gong.wav"},
		{model: "Downloads/a.gltf", way: "image", name: "wood.png", file: "Downloads/wood.png"},
		{model: "kit/a.gltf", way: "buffer", name: "a.dat", file: "kit/a.dat", data: mark + "and more"},
		{model: "kit/a.gltf", way: "prefab", name: "../.old/b.gltf", file: ".old/b.gltf"},
	} {
		if opened, err := c.open(t); err != nil || opened.Shareable() == nil || carriesMark(opened) {
			t.Errorf("%+v gave %v", c, err)
		}
	}
}

func TestFilesThatHaveTravelledLoadWhateverTheirPaths(t *testing.T) {
	text := []byte(`{"entities": [{"prefab": "a.gltf", "components": {"collider": null}}]}`)
	files := map[string][]byte{"a.gltf": naming("buffer", "../../.old/a.dat"), "../../.old/a.dat": []byte(mark + "!")}
	packed, err := simtest.Tumbledown().FromFiles(assets.FromText("old.json", text).File, files).Pack()
	testenv.Must(t, err)
	pack := filepath.Join(t.TempDir(), "old.tumble")
	testenv.Must(t, safefile.Write(pack, packed))
	opened, err := assets.Open(pack)
	testenv.Must(t, err)
	_, err = sim.Load(opened.File, opened, 0)
	testenv.Must(t, err)
}

func TestALevelLoadsFromAVolumeOfLinksAndFromALinkedFolder(t *testing.T) {
	root := t.TempDir()
	for name, data := range map[string][]byte{
		"volume/..data/level.json": []byte(`{"entities": [{"prefab": "a.gltf", "components": {"collider": null}},
			{"prefab": "../b.gltf"}]}`),
		"volume/..data/a.gltf": naming("image", "a.png"), "volume/..data/a.png": contents("a.png"),
		"b.gltf": contents("b.gltf"),
	} {
		testenv.Must(t, safefile.Write(filepath.Join(root, name), data))
		if inner, ok := strings.CutPrefix(name, "volume/"); ok {
			testenv.Must(t, os.Symlink(inner, filepath.Join(root, "volume", filepath.Base(name))))
		}
	}
	shortcut := filepath.Join(t.TempDir(), "shortcut")
	testenv.Must(t, os.Symlink(filepath.Join(root, "volume"), shortcut))
	t.Chdir(shortcut)
	opened, err := assets.Open("level.json")
	testenv.Must(t, err)
	_, err = sim.Load(opened.File, opened, 0)
	testenv.Must(t, err)

	testenv.Must(t, os.Symlink("loop.gltf", "loop.gltf"))
	if _, err := opened.Scene("loop.gltf"); !strings.Contains(fmt.Sprint(err), "in a circle") {
		t.Errorf("a link to itself gave %v", err)
	}
}
