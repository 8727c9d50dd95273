package gltf_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"

	"tumbledown/assets/gltf"
	"tumbledown/assets/gltf/internal/draco"
	"tumbledown/assets/gltf/internal/meshopt"
	"tumbledown/tests/testenv"
)

// dracoHashes begin the SHA-256 of each mesh's indices and attributes, as Draco's own decoder returns them.
var dracoHashes = map[string]string{
	"valence":    "523732e0927c8289",
	"seams":      "a346ff382ff27b91",
	"closed":     "b281c87c27b7304e",
	"sequential": "9ed72ba58c9d16e4",
	"floats":     "8c6ad565a2aab04c",
	"metadata":   "d379afac08006a78",
}

func testdata(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func dataURI(data []byte) string { return "data:;base64," + base64.StdEncoding.EncodeToString(data) }

func decodeDraco(data []byte) (*draco.Mesh, error) {
	within := func(count, size int) error {
		if count*size > 1<<20 {
			return os.ErrInvalid
		}
		return nil
	}
	return draco.Decode(data, draco.Budget{Bytes: within, Triangles: func(n int) error { return within(n, 100) }})
}

func TestDracoGivesTheBitsOfItsOwnDecoder(t *testing.T) {
	for name, want := range dracoHashes {
		mesh, err := decodeDraco(testdata(t, name+".drc"))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		all, _ := binary.Append(nil, binary.LittleEndian, mesh.Indices)
		for id := range len(mesh.Attributes) {
			all = append(all, mesh.Attributes[id].Data...)
		}
		if got := fmt.Sprintf("%x", sha256.Sum256(all)); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got the hash %s, want %s", name, got, want)
		}
	}
}

type meshoptSample struct {
	meshopt.Format
	Stream, Want []byte
}

func meshoptSamples(t *testing.T) (samples []meshoptSample) {
	t.Helper()
	if err := json.Unmarshal(testdata(t, "meshopt.json"), &samples); err != nil || len(samples) == 0 {
		t.Fatalf("no samples: %v", err)
	}
	return samples
}

func TestMeshoptAgreesWithItsOwnDecoder(t *testing.T) {
	for _, s := range meshoptSamples(t) {
		got, err := s.Decode(s.Stream)
		if err != nil {
			t.Fatalf("%v: %v", s.Format, err)
		}
		if s.Filter == "NONE" || s.Filter == "EXPONENTIAL" {
			if !bytes.Equal(got, s.Want) {
				t.Errorf("%v: got %v, want %v", s.Format, got, s.Want)
			}
			continue
		}
		// The specification lets the other filters be one unit out.
		for i, size := 0, s.ByteStride/4; i < len(got); i += size {
			off := int(int8(got[i] - s.Want[i]))
			if size == 2 {
				off = int(int16(binary.LittleEndian.Uint16(got[i:]) - binary.LittleEndian.Uint16(s.Want[i:])))
			}
			if off < -1 || off > 1 {
				t.Fatalf("%v: the component at byte %d is out by %d", s.Format, i, off)
			}
		}
	}
}

// wantRefusedOrSound checks what the loader relies on in a mesh that decodes.
func wantRefusedOrSound(t *testing.T, data []byte) {
	t.Helper()
	mesh, err := decodeDraco(data)
	for i := 0; err == nil && i < len(mesh.Indices); i++ {
		if int(mesh.Indices[i]) >= mesh.Points {
			t.Fatalf("index %d of %d points, from %x", mesh.Indices[i], mesh.Points, data)
		}
	}
}

