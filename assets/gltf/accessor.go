package gltf

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/qmuntal/gltf"
)

// An array is a run of elements that is known to lie within its buffer.
type array struct {
	data   []byte
	stride int
}

func (a array) element(i int) []byte { return a.data[i*a.stride:] }

func (l *loader) array(view, offset, count, size int) (array, error) {
	const maxStride = 252 // from the specification
	data, stride, err := l.view(view)
	if err != nil {
		return array{}, err
	}
	if stride == 0 {
		stride = size
	}
	if stride < size || stride > maxStride {
		return array{},
			fmt.Errorf("bufferViews[%d]: byteStride %d does not suit elements of %d bytes", view, stride, size)
	}
	if offset < 0 || offset > len(data) || int64(count-1)*int64(stride)+int64(size) > int64(len(data)-offset) {
		return array{}, fmt.Errorf("%d elements from byte %d do not fit in the %d bytes of bufferViews[%d]",
			count, offset, len(data), view)
	}
	return array{data[offset:], stride}, nil
}

// accessor returns an accessor, once it is known to be of one of the types and within the limits.
func (l *loader) accessor(index int, types ...gltf.AccessorType) (*gltf.Accessor, error) {
	a, err := at(l.doc.Accessors, "accessors", index)
	switch {
	case err != nil:
		return nil, err
	case !slices.Contains(types, a.Type):
		return nil, fmt.Errorf("accessors[%d]: want type %v, got %v", index, types[0], a.Type)
	case a.Count < 1:
		return nil, fmt.Errorf("accessors[%d]: count is %d, and must be at least 1", index, a.Count)
	case a.Count > maxVertices:
		return nil, fmt.Errorf("accessors[%d]: %w", index, errTooManyTriangles)
	}
	return a, nil
}

// elements decodes an accessor, sparse or not. The library's reader is not used because it panics on
// offsets and sparse indices that are out of range.
func elements[T any](l *loader, a *gltf.Accessor, decode func(element []byte) T) ([]T, error) {
	size := a.ComponentType.ByteSize() * a.Type.Components()
	var dense array
	if a.BufferView != nil {
		var err error
		if dense, err = l.array(*a.BufferView, a.ByteOffset, a.Count, size); err != nil {
			return nil, err
		}
	} else {
		dense.data = make([]byte, size) // zeros, with a stride of 0
	}
	values := make([]T, a.Count)
	for i := range values {
		values[i] = decode(dense.element(i))
	}
	sparse := a.Sparse
	if sparse == nil {
		return values, nil
	}
	if sparse.Count < 1 || sparse.Count > a.Count || !isUnsigned(sparse.Indices.ComponentType) {
		return nil, fmt.Errorf("sparse: want 1 to %d indices of an unsigned type", a.Count)
	}
	places, err := l.array(sparse.Indices.BufferView, sparse.Indices.ByteOffset,
		sparse.Count, sparse.Indices.ComponentType.ByteSize())
	if err != nil {
		return nil, fmt.Errorf("sparse.indices: %w", err)
	}
	changes, err := l.array(sparse.Values.BufferView, sparse.Values.ByteOffset, sparse.Count, size)
	if err != nil {
		return nil, fmt.Errorf("sparse.values: %w", err)
	}
	for i := range sparse.Count {
		place := unsigned(places.element(i), sparse.Indices.ComponentType)
		if place >= uint32(a.Count) {
			return nil, fmt.Errorf("sparse.indices: %d is past the %d elements", place, a.Count)
		}
		values[place] = decode(changes.element(i))
	}
	return values, nil
}

type numbers interface {
	[1]float32 | [2]float32 | [3]float32 | [4]float32 | [16]float32
}

// attribute decodes an accessor of finite vectors. Components that it lacks are 1, as alpha is.
func attribute[V numbers](l *loader, a *gltf.Accessor) ([]V, error) {
	var zero V
	if err := l.spend(a.Count * len(zero)); err != nil {
		return nil, err
	}
	size, components := a.ComponentType.ByteSize(), a.Type.Components()
	values, err := elements(l, a, func(element []byte) (v V) {
		for i := range len(v) {
			v[i] = 1
			if i < components {
				v[i] = number(element[i*size:], a.ComponentType, a.Normalized)
			}
		}
		return v
	})
	for n, v := range values {
		for i := range len(v) {
			if x := float64(v[i]); math.IsNaN(x) || math.IsInf(x, 0) {
				return nil, fmt.Errorf("element %d is %v, which is not finite", n, v)
			}
		}
	}
	return values, err
}

func isUnsigned(t gltf.ComponentType) bool {
	return t == gltf.ComponentUbyte || t == gltf.ComponentUshort || t == gltf.ComponentUint
}

// unsigned does without t.ByteSize, which builds a map on every call.
func unsigned(b []byte, t gltf.ComponentType) uint32 {
	switch t {
	case gltf.ComponentByte, gltf.ComponentUbyte:
		return uint32(b[0])
	case gltf.ComponentShort, gltf.ComponentUshort:
		return uint32(binary.LittleEndian.Uint16(b))
	default:
		return binary.LittleEndian.Uint32(b)
	}
}

// number decodes one component. A normalised integer takes one division, which is exact to the bit
// on every CPU.
func number(b []byte, t gltf.ComponentType, normalized bool) float32 {
	bits := unsigned(b, t)
	var value, largest float32
	switch t {
	case gltf.ComponentFloat:
		return math.Float32frombits(bits)
	case gltf.ComponentByte:
		value, largest = float32(int8(bits)), math.MaxInt8
	case gltf.ComponentShort:
		value, largest = float32(int16(bits)), math.MaxInt16
	case gltf.ComponentUbyte:
		value, largest = float32(bits), math.MaxUint8
	case gltf.ComponentUshort:
		value, largest = float32(bits), math.MaxUint16
	default:
		value, largest = float32(bits), math.MaxUint32
	}
	if normalized {
		return max(value/largest, -1)
	}
	return value
}
