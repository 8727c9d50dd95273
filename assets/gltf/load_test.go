package gltf_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"io/fs"
	"math"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"tumbledown/assets/gltf"
)

const quad = `{"asset": {"version": "2.0"},
"scenes": [{"nodes": [1]}],
"nodes": [{"name": "child", "mesh": 0, "translation": [0.1, 2, 3]},
  {"name": "root", "children": [0], "extras": {"b": 1.50, "a": 2}}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 2, "COLOR_0": 3}, "indices": 1, "mode": 5,
  "material": 0}]}],
"materials": [{"name": "paint", "emissiveFactor": [1, 0.5, 0],
  "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}},
  "pbrMetallicRoughness": {"baseColorTexture": {"index": 0,
    "extensions": {"KHR_texture_transform": {"offset": [1, 0], "scale": [2, 2]}}}}}],
"textures": [{"source": 0, "sampler": 0}], "samplers": [{"wrapS": 33071}],
  "images": [{"uri": "../skin%20%E2%9D%A4.png"}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
  {"bufferView": 1, "componentType": 5121, "count": 4, "type": "SCALAR"},
  {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC2"},
  {"componentType": 5121, "normalized": true, "count": 4, "type": "VEC3",
   "sparse": {"count": 1, "indices": {"bufferView": 1, "byteOffset": 3, "componentType": 5121},
     "values": {"bufferView": 2}}}],
"bufferViews": [{"buffer": 0, "byteLength": 48, "byteStride": 12}, {"buffer": 0, "byteOffset": 48, "byteLength": 4},
  {"buffer": 0, "byteOffset": 52, "byteLength": 4}],
"buffers": [{"uri": "quad.bin", "byteLength": 56}]}`

var corners = [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}}

func buffer(positions [][3]float32) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, positions)
	return append(data, 0, 1, 2, 3, 255, 0, 51, 0)
}

func picture(width int) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 1)))
	return file.Bytes()
}

var sideFiles = map[string][]byte{
	"art/quad.bin": buffer(corners), "skin ❤.png": picture(2), "wide.png": picture(8193),
	"art/nan.bin": buffer([][3]float32{{}, {}, {0, float32(math.NaN()), 0}, {}}),
}

func load(text string) (*gltf.Model, error) {
	return gltf.Load("art/quad.gltf", func(name string) ([]byte, error) {
		if name == "art/quad.gltf" {
			return []byte(text), nil
		}
		if data, ok := sideFiles[name]; ok {
			return data, nil
		}
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	})
}

func glb(text string) string {
	file := []byte("glTF\x02\x00\x00\x00size")
	for _, chunk := range [][2]string{
		{"JSON", strings.Replace(text, `"uri": "quad.bin", `, "", 1)}, {"BIN\x00", string(buffer(corners))},
	} {
		file = append(binary.LittleEndian.AppendUint32(file, uint32(len(chunk[1]))), chunk[0]+chunk[1]...)
	}
	binary.LittleEndian.PutUint32(file[8:], uint32(len(file)))
	return string(file)
}