func TestDamagedCompressionIsRefusedOrSound(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	damage := func(data []byte) []byte {
		data = bytes.Clone(data)
		data[random.IntN(1+random.IntN(len(data)))] ^= 1 << random.IntN(8)
		return data
	}
	for _, name := range []string{"seams", "closed", "sequential", "metadata", "valence"} {
		data := testdata(t, name+".drc")
		for range 200_000 / len(data) {
			wantRefusedOrSound(t, damage(data))
			if _, err := decodeDraco(data[:random.IntN(len(data))]); err == nil {
				t.Fatalf("a part of %s decoded", name)
			}
		}
	}
	for _, s := range meshoptSamples(t) {
		for length := range s.Stream {
			if got, err := s.Decode(damage(s.Stream)); err == nil && len(got) != len(s.Want) {
				t.Fatalf("%v: got %d bytes", s.Format, len(got))
			}
			if _, err := s.Decode(s.Stream[:length]); err == nil {
				t.Fatalf("%v: %d of its %d bytes decoded", s.Format, length, len(s.Stream))
			}
		}
	}
}

func FuzzDraco(f *testing.F) {
	for name := range dracoHashes {
		f.Add(testdata(f, name+".drc"))
	}
	f.Fuzz(wantRefusedOrSound)
}

// dracoFile has two primitives that share their accessors, whose counts are wrong.
func dracoFile(first, second []byte) string {
	const primitive = `{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "extensions":
		{"KHR_draco_mesh_compression": {"bufferView": %d, "attributes": {"POSITION": 0, "TEXCOORD_0": 2}}}}`
	return fmt.Sprintf(`{"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_draco_mesh_compression"],
		"nodes": [{"mesh": 0}], "meshes": [{"primitives": [`+primitive+`, `+primitive+`]}],
		"accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"},
			{"componentType": 5126, "count": 3, "type": "VEC2"}, {"componentType": 5123, "count": 3, "type": "SCALAR"}],
		"bufferViews": [{"buffer": 0, "byteLength": %[3]d}, {"buffer": 1, "byteLength": %[4]d}],
		"buffers": [{"byteLength": %[3]d, "uri": %[5]q}, {"byteLength": %[4]d, "uri": %[6]q}]}`,
		0, 1, len(first), len(second), dataURI(first), dataURI(second))
}

func TestEachDracoPrimitiveHasItsOwnMesh(t *testing.T) {
	m, err := load(dracoFile(testdata(t, "closed.drc"), testdata(t, "seams.drc")))
	if err != nil || len(m.Omissions) > 0 {
		t.Fatal(m, err)
	}
	wantSound(t, m)
	whole, holed := m.Meshes[0].Primitives[0], m.Meshes[0].Primitives[1]
	if len(whole.Indices) != 3*48 || len(holed.Indices) >= 3*48 || whole.UVs == nil {
		t.Errorf("got %d and %d indices, and the UVs %v", len(whole.Indices), len(holed.Indices), whole.UVs)
	}
	for _, p := range append(whole.Positions, holed.Positions...) {
		if r := math.Hypot(math.Hypot(float64(p[0]), float64(p[2]))-2, float64(p[1])); math.Abs(r-1) > 1e-3 {
			t.Fatalf("%v is not on the torus", p)
		}
	}
}

// meshoptFile is the quad with its indices compressed. Its plain indices are now the fallback.
func meshoptFile(name string) string {
	indices := []byte{0xd1, 12, 2, 2, 2, 0, 0, 0, 0} // 3, 2, 1, 0
	return strings.NewReplacer(
		`{"bufferView": 1, "componentType": 5121`, `{"bufferView": 3, "componentType": 5123`,
		`"byteOffset": 52, "byteLength": 4}`, `"byteOffset": 52, "byteLength": 4}, {"buffer": 2, "byteLength": 8,
			"extensions": {"`+name+`": {"buffer": 1, "byteLength": 9, "mode": "INDICES", "count": 4,
			  "byteStride": 2}}}`,
		`"byteLength": 56}`, `"byteLength": 56}, {"byteLength": 9, "uri": "`+dataURI(indices)+`"},
			{"byteLength": 8, "uri": "`+dataURI([]byte{0, 0, 1, 0, 2, 0, 3, 0})+`"}`).Replace(quad)
}

func requiring(name, text string) string {
	return strings.Replace(text, `"asset"`, `"extensionsRequired": ["`+name+`"], "asset"`, 1)
}

