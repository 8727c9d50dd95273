//go:build cgo

package gfx

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx/internal/cull"
	"tumbledown/gfx/internal/gpu"
)

// A queue is the instances that one pass draws, gathered into as few calls as they allow.
type queue struct {
	buffer     uint32
	batchOf    map[batchKey]int
	batches    []batch
	entries    []entry
	placements []placement
	grain      grain
}

// A grain is the size of detail that is lost on a pass's pixels: least metres, and spread more for each metre of distance.
type grain struct{ least, spread float32 }

// pick returns a mesh, or its coarse copy if that looks the same in a box around it.
func (g grain) pick(mesh *Mesh, transform *mgl32.Mat4, box cull.Box) *Mesh {
	if mesh.coarse != nil && fineDetail*mgl32.ExtractMaxScale(*transform) < g.least+g.spread*box.Distance() {
		return mesh.coarse
	}
	return mesh
}

type batchKey struct {
	mesh     *Mesh
	material *Material
	mirrored bool
	richness richness
}

// A batch is one instanced draw call.
type batch struct {
	batchKey
	first, count int32
	distance     float32 // to the far side of its nearest instance
}

type entry struct {
	batch    int
	distance float32
	placement
}

// A placement is an instance as the vertex shader takes it.
type placement struct {
	rows      [3]mgl32.Vec4 // of the transform, which ends relative to the camera
	tint      mgl32.Vec3
	highlight float32
}

func newQueue() queue { return queue{buffer: gpu.NewBuffer(), batchOf: map[batchKey]int{}} }

// fill takes the wanted instances that a projection shows, and uploads them. Those that reach below
// cloudTop, a height from the camera, are drawn by the program that can sink them.
func (q *queue) fill(s *Scene, projection mgl32.Mat4, cloudTop float32, wanted func(*Instance) bool) {
	clear(q.batchOf)
	q.batches, q.entries = q.batches[:0], q.entries[:0]
	frustum := cull.NewFrustum(projection)
	for i := range s.Instances {
		instance := &s.Instances[i]
		if !wanted(instance) {
			continue
		}
		transform := instance.Transform
		transform.SetCol(3, transform.Col(3).Sub(s.Camera.Position.Vec4(0)))
		if box := instance.Mesh.bounds.Moved(&transform); frustum.Touches(box) {
			key := batchKey{q.grain.pick(instance.Mesh, &transform, box), instance.Material, transform.Mat3().Det() < 0, instance.Material.richness()}
			if box.Centre.Y()-box.Half.Y() < cloudTop {
				key.richness = complete
			}
			q.add(key, instance, &transform, box.Centre.Len()+box.Half.Len())
		}
	}
	q.pack()
	gpu.Fill(gl.ARRAY_BUFFER, q.buffer, q.placements, gl.STREAM_DRAW)
}

func (q *queue) add(key batchKey, instance *Instance, transform *mgl32.Mat4, distance float32) {
	index, ok := q.batchOf[key]
	if !ok {
		index, q.batchOf[key] = len(q.batches), len(q.batches)
		q.batches = append(q.batches, batch{batchKey: key, distance: distance})
	}
	b := &q.batches[index]
	b.count, b.distance = b.count+1, min(b.distance, distance)

	p := placement{rows: [3]mgl32.Vec4{transform.Row(0), transform.Row(1), transform.Row(2)}, tint: mgl32.Vec3{1, 1, 1}}
	if instance.Material.Tintable && instance.Tint != (mgl32.Vec3{}) {
		p.tint = instance.Tint
	}
	if instance.Highlight {
		p.highlight = 1
	}
	q.entries = append(q.entries, entry{index, distance, p})
}

// pack lays each batch's placements side by side, and puts the near ones and near batches first, so that they hide pixels
// before those are shaded.
func (q *queue) pack() {
	end := int32(0)
	for i := range q.batches {
		end += q.batches[i].count
		q.batches[i].first = end
	}
	q.placements = slices.Grow(q.placements[:0], len(q.entries))[:len(q.entries)]
	slices.SortFunc(q.entries, func(a, b entry) int { return cmp.Compare(a.distance, b.distance) })
	for _, e := range slices.Backward(q.entries) {
		q.batches[e.batch].first--
		q.placements[q.batches[e.batch].first] = e.placement
	}
	slices.SortStableFunc(q.batches, func(a, b batch) int { return cmp.Compare(a.distance, b.distance) })
}

// draw draws the queue, moved across the screen by shift, in clip units.
func (r *Renderer) draw(q *queue, programs *meshPrograms, shift mgl32.Vec2) {
	const stride = unsafe.Sizeof(placement{})
	gl.BindBuffer(gl.ARRAY_BUFFER, q.buffer)
	for _, b := range q.batches {
		p := &programs[b.richness]
		r.useMaterial(p, b.material)
		gl.Uniform2f(p.argument, shift[0], shift[1])
		if b.mirrored {
			gl.FrontFace(gl.CW)
		}
		gl.BindVertexArray(b.mesh.array)
		// OpenGL 4.1 cannot start a draw at a given instance, so the attributes are pointed there.
		for i := range uintptr(instanceAttributes) {
			gl.VertexAttribPointerWithOffset(uint32(firstInstanceAttribute+i), 4, gl.FLOAT, false, int32(stride), uintptr(b.first)*stride+16*i)
		}
		gl.DrawElementsInstanced(gl.TRIANGLES, b.mesh.indices, gl.UNSIGNED_INT, nil, b.count)
		gl.FrontFace(gl.CCW)
	}
}

func (r *Renderer) useMaterial(p *program, m *Material) {
	p.Use()
	gpu.Switch(gl.CULL_FACE, !m.DoubleSided)
	bumpiness := m.NormalScale
	if m.NormalMap == nil {
		bumpiness = 0
	}
	gl.Uniform4f(p.color, m.Color[0], m.Color[1], m.Color[2], m.AlphaCutoff)
	gl.Uniform3f(p.emissive, m.Emissive[0], m.Emissive[1], m.Emissive[2])
	gl.Uniform4f(p.surface, m.Metallic, m.Roughness, bumpiness, m.Flutter)
	gpu.Bind(colorUnit, cmp.Or(m.ColorMap, r.white).name)
	gpu.Bind(normalUnit, cmp.Or(m.NormalMap, r.white).name)
	gpu.Bind(emissiveUnit, cmp.Or(m.EmissiveMap, r.white).name)
}
