package workspace

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"tumbledown/editor/internal/leveledit"
	"tumbledown/sim/geom"
	"tumbledown/tests/testenv"
)

// writeTriangle writes a model of one triangle, which is seen from one side only.
func writeTriangle(t *testing.T, file string, corners [3]geom.Vec3) {
	t.Helper()
	var data bytes.Buffer
	testenv.Must(t, binary.Write(&data, binary.LittleEndian, corners))
	testenv.Must(t, os.MkdirAll(filepath.Dir(file), 0o777))
	testenv.Must(t, os.WriteFile(file, fmt.Appendf(nil, `{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
		"bufferViews": [{"buffer": 0, "byteLength": 36}],
		"buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,%s"}]}`,
		base64.StdEncoding.EncodeToString(data.Bytes())), 0o666))
}

var banner = [3]geom.Vec3{{}, {X: 1}, {Y: 1}}

func TestAKitAppearsFolderByFolderAndIsSearched(t *testing.T) {
	r, elsewhere := open(t), t.TempDir()
	for i := range 200 {
		writeTriangle(t,
			r.file(fmt.Sprintf("keep/%s/piece%d.gltf", [...]string{"masonry", "props/small"}[i%2], i)), banner)
	}
	writeTriangle(t, r.file(".hidden/secret.gltf"), banner)
	found := r.Catalog("piece")
	r.check(len(found) == 2 && found[1].Name == "keep/props/small" && len(found[1].Items) == 100, "there is %v", found)
	r.check(len(r.Catalog("masonry 198")) == 1 && len(r.Catalog("secret")) == 0, "the search is wrong")

	r.Drop([]string{elsewhere})
	r.wantToast("no .glb or .gltf")
	writeTriangle(t, filepath.Join(elsewhere, "deep", "pennant.gltf"), banner)
	r.Drop([]string{elsewhere})
	r.check(len(r.Catalog("pennant")) == 1, "a dropped folder is not listed")

	writeTriangle(t, r.file("keep/newcomer.gltf"), banner)
	for limit := time.Now().Add(time.Minute); len(r.Catalog("newcomer")) == 0; time.Sleep(time.Millisecond) {
		r.Level.Poll(1, false)
		if time.Now().After(limit) {
			t.Fatal("a new model never appears")
		}
	}
}

func TestALabelIsShownWhole(t *testing.T) {
	lines := Wrap("wall_doorway_Tsplit柱柱柱柱柱", func(line string) bool { return len([]rune(line)) <= 8 })
	if !slices.Equal(lines, []string{"wall_", "doorway_", "Tsplit柱柱", "柱柱柱"}) {
		t.Errorf("it is %q", lines)
	}
}

func TestAThumbnailShowsTheOneSideOfAFlatModel(t *testing.T) {
	r := open(t)
	preview, err := r.Level.NewPreview()
	testenv.Must(t, err)
	for i, normal := range []geom.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
		side := normal.Perpendicular().Scale([...]float32{0.01, 1, 500}[i%3])
		name := fmt.Sprintf("flat%d.gltf", i)
		writeTriangle(t, r.file(name), [3]geom.Vec3{{}, side, normal.Cross(side)})
		_, camera, shows := preview.Show(leveledit.PrefabItem(name))
		away := camera.Position.Length()
		r.check(shows && camera.Orientation.Forward().Dot(normal) < -0.4 && away > 1 && away < 20,
			"one that faces %v is seen from %v", normal, camera)
	}
}

func TestARenamedModelIsRelinkedEverywhere(t *testing.T) {
	r := open(t, `{"name": "a", "prefab": "old.gltf"}`, `/* two */ {"name": "b", "prefab": "old.gltf"}`)
	writeTriangle(t, r.file("art/renamed.gltf"), banner)
	r.choose("a")
	r.oneStep(func() { r.replace("renamed") })
	r.want("b", "prefab", `"art/renamed.gltf"`)
}

func TestPiecesMeetAtTheirEdgesOffTheGrid(t *testing.T) {
	const tile = `{"collider": {"size": [2.7, 0.2, 2.7]}}`
	r := open(t, `{"name": "tile", "position": [0.1, 0.1, 2.1], "components": `+tile+`}`, crateA)
	r.Take(leveledit.Item{Name: "tile", Components: tile})
	r.Click(r.at(2.2, 0, 2.6))
	r.want("tile2", "position", "[2.8, 0.1, 2.1]")
	r.Press("W")
	r.oneStep(func() { r.drag(r.at(3.9, 0.2, 3.2), r.at(1.1, 0.2, 6.1)) })
	r.want("tile2", "position", "[0.1, 0.1, 4.8]")
	r.Press("Ctrl+D")
	r.want("tile3", "position", "[2.8, 0.1, 4.8]")
	r.Edges = false
	r.Take(leveledit.Item{Name: "free", Components: tile})
	r.Click(r.at(3, 0, 2))
	r.want("free", "position", "[3, 0.1, 2]")
}

func TestTheFolderOfAModelThatIsOnlySpawnedIsListed(t *testing.T) {
	model := filepath.Join(t.TempDir(), "pennant.gltf")
	writeTriangle(t, model, banner)
	r := open(t, fmt.Sprintf(`{"components": {"spawner": {"prefab": %q}}}`, model))
	r.check(len(r.Catalog("pennant")) == 1, "it is not listed")
}
