//go:build cgo

package gfx

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx/internal/cull"
	"tumbledown/gfx/internal/gpu"
)

// A Rig is how a mesh bends: first by its morphs, then by its skin. Either may be nil.
type Rig struct {
	Skin   []Influence // one for each vertex
	Morphs [][]Shift   // for each morph target, one for each vertex
}

// An Influence is the joints that move a vertex. Their weights add up to 1.
type Influence struct {
	Joints  [4]uint16
	Weights [4]float32
}

// A Shift is what a morph target of weight 1 adds to a vertex.
type Shift struct{ Position, Normal mgl32.Vec3 }

// A rig is a Rig on the GPU. Its table begins with the number of vertices and whether there is a skin.
// Then come two rows for each vertex's influence, and two for each shift of each morph.
type rig struct {
	table  gpu.TextureBuffer
	joints []cull.Extent // around the vertices that each moves
	morphs []cull.Box    // around the shifts of each
}

// NewRiggedMesh is [Store.NewMesh] for a mesh that an instance's Joints and Morphs bend.
func (s *Store) NewRiggedMesh(vertices []Vertex, indices []uint32, deform Rig) *Mesh {
	// It has a page of its own, so that the shader's gl_VertexID counts from its first vertex.
	m := s.newPage(len(vertices), len(indices)).add(gpuVertices(vertices), indices)
	m.rig = &rig{table: gpu.NewTextureBuffer()}
	rows := make([]mgl32.Vec4, 1+2*len(vertices), 1+2*len(vertices)*(1+len(deform.Morphs)))
	for i, influence := range deform.Skin {
		for slot, joint := range influence.Joints {
			if influence.Weights[slot] != 0 {
				rows[1+2*i][slot] = float32(joint)
				rows[2+2*i][slot] = influence.Weights[slot]
				for len(m.rig.joints) <= int(joint) {
					m.rig.joints = append(m.rig.joints, cull.EmptyExtent())
				}
				m.rig.joints[joint].Include(cull.Box{Centre: vertices[i].Position})
			}
		}
	}
	rows[0] = mgl32.Vec4{float32(len(vertices)), float32(min(len(m.rig.joints), 1))}
	for _, shifts := range deform.Morphs {
		extent := cull.EmptyExtent()
		for _, shift := range shifts {
			rows = append(rows, shift.Position.Vec4(0), shift.Normal.Vec4(0))
			extent.Include(cull.Box{Centre: shift.Position})
		}
		m.rig.morphs = append(m.rig.morphs, extent.Box())
	}
	gpu.Fill(gl.TEXTURE_BUFFER, m.rig.table.Buffer, rows, gl.STATIC_DRAW)
	s.buffers = append(s.buffers, m.rig.table.Buffer)
	s.textures = append(s.textures, m.rig.table.Texture)
	return m
}

// poses is a frame's table of poses. Each has a row of (morph, weight) for each morph that weighs
// anything, and then three rows for each joint.
type poses struct {
	table gpu.TextureBuffer
	rows  []mgl32.Vec4
}

// add adds a drawable's pose, and returns a box that holds its mesh in that pose.
func (p *poses) add(t *drawable) cull.Box {
	rig := t.Mesh.rig
	t.pose = uint32(len(p.rows))
	var shift cull.Box
	for i, weight := range t.Morphs[:min(len(t.Morphs), len(rig.morphs))] {
		if weight != 0 {
			p.rows = append(p.rows, mgl32.Vec4{float32(i), weight})
			t.morphs++
			shift = shift.MinkowskiSum(cull.Box{
				Centre: rig.morphs[i].Centre.Mul(weight), Half: rig.morphs[i].Half.Mul(mgl32.Abs(weight)),
			})
		}
	}
	if rig.joints == nil {
		return t.Mesh.bounds.MinkowskiSum(shift)
	}
	whole := cull.EmptyExtent()
	for i := range rig.joints {
		joint := mgl32.Ident4()
		if i < len(t.Joints) {
			joint = t.Joints[i]
		}
		p.rows = append(p.rows, joint.Row(0), joint.Row(1), joint.Row(2))
		if !rig.joints[i].Empty() {
			whole.Include(rig.joints[i].Box().MinkowskiSum(shift).Transformed(&joint))
		}
	}
	return whole.Box()
}
