// Package bench makes the benchmark scenes and times them. The same scenes serve the determinism tests.
// It imports sim and assets.
package bench

import (
	"fmt"
	"slices"
	"strings"

	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/bot"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Scene is a benchmark: a frame to start from, and how long to run it.
type Scene struct {
	Name  string
	Ticks int
	Load  func() (*world.Frame, error)
}

// Prepare returns a scene's first frame and each tick's input. Any players are bots,
// which play it here once, so that their thinking is no part of what is timed.
func (s Scene) Prepare() (*world.Frame, []world.Input, error) {
	start, err := s.Load()
	if err != nil {
		return nil, nil, err
	}
	inputs, crowd := make([]world.Input, s.Ticks), bot.NewCrowd(1, bot.Wander)
	if _, climbing := climb.Status(start); climbing {
		crowd = bot.NewCrowd(1, bot.Team)
	}
	for f, i := start.Clone(), 0; i < len(inputs) && player.Players.Len(f) > 0; i++ {
		crowd.Fill(f, &inputs[i])
		f.Step(&inputs[i])
	}
	return start, inputs, nil
}

// Scenes returns every scene.
func Scenes() []Scene {
	return []Scene{
		{"pyramid", 600, func() (*world.Frame, error) { return pyramid(20).load(false) }},
		{"pile", 600, func() (*world.Frame, error) { return pile(10, 10).load(false) }},
		{"chains", 600, func() (*world.Frame, error) { return chains(32, 11).load(false) }},
		{"pile_100", 600, func() (*world.Frame, error) { return pile(2, 5).load(false) }},
		{"pile_300", 600, func() (*world.Frame, error) { return pile(5, 6).load(false) }},
		{"pile_3000", 600, func() (*world.Frame, error) { return pile(15, 20).load(false) }},
		{"pile_10000", 600, func() (*world.Frame, error) { return pile(25, 40).load(false) }},
		{"beside_pile", 600, func() (*world.Frame, error) { return pile(10, 10).withPlayer(geom.V(30, 0, 0)) }},
		{"in_pile", 600, func() (*world.Frame, error) { return pile(10, 10).withPlayer(geom.Up(13)) }},
		{"asleep_10000", 600, sleepers},
		{"ragdolls", 90, ragdolls},
		{"dungeon", 3600, func() (*world.Frame, error) { return builtIn("dungeon", 4) }},
		{"dungeon_16", 3600, func() (*world.Frame, error) { return builtIn("dungeon", 16) }},
		{"climb", 3600, func() (*world.Frame, error) { return crumbling(3) }},
		{"climb_last", 3600, func() (*world.Frame, error) { return crumbling(climb.Length) }},
	}
}

// entries is a level's entities, as JSON.
type entries []string

func (e *entries) add(name string, at geom.Vec3, rest string) {
	*e = append(*e, fmt.Sprintf(`{"name":%q,"position":[%g,%g,%g],%s}`, name, at.X, at.Y, at.Z, rest))
}

func (e *entries) addWall(name string, at, size geom.Vec3) {
	e.add(name, at, fmt.Sprintf(`"components":{"collider":{"size":[%g,%g,%g]}}`, size.X, size.Y, size.Z))
}

func (e *entries) addBody(at geom.Vec3, collider string) {
	e.add(fmt.Sprint("b", len(*e)), at, `"components":{"body":{},"collider":`+collider+`}`)
}

func (e entries) load(sleep bool) (*world.Frame, error) {
	text := fmt.Sprintf(`{"settings":{"sleep":%t},"entities":[%s]}`, sleep, strings.Join(e, ",\n"))
	level := assets.FromText("benchmark scene", []byte(text))
	return sim.Load(level.File, level, 0)
}

// withPlayer loads the entities, awake, with one player.
func (e entries) withPlayer(at geom.Vec3) (*world.Frame, error) {
	e.add("start", at, `"prefab":"spawn"`)
	f, err := e.load(false)
	if err == nil {
		err = f.Apply(world.Command{Kind: world.Join})
	}
	return f, err
}

func ground() (e entries) {
	e.addWall("ground", geom.Up(-1), geom.V(300, 2, 300))
	return e
}

// pyramid is one wall of cubes, with a base of the given width.
func pyramid(base int) entries {
	e := ground()
	for row := range base {
		for column := range base - row {
			e.addBody(geom.V(float32(2*column+row+1-base)/2, float32(row)+0.5, 0), `{"size":[1,1,1]}`)
		}
	}
	return e
}

// pile is ten layers of cubes, spheres and capsules, about to fall into a pen.
func pile(columns, rows int) entries {
	const layers, spacing = 10, 1.2
	shapes := [...]string{
		`{"size":[0.8,0.8,0.8]}`, `{"shape":"sphere","radius":0.4}`, `{"shape":"capsule","radius":0.25,"height":1.1}`,
	}
	e := ground()
	half := geom.V(float32(columns), 0, float32(rows)).Scale(spacing / 2)
	// to the walls' middles; in proportion, so that every pile is as deep
	pen := half.Scale(7.0 / 6).Add(geom.V(0.5, 0, 0.5))
	for _, side := range []float32{-1, 1} {
		e.addWall(fmt.Sprint("x", side), geom.V(side*pen.X, 10, 0), geom.V(1, 20, pen.Z+pen.Z+1))
		e.addWall(fmt.Sprint("z", side), geom.V(0, 10, side*pen.Z), geom.V(pen.X+pen.X+1, 20, 1))
	}
	random := geom.Random(1)
	for i := range layers * columns * rows {
		cell := geom.V(float32(i/rows%columns), float32(i/rows/columns), float32(i%rows))
		corner := geom.V(spacing/2+random.Between(-0.1, 0.1), 1, spacing/2+random.Between(-0.1, 0.1)).Sub(half)
		e.addBody(corner.AddScaled(cell, spacing), shapes[i%len(shapes)])
	}
	return e
}

// chains is chains of capsules that start level, and swing down from the world.
func chains(count, links int) (e entries) {
	for chain := range count {
		to := "null"
		for link := range links {
			name := fmt.Sprintf("c%dl%d", chain, link)
			e.add(name, geom.V(0.3, 10, float32(chain)).AddScaled(geom.V(0.6, 0, 0), float32(link)),
				`"rotation":[0,0,-90],"components":{"collider":{"shape":"capsule","radius":0.1,"height":0.6},`+
					`"body":{},`+
					`"joints":[{"type":"character","anchor":[0,-0.3,0],"to":`+to+`}]}`)
			to = `"` + name + `"`
		}
	}
	return e
}

// sleepers is ten thousand cubes that have come to rest.
func sleepers() (*world.Frame, error) {
	e := ground()
	for i := range 10_000 {
		e.addBody(geom.V(float32(i/100*2-100), 0.5, float32(i%100*2-100)), `{"size":[1,1,1]}`)
	}
	f, err := e.load(true)
	if err == nil {
		settle(f)
	}
	return f, err
}

func settle(f *world.Frame) {
	for range 90 {
		f.Step(&world.Input{})
	}
}

func builtIn(name string, players int) (*world.Frame, error) {
	level, err := assets.Open(name)
	if err != nil {
		return nil, err
	}
	return sim.Load(level.File, level, players)
}

// ragdolls is the hall with a player in it, just as the enemy and both dummies are knocked flying.
func ragdolls() (*world.Frame, error) {
	f, err := builtIn("hall", 1)
	if err != nil {
		return nil, err
	}
	settle(f)
	for _, name := range []string{"enemy", "dummy1", "dummy2"} {
		ragdoll.SetRagdoll.Raise(f, ragdoll.Request{Character: f.Find(name), Active: true})
		ragdoll.Push(f, f.Find(name), geom.V(0, 3, -3))
	}
	return f, nil
}

// crumbling is a crag of the climb of seed 1, which four bots have worked at for a while, just as its slabs start to
// fall. They have brought a statue from each crag below.
func crumbling(crag int) (*world.Frame, error) {
	const headStart = 45 // s
	game := assets.NewGame(sim.NewGame())
	save := climb.Save{Seed: 1, Crag: crag, Cargo: slices.Repeat([]string{"statue"}, crag-1)}
	f, err := game.Climb(save, "", game.Crags()).Load(4)
	if err != nil {
		return nil, err
	}
	crowd := bot.NewCrowd(1, bot.Team)
	var input world.Input
	for range world.Ticks(headStart) {
		crowd.Fill(f, &input)
		f.Step(&input)
	}
	return f, f.Apply(world.Command{Kind: world.Set, Path: "config.climb.calm_time", Value: fmt.Sprint(headStart + 3)})
}
