package gltf

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/qmuntal/gltf"

	"tumbledown/assets/gltf/internal/draco"
	"tumbledown/assets/gltf/internal/meshopt"
)

const (
	meshoptEXT = "EXT_meshopt_compression"
	meshoptKHR = "KHR_meshopt_compression"
	dracoMesh  = "KHR_draco_mesh_compression"
)

// spendDecoded counts bytes that are about to be decoded. Some of them are few in the file.
func (l *loader) spendDecoded(count, size int) error {
	if count > (MaxBytes-l.decoded)/max(size, 1) {
		return fmt.Errorf("once it is decompressed, %w", errTooLarge)
	}
	l.decoded += count * size
	return nil
}

// viewBytes returns what a buffer view holds. A file that does not require meshopt may also have that plainly.
func (l *loader) viewBytes(v *gltf.BufferView) ([]byte, error) {
	for _, name := range []string{meshoptKHR, meshoptEXT} {
		text, ok := v.Extensions[name].(json.RawMessage)
		if !ok {
			continue
		}
		if !l.requires(name) {
			if plain, err := l.slice(v.Buffer, v.ByteOffset, v.ByteLength); err == nil {
				return plain, nil
			}
		}
		data, err := l.meshopt(text, v.ByteLength)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return data, nil
	}
	return l.slice(v.Buffer, v.ByteOffset, v.ByteLength)
}

func (l *loader) meshopt(text []byte, length int) ([]byte, error) {
	var source struct {
		Buffer, ByteOffset, ByteLength int
		meshopt.Format
	}
	if err := unmarshal(text, &source); err != nil {
		return nil, err
	}
	if err := l.spendDecoded(source.Count, source.ByteStride); err != nil {
		return nil, err
	}
	if source.Count < 1 || source.Count*source.ByteStride != length {
		return nil, fmt.Errorf("%d elements of %d bytes are not the view's byteLength of %d",
			source.Count, source.ByteStride, length)
	}
	stream, err := l.slice(source.Buffer, source.ByteOffset, source.ByteLength)
	if err != nil {
		return nil, err
	}
	return source.Decode(stream)
}

var dracoTypes = map[draco.Type]gltf.ComponentType{
	draco.Int8: gltf.ComponentByte, draco.Uint8: gltf.ComponentUbyte,
	draco.Int16: gltf.ComponentShort, draco.Uint16: gltf.ComponentUshort,
	draco.Uint32: gltf.ComponentUint, draco.Float32: gltf.ComponentFloat,
}

// withoutDraco returns a primitive whose accessors have data. They are new ones, because primitives that differ may
// share those of the file. The counts are the compressed mesh's, which some exporters do not copy to their JSON.
func (l *loader) withoutDraco(p *gltf.Primitive, text []byte) (*gltf.Primitive, error) {
	var source struct {
		BufferView *int
		Attributes map[string]int
	}
	if err := unmarshal(text, &source); err != nil {
		return nil, err
	}
	if _, placed := source.Attributes[gltf.POSITION]; !placed || source.BufferView == nil {
		return nil, errors.New("want a bufferView, and POSITION among its attributes")
	}
	if p.Indices != nil {
		if _, err := l.accessor(*p.Indices, gltf.AccessorScalar); err != nil {
			return nil, fmt.Errorf("indices: %w", err)
		}
	}
	mesh, err := l.dracoMesh(*source.BufferView)
	if err != nil {
		return nil, err
	}
	plain := *p
	plain.Attributes = maps.Clone(p.Attributes)
	for _, key := range slices.Sorted(maps.Keys(source.Attributes)) {
		index, used := p.Attributes[key]
		if !used {
			continue
		}
		declared, err := at(l.doc.Accessors, "accessors", index)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
		a := mesh.Attributes[source.Attributes[key]]
		componentType, known := dracoTypes[a.Type]
		if !known || a.Components != declared.Type.Components() {
			return nil, fmt.Errorf("%s: the compressed mesh has no attribute %d that suits accessors[%d]",
				key, source.Attributes[key], index)
		}
		plain.Attributes[key] = l.addAccessor(a.Data, gltf.Accessor{
			Type: declared.Type, ComponentType: componentType, Count: mesh.Points,
			Normalized: declared.Normalized || a.Normalized && declared.ComponentType == gltf.ComponentFloat,
		})
	}
	indices, _ := binary.Append(nil, binary.LittleEndian, mesh.Indices) // Numbers cannot fail.
	plain.Mode = gltf.PrimitiveTriangles
	plain.Indices = new(l.addAccessor(indices, gltf.Accessor{
		Type: gltf.AccessorScalar, ComponentType: gltf.ComponentUint, Count: len(mesh.Indices),
	}))
	return &plain, nil
}

func (l *loader) dracoMesh(view int) (*draco.Mesh, error) {
	data, _, err := l.view(view)
	if err != nil {
		return nil, err
	}
	return once(l.dracoMeshes, l.doc.BufferViews, "bufferViews", view, func(*gltf.BufferView) (*draco.Mesh, error) {
		if err := l.spendDecoded(len(data), 1); err != nil { // Many views may have the same bytes.
			return nil, err
		}
		return draco.Decode(data, draco.Budget{
			Bytes: l.spendDecoded,
			Triangles: func(count int) error {
				if count > maxTriangles-l.triangles {
					return errTooManyTriangles
				}
				return nil
			},
		})
	})
}

// addAccessor gives the document an accessor of some bytes, and returns its index.
func (l *loader) addAccessor(data []byte, a gltf.Accessor) int {
	a.BufferView = new(len(l.doc.BufferViews))
	l.views[*a.BufferView] = data
	l.doc.BufferViews = append(l.doc.BufferViews, &gltf.BufferView{})
	l.doc.Accessors = append(l.doc.Accessors, &a)
	return len(l.doc.Accessors) - 1
}
