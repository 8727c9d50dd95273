//go:build cgo

package gfx

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tumbledown/gfx/internal/gpu"
)

// A queue is the things that one pass draws, gathered into as few calls as they allow.
type queue struct {
	buffer     uint32
	kindOf     map[kindKey]int32
	kinds      []kind
	entries    []entry
	order      []rank
	batches    []batch
	placements []placement
}

type kindKey struct {
	mesh     *Mesh
	material *Material
	features features
	mirrored bool
}

// A kind is the things that could share a call, if they shared a level of detail.
type kind struct {
	kindKey
	levels [1 + len(details)]struct {
		count   int32
		drawnAs int32 // the level that stands in for this one
		batch   int32 // from 1
	}
}

type entry struct {
	placement
	kind, level, batch int32
}

type rank struct {
	key   float32
	entry int32
}

// A batch is one instanced draw call.
type batch struct {
	kindKey
	first, count int32
}

func newQueue() queue { return queue{buffer: gpu.NewBuffer(), kindOf: map[kindKey]int32{}} }

// add queues a thing, which may lack detail of so many metres, to be drawn in about the order of key.
func (q *queue) add(t *thing, lost float32, f features, p placement, key float32) {
	k := kindKey{t.Mesh, t.Material, f | when(t.Mesh.rig != nil, rigged), t.mirrored()}
	index, known := q.kindOf[k]
	if !known {
		index = int32(len(q.kinds))
		q.kindOf[k] = int32(len(q.kinds))
		q.kinds = append(q.kinds, kind{kindKey: k})
	}
	level := t.levelFor(lost)
	q.kinds[index].levels[level].count++
	q.order = append(q.order, rank{key, int32(len(q.entries))})
	q.entries = append(q.entries, entry{placement: p, kind: index, level: level})
}

// share has a level drawn with the finer one before it, unless that costs more triangles than a call is worth.
func (k *kind) share(callWorth int32) {
	finer := int32(-1)
	for level := range int32(len(k.levels)) {
		l := &k.levels[level]
		if l.count > 0 && (finer < 0 ||
			int64(l.count)*int64(k.mesh.level(finer).indices-k.mesh.level(level).indices) > 3*int64(callWorth)) {
			finer = level
		}
		l.drawnAs = finer
	}
}

// pack lays each batch's placements side by side, and empties the queue. A batch is drawn at the turn of
// its first thing. What is blended keeps its own turn, so it joins only the batch just before it.
func (q *queue) pack(callWorth int32) {
	slices.SortFunc(q.order, func(a, b rank) int {
		if a.key == b.key {
			return int(a.entry - b.entry)
		}
		return cmp.Compare(a.key, b.key)
	})
	for i := range q.kinds {
		q.kinds[i].share(callWorth)
	}
	q.batches = q.batches[:0]
	for _, rank := range q.order {
		e := &q.entries[rank.entry]
		k := &q.kinds[e.kind]
		level := k.levels[e.level].drawnAs
		joined := &k.levels[level].batch
		if *joined == 0 || k.features&blended != 0 && int(*joined) != len(q.batches) {
			q.batches = append(q.batches, batch{
				kindKey: kindKey{k.mesh.level(level), k.material, k.features, k.mirrored},
			})
			*joined = int32(len(q.batches))
		}
		e.batch = *joined - 1
		q.batches[e.batch].count++
	}
	end := int32(0)
	for i := range q.batches {
		end += q.batches[i].count
		q.batches[i].first = end
	}
	q.placements = slices.Grow(q.placements[:0], len(q.entries))[:len(q.entries)]
	for _, rank := range slices.Backward(q.order) {
		e := &q.entries[rank.entry]
		q.batches[e.batch].first--
		q.placements[q.batches[e.batch].first] = e.placement
	}
	clear(q.kindOf)
	q.kinds = q.kinds[:0]
	q.entries = q.entries[:0]
	q.order = q.order[:0]
}

// draw draws and empties a queue.
func (r *Renderer) draw(q *queue, pass pass) {
	q.pack(r.targets.callWorth)
	gpu.Fill(gl.ARRAY_BUFFER, q.buffer, q.placements, gl.STREAM_DRAW)
	for i := range q.batches {
		b := &q.batches[i]
		r.useMaterial(r.use(pass, b.features), b.material, pass, b.features)
		b.bind()
		if b.features&blended != 0 && b.material.DoubleSided { // Its far side must come first.
			gl.Enable(gl.CULL_FACE)
			gl.CullFace(gl.FRONT)
			r.drawBatch(b)
			gl.CullFace(gl.BACK)
		}
		r.drawBatch(b)
	}
	gl.FrontFace(gl.CCW)
	gl.Disable(gl.CULL_FACE)
}

func (b *batch) bind() {
	if b.mirrored {
		gl.FrontFace(gl.CW)
	} else {
		gl.FrontFace(gl.CCW)
	}
	if b.mesh.rig != nil {
		b.mesh.rig.table.Bind(rigUnit)
	}
	gl.BindVertexArray(b.mesh.array)
	// OpenGL 4.1 cannot start a draw at a given instance, so the attributes are pointed there.
	const stride, vectors = unsafe.Sizeof(placement{}), instanceAttributes - 1
	start := uintptr(b.first) * stride
	for i := range uintptr(vectors) {
		gl.VertexAttribPointerWithOffset(uint32(firstInstanceAttribute+i), 4,
			gl.FLOAT, false, int32(stride), start+16*i)
	}
	gl.VertexAttribIPointerWithOffset(firstInstanceAttribute+vectors, 4,
		gl.UNSIGNED_INT, int32(stride), start+16*vectors)
}

func (r *Renderer) drawBatch(b *batch) {
	gl.DrawElementsInstanced(gl.TRIANGLES, b.mesh.indices, gl.UNSIGNED_INT, nil, b.count)
	r.stats.add(int(b.mesh.indices/3) * int(b.count))
}
