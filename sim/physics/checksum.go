package physics

import (
	"encoding/binary"
	"math"

	"tumbledown/sim/geom"
)

// AppendState appends to b all that bears on the world's future, for a checksum. The bytes are
// the same on every machine, and say nothing of where contacts are stored or how the trees have grown.
func (w *World) AppendState(b []byte) []byte {
	e := encoder{bytes: b, wanted: -1}
	w.encode(&e)
	return e.bytes
}

// Diff names the first thing that AppendState would show to differ between two worlds, such as
// "body.velocity.y", and the owner of the body or shape that it belongs to; 0 for the world's own.
func (w *World) Diff(other *World) (owner uint64, field string, differs bool) {
	mine, theirs := w.AppendState(nil), other.AppendState(nil)
	at := 0
	for at < len(mine) && at < len(theirs) && mine[at] == theirs[at] {
		at++
	}
	if at == len(mine) && at == len(theirs) {
		return 0, "", false
	}
	e := encoder{wanted: at}
	w.encode(&e)
	if e.foundOwner == 0 { // A list may have ended here, and the other's gone on.
		e = encoder{wanted: at}
		other.encode(&e)
	}
	return e.foundOwner, e.foundField, true
}

// encoder writes named fields as little-endian words, and can say which field a byte belongs to.
type encoder struct {
	bytes []byte
	owner uint64 // of what is being written

	wanted     int // the byte to name, or -1
	foundOwner uint64
	foundField string
}

func (e *encoder) word(name, part string, x uint32) {
	if at := len(e.bytes); at <= e.wanted && e.wanted < at+4 {
		e.foundOwner, e.foundField = e.owner, name+part
	}
	e.bytes = binary.LittleEndian.AppendUint32(e.bytes, x)
}

func (e *encoder) int(name string, x int32) { e.word(name, "", uint32(x)) }

func (e *encoder) long(name string, x uint64) {
	e.word(name, "", uint32(x))
	e.word(name, "", uint32(x>>32))
}

func (e *encoder) flag(name string, x bool) {
	var bit uint32
	if x {
		bit = 1
	}
	e.word(name, "", bit)
}

func (e *encoder) float(name string, x float32) { e.word(name, "", math.Float32bits(x)) }

func (e *encoder) vector(name string, v geom.Vec3) {
	e.word(name, ".x", math.Float32bits(v.X))
	e.word(name, ".y", math.Float32bits(v.Y))
	e.word(name, ".z", math.Float32bits(v.Z))
}

func (e *encoder) quat(name string, q geom.Quat) {
	e.vector(name, q.Vector())
	e.word(name, ".w", math.Float32bits(q.W))
}

func (e *encoder) pose(name string, p geom.Pose) {
	e.vector(name, p.Position)
	e.quat(name, p.Orientation)
}

// item begins an item of a list, whose slot or key is never 0.
func (e *encoder) item(name string, key, owner uint64) {
	e.owner = owner
	e.long(name, key)
}

func (e *encoder) endList(name string) { e.item(name, 0, 0) }
