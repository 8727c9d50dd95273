package gltf_test

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/assets/gltf"
	"tumbledown/tests/testenv"
)

type bounds struct{ Min, Max [3]float64 }

type expectation struct {
	Triangles           int
	Bbox, BboxUnskinned *bounds
	RootNodes           *expectation
	Refuse              string
}

// expectations returns what two other glTF loaders make of each sample model.
func expectations(t *testing.T) map[string]expectation {
	t.Helper()
	text, err := os.ReadFile(testenv.Shared(t, "models/expected.json"))
	var file struct{ Models map[string]expectation }
	if err != nil || json.Unmarshal(text, &file) != nil || len(file.Models) == 0 {
		t.Fatalf("no sample models: %v", err)
	}
	return file.Models
}

func measure(m *gltf.Model) (triangles int, box bounds) {
	inf := math.Inf(1)
	box = bounds{[3]float64{inf, inf, inf}, [3]float64{-inf, -inf, -inf}}
	world := make([]mgl32.Mat4, len(m.Nodes))
	for i, n := range m.Nodes {
		turn := mgl32.Quat{W: n.Rotation[3], V: mgl32.Vec3(n.Rotation[:3])}
		world[i] = mgl32.Translate3D(n.Translation[0], n.Translation[1], n.Translation[2]).
			Mul4(turn.Mat4()).Mul4(mgl32.Scale3D(n.Scale[0], n.Scale[1], n.Scale[2]))
		if n.Matrix != nil {
			world[i] = *n.Matrix
		}
		if n.Parent != gltf.None {
			world[i] = world[n.Parent].Mul4(world[i])
		}
		if n.Mesh == gltf.None {
			continue
		}
		for _, p := range m.Meshes[n.Mesh].Primitives {
			triangles += len(p.Indices) / 3
			for _, index := range p.Indices {
				for axis, x := range mgl32.TransformCoordinate(p.Positions[index], world[i]) {
					box.Min[axis], box.Max[axis] = min(box.Min[axis], float64(x)), max(box.Max[axis], float64(x))
				}
			}
		}
	}
	return triangles, box
}

func TestSamplesAgreeWithOtherLoaders(t *testing.T) {
	near := func(got, want float64) bool { return math.Abs(got-want) <= 1e-4*max(1, math.Abs(want)) }
	for name, want := range expectations(t) {
		t.Run(name, func(t *testing.T) {
			m, err := gltf.Load(filepath.Join(testenv.Shared(t, "models"), name), os.ReadFile)
			if strings.Contains(want.Refuse, "draco") { // The list is of loaders that lack it.
				want = expectations(t)["Box/Box.glb"]
			}
			if want.Refuse != "" {
				if err == nil || !strings.Contains(err.Error(), want.Refuse) {
					t.Fatalf("got %v, want a refusal with %q", err, want.Refuse)
				}
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			if want.RootNodes != nil {
				want = *want.RootNodes
			}
			if want.BboxUnskinned != nil {
				want.Bbox = want.BboxUnskinned
			}
			triangles, box := measure(m)
			if triangles != want.Triangles {
				t.Errorf("got %d triangles, want %d", triangles, want.Triangles)
			}
			for axis := range 3 {
				if !near(box.Min[axis], want.Bbox.Min[axis]) || !near(box.Max[axis], want.Bbox.Max[axis]) {
					t.Fatalf("got the box %v, want %v", box, *want.Bbox)
				}
			}
			for _, image := range m.Images {
				if _, err := image.Decode(); err != nil {
					t.Error(err)
				}
			}
		})
	}
}
