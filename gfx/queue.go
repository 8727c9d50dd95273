//go:build cgo

package gfx

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tumbledown/gfx/internal/gpu"
)

// A queue is the drawables that one pass draws, gathered into as few calls as they allow.
type queue struct {
	buffer    uint32
	groupOf   map[batchKey]int32
	groups    []batchGroup
	entries   []entry
	order     []rank
	batches   []batch
	instances []instanceData
}

type batchKey struct {
	mesh     *Mesh
	material *Material
	features features
	mirrored bool
}

// A batchGroup is the drawables that could share a call, if they shared a level of detail.
type batchGroup struct {
	batchKey
	levels [1 + len(lodSizes)]struct {
		count   int32
		drawnAs int32 // the level that stands in for this one
		batch   int32 // from 1
	}
}

type entry struct {
	instanceData
	group, level, batch int32
}

type rank struct {
	key   float32
	entry int32
}

// A batch is one instanced draw call.
type batch struct {
	batchKey
	first, count int32
}

func newQueue() queue { return queue{buffer: gpu.NewBuffer(), groupOf: map[batchKey]int32{}} }

// add queues a drawable, which may lack detail of so many metres, to be drawn in about the order of key.
func (q *queue) add(t *drawable, tolerance float32, f features, p instanceData, key float32) {
	k := batchKey{t.Mesh, t.Material, f | when(t.Mesh.rig != nil, rigged), t.mirrored()}
	index, known := q.groupOf[k]
	if !known {
		index = int32(len(q.groups))
		q.groupOf[k] = int32(len(q.groups))
		q.groups = append(q.groups, batchGroup{batchKey: k})
	}
	level := t.lodFor(tolerance)
	q.groups[index].levels[level].count++
	q.order = append(q.order, rank{key, int32(len(q.entries))})
	q.entries = append(q.entries, entry{instanceData: p, group: index, level: level})
}

// mergeLevels has a level drawn with the finer one before it, unless that costs more triangles than a call is worth.
func (k *batchGroup) mergeLevels(drawCallCost int32) {
	finer := int32(-1)
	for level := range int32(len(k.levels)) {
		l := &k.levels[level]
		if l.count > 0 && (finer < 0 ||
			int64(l.count)*int64(k.mesh.lod(finer).indices-k.mesh.lod(level).indices) > 3*int64(drawCallCost)) {
			finer = level
		}
		l.drawnAs = finer
	}
}

// pack lays each batch's instances side by side, and empties the queue. A batch is drawn in the place of
// its first drawable. What is blended must keep its own place, so it joins only the batch just before it.
func (q *queue) pack(drawCallCost int32) {
	slices.SortFunc(q.order, func(a, b rank) int {
		if a.key == b.key {
			return int(a.entry - b.entry)
		}
		return cmp.Compare(a.key, b.key)
	})
	for i := range q.groups {
		q.groups[i].mergeLevels(drawCallCost)
	}
	q.batches = q.batches[:0]
	for _, rank := range q.order {
		e := &q.entries[rank.entry]
		k := &q.groups[e.group]
		level := k.levels[e.level].drawnAs
		joined := &k.levels[level].batch
		if *joined == 0 || k.features&blended != 0 && int(*joined) != len(q.batches) {
			q.batches = append(q.batches, batch{
				batchKey: batchKey{k.mesh.lod(level), k.material, k.features, k.mirrored},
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
	q.instances = slices.Grow(q.instances[:0], len(q.entries))[:len(q.entries)]
	for _, rank := range slices.Backward(q.order) {
		e := &q.entries[rank.entry]
		q.batches[e.batch].first--
		q.instances[q.batches[e.batch].first] = e.instanceData
	}
	clear(q.groupOf)
	q.groups = q.groups[:0]
	q.entries = q.entries[:0]
	q.order = q.order[:0]
}

// draw draws and empties a queue.
func (r *Renderer) draw(q *queue, pass pass) {
	q.pack(r.targets.drawCallCost)
	gpu.Fill(gl.ARRAY_BUFFER, q.buffer, q.instances, gl.STREAM_DRAW)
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
	const stride, vectors = unsafe.Sizeof(instanceData{}), instanceAttributes - 1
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
