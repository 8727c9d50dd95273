package meshopt

import (
	"encoding/binary"
	"math/bits"

	"tumbledown/sim/cursor"
)

// Elements come in blocks. A block has a plane of deltas for each byte of an element, and a plane is in groups.
const (
	maxBlockBytes    = 8192
	maxBlockElements = 256
	groupSize        = 16
)

// The ways in which a plane is stored. Version 1 chooses among the first four.
const (
	narrowPlane = iota
	widePlane
	zeroPlane
	literalPlane
	version0Plane
)

// groupBits are the sizes of delta that a group's header chooses from.
var groupBits = [...][4]int{narrowPlane: {0, 1, 2, 4}, widePlane: {1, 2, 4, 8}, version0Plane: {0, 2, 4, 8}}

func decodeAttributes(in *cursor.Reader, out []byte, stride int) {
	controlBytes := 0
	tailSize := max(stride, 32)
	switch in.Byte() {
	case 0xa0:
	case 0xa1:
		controlBytes = stride / 4
		tailSize = max(stride+controlBytes, 24)
	default:
		in.Fail(errHeader)
	}
	end := tail(in, tailSize)
	if end == nil {
		return
	}
	previous := end[tailSize-stride-controlBytes:][:stride]
	channels := make([]byte, stride/4)
	copy(channels, end[tailSize-controlBytes:])
	for _, mode := range channels {
		in.Require(mode <= 1 || mode&15 == 2)
	}
	blockSize := stride * min(maxBlockBytes/stride&^(groupSize-1), maxBlockElements)
	for len(out) > 0 && in.Err() == nil {
		block := out[:min(blockSize, len(out))]
		out = out[len(block):]
		readBlock(in, block, stride, in.Take(controlBytes))
		for ; len(block) > 0; block = block[stride:] {
			for i, mode := range channels {
				addDelta(block[4*i:], previous[4*i:], mode)
			}
			previous = block
		}
	}
	in.Take(tailSize)
}

// readBlock interleaves the planes of a block's deltas.
func readBlock(in *cursor.Reader, block []byte, stride int, controls []byte) {
	count := len(block) / stride
	for place := range stride {
		control := version0Plane
		if len(controls) > 0 {
			control = twoBits(controls, place)
		}
		var plane [maxBlockElements]byte
		switch control {
		case zeroPlane:
		case literalPlane:
			copy(plane[:], in.Take(count))
		default:
			groups := (count + groupSize - 1) / groupSize
			header := in.Take((groups + 3) / 4)
			for i := 0; i < groups && in.Err() == nil; i++ {
				readGroup(in, plane[i*groupSize:][:groupSize], groupBits[control][twoBits(header, i)])
			}
		}
		for i, delta := range plane[:count] {
			block[i*stride+place] = delta
		}
	}
}

func twoBits(packed []byte, i int) int { return int(packed[i/4] >> (i % 4 * 2) & 3) }

// readGroup reads deltas of a size in bits. One that is all ones stands for a whole byte that follows.
func readGroup(in *cursor.Reader, deltas []byte, size int) {
	packed := in.Take(groupSize * size / 8)
	if size == 8 || len(packed) == 0 {
		copy(deltas, packed)
		return
	}
	sentinel := byte(1<<size - 1)
	for i := range deltas {
		shift := i * size % 8
		if size > 1 {
			shift = 8 - size - shift
		}
		deltas[i] = packed[i*size/8] >> shift & sentinel
		if deltas[i] == sentinel {
			deltas[i] = in.Byte()
		}
	}
}

// addDelta turns a channel, which is four bytes of an element, from a delta into its value.
func addDelta(channel, previous []byte, mode byte) {
	le := binary.LittleEndian
	switch mode {
	case 0:
		for i := range 4 {
			channel[i] = previous[i] + unzigzag(channel[i])
		}
	case 1:
		le.PutUint16(channel, le.Uint16(previous)+unzigzag(le.Uint16(channel)))
		le.PutUint16(channel[2:], le.Uint16(previous[2:])+unzigzag(le.Uint16(channel[2:])))
	default:
		le.PutUint32(channel, le.Uint32(previous)^bits.RotateLeft32(le.Uint32(channel), -int(mode>>4)))
	}
}
