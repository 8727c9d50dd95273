package cursor

import (
	"encoding/binary"
	"math"
)

// Writer appends what the [Reader]'s methods of the same names read. The zero value is ready.
type Writer struct{ Bytes []byte }

// Append writes bytes as they are, for [Reader.Take] or [Reader.Rest].
func (w *Writer) Append(b []byte) { w.Bytes = append(w.Bytes, b...) }

// Byte writes one byte.
func (w *Writer) Byte(b byte) { w.Bytes = append(w.Bytes, b) }

// Bool writes a byte that is 0 or 1.
func (w *Writer) Bool(on bool) {
	if on {
		w.Byte(1)
	} else {
		w.Byte(0)
	}
}

// Uint32 writes four bytes.
func (w *Writer) Uint32(n uint32) { w.Bytes = binary.LittleEndian.AppendUint32(w.Bytes, n) }

// Uint64 writes eight bytes.
func (w *Writer) Uint64(n uint64) { w.Bytes = binary.LittleEndian.AppendUint64(w.Bytes, n) }

// Float32 writes four bytes.
func (w *Writer) Float32(x float32) { w.Uint32(math.Float32bits(x)) }

// Uvarint writes an unsigned varint.
func (w *Writer) Uvarint(n uint64) { w.Bytes = binary.AppendUvarint(w.Bytes, n) }

// Varint writes a zigzag varint.
func (w *Writer) Varint(n int64) { w.Bytes = binary.AppendVarint(w.Bytes, n) }

// Count writes an unsigned varint, for [Reader.Count] or [Reader.Length].
func (w *Writer) Count(n int) { w.Uvarint(uint64(n)) }

// Blob writes a count and that many bytes.
func (w *Writer) Blob(b []byte) {
	w.Count(len(b))
	w.Append(b)
}

// Text is [Writer.Blob] for a string.
func (w *Writer) Text(text string) {
	w.Count(len(text))
	w.Bytes = append(w.Bytes, text...)
}
