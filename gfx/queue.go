//go:build cgo

package gfx

import (
	"cmp"
	"math"
	"slices"
)

// A queue is the drawables that one pass draws, gathered into as few calls as they allow.
type queue struct {
	entries []instanceData
	places  []place  // of each entry
	order   []uint64 // an entry's key, above its number
	groups  []batchGroup
	groupOf map[groupKey]int32

	// These are what [queue.pack] makes of those.
	instances []instanceData
	batches   []batch
	turnOf    map[state]int32
}

// A state is what stays the same throughout a draw call.
type state struct {
	array    uint32
	features features
	mirrored bool
	material *Material
	rig      *rig
}

type groupKey struct {
	mesh     *Mesh
	material *Material
	features uint32 // with a bit above them for a mirror image
}

const mirroredBit = 1 << 16

// A batchGroup is the drawables that could be one batch, if they shared a level of detail.
type batchGroup struct {
	groupKey
	levels [1 + len(lodSizes)]struct {
		count   int32
		drawnAs int32 // the level that stands in for this one
		batch   int32 // from 1
	}
}

type place struct{ group, level, batch int32 }

// A batch is the instances of one mesh. Neighbours with the same state are one draw call.
type batch struct {
	state
	mesh         *Mesh
	first, count int32 // of the queue's instances
	turn         int32
}

func newQueue() queue { return queue{groupOf: map[groupKey]int32{}, turnOf: map[state]int32{}} }

// add queues a drawable, which may lack detail of so many metres, to be drawn in about the order of a key.
// That must not be negative.
func (q *queue) add(t *drawable, m *Material, f features, tolerance float32, p *instanceData, key float32) {
	k := groupKey{t.Mesh, m, uint32(f | when(t.Mesh.rig != nil, rigged))}
	if t.mirrored() {
		k.features |= mirroredBit
	}
	index, known := q.groupOf[k]
	if !known {
		index = int32(len(q.groups))
		q.groupOf[k] = index
		q.groups = append(q.groups, batchGroup{groupKey: k})
	}
	level := t.lodFor(tolerance)
	q.groups[index].levels[level].count++
	q.order = append(q.order, uint64(math.Float32bits(key))<<32|uint64(len(q.entries)))
	q.entries = append(q.entries, *p)
	q.places = append(q.places, place{group: index, level: level})
}

// mergeLevels has a level drawn with the finer one before it, unless that costs more triangles than a batch is worth.
func (k *batchGroup) mergeLevels(batchCost int32) {
	finer := int32(-1)
	for level := range int32(len(k.levels)) {
		l := &k.levels[level]
		if l.count > 0 && (finer < 0 ||
			int64(l.count)*int64(k.mesh.lod(finer).indices-k.mesh.lod(level).indices) > 3*int64(batchCost)) {
			finer = level
		}
		l.drawnAs = finer
	}
}

// pack lays each batch's instances side by side, puts like batches together, and empties the queue.
// Batches and calls are drawn in the place of their first drawable.
func (q *queue) pack(batchCost int32) {
	slices.Sort(q.order)
	for i := range q.groups {
		q.groups[i].mergeLevels(batchCost)
	}
	q.batches = q.batches[:0]
	for _, rank := range q.order {
		q.join(&q.places[uint32(rank)])
	}
	end := int32(0)
	for i := range q.batches {
		end += q.batches[i].count
		q.batches[i].first = end
	}
	q.instances = slices.Grow(q.instances[:0], len(q.entries))[:len(q.entries)]
	for _, rank := range slices.Backward(q.order) {
		b := &q.batches[q.places[uint32(rank)].batch]
		b.first--
		q.instances[b.first] = q.entries[uint32(rank)]
	}
	slices.SortFunc(q.batches, func(a, b batch) int { return int(cmp.Or(a.turn-b.turn, a.first-b.first)) })
	clear(q.groupOf)
	clear(q.turnOf)
	q.groups = q.groups[:0]
	q.entries = q.entries[:0]
	q.places = q.places[:0]
	q.order = q.order[:0]
}

// join finds an entry its batch. What is blended must keep its own place, so it joins only the one just before it.
func (q *queue) join(p *place) {
	k := &q.groups[p.group]
	level, inOrder := k.levels[p.level].drawnAs, features(k.features)&blended != 0
	joined := &k.levels[level].batch
	if *joined == 0 || inOrder && int(*joined) != len(q.batches) {
		mesh := k.mesh.lod(level)
		s := state{mesh.array, features(k.features), k.features&mirroredBit != 0, k.material, mesh.rig}
		turn, known := q.turnOf[s]
		if !known || inOrder {
			turn = int32(len(q.batches))
			q.turnOf[s] = turn
		}
		q.batches = append(q.batches, batch{state: s, mesh: mesh, turn: turn})
		*joined = int32(len(q.batches))
	}
	p.batch = *joined - 1
	q.batches[p.batch].count++
}
