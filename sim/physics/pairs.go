package physics

import (
	"math"

	"tumbledown/sim/physics/internal/store"
	"tumbledown/sim/physics/internal/tree"
	"tumbledown/sim/physics/internal/workers"
)

// pairSearch is some shapes that look for new neighbours together. As a job, it only reads the world.
type pairSearch struct {
	world *World
	most  int32 // neighbours, past which a shape gives up

	// These are by query.
	slots      []int32 // the shapes that move, and then the static ones
	probes     []tree.Probe
	neighbours []int32 // how many each has met, itself too
	moving     int     // how many are not static

	queries []int32
	found   [workers.MaxSize][]foundPair
}

// foundPair is a query's new neighbour.
type foundPair struct{ query, other int32 }

// searchPairs has a set of moved shapes look for new neighbours.
func (w *World) searchPairs(shapes *store.Set, most int32) {
	const leastShare = 32
	p := &w.search
	p.world = w
	p.most = most
	p.slots = p.slots[:0]
	w.slots = w.slots[:0]
	for slot := range shapes.All() {
		if w.treeOf(w.shapes.At(slot)) == &w.movingTree {
			p.slots = append(p.slots, slot)
		} else {
			w.slots = append(w.slots, slot)
		}
	}
	p.moving = len(p.slots)
	p.slots = append(p.slots, w.slots...)
	count := len(p.slots)
	store.Resize(&p.probes, count)
	store.Resize(&p.neighbours, count)
	store.Resize(&p.queries, count)
	for i := range p.found {
		p.found[i] = p.found[i][:0]
	}
	if count > 0 { // Queries share more of their work the more there are, so each thread takes one part.
		w.pool.Run(p, 0, count, max(leastShare, count/w.pool.Size()))
	}
}

func (p *pairSearch) Do(worker, from, to int) {
	w, found := p.world, p.found[worker]
	for i := from; i < to; i++ {
		p.probes[i] = tree.ProbeOf(&w.shapes.At(p.slots[i]).padded)
		p.neighbours[i] = 0
		p.queries[i] = int32(i)
	}
	var known [256]pairKey // Most neighbours are old ones, and this tells so with no branch to guess.
	visit := func(other int32, queries []int32) {
		keys := w.index.run(other)
		for _, key := range keys[:min(len(keys), manyNeighbours)] {
			known[uint8(key)] = key
		}
		var passed int32 // Of two that have moved, the later lists the pair.
		if w.moved.Has(other) {
			passed = other
		}
		for _, query := range queries {
			p.neighbours[query]++
			if p.neighbours[query] > p.most {
				p.probes[query].End()
			}
			slot := p.slots[query]
			unknown := known[uint8(slot)] ^ keyOf(slot, other)
			if slot <= passed {
				unknown = 0
			}
			if unknown != 0 && w.isNewPair(slot, other) {
				found = append(found, foundPair{query, other})
			}
		}
	}
	w.staticTree.QueryAll(p.probes, p.queries[from:min(max(p.moving, from), to)], visit)
	w.movingTree.QueryAll(p.probes, p.queries[from:to], visit)
	p.found[worker] = found
}

// findPairs leaves the new pairs in w.pairs. It settles which shapes are heaped before it lists a crowd.
func (w *World) findPairs() {
	w.pairs = w.pairs[:0]
	w.busy.Clear()
	w.picking.Clear()
	p := &w.search
	w.searchPairs(&w.moved, manyNeighbours)
	for query, slot := range p.slots {
		s, neighbours := w.shapes.At(slot), p.neighbours[query]
		w.setHeaped(slot, neighbours > fewNeighbours && w.overcrowded(slot))
		s.crowded = false
		switch {
		case s.heaped:
			w.picking.Add(slot)
		case neighbours > manyNeighbours:
			w.busy.Add(slot)
		default: // The others' searches cost too much to make more often.
			s.crowded = neighbours > crowdedNeighbours
		}
	}
	w.listFoundPairs()
	w.searchPairs(&w.busy, math.MaxInt32)
	w.listFoundPairs()
	for slot := range w.picking.All() {
		w.pickNeighbours(slot)
	}
	w.moved.Clear()
}

// listFoundPairs adds to w.pairs what the search found, but for shapes that gave up. A heaped shape is to pick its own.
func (w *World) listFoundPairs() {
	p := &w.search
	for _, found := range p.found {
		for _, f := range found {
			switch slot := p.slots[f.query]; {
			case p.neighbours[f.query] > p.most || w.shapes.At(slot).heaped:
			case w.shapes.At(f.other).heaped:
				w.picking.Add(f.other)
			default:
				w.pairs = append(w.pairs, keyOf(slot, f.other))
			}
		}
	}
}

// isNewPair reports whether two shapes that are near should have a contact, and have none.
func (w *World) isNewPair(a, b int32) bool {
	shapeA, shapeB := w.shapes.At(a), w.shapes.At(b)
	return shapeA.body != shapeB.body && !w.isRecalled(shapeA, shapeB) && !w.paired(a, b) &&
		w.shouldCollide(shapeA, shapeB)
}
