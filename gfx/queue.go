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
	entries    []entry
	order      []rank
	batchOf    map[batchKey]int32
	batches    []batch
	placements []placement
}

type batchKey struct {
	mesh     *Mesh
	material *Material
	features features
	mirrored bool
}

type entry struct {
	batchKey
	placement
}

type rank struct {
	key          float32
	entry, batch int32
}

// A batch is one instanced draw call.
type batch struct {
	batchKey
	first, count int32
}

func newQueue() queue { return queue{buffer: gpu.NewBuffer(), batchOf: map[batchKey]int32{}} }

// add queues a thing, to be drawn in about the order of key.
func (q *queue) add(t *thing, mesh *Mesh, f features, p placement, key float32) {
	q.order = append(q.order, rank{key: key, entry: int32(len(q.entries))})
	q.entries = append(q.entries, entry{batchKey{mesh, t.Material, f | when(mesh.rig != nil, rigged), t.mirrored()}, p})
}

// pack lays each batch's placements side by side, and empties the queue. A batch is drawn at the turn of
// its first thing. What is blended keeps its own turn, so it joins only the batch just before it.
func (q *queue) pack() {
	slices.SortFunc(q.order, func(a, b rank) int {
		if a.key == b.key {
			return int(a.entry - b.entry)
		}
		return cmp.Compare(a.key, b.key)
	})
	clear(q.batchOf)
	q.batches = q.batches[:0]
	for i := range q.order {
		key, next := q.entries[q.order[i].entry].batchKey, int32(len(q.batches))
		index, ok := q.batchOf[key]
		if !ok || key.features&blended != 0 && index != next-1 {
			index, q.batchOf[key] = next, next
			q.batches = append(q.batches, batch{batchKey: key})
		}
		q.order[i].batch = index
		q.batches[index].count++
	}
	end := int32(0)
	for i := range q.batches {
		end += q.batches[i].count
		q.batches[i].first = end
	}
	q.placements = slices.Grow(q.placements[:0], len(q.entries))[:len(q.entries)]
	for _, rank := range slices.Backward(q.order) {
		q.batches[rank.batch].first--
		q.placements[q.batches[rank.batch].first] = q.entries[rank.entry].placement
	}
	q.entries, q.order = q.entries[:0], q.order[:0]
}

// draw draws and empties a queue.
func (r *Renderer) draw(q *queue, pass pass) {
	q.pack()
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
		gl.VertexAttribPointerWithOffset(uint32(firstInstanceAttribute+i), 4, gl.FLOAT, false, int32(stride), start+16*i)
	}
	gl.VertexAttribIPointerWithOffset(firstInstanceAttribute+vectors, 4, gl.UNSIGNED_INT, int32(stride), start+16*vectors)
}

func (r *Renderer) drawBatch(b *batch) {
	gl.DrawElementsInstanced(gl.TRIANGLES, b.mesh.indices, gl.UNSIGNED_INT, nil, b.count)
	r.stats.add(int(b.mesh.indices/3) * int(b.count))
}
