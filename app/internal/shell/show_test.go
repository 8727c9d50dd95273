//go:build cgo && linux

package shell

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"tumbledown/app/feature"
	"tumbledown/app/internal/window"
	"tumbledown/gfx"
	"tumbledown/tests/simtest"
	"tumbledown/tests/testenv"
)

// saveTornModel writes a model whose texture has a header, which is all that loading reads, and no more.
func saveTornModel(t *testing.T, path string) {
	t.Helper()
	var picture bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2, 2))) // A buffer takes anything.
	doc := gltf.NewDocument()
	torn, err := modeler.WriteImage(doc, "torn", "image/png", bytes.NewReader(picture.Bytes()[:45]))
	if err != nil {
		t.Fatal(err)
	}
	doc.Textures = []*gltf.Texture{{Source: &torn}}
	doc.Materials = []*gltf.Material{
		{PBRMetallicRoughness: &gltf.PBRMetallicRoughness{BaseColorTexture: &gltf.TextureInfo{}}},
	}
	doc.Meshes = []*gltf.Mesh{{Primitives: []*gltf.Primitive{{Material: new(0), Attributes: gltf.PrimitiveAttributes{
		gltf.POSITION:   modeler.WritePosition(doc, [][3]float32{{-9, 0, 9}, {9, 0, 9}, {0, 0, -9}}),
		gltf.TEXCOORD_0: modeler.WriteTextureCoord(doc, [][2]float32{{0, 0}, {1, 0}, {0, 1}}),
	}}}}}
	doc.Nodes = []*gltf.Node{{Mesh: new(0)}}
	doc.Scenes[0].Nodes = []int{0}
	if err := gltf.SaveBinary(doc, path); err != nil {
		t.Fatal(err)
	}
}

func TestABrokenTextureIsToldOnceAndEndsNothing(t *testing.T) {
	r := start(t, Options{Level: home(t)})
	folder := t.TempDir()
	level := filepath.Join(folder, "level.json")
	saveTornModel(t, filepath.Join(folder, "torn.glb"))
	if err := os.WriteFile(level, []byte(`{"entities": [{"name": "floor", "prefab": "torn.glb"}]}`),
		0o666); err != nil {
		t.Fatal(err)
	}
	r.handleWindow(window.Happened{Dropped: []string{level}})
	r.until("the level is played", func() bool {
		return r.player.Level != nil && r.player.Frame.Find("floor") != 0 && r.player.Frame.Tick > 10
	})
	if strings.Count(r.messages.String(), "torn.glb") != 1 {
		t.Errorf("it said %q", &r.messages)
	}
}

func TestAScreenshotReplacesNeitherALevelNorItsTexture(t *testing.T) {
	testenv.Display(t)
	folder := filepath.Dir(home(t))
	var picture bytes.Buffer
	testenv.Must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2, 2))))
	files := map[string]string{
		"wall.png":   picture.String(),
		"level.json": `{"entities": [{"prefab": "wall.glb"}]}`,
	}
	model := filepath.Join(folder, "wall.glb")
	saveTornModel(t, model)
	doc, err := gltf.Open(model)
	testenv.Must(t, err)
	doc.Images[0] = &gltf.Image{URI: "wall.png"}
	testenv.Must(t, gltf.SaveBinary(doc, model))
	for name, text := range files {
		testenv.Must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666))
	}
	for _, name := range []string{"level.json", "wall.png"} {
		err := Run(t.Context(), Options{
			Game: simtest.Tumbledown(), Presenters: feature.Presenters,
			Level: filepath.Join(folder, "level.json"), Screenshot: filepath.Join(folder, name),
			Width: 16, Height: 16, Quality: new(gfx.Low), Messages: io.Discard,
		})
		if kept, _ := os.ReadFile(filepath.Join(folder, name)); err == nil || string(kept) != files[name] {
			t.Errorf("%s was replaced (%v)", name, err)
		}
	}
}
