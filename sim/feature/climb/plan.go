package climb

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Condition is a crag's weather.
type Condition uint8

// The conditions. Only a climb's first crag is clear.
const (
	Clear Condition = iota
	Ice
	Darkness
	LowGravity
	SwingingBucket

	conditions = iota
)

// Words returns what the inspector calls them.
func (Condition) Words() []string {
	return []string{"clear", "ice", "darkness", "low gravity", "swinging bucket"}
}

// Plan is what the seed picks for one crag of a climb.
type Plan struct {
	Stage     int32           `help:"Its level's place in the campaign."`
	Place     int32           `help:"Which of its places the bucket hangs at."`
	Monsters  [3]world.Prefab `help:"The kinds that live there."`
	Condition Condition       `help:"Its weather."`
}

// The things that are left to chance. Each has its own dice, so that none depends on how often another was thrown.
const (
	forRoute = iota
	forPlan
	forFinds
	forDens
	forStashes
)

func (p *party) dice(purpose, salt int) *geom.Random {
	seed := geom.Random(p.seed)
	mixed := geom.Random(seed.Uint64() + uint64(p.number)<<40 + uint64(purpose)<<32 + uint64(salt))
	dice := geom.Random(mixed.Uint64())
	return &dice
}

func shuffle[T any](dice *geom.Random, items []T) {
	for i := range items {
		j := i + dice.Below(len(items)-i)
		items[i], items[j] = items[j], items[i]
	}
}

// planFor picks what varies in a level, as the party's present crag.
func (p *party) planFor(level *world.Frame) Plan {
	stage := level.Library().Stage()
	dice, plan := p.dice(forPlan, stage), Plan{Stage: int32(stage)}
	plan.Place = int32(dice.Below(max(Places.Len(level), 1)))
	_, crag := liftOf(level)
	if crag.Summit {
		return plan
	}
	kinds := slices.Clone(ecs.Listed(crag.Monsters[:]))
	shuffle(dice, kinds)
	copy(plan.Monsters[:2+dice.Below(2)], kinds)
	if p.number > 1 {
		plan.Condition = Condition(1 + dice.Below(conditions-1))
	}
	return plan
}

// offer returns the two levels that the party may have as its present crag, which may be the same one.
// It reports false if the campaign has none.
func (p *party) offer(library *world.Library) (choices [2]Plan, found bool) {
	var fresh, visited []*world.Frame
	for stage, level := range library.Stages() {
		switch _, crag := liftOf(level.Start); {
		case crag == nil || crag.Summit != (p.number > Length):
		case p.hasVisited(stage):
			visited = append(visited, level.Start)
		default:
			fresh = append(fresh, level.Start)
		}
	}
	dice := p.dice(forRoute, 0)
	shuffle(dice, fresh)
	shuffle(dice, visited)
	levels := slices.Concat(fresh, visited)
	if len(levels) == 0 {
		return choices, false
	}
	return [2]Plan{p.planFor(levels[0]), p.planFor(levels[1%len(levels)])}, true
}

func (p *party) hasVisited(stage int) bool { return slices.Contains(p.visited[:], visit{int32(stage)}) }

func (p *party) visit(stage int) {
	if count := len(ecs.Listed(p.visited[:])); count < len(p.visited) && !p.hasVisited(stage) {
		p.visited[count] = visit{int32(stage)}
	}
}
