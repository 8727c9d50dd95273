package climb

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"

	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// Save is a climb as it stood on arriving at a crag. With only a Seed and a Tier, it is a new one.
type Save struct {
	Seed    uint64   `json:"seed,string"`
	Tier    int      `json:"tier,omitempty"`
	Crag    int      `json:"crag,omitempty"`  // its number, from 1
	Level   string   `json:"level,omitempty"` // that crag's built-in name or file
	Visited []string `json:"visited,omitempty"`
	Spent   int      `json:"spent,omitempty"` // ropes
	Seconds float32  `json:"seconds,omitempty"`
	Cargo   []string `json:"cargo,omitempty"` // prefabs
	Tallies []Tally  `json:"tallies,omitempty"`

	Unranked bool `json:"unranked,omitempty"` // it earns nothing
}

// Start is a [Save] as a level has it, with the levels that the climb may use. The pool stands before any other
// level, since levels are numbered as they are read, and the seed's picks go by those numbers.
type Start struct {
	Seed    world.Text              `default:"1" help:"A whole number, as text. It picks the crags, and all that varies in them."`
	Tier    int32                   `default:"1" valid:"1 to 5" help:"The difficulty, from 1 to 5. Each tier makes the lift heavier and the time shorter."`
	Pool    [100]world.Level        `help:"The crags to pick from, and a summit."`
	Crag    int32                   `default:"1" valid:"1 to 6" help:"The number of the crag to begin at."`
	Level   world.Level             `help:"The level of the crag to begin at. Left out, the seed picks it."`
	Visited [Length]world.Level     `help:"Crags that are offered again only if there are too few others."`
	Spent   int32                   `valid:"0 to 3" help:"The ropes that have been spent."`
	Seconds float32                 `valid:"0 up" unit:"s" help:"How long the climb has taken so far."`
	Cargo   [maxCargo]world.Prefab  `help:"What is on the lift."`
	Tallies [world.MaxPlayers]Tally `help:"Who has done what so far."`

	Unranked bool `help:"It earns nobody a tier, a hat or a score."`
}

// Starts is the component for a [Start].
var Starts = ecs.NewComponent[Start]("climb", "Makes its level a climb, which goes to its first crag at once.")

// LevelText returns the level that goes on from a save, among a pool of levels. A crag of the save that is no longer
// in the pool gives way to another.
func (s Save) LevelText(pool []string) []byte {
	isGone := func(level string) bool { return !slices.Contains(pool, level) }
	s.Visited = slices.DeleteFunc(slices.Clone(s.Visited), isGone)
	if isGone(s.Level) {
		s.Level = ""
	}
	start, _ := json.Marshal(struct { // Plain data cannot fail.
		Save
		Pool []string `json:"pool"`
	}{s, pool})
	return []byte(`{"format": 1, "name": "The climb", "entities": [` + "\n" +
		`{"name": "climb", "components": {"climb": ` + string(start) + "}}]}\n")
}

// PoolOf returns the pool of a level that [Save.LevelText] has made. Any other level has none.
func PoolOf(levelText []byte) []string {
	var level struct {
		Entities [1]struct {
			Components struct{ Climb struct{ Pool []string } }
		}
	}
	_ = json.Unmarshal(levelText, &level) // It is some other level.
	return level.Entities[0].Components.Climb.Pool
}

// Progress returns the save of the crag that a frame is on. It reports false if that is no part of a climb, as a crag
// that is played by itself is not, and once the climb has ended.
func Progress(f *world.Frame) (Save, bool) {
	c, on := current(f)
	if !on || c.phase == Ended || f.Entered() == 0 {
		return Save{}, false
	}
	p := &c.arrived
	save := Save{
		Seed: p.seed, Tier: int(p.tier), Crag: int(p.number), Spent: int(Ropes - p.ropes), Seconds: p.ticks.Seconds(),
		Tallies: slices.Clone(ecs.Listed(p.tallies[:])), Unranked: isUnranked(f),
	}
	stages, here := f.Library().Stages(), f.Library().Stage()
	save.Level = stages[here].Names[0] // A level that has been entered was named by another.
	for _, visited := range ecs.Listed(p.visited[:]) {
		if int(visited.stage) != here {
			save.Visited = append(save.Visited, stages[visited.stage].Names[0])
		}
	}
	for _, prefab := range ecs.Listed(p.cargo[:]) {
		save.Cargo = append(save.Cargo, f.Library().String(world.Text(prefab)))
	}
	return save, true
}

// isUnranked reports whether the level that a game began in says so.
func isUnranked(f *world.Frame) bool {
	if stages := f.Library().Stages(); len(stages) > 0 {
		for _, start := range Starts.All(stages[0].Start) {
			return start.Unranked
		}
	}
	return false
}

func checkStart(f *world.Frame, e ecs.Entity) error {
	if _, err := strconv.ParseUint(f.Library().String(Starts.Get(f, e).Seed), 10, 64); err != nil {
		return errors.New(`its "seed" must be a whole number from 0, in quotes`)
	}
	return nil
}

// setOut leaves for the first crag.
func (s *Start) setOut(f *world.Frame) {
	library := f.Library()
	p := party{
		tier: s.Tier, number: s.Crag, ropes: Ropes - s.Spent, ticks: world.Ticks(s.Seconds),
		cargo: s.Cargo, tallies: s.Tallies,
	}
	p.seed, _ = strconv.ParseUint(library.String(s.Seed), 10, 64) // It has been checked.
	for _, level := range ecs.Listed(s.Visited[:]) {
		p.visit(library.StageOf(level))
	}
	choices, found := p.offer(library)
	if !found {
		return
	}
	stage := int(choices[0].Stage)
	if saved := library.StageOf(s.Level); saved >= 0 && Crags.Len(library.Stages()[saved].Start) > 0 {
		stage = saved
	}
	p.leaveFor(f, stage)
}