func TestMeshoptsFallbackIsReadOnlyIfItIsOptionalAndThere(t *testing.T) {
	decoded, plain := []uint32{3, 2, 1, 2, 0, 1}, []uint32{0, 1, 2, 1, 3, 2}
	for _, name := range []string{"EXT_meshopt_compression", "KHR_meshopt_compression"} {
		file := meshoptFile(name)
		lost := strings.Replace(file, `{"byteLength": 8, "uri": `, `{"byteLength": 8, "uri": "gone.bin", "name": `, 1)
		for text, want := range map[string][]uint32{requiring(name, file): decoded, file: plain, lost: decoded} {
			if m, err := load(text); err != nil || !reflect.DeepEqual(m.Meshes[0].Primitives[0].Indices, want) {
				t.Errorf("got %v, %v; want the indices %v from %s", m, err, want, text)
			}
		}
	}
}

func TestBadCompressionIsNamedWithItsPlace(t *testing.T) {
	torus := testdata(t, "closed.drc")
	packed := requiring("EXT_meshopt_compression", meshoptFile("EXT_meshopt_compression"))
	change := func(text, old, changed string) string { return strings.Replace(text, old, changed, 1) }
	sequential := func(faces, points uint64) []byte {
		header := binary.AppendUvarint([]byte("DRACO\x02\x02\x01\x00\x00\x00"), faces)
		return append(binary.AppendUvarint(header, points), 1, 1, 1, 0, 9, 255, 0, 0, 0)
	}
	for text, want := range map[string]string{
		change(packed, `"byteLength": 9`, `"byteLength": 8`): "bufferViews[3]: EXT_meshopt_compression: " +
			"the compressed data is damaged: it is cut short",
		change(packed, `S", "count": 4`,
			`S", "count": 200000000`): "decompressed, the model is past the limit of 256 MiB",
		change(packed, `S", "count": 4`,
			`S", "count": 5`): "5 elements of 2 bytes are not the view's byteLength",
		change(packed, `S", "count": 4`, `S", "count": "4"`):        "count: want a whole number, got string",
		change(packed, `"INDICES"`, `"STRIPS"`):                     "mode: want ATTRIBUTES, TRIANGLES or INDICES",
		change(packed, `"INDICES"`, `"INDICES", "filter": "COLOR"`): "the filter COLOR does not suit INDICES",
		dracoFile(torus, torus[:200]): "primitives[1]: KHR_draco_mesh_compression: bufferViews[1]: " +
			"the compressed data is damaged at its vertices: it is cut short",
		dracoFile(torus, []byte("DRACO\x01\x03\x01\x00\x00\x00")): "the bitstream's version is 1.3",
		dracoFile(torus, sequential(5_000_000, 3)):                "past the limit of 5 million triangles",
		dracoFile(torus, sequential(0,
			1_000_000)): "decompressed, the model is past the limit of 256 MiB",
		change(dracoFile(torus, torus), `"TEXCOORD_0": 2`, `"TEXCOORD_0": 1`): "no attribute 1 that suits accessors[1]",
	} {
		if _, err := load(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnOptimizedModelHasTheShapeOfItsOriginal(t *testing.T) {
	shape := func(name string) (int, bounds) {
		m, err := gltf.Load(testenv.Shared(t, "kits/"+name+".glb"), os.ReadFile)
		if err != nil {
			t.Fatal(err)
		}
		return measure(m)
	}
	wantTriangles, want := shape("barrel")
	for _, name := range []string{"barrel-draco", "barrel-meshopt", "barrel-webp"} {
		triangles, got := shape(name)
		for axis := range 3 {
			off := max(math.Abs(got.Min[axis]-want.Min[axis]), math.Abs(got.Max[axis]-want.Max[axis]))
			if triangles != wantTriangles || off > 1e-3 {
				t.Fatalf("%s: got %d triangles in %v, want %d in %v", name, triangles, got, wantTriangles, want)
			}
		}
	}
}

func BenchmarkDraco(b *testing.B) {
	data := testdata(b, "valence.drc")
	for b.Loop() {
		if _, err := decodeDraco(data); err != nil {
			b.Fatal(err)
		}
	}
}