func TestAFileBecomesPlainData(t *testing.T) {
	one, still := [3]float32{1, 1, 1}, [4]float32{0, 0, 0, 1}
	want := &gltf.Model{
		Name: "art/quad.gltf",
		Nodes: []gltf.Node{
			{
				Name: "root", Parent: gltf.None, Scale: one, Rotation: still,
				Mesh: gltf.None, Extras: []byte(`{"b": 1.50, "a": 2}`),
			},
			{Name: "child", Parent: 0, Translation: [3]float32{0.1, 2, 3}, Scale: one, Rotation: still},
		},
		Meshes: []gltf.Mesh{{Primitives: []gltf.Primitive{{
			Positions: corners, Indices: []uint32{0, 1, 2, 1, 3, 2},
			UVs:    [][2]float32{{0, 0}, {1, 0}, {0, 1}, {1, 1}},
			Colors: [][4]float32{{0, 0, 0, 1}, {0, 0, 0, 1}, {0, 0, 0, 1}, {1, 0, 0.2, 1}},
		}}}},
		Materials: []gltf.Material{{
			Name: "paint", Color: [4]float32{1, 1, 1, 1}, Emissive: [3]float32{4, 2, 0},
			Metallic: 1, Roughness: 1, NormalScale: 1,
			OcclusionStrength: 1, ColorMap: &gltf.Texture{
				WrapU: gltf.Clamp, Transform: &[2][3]float32{{2, 0, 1}, {0, 2, 0}},
			},
		}},
		Images: []gltf.Image{{File: "art/quad.gltf", Data: picture(2)}},
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().
		String(strings.ReplaceAll(quad, "\n", "\r\n"))
	for form, text := range map[string]string{
		"text": quad, "text with a BOM": "\ufeff" + quad, "UTF-16": utf16, "binary": glb(quad),
		"whole numbers as decimals": strings.NewReplacer(`"mesh": 0`, `"mesh": 0.0`,
			"5126", "5.126e3", `"count": 4`, `"count": 4.00`).Replace(quad),
	} {
		want.Nodes[0].Line = 4
		if form == "binary" {
			want.Nodes[0].Line = 0
		}
		if got, err := load(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v\nwant %+v", form, got, err, want)
		}
	}
}

func TestAFaultIsNamedWithItsFileAndPlace(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"mesh": 0,`, `"mesh": 0,,`, ":3: not valid glTF: invalid character ','"},
		{`[0.1, 2, 3]`, `[0.1, "2", 3]`, ":3: nodes[0].translation[1]: want a finite number, got string"},
		{`[0.1, 2, 3]`, `[0.1, 1e60, 3]`, ":3: nodes[0].translation[1]: want a finite number"},
		{`"children": [0]`, `"children": {"a": 0}`, ":4: nodes[1].children: want a list, got object"},
		{`[1, 0.5, 0]`, `"red"`, ":7: materials[0].emissiveFactor: want a list, got string"},
		{`"count": 4, "type": "VEC2"`, `"count": 4.5, "type": "VEC2"`, ":15: accessors[2].count: want a whole number"},
		{`"a": 2`, `"a": ` + strings.Repeat("[", 64), ":4: JSON is nested past the limit of 64"},
		{`"a": 2`, `"a": [` + strings.Repeat("{},", 4_000_000), ":4: JSON is past the limit of 4 million objects"},
		{`"primitives"`, `"name": "Cube", "extras": {"components": "{}"}, "primitives"`,
			`the mesh "Cube" has "components", which belong on its node`},
		{`"2.0"`, `"1.0"`, `: asset.version is "1.0"`},
		{`"scenes"`, `"extensionsRequired": ["KHR_texture_basisu"], "scenes"`,
			": requires KHR_texture_basisu, which is not supported; convert its KTX2 images with `npx"},
		{`"scenes"`, `"extensionsRequired": ["OMI_physics_material"], "scenes"`, ": requires OMI_physics_material"},
		{`[0.1, 2, 3]`, `[0.1, 2]`, ": nodes[0]: translation: want 3 numbers, got 2"},
		{`"mesh": 0`, `"mesh": -1`, ": nodes[0]: meshes[-1] does not exist"},
		{`"mesh": 0`, `"children": [1]`, ": nodes[0] is in a cycle"},
		{`"count": 4, "type": "VEC2"`, `"count": 3, "type": "VEC2"`,
			"TEXCOORD_0: accessors[2] has 3 elements for 4 positions"},
		{`5126, "count": 4, "type": "VEC3"`, `5126, "count": 3, "type": "VEC3"`,
			"primitives[0]: indices: accessors[1]: index 3 is past the 3 vertices"},
		{`"byteLength": 48`, `"byteLength": 47`,
			"accessors[0]: 4 elements from byte 0 do not fit in the 47 bytes of bufferViews[0]"},
		{`"byteLength": 56`, `"byteLength": 57`, "buffers[0]: byteLength is 57, but there are 56 bytes"},
		{`"indices": {"bufferView": 1, "byteOffset": 3`, `"indices": {"bufferView": 2`,
			"sparse.indices: 255 is past the 4 elements"},
		{`quad.bin`, `nan.bin`, "POSITION: accessors[0]: element 2 is [0 NaN 0]"},
		{`quad.bin`, `gone.bin`, "buffers[0]: open art/gone.bin: file does not exist"},
		{`quad.bin`, `file:///quad.bin`, "is not a path relative to the model"},
		{`quad.bin`, `data:application/gltf-buffer;base64,?`, "buffers[0]: its data URI is not valid base64"},
		{`../skin%20%E2%9D%A4.png`, `quad.bin`, "images[0]: not a PNG, JPEG or WebP image"},
		{`skin%20%E2%9D%A4.png`, `wide.png`, "images[0]: 8193 x 1 is past the limit of 8192 pixels a side"},
		{`"byteLength": 56`, `"byteLength": 300000000`, "past the limit of 256 MiB"},
		{`"count": 4, "type": "SCALAR"`, `"count": 5000003, "type": "SCALAR"`, "past the limit of 5 million triangles"},
	} {
		_, err := load(strings.Replace(quad, c.old, c.new, 1))
		if err == nil || !strings.HasPrefix(err.Error(), "art/quad.gltf:") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s: got %v, want %q", c.new, err, c.want)
		}
	}
}

