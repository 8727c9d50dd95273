package meshopt

import (
	"encoding/binary"
	"math"
	"math/bits"

	"tumbledown/sim/geom"
)

// The filters keep the simulation's rules of arithmetic, since colliders are made of what they return.

// A quad is an element of four components, each of one byte or two.
type quad []byte

func (q quad) signed(i int) int32 {
	if len(q) == 4 {
		return int32(int8(q[i]))
	}
	return int32(int16(binary.LittleEndian.Uint16(q[2*i:])))
}

func (q quad) unsigned(i int) int32 { return q.signed(i) & q.largest() }

// largest returns the largest unsigned component.
func (q quad) largest() int32 { return 1<<(2*len(q)) - 1 }

func (q quad) set(i int, x float32) {
	size := len(q) / 4
	if !geom.Finite(x) {
		x = 0 // only of invalid input
	}
	put(q[i*size:][:size], uint32(geom.Round(x)))
}

func octahedral(element []byte) {
	q := quad(element)
	one := float32(q.signed(2))
	x, y := float32(q.signed(0))/one, float32(q.signed(1))/one
	z := 1 - geom.Abs(x) - geom.Abs(y)
	if z < 0 {
		x = unfold(x, z)
		y = unfold(y, z)
	}
	scale := float32(q.largest()>>1) / geom.V(x, y, z).Length()
	q.set(0, x*scale)
	q.set(1, y*scale)
	q.set(2, z*scale)
}

// unfold moves a coordinate to the octahedron's lower half, where z is negative.
func unfold(x, z float32) float32 {
	if x < 0 {
		return x - z
	}
	return x + z
}

// quaternion restores the largest component, whose place is in the lowest bits of the fourth.
func quaternion(element []byte) {
	q := quad(element)
	scale := (1 / math.Sqrt2) / float32(q.signed(3)|3)
	v := geom.V(float32(q.signed(0)), float32(q.signed(1)), float32(q.signed(2))).Scale(scale)
	w := geom.Sqrt(max(0, 1-v.Dot(v)))
	largest := int(q.signed(3) & 3)
	for i, x := range [4]float32{w, v.X, v.Y, v.Z} {
		q.set((largest+i)%4, x*math.MaxInt16)
	}
}

// exponential makes floats of an 8-bit exponent over a 24-bit mantissa. The product is exact.
func exponential(element []byte) {
	const bias, mantissaBits = 127, 23
	for ; len(element) > 0; element = element[4:] {
		v := int32(binary.LittleEndian.Uint32(element))
		power := math.Float32frombits(uint32(max(v>>24+bias, 0)) << mantissaBits)
		put(element[:4], math.Float32bits(power*float32(v<<8>>8)))
	}
}

// color turns YCoCg into RGB. The top bit of alpha tells the precision.
func color(element []byte) {
	q := quad(element)
	one := int32(1)<<bits.Len32(uint32(q.unsigned(3))) - 1
	y, co, cg := q.unsigned(0), q.signed(1), q.signed(2)
	alpha := q.unsigned(3) & (one >> 1)
	scale := float32(q.largest()) / float32(one)
	for i, c := range [4]int32{y + co - cg, y + cg, y - co - cg, alpha<<1 | alpha&1} {
		q.set(i, float32(c)*scale)
	}
}
