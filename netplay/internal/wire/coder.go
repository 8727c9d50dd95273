package wire

import (
	"encoding/binary"
	"slices"
)

// coder appends fields to bytes, or reads them from there: each message lists its fields once, for both.
// Once anything is wrong it reads zeros, so only the end need look at bad.
type coder struct {
	bytes   []byte
	reading bool
	bad     bool
}

func (c *coder) need(holds bool) {
	if !holds && c.reading {
		c.bytes = nil
		c.bad = true
	}
}

type integer interface {
	~int | ~int8 | ~int16 | ~int64 | ~uint8 | ~uint16 | ~uint32
}

// count codes a number from 0 to most.
func count[T integer](c *coder, x *T, most T) {
	if !c.reading {
		c.bytes = binary.AppendUvarint(c.bytes, uint64(*x))
		return
	}
	n, width := binary.Uvarint(c.bytes)
	c.need(width > 0 && n <= uint64(most))
	if !c.bad {
		*x = T(n)
		c.bytes = c.bytes[width:]
	}
}

// signed codes a number that is mostly near 0, from −most−1 to most.
func signed[T integer](c *coder, x *T, most T) {
	zigzag := int64(*x)<<1 ^ int64(*x)>>63
	count(c, &zigzag, 2*int64(most)+1)
	if c.reading {
		*x = T(zigzag>>1 ^ -(zigzag & 1))
	}
}

func (c *coder) flag(x *bool) {
	var bit uint8
	if *x {
		bit = 1
	}
	count(c, &bit, 1)
	if c.reading {
		*x = bit == 1
	}
}

// fixed codes bytes whose length both sides know.
func (c *coder) fixed(x []byte) {
	if !c.reading {
		c.bytes = append(c.bytes, x...)
		return
	}
	c.need(len(x) <= len(c.bytes))
	c.bytes = c.bytes[copy(x, c.bytes):]
}

func (c *coder) long(x *uint64) {
	var word [8]byte
	binary.LittleEndian.PutUint64(word[:], *x)
	c.fixed(word[:])
	if c.reading {
		*x = binary.LittleEndian.Uint64(word[:])
	}
}

func (c *coder) text(x *string, longest int) {
	length := len(*x)
	count(c, &length, longest)
	if !c.reading {
		c.bytes = append(c.bytes, *x...)
	} else if c.need(length <= len(c.bytes)); !c.bad {
		*x = string(c.bytes[:length])
		c.bytes = c.bytes[length:]
	}
}

// list codes up to most items, each of which takes a byte or more.
func list[T any](c *coder, items *[]T, most int, code func(*T)) {
	length := len(*items)
	count(c, &length, min(most, len(c.bytes)))
	if c.reading {
		*items = slices.Grow(*items, length)[:length]
	}
	for i := range *items {
		code(&(*items)[i])
	}
}