func TestInstancesCountTowardTheLimitOnTriangles(t *testing.T) {
	_, err := load(`{"asset": {"version": "2.0"}, "nodes": [` + strings.Repeat(`{"mesh": 0},`, 500) + `{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "accessors": [{"componentType": 5126,
		  "count": 30000, "type": "VEC3"}]}`)
	if err == nil || !strings.Contains(err.Error(), "5 million triangles") {
		t.Errorf("got %v for 501 copies of 10,000 triangles", err)
	}
}

// wantSound checks all that users of a model rely on without looking.
func wantSound(t *testing.T, m *gltf.Model) {
	t.Helper()
	within := func(index, count int) bool { return index >= gltf.None && index < count }
	sound := true
	for i, n := range m.Nodes {
		sound = sound && within(n.Parent, i) && within(n.Mesh, len(m.Meshes))
	}
	for _, mesh := range m.Meshes {
		for _, p := range mesh.Primitives {
			sound = sound && len(p.Indices) > 0 && len(p.Indices)%3 == 0 && within(p.Material, len(m.Materials))
			for _, count := range []int{len(p.Normals), len(p.UVs), len(p.Colors)} {
				sound = sound && (count == 0 || count == len(p.Positions))
			}
			for _, index := range p.Indices {
				sound = sound && int(index) < len(p.Positions)
			}
		}
	}
	if !sound {
		t.Fatalf("unsound model: %+v", m)
	}
	use(m)
}

func TestADamagedFileIsRefusedOrSound(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	values := regexp.MustCompile(`\b\d+\b|"[A-Z0-9]+"|\[[^\[\]]*\]|\{[^{}]*\}`)
	numbers := regexp.MustCompile(`\b\d+\b`)
	wrong := []string{"null",
		"-1", "0", "1", "2", "3", "6", "255", "5120", "5122", "5125", "2147483647", "9223372036854775807",
		"-9223372036854775808", `"MAT4"`, "[]", "[null]", "{}", "true"}
	loaded := 0
	files := []string{quad, quad, rigged("rotation", "LINEAR", 0, 0, 0, 1, 0, 1, 0, 0)}
	for i := range 7500 {
		text := files[i%len(files)]
		for range 1 + random.IntN(2) {
			places := []*regexp.Regexp{values, numbers}[i%2].FindAllStringIndex(text, -1)
			place := places[random.IntN(len(places))]
			text = text[:place[0]] + wrong[random.IntN(len(wrong))] + text[place[1]:]
		}
		if i%5 == 0 {
			file := []byte(glb(quad))
			file[random.IntN(len(file))%[]int{20, len(file)}[i%2]] = byte(random.Uint32())
			text = string(file[:len(file)-random.IntN(2)*random.IntN(len(file))])
		}
		if m, err := load(text); err == nil {
			loaded++
			wantSound(t, m)
		} else if !strings.HasPrefix(err.Error(), "art/quad.gltf:") {
			t.Fatalf("the error does not name the file: %v", err)
		}
	}
	if loaded < 200 {
		t.Errorf("only %d files loaded, so the damage reaches little", loaded)
	}
}

func FuzzLoad(f *testing.F) {
	for _, file := range []string{quad, glb(quad), rigged("weights", "CUBICSPLINE", 0, 0, 0, 0, 1, 0)} {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		if m, err := load(file); err == nil {
			wantSound(t, m)
		}
	})
}
