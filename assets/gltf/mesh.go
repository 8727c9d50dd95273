package gltf

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/qmuntal/gltf"
)

var errTooManyTriangles = errors.New("the model is past the limit of 5 million triangles")

func (l *loader) mesh(index int) (int, error) {
	return once(l.meshes, l.doc.Meshes, "meshes", index, func(source *gltf.Mesh) (int, error) {
		if hasComponents(source.Extras) {
			return None, fmt.Errorf(`the mesh %q has "components", which belong on its node: in Blender, `+
				`under Object Properties and not under Data`, source.Name)
		}
		var mesh Mesh
		for i, p := range source.Primitives {
			if !hasTriangles(p) {
				continue
			}
			primitive, err := l.primitive(p)
			if err != nil {
				return None, fmt.Errorf("primitives[%d]: %w", i, err)
			}
			if len(primitive.Indices) > 0 {
				mesh.Primitives = append(mesh.Primitives, primitive)
			}
		}
		if err := mesh.weigh(source.Weights); err != nil {
			return None, err
		}
		l.model.Meshes = append(l.model.Meshes, mesh)
		return len(l.model.Meshes) - 1, nil
	})
}

// hasComponents reports whether some extras have what only a node's may, and what would else be passed over in silence.
func hasComponents(extras any) bool {
	members, _ := extras.(map[string]any)
	text, _ := members["components"].(string)
	_, isObject := members["components"].(map[string]any)
	return isObject || strings.HasPrefix(text, "{")
}

func hasTriangles(p *gltf.Primitive) bool {
	if p == nil {
		return false
	}
	_, placed := p.Attributes[gltf.POSITION]
	return placed && isSurface(p.Mode)
}

func isSurface(mode gltf.PrimitiveMode) bool {
	return mode == gltf.PrimitiveTriangles || mode == gltf.PrimitiveTriangleStrip || mode == gltf.PrimitiveTriangleFan
}

func (l *loader) primitive(source *gltf.Primitive) (p Primitive, err error) {
	positions, err := l.accessor(source.Attributes[gltf.POSITION], gltf.AccessorVec3)
	if err != nil {
		return p, fmt.Errorf("%s: %w", gltf.POSITION, err)
	}
	if text, ok := source.Extensions[dracoMesh].(json.RawMessage); ok &&
		(positions.BufferView == nil || l.requires(dracoMesh)) {
		if source, err = l.withoutDraco(source, text); err != nil {
			return p, fmt.Errorf("%s: %w", dracoMesh, err)
		}
		positions = l.doc.Accessors[source.Attributes[gltf.POSITION]]
	}
	if p.Indices, err = l.triangleList(source, positions.Count); err != nil {
		return p, err
	}
	p.Material = None
	sets := []int{0}
	if source.Material != nil {
		if p.Material, err = l.material(*source.Material); err != nil {
			return p, err
		}
		sets = uvSets(l.mapsOf(l.doc.Materials[*source.Material]))
	}
	v := vertices{l: l, attributes: source.Attributes, count: positions.Count}
	p.Positions = column(&v, l.vectors, gltf.POSITION, gltf.AccessorVec3)
	p.Normals = column(&v, l.vectors, gltf.NORMAL, gltf.AccessorVec3)
	p.Colors = column(&v, l.quads, gltf.COLOR_0, gltf.AccessorVec4, gltf.AccessorVec3)
	p.UVs = column(&v, l.uvs, fmt.Sprint("TEXCOORD_", sets[0]), gltf.AccessorVec2)
	if len(sets) > 1 {
		p.UVs2 = column(&v, l.uvs, fmt.Sprint("TEXCOORD_", sets[1]), gltf.AccessorVec2)
	}
	p.Influences = v.influences()
	if v.err != nil {
		return p, v.err
	}
	p.Morphs, err = l.morphs(source.Targets, &p)
	return p, err
}

// vertices reads the attributes of one primitive, and keeps the first error.
type vertices struct {
	l          *loader
	attributes gltf.PrimitiveAttributes
	count      int
	err        error
}

// column returns one attribute of the vertices, or nil if they lack it.
func column[V numbers](v *vertices, made map[int][]V, key string, types ...gltf.AccessorType) []V {
	index, ok := v.attributes[key]
	if !ok || v.err != nil {
		return nil
	}
	var values []V
	a, err := v.l.accessor(index, types...)
	if err == nil && a.Count != v.count {
		err = fmt.Errorf("accessors[%d] has %d elements for %d positions", index, a.Count, v.count)
	}
	if err == nil {
		values, err = once(made, v.l.doc.Accessors, "accessors", index, func(a *gltf.Accessor) ([]V, error) {
			return attribute[V](v.l, a)
		})
	}
	if err != nil {
		v.err = fmt.Errorf("%s: %w", key, err)
	}
	return values
}

// triangleList returns three indices for each triangle, whatever the primitive's mode.
func (l *loader) triangleList(p *gltf.Primitive, vertexCount int) (list []uint32, err error) {
	indices := &gltf.Accessor{Count: vertexCount}
	if p.Indices != nil {
		if indices, err = l.accessor(*p.Indices, gltf.AccessorScalar); err != nil {
			return nil, fmt.Errorf("indices: %w", err)
		}
	}
	count := max(indices.Count-2, 0)
	if p.Mode == gltf.PrimitiveTriangles {
		count = indices.Count / 3
	}
	l.triangles += count
	if l.triangles > maxTriangles {
		return nil, errTooManyTriangles
	}
	if p.Indices == nil {
		list = make([]uint32, vertexCount)
		for i := range list {
			list[i] = uint32(i)
		}
	} else if list, err = l.indices(indices, vertexCount); err != nil {
		return nil, fmt.Errorf("indices: accessors[%d]: %w", *p.Indices, err)
	}
	if p.Mode == gltf.PrimitiveTriangles {
		return list[:3*count], nil
	}
	triangles := make([]uint32, 0, 3*count)
	for i := range count {
		if p.Mode == gltf.PrimitiveTriangleFan {
			triangles = append(triangles, list[i+1], list[i+2], list[0])
		} else {
			triangles = append(triangles, list[i], list[i+1+i%2], list[i+2-i%2])
		}
	}
	return triangles, nil
}

func (l *loader) indices(a *gltf.Accessor, vertexCount int) ([]uint32, error) {
	if !isUnsigned(a.ComponentType) {
		return nil, fmt.Errorf("want an unsigned componentType, got %v", a.ComponentType)
	}
	list, err := elements(l, a, func(element []byte) uint32 { return unsigned(element, a.ComponentType) })
	for _, index := range list {
		if index >= uint32(vertexCount) {
			return nil, fmt.Errorf("index %d is past the %d vertices", index, vertexCount)
		}
	}
	return list, err
}
