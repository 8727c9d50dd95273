// Package cursor reads and writes the values that snapshots, replays and packets are made of: little-endian numbers,
// varints, and bytes after their length.
//
// It imports only the standard library.
package cursor

import (
	"encoding/binary"
	"errors"
	"math"
)

// The ways in which reading fails.
var (
	ErrShort   = errors.New("it is cut short")
	ErrInvalid = errors.New("a value in it is out of range")
)

// Reader reads bytes that may come from anywhere. After its first error it reads only zeros,
// so a caller can read a whole record and check [Reader.Err] once.
type Reader struct {
	rest []byte
	err  error
}

// NewReader returns a reader at the start of some bytes, which it does not copy.
func NewReader(b []byte) *Reader { return &Reader{rest: b} }

// Err returns the first error.
func (r *Reader) Err() error { return r.err }

// Fail ends the reading with an error, unless it has failed already.
func (r *Reader) Fail(err error) {
	if r.err == nil {
		r.rest = nil
		r.err = err
	}
}

// Require fails with [ErrInvalid] unless something holds. It reports whether all is well so far.
func (r *Reader) Require(holds bool) bool {
	if !holds {
		r.Fail(ErrInvalid)
	}
	return r.err == nil
}

// Len returns how many bytes are left.
func (r *Reader) Len() int { return len(r.rest) }

// Take reads n bytes, without copying them. If there are fewer, it fails and returns nil.
func (r *Reader) Take(n int) []byte {
	if uint(n) > uint(len(r.rest)) {
		r.Fail(ErrShort)
		return nil
	}
	taken := r.rest[:n:n]
	r.rest = r.rest[n:]
	return taken
}

// Rest reads all that is left, without copying it.
func (r *Reader) Rest() []byte { return r.Take(r.Len()) }

// Byte reads one byte.
func (r *Reader) Byte() byte {
	if b := r.Take(1); b != nil {
		return b[0]
	}
	return 0
}

// Bool reads a byte that must be 0 or 1.
func (r *Reader) Bool() bool {
	b := r.Byte()
	r.Require(b <= 1)
	return b == 1
}

// Uint32 reads four bytes.
func (r *Reader) Uint32() uint32 {
	if b := r.Take(4); b != nil {
		return binary.LittleEndian.Uint32(b)
	}
	return 0
}

// Uint64 reads eight bytes.
func (r *Reader) Uint64() uint64 {
	if b := r.Take(8); b != nil {
		return binary.LittleEndian.Uint64(b)
	}
	return 0
}

// Float32 reads four bytes.
func (r *Reader) Float32() float32 { return math.Float32frombits(r.Uint32()) }

// Uvarint reads an unsigned varint, which must not be over a limit.
func (r *Reader) Uvarint(limit uint64) uint64 {
	n, width := binary.Uvarint(r.rest)
	if width == 0 {
		r.Fail(ErrShort)
	}
	if !r.Require(width > 0 && n <= limit) {
		return 0
	}
	r.rest = r.rest[width:]
	return n
}

// Varint reads a zigzag varint.
func (r *Reader) Varint() int64 {
	zigzag := r.Uvarint(math.MaxUint64)
	return int64(zigzag>>1) ^ -int64(zigzag&1)
}

// Count reads an unsigned varint, which must not be over a limit that is 0 or more.
func (r *Reader) Count(limit int) int { return int(r.Uvarint(uint64(limit))) }

// Length reads the count of some items that follow. Each takes a byte or more, so it is safe to allocate that many.
func (r *Reader) Length() int {
	n := r.Count(math.MaxInt)
	if n > r.Len() {
		r.Fail(ErrShort)
		return 0
	}
	return n
}

// Blob reads a count and that many bytes, without copying them.
func (r *Reader) Blob() []byte { return r.Take(r.Length()) }

// Text is [Reader.Blob] for a string.
func (r *Reader) Text() string { return string(r.Blob()) }
