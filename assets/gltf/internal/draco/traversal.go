package draco

import "slices"

// A traversal is the order in which attributes store their entries: one for each vertex of a table.
type traversal struct {
	*cornerTable
	reachedAt []int32 // of each entry: the corner at which its vertex was reached
	entries   []int32 // of each vertex
	seen      []bool  // of each face
}

func traverse(table *cornerTable, byDegree bool) *traversal {
	t := &traversal{
		cornerTable: table,
		entries:     slices.Repeat([]int32{none}, len(table.leftmost)),
		seen:        make([]bool, len(table.vertex)/3),
	}
	spread := t.depthFirst
	if byDegree {
		spread = (&degreeQueue{traversal: t, degrees: make([]int32, len(t.entries))}).spread
	}
	for c := int32(0); int(c) < len(t.vertex); c += 3 {
		if t.isOpen(c) {
			t.visit(next(c))
			t.visit(previous(c))
			spread(c)
		}
	}
	return t
}

func (t *traversal) entry(c int32) int32 { return t.entries[t.vertex[c]] }

// isOpen reports whether there is a corner, and its face is yet to be seen.
func (t *traversal) isOpen(c int32) bool { return c != none && !t.seen[c/3] }

// visit gives a corner's vertex the next entry, and reports true, unless it has one.
func (t *traversal) visit(c int32) bool {
	if t.entry(c) != none {
		return false
	}
	t.entries[t.vertex[c]] = int32(len(t.reachedAt))
	t.reachedAt = append(t.reachedAt, c)
	return true
}

func (t *traversal) depthFirst(start int32) {
	for stack := []int32{start}; len(stack) > 0; {
		c := pop(&stack)
		if !t.isOpen(c) {
			continue
		}
		t.seen[c/3] = true
		isNew := t.visit(c)
		if !isNew || t.onBoundary(t.vertex[c]) {
			stack = append(stack, t.left(c))
		}
		stack = append(stack, t.right(c))
	}
}

// A degreeQueue goes first to the vertices that the most faces can predict.
type degreeQueue struct {
	*traversal
	degrees []int32    // of each vertex: how many faces have led to it
	stacks  [3][]int32 // of corners, by priority, where 0 is first
}

func (q *degreeQueue) spread(start int32) {
	q.stacks[0] = append(q.stacks[0], start)
	for {
		first := slices.IndexFunc(q.stacks[:], func(stack []int32) bool { return len(stack) > 0 })
		if first < 0 {
			return
		}
		if c := pop(&q.stacks[first]); q.isOpen(c) {
			q.seen[c/3] = true
			q.visit(c)
			q.push(q.left(c))
			q.push(q.right(c))
		}
	}
}

func (q *degreeQueue) push(c int32) {
	if !q.isOpen(c) {
		return
	}
	priority := 0
	if q.entry(c) == none {
		q.degrees[q.vertex[c]]++
		priority = 1
		if q.degrees[q.vertex[c]] == 1 {
			priority = 2
		}
	}
	q.stacks[priority] = append(q.stacks[priority], c)
}
