package physics

import (
	"math/bits"
	"slices"

	"tumbledown/sim/physics/internal/store"
)

// groupSize is the bodies after which a group takes no more islands. Unless
// one island is larger, its contacts then stay in a core's cache for all the passes.
const groupSize = 256

// group is some islands that take as many substeps, and are solved together to fill the solver's lanes.
type group struct {
	substeps, iterations int
	touches              int
	bodies, joints, runs span
}

// touchRun is some touches in a row that are of one group. Runs are mostly long, so they are sorted in their stead.
type touchRun struct{ group, start, end int32 }

// span is a group's part of a list that is sorted by group.
type span struct{ start, length int32 }

func (s span) of(list []int32) []int32 { return list[s.start : s.start+s.length] }

// reserve gives a span, whose length has been counted, its place at the end of a list, and empties it.
func (s *span) reserve(list *[]int32) {
	start, length := len(*list), int(s.length)
	*list = slices.Grow(*list, length)[:start+length]
	*s = span{start: int32(start)}
}

func (s *span) add(list []int32, slot int32) {
	list[s.start+s.length] = slot
	s.length++
}

// groupIslands puts the islands into groups, and sorts their bodies,
// joints and runs of touches by group, otherwise in order.
func (w *World) groupIslands() {
	w.openGroups()
	groupOf := func(member int32) *group { return &w.groups[w.groupOf[member]] }
	for _, e := range w.islandJoints {
		groupOf(e.member).joints.length++
	}
	w.findRuns()
	w.groupedRuns = w.groupedRuns[:0]
	w.groupedBodies = w.groupedBodies[:0]
	w.groupedJoints = w.groupedJoints[:0]
	for i := range w.groups {
		g := &w.groups[i]
		g.bodies.reserve(&w.groupedBodies)
		g.joints.reserve(&w.groupedJoints)
		g.runs.reserve(&w.groupedRuns)
	}
	for i := range int32(len(w.members)) {
		groupOf(i).bodies.add(w.groupedBodies, w.members[i].body)
	}
	for _, e := range w.islandJoints {
		groupOf(e.member).joints.add(w.groupedJoints, e.slot)
	}
	for i, run := range w.runs {
		w.groups[run.group].runs.add(w.groupedRuns, int32(i))
	}
}

// findRuns parts the touches into runs, and counts each group's.
func (w *World) findRuns() {
	w.runs = w.runs[:0]
	for start := 0; start < len(w.touches); {
		group, end := w.groupOf[w.touches[start].member], start+1
		for end < len(w.touches) && w.groupOf[w.touches[end].member] == group {
			end++
		}
		w.runs = append(w.runs, touchRun{group, int32(start), int32(end)})
		w.groups[group].runs.length++
		w.groups[group].touches += end - start
		start = end
	}
}

// openGroups gives every member a group, and counts each group's bodies.
func (w *World) openGroups() {
	w.groups = w.groups[:0]
	store.Resize(&w.groupOf, len(w.members))
	var latest [8]int32 // by the logarithm of its substeps: one more than a group's number
	for i := range w.members {
		m := &w.members[i]
		if m.island != int32(i) {
			w.groupOf[i] = w.groupOf[m.island]
			continue
		}
		substeps := m.chooseSubsteps()
		open := &latest[bits.TrailingZeros(uint(substeps))]
		iterations, alone := m.chooseIterations(), int32(0)
		if iterations > 0 { // Others in its group would have a say in when it has converged.
			open = &alone
		}
		if *open == 0 || w.groups[*open-1].bodies.length >= groupSize {
			w.groups = append(w.groups, group{substeps: substeps, iterations: iterations})
			*open = int32(len(w.groups))
		}
		w.groupOf[i] = *open - 1
		w.groups[*open-1].bodies.length += m.size
	}
}
