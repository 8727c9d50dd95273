// Package simtest lets a test build a small level and play it as a player would, through input alone.
// Every tick is also rolled back and simulated again. It is for the game's features and for those of other modules.
// It imports sim and assets, and only tests import it.
//
//	g := simtest.Arena(t).Player(0, simtest.At(0, 0)).Prop("crate", simtest.At(0, -2))
//	g.Grab(0, "crate")
//	g.WantHolder("crate", 0)
//
// Another module adds its systems with [Game.Extend], and its levels, prefabs and sounds with [Game.Content]:
//
//	g := simtest.Level(t, "chasm", 1).Extend(hook.System).Content(hook.Content)
//	g.PressAction(0, "hook")
//	g.WantEvents("hooked", "player0", 1)
package simtest

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Game is a level and a match in it. The level loads when it is first played or asked about.
type Game struct {
	t                           testing.TB
	entities, settings, configs []string // JSON
	levelName                   string   // in place of those three
	players                     int
	systems                     []world.System
	content                     []fs.FS

	level    *assets.Level
	frame    *world.Frame
	rollback *sim.RollbackCheck
	input    world.Input
	aims     map[int]string // what each player looks at
	events   []world.Event
	watchers []func()
}

// Void begins a level with nothing in it.
func Void(tb testing.TB) *Game {
	tb.Helper()
	return &Game{t: tb, aims: map[int]string{}}
}

// Arena begins a level with a "floor", 200 m square, whose top is at height 0. A level with an enemy bakes
// its navmesh, which at this size takes about 0.3 s: see [Game.CoarseNavmesh].
func Arena(tb testing.TB) *Game {
	tb.Helper()
	return Void(tb).Box("floor", geom.Up(-0.5), geom.V(200, 1, 200))
}

// Level begins a match in a built-in level or a level file, to which nothing can be added.
func Level(tb testing.TB, name string, players int) *Game {
	tb.Helper()
	g := Void(tb)
	g.levelName = name
	g.players = players
	return g
}

// At returns a place on the arena's floor. What is not turned faces −Z.
func At(x, z float32) geom.Vec3 { return geom.V(x, 0, z) }

// JSON writes a vector as levels and commands do.
func JSON(v geom.Vec3) string { return fmt.Sprintf("[%g,%g,%g]", v.X, v.Y, v.Z) }

// Entry adds an entity, given as JSON that is formatted as by [fmt.Sprintf].
func (g *Game) Entry(format string, args ...any) *Game {
	g.t.Helper()
	return g.add(&g.entities, fmt.Sprintf(format, args...))
}

// Settings adds members to the level's settings, such as `"fall_y": -5`.
func (g *Game) Settings(members string) *Game {
	g.t.Helper()
	return g.add(&g.settings, members)
}

// Config overrides keys of a config, such as Config("systems", `"enemy": false`).
func (g *Game) Config(name, members string) *Game {
	g.t.Helper()
	return g.add(&g.configs, fmt.Sprintf("%q: {%s}", name, members))
}

func (g *Game) add(list *[]string, json string) *Game {
	g.t.Helper()
	g.mustBeUnloaded(json)
	if g.levelName != "" {
		g.t.Fatalf("the level %s is whole, so %s cannot be added to it", g.levelName, json)
	}
	*list = append(*list, json)
	return g
}

// Extend adds the systems of another module.
func (g *Game) Extend(systems ...world.System) *Game {
	g.t.Helper()
	g.mustBeUnloaded("systems")
	g.systems = append(g.systems, systems...)
	return g
}

// Content adds the levels, prefabs and sounds of another module, laid out as for [assets.NewGame].
func (g *Game) Content(content fs.FS) *Game {
	g.t.Helper()
	g.mustBeUnloaded("content")
	g.content = append(g.content, content)
	return g
}

func (g *Game) mustBeUnloaded(what string) {
	g.t.Helper()
	if g.level != nil {
		g.t.Fatalf("the level has loaded, so it is too late to add %s", what)
	}
}

// CoarseNavmesh makes the navmesh quick to bake, for a test whose enemy finds no paths.
func (g *Game) CoarseNavmesh() *Game {
	g.t.Helper()
	return g.Config("navmesh", `"cell_size": 4`)
}

// Player adds the next player, at a spawn point of their own.
func (g *Game) Player(number int, position geom.Vec3) *Game {
	g.t.Helper()
	if number != g.players {
		g.t.Fatalf("add player %d before player %d", g.players, number)
	}
	g.players++
	return g.Prop(fmt.Sprint("spawn", number), position)
}

// Prop adds a prefab, built in or of [Game.Content]: the one that is named like it, less any digits at the end.
// Components are members of the entry's "components", such as `"body": {"mass": 40}`.
func (g *Game) Prop(name string, position geom.Vec3, components ...string) *Game {
	g.t.Helper()
	return g.Entry(`{"name": %q, "prefab": %q, "position": %s, "components": {%s}}`,
		name, strings.TrimRight(name, "0123456789"), JSON(position), strings.Join(components, ", "))
}

// Box adds a box around its origin, which is static unless its components have a body.
func (g *Game) Box(name string, center, size geom.Vec3, components ...string) *Game {
	g.t.Helper()
	return g.collider(name, center, `"size": `+JSON(size), components)
}

// Trigger adds a box that notices bodies and does not stop them.
func (g *Game) Trigger(name string, center, size geom.Vec3, components ...string) *Game {
	g.t.Helper()
	return g.collider(name, center, `"trigger": true, "size": `+JSON(size), components)
}

// Ball adds a sphere around its origin, which is static unless its components have a body.
func (g *Game) Ball(name string, center geom.Vec3, radius float32, components ...string) *Game {
	g.t.Helper()
	return g.collider(name, center, fmt.Sprintf(`"shape": "sphere", "radius": %g`, radius), components)
}

func (g *Game) collider(name string, center geom.Vec3, keys string, components []string) *Game {
	g.t.Helper()
	return g.Entry(`{"name": %q, "position": %s, "components": {"collider": {%s}, %s}}`,
		name, JSON(center), keys, strings.Join(components, ", "))
}

// Load loads the level if that has yet to be done, and returns why it cannot be.
func (g *Game) Load() error {
	if g.frame != nil {
		return nil
	}
	level, err := g.open(assets.NewGame(sim.NewGame(g.systems...), g.content...))
	if err != nil {
		return err
	}
	g.level = level
	f, err := level.Load(g.players)
	if err != nil {
		return err
	}
	g.frame = f
	g.rollback = sim.NewRollbackCheck(f, rollbackDepth)
	return nil
}

func (g *Game) open(game *assets.Game) (*assets.Level, error) {
	if g.levelName != "" {
		return game.Open(g.levelName)
	}
	const layout = "{\"format\": 1, \"settings\": {%s}, \"configs\": {%s}, \"entities\": [\n%s\n]}"
	settings, configs := strings.Join(g.settings, ", "), strings.Join(g.configs, ", ")
	return game.FromText("test.json", fmt.Appendf(nil, layout, settings, configs, strings.Join(g.entities, ",\n"))), nil
}

// Frame returns the match as it is now. Only read it: a change that is not input fails the rollback check.
func (g *Game) Frame() *world.Frame {
	if err := g.Load(); err != nil {
		g.t.Fatal(err)
	}
	return g.frame
}
