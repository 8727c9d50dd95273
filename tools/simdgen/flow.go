package main

import "maps"

// long reports whether it pays to test if any lane takes a branch. A word of the row may have to come from memory.
func (r *region) long() bool {
	const mostSteps, stepsPerWord = 28, 4
	cost := len(r.steps)
	for _, n := range r.steps {
		if n.op == loadRow {
			cost += stepsPerWord
		}
	}
	return cost > mostSteps
}

// enter compiles work into a region of its own, for the running lanes that meet a condition.
func (c *compiler) enter(condition *node, work func()) *region {
	inner := newRegion(c.region, c.do(and, c.mask, condition))
	c.region = inner
	work()
	c.region = inner.outer
	return inner
}

// changes lists the cells of outer variables and of elements that a region wrote,
// and has its words of the row loaded again.
func (c *compiler) changes(r *region) (changed []cell) {
	for _, at := range r.written {
		if at.kind == row {
			c.set(at, nil)
		} else if at.scope != r {
			changed = append(changed, at)
		}
	}
	return changed
}

// branch compiles the two sides of an if.
func (c *compiler) branch(condition *node, yes, no func()) {
	if condition.op == constant {
		if condition.bits == 0 {
			yes = no
		}
		yes()
		return
	}
	taken, other := c.enter(condition, yes), c.enter(c.not(condition), no)
	if taken.long() || other.long() {
		c.merge(taken, condition)
		c.merge(other, c.not(condition))
		return
	}
	c.splice(taken)
	c.splice(other)
	done := map[cell]bool{}
	for _, at := range append(c.changes(taken), c.changes(other)...) {
		side := func(r *region) *node {
			if word := r.cells[at]; word != nil {
				return word
			}
			return c.get(at)
		}
		if !done[at] {
			done[at] = true
			c.set(at, c.pick(condition, side(taken), side(other)))
		}
	}
}

func (c *compiler) pick(mask, yes, no *node) *node {
	if yes != no && (yes.op == reference || no.op == reference) {
		panic(c.refuse(c.at, "a pointer that differs from lane to lane"))
	}
	return c.choose(mask, yes, no)
}

func (c *compiler) splice(r *region) {
	c.steps = append(c.steps, r.steps...)
	maps.Copy(c.known, r.known)
}

// merge puts one side of a branch into the open region.
// A long one is jumped over if no lane takes it, so its results leave by slots.
func (c *compiler) merge(r *region, condition *node) {
	changed := c.changes(r)
	if !r.long() {
		c.splice(r)
		for _, at := range changed {
			c.set(at, c.pick(condition, r.cells[at], c.get(at)))
		}
		return
	}
	slots, before := c.carry(changed)
	end := &node{op: join}
	c.step(node{op: skip, label: end, args: [3]*node{r.mask}})
	c.close(r, changed, slots, before)
	c.steps = append(c.steps, end)
	c.collect(changed, slots)
}

// carry puts cells into slots.
func (c *compiler) carry(cells []cell) (slots []*slot, words value) {
	for _, at := range cells {
		s, word := &slot{}, c.get(at)
		c.keep(s, word)
		slots = append(slots, s)
		words = append(words, word)
	}
	return slots, words
}

// close ends a region with stores of its results into slots, and appends its steps to the open one.
func (c *compiler) close(r *region, changed []cell, slots []*slot, before value) {
	c.region = r
	for i, at := range changed {
		c.keep(slots[i], c.pick(r.mask, r.cells[at], before[i]))
	}
	c.region = r.outer
	c.steps = append(c.steps, r.steps...)
}

// collect takes cells from slots that are not stored to again.
func (c *compiler) collect(cells []cell, slots []*slot) {
	for i, at := range cells {
		c.set(at, c.step(node{op: loadSlot, slot: slots[i], bits: settled}))
	}
}

// settled marks a load from a slot that keeps its value, so that the load can wait.
const settled = 1

// loop compiles a loop. While its condition is known it is unrolled, and then it goes round until no lane meets that.
func (c *compiler) loop(condition func() *node, body func()) {
	for ; condition().op == constant; body() {
		if condition().bits == 0 {
			return
		}
	}
	changed := c.changes(c.enter(condition(), body)) // a trial, to see what a round changes
	slots, _ := c.carry(changed)
	top, end := c.step(node{op: head}), &node{op: exit}

	outer := c.region
	round := newRegion(outer, outer.mask)
	c.region = round
	before := make(value, len(changed))
	for i, at := range changed {
		before[i] = c.step(node{op: loadSlot, slot: slots[i]})
		c.set(at, before[i])
	}
	round.mask = c.do(and, outer.mask, condition())
	c.step(node{op: skip, label: end, args: [3]*node{round.mask}})
	body()
	c.close(round, changed, slots, before)
	c.step(node{op: back, label: top})
	c.steps = append(c.steps, end)
	c.changes(round)
	c.collect(changed, slots)
}
