package world

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tumbledown/internal/jsontree"
)

const noSystem = -1

// schedule puts systems in the order of the tick. It knows each by its index.
type schedule struct {
	names         []string
	after, before []int   // the system that each names, or noSystem
	follows       [][]int // the systems that must run before each
	order         []int
}

// tickOrder returns the indexes of systems in the order that they run.
// It panics if one names a system that is not there, or if no order suits them all.
func tickOrder(systems []System, definitions []Definition) []int {
	s := schedule{names: User.Names(definitions), follows: make([][]int, len(systems))}
	previous := noSystem
	for i, system := range systems {
		after := findNeighbour(definitions, i, "after", system.After)
		before := findNeighbour(definitions, i, "before", system.Before)
		s.after = append(s.after, after)
		s.before = append(s.before, before)
		s.require(after, i)
		s.require(i, before)
		if after == noSystem && before == noSystem {
			s.require(previous, i)
			previous = i
		}
	}
	wanted := make([]int, len(systems))
	for i := range wanted {
		wanted[i] = i
	}
	slices.SortStableFunc(wanted, func(a, b int) int { return cmp.Compare(s.slot(a), s.slot(b)) })
	for _, system := range wanted {
		s.add(system, nil)
	}
	return s.order
}

// findNeighbour returns the system that another names. One that hides a built-in system can still name that.
func findNeighbour(definitions []Definition, of int, side, name string) int {
	if name == "" {
		return noSystem
	}
	self, others := definitions[of], slices.Delete(slices.Clone(definitions), of, of+1)
	index, err := jsontree.Match("system", name, self.Origin.Names(others))
	if err != nil {
		panic(fmt.Sprintf("world: the system %q is to run %s an %v", self.Name, side, err))
	}
	return slices.Index(definitions, others[index])
}

func (s *schedule) require(first, second int) {
	if first != noSystem && second != noSystem {
		s.follows[second] = append(s.follows[second], first)
	}
}

// slot says roughly where a system goes. Each that names no other has three: for those before it, itself, and those
// after it.
func (s *schedule) slot(system int) int {
	side := 0
	for range s.names {
		switch {
		case s.after[system] != noSystem:
			system = s.after[system]
			side = 1
		case s.before[system] != noSystem:
			system = s.before[system]
			side = -1
		default:
			return 3*system + side
		}
	}
	return 3 * len(s.names) // They name only one another.
}

// add appends a system to the order, after all that it follows. Waiting are those that follow it, the nearest last.
func (s *schedule) add(system int, waiting []int) {
	if slices.Contains(s.order, system) {
		return
	}
	if start := slices.Index(waiting, system); start >= 0 {
		var cycle []string
		for _, member := range append(waiting[start:], system) {
			cycle = append(cycle, s.names[member])
		}
		panic("world: After and Before put the systems in a cycle: " + strings.Join(cycle, " after "))
	}
	for _, earlier := range s.follows[system] {
		s.add(earlier, append(waiting, system))
	}
	s.order = append(s.order, system)
}
