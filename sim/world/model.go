package world

import (
	"encoding/binary"
	"math"

	"github.com/zeebo/xxh3"

	"tumbledown/sim/geom"
)

// ModelID refers to a [Model] in the library, by the hash of its parts. Zero is none.
type ModelID uint64

// Model is the meshes that move with one entity.
type Model struct {
	Parts    []Part
	Fragment *Fragment // if it is a shard's, whose one part is hidden

	forms   *forms
	surface uint64 // what those know it by
}

// Part is one mesh of a model.
type Part struct {
	Node      string      // the name of the node that it came from
	Index     int         // that node's, among those of the file's scene
	File      string      // a built-in prefab's name, or a path from the level's folder
	Mesh      int         // its index in that file, or −1 if it is hidden
	Transform geom.Affine // into the entity's space
	Scene     geom.Affine // from the file's scene into the entity's space
	Triangles *Triangles
}

// Hidden reports whether the part is only for colliding with.
func (p *Part) Hidden() bool { return p.Mesh < 0 }

// Triangles is the bare geometry of a mesh.
type Triangles struct {
	Vertices []geom.Vec3
	Indices  []uint32
}

// AddModel adds the model made of the given parts, unless the library has it.
func (l *Library) AddModel(parts []Part) ModelID {
	if len(parts) == 0 {
		return 0
	}
	var key []byte
	for _, part := range parts {
		key = append(key, part.Node+"\x00"+part.File+"\x00"...)
		key = binary.LittleEndian.AppendUint32(key, uint32(part.Mesh))
		key = appendAffine(key, part.Transform)
	}
	id := ModelID(xxh3.Hash(key))
	l.lock.Lock()
	defer l.lock.Unlock()
	if l.models[id] == nil {
		l.models[id] = &Model{Parts: parts, forms: &l.forms, surface: l.forms.surfaceOf(parts)}
	}
	return id
}

func appendAffine(b []byte, a geom.Affine) []byte {
	for _, v := range [...]geom.Vec3{a.Linear.X, a.Linear.Y, a.Linear.Z, a.Offset} {
		for _, number := range [...]float32{v.X, v.Y, v.Z} {
			b = binary.LittleEndian.AppendUint32(b, math.Float32bits(number))
		}
	}
	return b
}

// Model returns a model that was added, or nil.
func (l *Library) Model(id ModelID) *Model {
	if id == 0 {
		return nil
	}
	l.lock.RLock()
	defer l.lock.RUnlock()
	return l.models[id]
}

// triangles returns all parts as one mesh in the entity's space, so that seams between them are inner edges.
func (m *Model) triangles() Triangles {
	vertices, indices := 0, 0
	for _, part := range m.Parts {
		vertices += len(part.Triangles.Vertices)
		indices += len(part.Triangles.Indices)
	}
	all := Triangles{make([]geom.Vec3, 0, vertices), make([]uint32, 0, indices)}
	for _, part := range m.Parts {
		for _, index := range part.Triangles.Indices {
			all.Indices = append(all.Indices, uint32(len(all.Vertices))+index)
		}
		for _, vertex := range part.Triangles.Vertices {
			all.Vertices = append(all.Vertices, part.Transform.Apply(vertex))
		}
	}
	return all
}
