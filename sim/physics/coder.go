package physics

import (
	"encoding/binary"
	"fmt"
	"math"

	"tumbledown/sim/cursor"
	"tumbledown/sim/geom"
)

// coder writes named fields as little-endian words, and can say which field a byte belongs to. Or it reads them back.
type coder struct {
	bytes []byte
	owner uint64 // of what is being written

	wanted     int // the byte to name, or -1
	foundOwner uint64
	foundField string

	reading bool
	in      *cursor.Reader
}

// need fails the reading unless a field is as it can be.
func (e *coder) need(holds bool, field string) bool {
	if !holds {
		e.in.Fail(fmt.Errorf("its %s cannot be", field))
	}
	return e.in.Err() == nil
}

func (e *coder) word(name, part string, x uint32) {
	if at := len(e.bytes); at <= e.wanted && e.wanted < at+4 {
		e.foundOwner = e.owner
		e.foundField = name + part
	}
	e.bytes = binary.LittleEndian.AppendUint32(e.bytes, x)
}

func codeWord[T ~uint8 | ~int32 | ~uint32](e *coder, name string, x *T) {
	if e.reading {
		*x = T(e.in.Uint32())
		return
	}
	e.word(name, "", uint32(*x))
}

func codeLong[T ~uint64](e *coder, name string, x *T) {
	if e.reading {
		*x = T(e.in.Uint64())
		return
	}
	e.word(name, "", uint32(*x))
	e.word(name, "", uint32(*x>>32))
}

func (e *coder) flag(name string, x *bool) { e.flags(name, x) }

// flags codes some flags in one word, the first in its lowest bit.
func (e *coder) flags(name string, flags ...*bool) {
	var bits uint32
	for i, x := range flags {
		if *x {
			bits |= 1 << i
		}
	}
	codeWord(e, name, &bits)
	if e.reading {
		for i, x := range flags {
			*x = bits>>i&1 != 0
		}
	}
}

func (e *coder) float(name string, x *float32) {
	if e.reading {
		*x = math.Float32frombits(e.in.Uint32())
		e.need(geom.Finite(*x), name)
		return
	}
	e.word(name, "", math.Float32bits(*x))
}

func (e *coder) vector(name string, v *geom.Vec3) {
	if e.reading {
		e.float(name, &v.X)
		e.float(name, &v.Y)
		e.float(name, &v.Z)
		return
	}
	e.word(name, ".x", math.Float32bits(v.X))
	e.word(name, ".y", math.Float32bits(v.Y))
	e.word(name, ".z", math.Float32bits(v.Z))
}

func (e *coder) quat(name string, q *geom.Quat) {
	v := q.Vector()
	e.vector(name, &v)
	if e.reading {
		q.X, q.Y, q.Z = v.X, v.Y, v.Z
		e.float(name, &q.W)
		e.need(q.Dot(*q) < 2, name)
		return
	}
	e.word(name, ".w", math.Float32bits(q.W))
}

func (e *coder) pose(name string, p *geom.Pose) {
	e.vector(name, &p.Position)
	e.quat(name, &p.Orientation)
}

// item begins an item of a list, whose slot or key is never 0.
func (e *coder) item(name string, key, owner uint64) {
	e.owner = owner
	codeLong(e, name, &key)
}

func (e *coder) endList(name string) { e.item(name, 0, 0) }

// items yields the keys of a list that is being read.
func (e *coder) items(yield func(key uint64) bool) {
	for key := e.in.Uint64(); key != 0 && yield(key); {
		key = e.in.Uint64()
	}
}
