package nav

import (
	"encoding/json"
	"os"
	"testing"

	"tumbledown/assets/gltf"
	"tumbledown/sim/geom"
	"tumbledown/tests/testenv"
)

type detourCase struct {
	Start, End [3]float32
	Reachable  bool
	Length     float32
}

func vec(v [3]float32) geom.Vec3 { return geom.V(v[0], v[1], v[2]) }

// loadSample returns Recast's test level and Detour's paths on it.
func loadSample(t *testing.T) ([]Solid, []detourCase) {
	t.Helper()
	sample := testenv.Shared(t, "models/Recast_nav_test")
	text, err := os.ReadFile(sample + "/paths.json")
	var file struct{ Pairs, TestCases []detourCase }
	if err != nil || json.Unmarshal(text, &file) != nil || len(file.Pairs) == 0 {
		t.Fatalf("no sample paths: %v", err)
	}
	scene, err := gltf.Load(sample+"/nav_test.glb", os.ReadFile)
	if err != nil {
		t.Fatal(err)
	}
	var solids []Solid
	for _, mesh := range scene.Meshes { // its nodes do not move them
		for _, p := range mesh.Primitives {
			solid := Solid{Indices: p.Indices}
			for _, v := range p.Positions {
				solid.Vertices = append(solid.Vertices, vec(v))
			}
			solids = append(solids, solid)
		}
	}
	return solids, append(file.Pairs, file.TestCases...)
}

func TestPathsAgreeWithDetour(t *testing.T) {
	solids, cases := loadSample(t)
	for _, cell := range [][2]float32{{game.CellSize, game.CellHeight}, {0.1, 0.1}, {0.2, 0.1}} {
		config := game
		config.CellSize = cell[0]
		config.CellHeight = cell[1]
		m := bakeWith(t, config, solids...)
		var q Query
		var worst float32
		for _, c := range cases {
			path, reached := q.Path(m, vec(c.Start), vec(c.End), nil)
			if reached != c.Reachable || reached && length(path) > 1.1*c.Length {
				t.Errorf("cells %v: got %v, %v m by %v; Detour has %+v", cell, reached, length(path), path, c)
			} else if reached {
				worst = max(worst, length(path)/c.Length)
			}
		}
		t.Logf("cells %v: %d edges, %d cases, at worst %.3f times Detour's length",
			cell, len(vertices(m)), len(cases), worst)
	}
}
