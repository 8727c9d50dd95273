package viewport

import (
	"testing"

	"tumbledown/sim"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

func wantNear(t *testing.T, what string, got, want geom.Vec3) {
	t.Helper()
	if got.Distance(want) > 0.01 {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func load(t *testing.T, entities string) *world.Frame {
	t.Helper()
	level := simtest.Tumbledown().FromText("level.json", []byte(`{"entities": [`+entities+`]}`))
	f, err := sim.Load(level.File, level, 0)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestTheRayUnderAPointLeadsBackToIt(t *testing.T) {
	camera := Camera{Position: geom.V(3, 4, 5), Yaw: 40, Pitch: -20}
	lens := Lens{camera.Pose(), FieldOfView, Point{200, 20}, Point{800, 500}}
	point := geom.V(-2, 1, -4)
	at, visible := lens.Project(point)
	if !visible {
		t.Fatal("the point is out of sight")
	}
	wantNear(t, "the ray's point", lens.Ray(at).At(point.Distance(camera.Position)), point)
	if _, visible := lens.Project(camera.Pose().Apply(geom.V(0, 0, 1))); visible {
		t.Error("a point behind the camera is in sight")
	}
}

func TestTheCameraOrbitsWhatItFramed(t *testing.T) {
	var camera Camera
	camera.Place(geom.Pose{Position: geom.V(9, 9, 9), Orientation: geom.Euler(geom.V(-0.5, 2, 0))})
	camera.Frame(geom.Box{Min: geom.V(1, 0, 1), Max: geom.V(3, 2, 3)})
	before := camera.Position
	camera.Orbit(180, 0)
	wantNear(t, "the pivot", camera.Pivot(), geom.V(2, 1, 2))
	wantNear(t, "the camera", camera.Position, geom.V(4-before.X, before.Y, 4-before.Z))
}

func TestPickFindsCollidersAndBareModels(t *testing.T) {
	f := load(t, `{"name": "floor", "position": [0, -0.5, 0], "components": {"collider": {"size": [20, 1, 20]}}},
		{"name": "ghost", "prefab": "crate", "position": [5, 0, 0],
			"components": {"collider": null, "body": null, "grabbable": null}}`)
	var shapes Shapes
	down := func(x float32, skip func(ecs.Entity) bool) Hit {
		hit, _ := shapes.Pick(f, Ray{geom.V(x, 10, 0.1), geom.Up(-1)}, skip)
		return hit
	}
	if hit := down(5, nil); f.Name(hit.Entity) != "ghost" || hit.Position.Y < 0.7 || hit.Normal.Y < 0.9 {
		t.Errorf("over the crate it picks %q: %+v", f.Name(hit.Entity), hit)
	}
	wantNear(t, "what is under the crate", down(5, func(e ecs.Entity) bool { return e == f.Find("ghost") }).Position,
		geom.V(5, 0, 0.1))
	if hit := down(30, nil); hit.Entity != 0 {
		t.Errorf("beside the level it picks %q", f.Name(hit.Entity))
	}
}

func TestAFlatFaceHasNoInnerEdges(t *testing.T) {
	square := &world.Triangles{
		Vertices: []geom.Vec3{{}, {X: 1}, {X: 1, Z: 1}, {Z: 1}}, Indices: []uint32{0, 1, 2, 0, 2, 3},
	}
	if edges := creases(&world.Model{Parts: []world.Part{{Transform: geom.At(geom.Vec3{}).Affine(),
		Triangles: square}}}); len(edges) != 4 {
		t.Errorf("a square has the edges %v", edges)
	}
}
