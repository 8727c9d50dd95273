// Package meshopt decodes the buffer views of EXT_meshopt_compression and KHR_meshopt_compression, to the same bits
// on every CPU. Of the project it imports only cursor and geom.
package meshopt

import (
	"errors"
	"fmt"

	"tumbledown/sim/cursor"
)

// A Format is what the extension's JSON says of a stream.
type Format struct {
	Count, ByteStride int
	Mode, Filter      string
}

// maxStride is the size of the largest element, in bytes.
const maxStride = 256

// Decode returns Count elements of ByteStride bytes. The caller has held Count to its limit.
func (f Format) Decode(stream []byte) ([]byte, error) {
	decode, err := f.decoder()
	if err != nil {
		return nil, err
	}
	filter, err := f.filter()
	if err != nil {
		return nil, err
	}
	in := cursor.NewReader(stream)
	out := make([]byte, f.Count*f.ByteStride)
	decode(in, out, f.ByteStride)
	if in.Len() > 0 {
		in.Fail(errors.New("it is longer than its elements"))
	}
	if in.Err() != nil {
		return nil, fmt.Errorf("the compressed data is damaged: %w", in.Err())
	}
	for i := 0; filter != nil && i < len(out); i += f.ByteStride {
		filter(out[i:][:f.ByteStride])
	}
	return out, nil
}

func (f Format) decoder() (decode func(in *cursor.Reader, out []byte, stride int), err error) {
	suits := f.ByteStride == 2 || f.ByteStride == 4
	switch f.Mode {
	case "ATTRIBUTES":
		decode = decodeAttributes
		suits = f.ByteStride > 0 && f.ByteStride <= maxStride && f.ByteStride%4 == 0
	case "TRIANGLES":
		decode = decodeTriangles
		suits = suits && f.Count%3 == 0
	case "INDICES":
		decode = decodeIndices
	default:
		return nil, fmt.Errorf("mode: want ATTRIBUTES, TRIANGLES or INDICES, got %.40q", f.Mode)
	}
	if !suits || f.Count < 0 {
		return nil, fmt.Errorf("count %d and byteStride %d do not suit the mode %s", f.Count, f.ByteStride, f.Mode)
	}
	return decode, nil
}

func (f Format) filter() (filter func(element []byte), err error) {
	suits := f.ByteStride == 4 || f.ByteStride == 8
	switch f.Filter {
	case "", "NONE":
		return nil, nil
	case "OCTAHEDRAL":
		filter = octahedral
	case "QUATERNION":
		filter = quaternion
		suits = f.ByteStride == 8
	case "EXPONENTIAL":
		filter = exponential
		suits = true
	case "COLOR":
		filter = color
	default:
		return nil, fmt.Errorf("filter: want NONE, OCTAHEDRAL, QUATERNION, EXPONENTIAL or COLOR, got %.40q", f.Filter)
	}
	if !suits || f.Mode != "ATTRIBUTES" {
		return nil, fmt.Errorf("the filter %s does not suit %s of byteStride %d", f.Filter, f.Mode, f.ByteStride)
	}
	return filter, nil
}

var errHeader = errors.New("its first byte is not that of its mode")

// tail returns the last n bytes of a stream, which a decoder needs first, or nil if it has failed or is too short.
func tail(in *cursor.Reader, n int) []byte {
	ahead := *in
	ahead.Take(in.Len() - n)
	if ahead.Err() != nil {
		in.Fail(ahead.Err())
	}
	return ahead.Rest()
}

func unzigzag[T uint8 | uint16 | uint32](v T) T { return v>>1 ^ -(v & 1) }
