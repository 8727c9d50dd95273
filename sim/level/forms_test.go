package level_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"testing"

	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/geom"
	"tumbledown/sim/level"
	"tumbledown/sim/world"
	"tumbledown/tests/testenv"
)

// withCloud opens a level beside cloud.gltf, whose two nodes share one mesh of 10,000 triangles in a unit cube.
func withCloud(tb testing.TB, entries string) *assets.Level {
	tb.Helper()
	random, points := geom.Random(1), make([]float32, 90_000)
	for i := range points {
		points[i] = random.Between(0, 1)
	}
	data, _ := binary.Append(nil, binary.LittleEndian, points)
	opened, err := assets.Open(folder(tb, "level.json", entities(entries), "cloud.bin", string(data), "cloud.gltf",
		`{"asset": {"version": "2.0"}, "nodes": [{"name": "a", "mesh": 0}, {"name": "b", "mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 30000, "type": "VEC3"}],
		"bufferViews": [{"buffer": 0, "byteLength": 360000}],
			"buffers": [{"uri": "cloud.bin", "byteLength": 360000}]}`))
	testenv.Must(tb, err)
	return opened
}

func cloudAtItsOwnScale(more string) func(int) string {
	return func(i int) string {
		return fmt.Sprintf(`{"prefab": "cloud.gltf", "position": [%d, 0, 0], "scale": [1.%04[1]d, 1, 1]%s}`, i, more)
	}
}

func TestMeshCollidersAreCountedOnceForEachScaleBeforeAnyIsBuilt(t *testing.T) {
	const want = `level.json:2494: a level's hull and mesh colliders have at most 50 million triangles`
	opened := withCloud(t, many(3000, cloudAtItsOwnScale("")))
	_, err := sim.Load(opened.File, opened, 0)
	if !strings.Contains(fmt.Sprint(err), want) || strings.Contains(fmt.Sprint(err), "\n") {
		t.Errorf("got %v\nwant only %s", err, want)
	}
	for _, entries := range []string{
		many(3000, same(`{"prefab": "cloud.gltf", "scale": [2, 1, 1]}`)),
		many(3000, cloudAtItsOwnScale(`, "components": {"collider": null}`)),
	} {
		opened := withCloud(t, entries)
		_, err := sim.Load(opened.File, opened, 0)
		testenv.Must(t, err)
	}
}

// heavyScenes has a mesh of a million triangles in every file of the author's.
type heavyScenes struct {
	*assets.Level
	mesh  world.Triangles
	reads int
}

func (s *heavyScenes) Scene(file string) (*level.Scene, error) {
	if !level.IsModel(file) {
		return s.Level.Scene(file)
	}
	s.reads++
	return &level.Scene{Meshes: []world.Triangles{s.mesh}}, nil
}

func TestALevelStopsReadingModelsAtTheLimit(t *testing.T) {
	text := entities(many(1000, func(i int) string { return fmt.Sprintf(`{"prefab": "%d.glb"}`, i) }))
	scenes := &heavyScenes{Level: assets.FromText("my.json", []byte(text))}
	scenes.mesh.Indices = make([]uint32, 3_000_000)
	_, err := sim.Load(scenes.File, scenes, 0)
	if !strings.Contains(fmt.Sprint(err), "at most 50 million triangles") || scenes.reads > 51 {
		t.Errorf("after %d models, it gave %.200v", scenes.reads, err)
	}
}

func TestANavmeshCountsEveryCopyOfAMesh(t *testing.T) {
	opened := withCloud(t, many(3000, same(`{"prefab": "cloud.gltf"}`)))
	f, err := sim.Load(opened.File, opened, 0)
	testenv.Must(t, err)
	if _, err := f.Navmesh(); !strings.Contains(fmt.Sprint(err), "counting each copy") {
		t.Errorf("got %v", err)
	}
}

func TestADraftCountsOnlyTheScalesThatItStillHas(t *testing.T) {
	draft, err := level.NewDraft(sim.NewGame(), withCloud(t, ""))
	testenv.Must(t, err)
	dragged := &level.Piece{Name: "dragged"}
	for i := range 3000 {
		dragged.Text = []byte(cloudAtItsOwnScale("")(i))
		draft.Put(dragged)
		testenv.Must(t, dragged.Err)
	}
	var pieces []*level.Piece
	for i := range 2493 {
		pieces = append(pieces, &level.Piece{Name: fmt.Sprint(i), Text: []byte(cloudAtItsOwnScale("")(i))})
	}
	draft.Put(pieces...)
	last := pieces[len(pieces)-1]
	if !errors.Is(last.Err, world.ErrTooManyTriangles) {
		t.Errorf("past the limit, it gave %v", last.Err)
	}
	draft.Remove(pieces[0])
	draft.Remove(dragged)
	draft.Put(last)
	testenv.Must(t, last.Err)
}

func TestNodesThatShareAMeshShareItsCollider(t *testing.T) {
	const solid = `{"components": {"collider": {}}}`
	opened := withCloud(t, `{"name": "it", "prefab": "cloud.gltf", "nodes": {"a": `+solid+`, "b": `+solid+`}}`)
	f, err := sim.Load(opened.File, opened, 0)
	testenv.Must(t, err)
	a, _, _ := f.Geometry(f.Find("it/a"))
	if b, _, _ := f.Geometry(f.Find("it/b")); a != b {
		t.Error("each has built its own")
	}
}

func TestAHullOfManyVerticesFitsAtAnyScale(t *testing.T) {
	opened := withCloud(t, `{"name": "it", "prefab": "cloud.gltf", "scale": [100, 1, -0.1],
		"components": {"body": {}}}`)
	f, err := sim.Load(opened.File, opened, 0)
	testenv.Must(t, err)
	const whole = 500 * 100 * 0.1 // kg
	if mass := f.Physics.Mass(f.Body(f.Find("it"))); mass < 0.96*whole || mass > whole {
		t.Errorf("it weighs %v kg, and the box around it %v", mass, whole)
	}
}

func BenchmarkScales(b *testing.B) {
	for shape, more := range map[string]string{"mesh": "", "hull": `, "components": {"body": {}}`} {
		b.Run(shape, func(b *testing.B) {
			opened := withCloud(b, many(100, cloudAtItsOwnScale(more)))
			b.ReportAllocs()
			for b.Loop() {
				_, err := sim.Load(opened.File, opened, 0)
				testenv.Must(b, err)
			}
		})
	}
}
