package inspect

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/search"
	"tumbledown/editor/internal/viewport"
	"tumbledown/internal/jsontree"
	"tumbledown/sim/geom"
)

// Spawnable is something that the Spawn menu offers.
type Spawnable struct {
	Name string

	keys string  // of the spawn command's object
	lift float32 // m from the surface that was clicked to its origin
}

// shapes are the bodies that can be spawned with no prefab.
var shapes = []Spawnable{
	shape("box", `"size":[0.6,0.6,0.6],"material":"wood"`, 0.35),
	shape("ball", `"shape":"sphere","radius":0.3,"restitution":0.6,"material":"rubber"`, 0.35),
	shape("capsule", `"shape":"capsule","radius":0.25,"height":1,"material":"metal"`, 0.55),
}

func shape(name, collider string, lift float32) Spawnable {
	return Spawnable{name, `"components":{"collider":{` + collider + `},"body":{"mass":20},"grabbable":{}}`, lift}
}

// Spawnables returns the shapes, and then every prefab that can be spawned, of those that match a query.
func (in *Inspector) Spawnables(query string) []Spawnable {
	all := slices.Clone(shapes)
	for _, prefab := range slices.Sorted(slices.Values(in.Frame.Library().PrefabNames())) {
		all = append(all, Spawnable{document.Stem(prefab), `"prefab":` + jsontree.Encode(prefab), 0.02})
	}
	all = slices.DeleteFunc(all, func(s Spawnable) bool { return !search.Matches(s.Name, query) })
	if query != "" {
		slices.SortStableFunc(all, func(a, b Spawnable) int {
			return search.Rank(a.Name, query) - search.Rank(b.Name, query)
		})
	}
	return all
}

// StartSpawning spawns something at the next click in the world, and at more while Shift is held.
func (in *Inspector) StartSpawning(s Spawnable) {
	in.awaitClick("Click where the "+s.Name+" goes. Hold Shift for more; Esc cancels.", func(hit viewport.Hit) {
		in.spawn(s, hit)
		if in.input.Shift {
			in.StartSpawning(s)
		}
	})
}

// spawn puts something on a surface, facing the camera.
func (in *Inspector) spawn(s Spawnable, hit viewport.Hit) {
	name := s.Name
	for number := 2; in.Frame.Find(name) != 0 || strings.HasPrefix(name, "player"); number++ {
		name = "new_" + s.Name + strconv.Itoa(number)
	}
	yaw, _ := geom.YawPitch(in.lens.Position.Sub(hit.Position))
	place := hit.Position.Add(geom.Up(s.lift)).AddScaled(hit.Normal.Flat(), 0.6)
	entry := fmt.Sprintf(`{%s,"position":%s,"rotation":[0,%.0f,0]}`, s.keys, vectorJSON(place), yaw/geom.Degree)
	if in.Set(name+".spawn", entry) {
		in.Inspect(name)
	}
}
