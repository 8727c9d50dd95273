//go:build cgo

package gfx

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tumbledown/gfx/internal/gpu"
)

// calls is what a queue's draw calls read.
type calls struct {
	instances uint32 // a buffer
	// multiDraw is whether one call can draw several meshes. macOS lacks the extensions, and takes one for each batch.
	multiDraw     bool
	commandBuffer uint32
	commands      []command
}

// A command is a batch as glMultiDrawElementsIndirect takes it.
type command struct{ indices, instances, firstIndex, firstVertex, firstInstance int32 }

func newCalls() calls {
	return calls{
		instances: gpu.NewBuffer(), commandBuffer: gpu.NewBuffer(),
		multiDraw: gpu.Has("GL_ARB_multi_draw_indirect") && gpu.Has("GL_ARB_base_instance"),
	}
}

// flushEvery is in triangles. llvmpipe shades vertices on the caller's thread, and its other threads have no pixels
// to shade until a flush. Several in a frame keep both kinds at work.
const flushEvery = 5000

// draw draws and empties a queue.
func (r *Renderer) draw(q *queue, pass pass) {
	q.pack(r.targets.batchCost)
	gpu.Fill(gl.ARRAY_BUFFER, r.calls.instances, q.instances, gl.STREAM_DRAW)
	flushed := r.stats.Triangles
	for left := q.batches; len(left) > 0; {
		s, count := &left[0].state, 1
		twice := s.features&blended != 0 && s.material.DoubleSided
		for count < len(left) && left[count].state == *s && !twice {
			count++
		}
		r.useMaterial(r.use(pass, s.features), s.material, pass, s.features)
		s.bind()
		if twice { // Its far side must come first.
			gl.Enable(gl.CULL_FACE)
			gl.CullFace(gl.FRONT)
			r.call(left[:count])
			gl.CullFace(gl.BACK)
		}
		r.call(left[:count])
		left = left[count:]
		if r.software && r.stats.Triangles > flushed+flushEvery {
			r.flush()
			flushed = r.stats.Triangles
		}
	}
	gl.FrontFace(gl.CCW)
	gl.Disable(gl.CULL_FACE)
}

// flush gives llvmpipe's other threads their work. Above Low they lag so far behind that it also waits for them, or
// a frame's triangles would pile up in memory.
func (r *Renderer) flush() {
	if r.targets.quality == Low {
		gl.Flush()
	} else {
		gl.Finish()
	}
}

func (s *state) bind() {
	if s.mirrored {
		gl.FrontFace(gl.CW)
	} else {
		gl.FrontFace(gl.CCW)
	}
	if s.rig != nil {
		s.rig.table.Bind(rigUnit)
	}
	gl.BindVertexArray(s.array)
}

// call draws batches that have the same state.
func (r *Renderer) call(batches []batch) {
	c := &r.calls
	c.commands = c.commands[:0]
	for _, b := range batches {
		c.commands = append(c.commands,
			command{b.mesh.indices, b.count, b.mesh.firstIndex, b.mesh.firstVertex, b.first})
		r.stats.Triangles += int(b.mesh.indices/3) * int(b.count)
	}
	if c.multiDraw {
		pointAtInstance(0)
		gpu.Fill(gl.DRAW_INDIRECT_BUFFER, c.commandBuffer, c.commands, gl.STREAM_DRAW)
		gl.MultiDrawElementsIndirect(gl.TRIANGLES, gl.UNSIGNED_INT, nil, int32(len(batches)), 0)
		r.stats.DrawCalls++
		return
	}
	for _, one := range c.commands {
		pointAtInstance(one.firstInstance)
		offset := unsafe.Add(nil, 4*one.firstIndex)
		gl.DrawElementsInstancedBaseVertex(gl.TRIANGLES, one.indices, gl.UNSIGNED_INT, offset, one.instances,
			one.firstVertex)
		r.stats.DrawCalls++
	}
}

// pointAtInstance has the attributes of an instanceData begin at one.
func pointAtInstance(first int32) {
	const stride, vectors = unsafe.Sizeof(instanceData{}), instanceAttributes - 1
	start := uintptr(first) * stride
	for i := range uintptr(vectors) {
		gl.VertexAttribPointerWithOffset(uint32(firstInstanceAttribute+i), 4,
			gl.FLOAT, false, int32(stride), start+16*i)
	}
	gl.VertexAttribIPointerWithOffset(firstInstanceAttribute+vectors, 4,
		gl.UNSIGNED_INT, int32(stride), start+16*vectors)
}
