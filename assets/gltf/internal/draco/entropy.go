package draco

import "slices"

// bitReader reads plain bits, lowest first, and zeros past their end.
type bitReader struct {
	data []byte
	read int
}

func (r *bitReader) bits(n int) (v uint32) {
	for i := range n {
		if r.read/8 < len(r.data) {
			v |= uint32(r.data[r.read/8]>>(r.read%8)&1) << i
		}
		r.read++
	}
	return v
}

// ans is the state of an asymmetric numeral system (Duda, 2013), which reads its bytes from the last to the first.
type ans struct {
	data         []byte
	state, least uint32
}

func (d *decoder) ans(least uint32) ans {
	data := d.Take(d.count())
	d.check(len(data) > 0, "an entropy code")
	size := int(data[len(data)-1]>>6) + 1
	d.check(size <= len(data), "an entropy code")
	rest := len(data) - size
	state := littleEndian(data[rest:]) & (1<<(8*size-2) - 1)
	return ans{data: data[:rest], state: least + state, least: least}
}

func (a *ans) refill() {
	for a.state < a.least && len(a.data) > 0 {
		last := len(a.data) - 1
		a.state = a.state<<8 | uint32(a.data[last])
		a.data = a.data[:last]
	}
}

// flagReader reads entropy-coded bits.
type flagReader struct {
	ans
	ones uint32 // in 256
}

func (d *decoder) flags() *flagReader {
	ones := 256 - uint32(d.Byte())
	return &flagReader{d.ans(4096), ones}
}

func (r *flagReader) next() bool {
	r.refill()
	quotient, rest := r.state>>8, r.state&255
	if rest < r.ones {
		r.state = quotient*r.ones + rest
		return true
	}
	r.state -= (quotient + 1) * r.ones
	return false
}

// symbolReader reads entropy-coded numbers. Each has a share of the slots, by how common it is.
type symbolReader struct {
	ans
	precision int      // there are two to this power of slots
	symbols   []uint32 // those that occur
	starts    []uint32 // the first slot of each, and then the end
}

// symbolReader reads the table of shares for symbols of a size in bits.
func (d *decoder) symbolReader(size int) *symbolReader {
	const zeroRun = 3
	r := &symbolReader{precision: min(max(3*size/2, 12), 20), starts: []uint32{0}}
	total := uint32(0)
	for symbol, count := 0, d.count(); symbol < count; symbol++ {
		first := uint32(d.Byte())
		if first&3 == zeroRun {
			symbol += int(first >> 2)
		} else if share := first>>2 | littleEndian(d.Take(int(first&3)))<<6; share > 0 {
			total += share
			r.symbols = append(r.symbols, uint32(symbol))
			r.starts = append(r.starts, total)
		}
		d.check(total <= 1<<r.precision, "an entropy code")
	}
	d.check(total == 1<<r.precision, "an entropy code")
	r.ans = d.ans(4 << r.precision)
	return r
}

func (r *symbolReader) next() uint32 {
	r.refill()
	slot := r.state & (1<<r.precision - 1)
	end, _ := slices.BinarySearch(r.starts, slot+1)
	start := r.starts[end-1]
	r.state = r.state>>r.precision*(r.starts[end]-start) + slot - start
	return r.symbols[end-1]
}

// symbols fills a list of elements, each of some components.
func (d *decoder) symbols(values []uint32, components int) {
	const tagged, raw, tagSize = 0, 1, 5
	if len(values) == 0 {
		return
	}
	scheme := d.Byte()
	d.check(scheme == tagged || scheme == raw, "an entropy code")
	if scheme == raw {
		r := d.symbolReader(int(d.Byte()))
		for i := range values {
			values[i] = r.next()
		}
		return
	}
	tags := d.symbolReader(tagSize)
	ahead := *d.Reader
	plain := bitReader{data: ahead.Rest()}
	for element := range slices.Chunk(values, components) {
		size := int(tags.next())
		d.check(size <= 32, "an entropy code")
		for i := range element {
			element[i] = plain.bits(size)
		}
	}
	d.Take((plain.read + 7) / 8)
}
