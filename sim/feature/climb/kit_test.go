package climb_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

// The test crag is 28 m square. Its lift is at +Z, its bucket near that at +X, and its dens are far from both.
var (
	onDeck   = geom.V(-1, 0, 16)
	onFloor  = geom.V(0, 0, 8)
	atLip    = geom.V(13.5, 0, 8)
	inBucket = geom.V(15.8, -1.2, 8)
	inPit    = geom.V(40, -19.9, 0)
)

// cragEntities returns the test crag. Members are added to those of its component "crag".
func cragEntities(members string) []string {
	entities := []string{
		`{"name": "lift", "prefab": "crag_lift", "position": [0, 0, 16], "components": {"crag": {` + members + `}}}`,
		`{"name": "place", "prefab": "bucket_place", "position": [14, 0, 8], "rotation": [0, -90, 0]}`,
	}
	for i := range 49 {
		entities = append(entities, fmt.Sprintf(`{"name": "slab%d", "position": [%d, 0, %d], "components":
			{"slab": {}, "collider": {"size": [4, 1, 4], "offset": [0, -0.5, 0]}}}`, i, 4*(i%7-3), 4*(i/7-3)))
	}
	for i := range 5 {
		entities = append(entities,
			fmt.Sprintf(`{"name": "den%d", "position": [%d, 0, -11], "components": {"den": {}}}`, i, 4*i-11),
			fmt.Sprintf(`{"name": "stash%d", "position": [-11, 0, %d], "components": {"stash": {"holds": 120}}}`,
				i, 3*i-2))
	}
	return entities
}

const ogres = `"monsters": ["ogre"]`

// practice begins the test crag by itself. Nobody has joined.
func practice(t *testing.T) *simtest.Game {
	t.Helper()
	g := simtest.Void(t).Config("navmesh", `"cell_size": 0.4`)
	for _, entity := range cragEntities(ogres) {
		g.Entry("%s", entity)
	}
	return g
}

// crags returns levels "a", "b" and so on, which are the test crag with short rides.
func crags(count int, members string) (fstest.MapFS, []string) {
	files, names := fstest.MapFS{}, []string{}
	for i := range count {
		name := string(rune('a' + i))
		names = append(names, name)
		files["levels/"+name+".json"] = &fstest.MapFile{Data: fmt.Appendf(nil,
			`{"name": %q, "configs": {"navmesh": {"cell_size": 0.4}, "climb": {"ride_time": 1.5}}, "entities": [%s]}`,
			name, strings.Join(cragEntities(members), ","))}
	}
	return files, names
}

// climbing begins a climb of three test crags. Members are added to those of its component "climb".
func climbing(t *testing.T, members string) *simtest.Game {
	t.Helper()
	files, _ := crags(3, ogres)
	return simtest.Void(t).Content(files).
		Entry(`{"components": {"climb": {"pool": ["a", "b", "c", "summit"], %s}}}`, members)
}

func join(g *simtest.Game, players int) *simtest.Game {
	for number := range players {
		g.Join(number)
	}
	g.Step(1)
	return g
}

func status(g *simtest.Game) climb.Report {
	report, _ := climb.Status(g.Frame())
	return report
}

func monsters(g *simtest.Game) (names []string, mass float32) {
	for e := range monster.Monsters.All(g.Frame()) {
		names = append(names, g.Frame().Name(e))
		mass += g.Frame().Mass(e)
	}
	return names, mass
}

func props(g *simtest.Game) (names []string, mass float32) {
	f := g.Frame()
	for e := range grab.Grabbables.All(f) {
		if !ragdoll.Limbs.Has(f, e) && !monster.Monsters.Has(f, e) {
			names = append(names, f.Name(e))
			mass += f.Mass(e)
		}
	}
	return names, mass
}

func spawn(g *simtest.Game, name, prefab string, at geom.Vec3, components string) {
	g.Set(name+".spawn", fmt.Sprintf(`{"prefab": %q, "position": %s, "components": {%s}}`,
		prefab, simtest.JSON(at), components))
}

// fill puts one heavy crate into the bucket.
func fill(g *simtest.Game, mass float32) {
	spawn(g, "weight", "crate", inBucket, fmt.Sprintf(`"body": {"mass": %g}`, mass))
	g.Wait(0.5)
}

// kickBrake has player 0 kick at the lift's rail, from a place on its deck.
func kickBrake(g *simtest.Game, from geom.Vec3) {
	g.Put("player0", from)
	g.Look(0, 90, 0)
	g.Kick(0)
}
