package replay

import (
	"encoding/binary"
	"math"

	"tumbledown/sim/geom"
)

// encoder appends the values of a record.
type encoder struct{ bytes []byte }

func (e *encoder) count(n int)      { e.bytes = binary.AppendUvarint(e.bytes, uint64(n)) }
func (e *encoder) signed(n int32)   { e.bytes = binary.AppendVarint(e.bytes, int64(n)) }
func (e *encoder) fixed(n uint64)   { e.bytes = binary.LittleEndian.AppendUint64(e.bytes, n) }
func (e *encoder) byte(b byte)      { e.bytes = append(e.bytes, b) }
func (e *encoder) text(text string) { e.count(len(text)); e.bytes = append(e.bytes, text...) }

func (e *encoder) blob(data []byte) {
	e.count(len(data))
	e.bytes = append(e.bytes, data...)
}

func (e *encoder) flag(on bool) {
	if on {
		e.byte(1)
	} else {
		e.byte(0)
	}
}

func (e *encoder) floats(numbers ...float32) {
	for _, number := range numbers {
		e.bytes = binary.LittleEndian.AppendUint32(e.bytes, math.Float32bits(number))
	}
}

// decoder reads them back. Once anything is wrong it gives zeros, so callers look at bad only at the end.
type decoder struct {
	bytes []byte
	bad   bool
}

func (d *decoder) take(n int) []byte {
	if n <= 0 || n > len(d.bytes) {
		d.bytes = nil
		d.bad = true
		return make([]byte, 8)
	}
	taken := d.bytes[:n]
	d.bytes = d.bytes[n:]
	return taken
}

// upTo reads a count that must not be over limit.
func (d *decoder) upTo(limit int) int {
	n, width := binary.Uvarint(d.bytes)
	d.take(width)
	if limit < 0 || n > uint64(limit) {
		d.bytes = nil
		d.bad = true
		return 0
	}
	return int(n)
}

// length reads how many items follow, each of which takes at least a byte.
func (d *decoder) length() int { return d.upTo(len(d.bytes)) }

func (d *decoder) signed() int32 {
	n, width := binary.Varint(d.bytes)
	d.take(width)
	return int32(n)
}

func (d *decoder) fixed() uint64  { return binary.LittleEndian.Uint64(d.take(8)) }
func (d *decoder) byte() byte     { return d.take(1)[0] }
func (d *decoder) flag() bool     { return d.byte() != 0 }
func (d *decoder) float() float32 { return math.Float32frombits(binary.LittleEndian.Uint32(d.take(4))) }

func (d *decoder) vector() geom.Vec3 { return geom.V(d.float(), d.float(), d.float()) }

func (d *decoder) text() string { return string(d.blob()) }

// blob returns a part of the record, and no copy.
func (d *decoder) blob() []byte {
	if n := d.length(); n > 0 {
		return d.take(n)
	}
	return nil
}
