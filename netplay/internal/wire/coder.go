package wire

import (
	"slices"

	"tumbledown/sim/cursor"
)

// coder writes a message or reads it, so that each message lists its fields once, for both.
type coder struct {
	in  *cursor.Reader // nil when writing
	out cursor.Writer
}

func (c *coder) reading() bool { return c.in != nil }

// require refuses the message that is being read unless something holds.
func (c *coder) require(holds bool) {
	if c.reading() {
		c.in.Require(holds)
	}
}

type integer interface {
	~int | ~int8 | ~int16 | ~int64 | ~uint8 | ~uint16 | ~uint32
}

// count codes a number from 0 to a limit.
func count[T integer](c *coder, x *T, limit T) {
	if c.reading() {
		*x = T(c.in.Uvarint(uint64(limit)))
	} else {
		c.out.Uvarint(uint64(*x))
	}
}

// signed codes a number that is mostly near 0, from −limit−1 to limit.
func signed[T integer](c *coder, x *T, limit T) {
	if !c.reading() {
		c.out.Varint(int64(*x))
		return
	}
	n := c.in.Varint()
	c.require(n >= -int64(limit)-1 && n <= int64(limit))
	*x = T(n)
}

func (c *coder) byte(x *byte) {
	if c.reading() {
		*x = c.in.Byte()
	} else {
		c.out.Byte(*x)
	}
}

func (c *coder) flag(x *bool) {
	if c.reading() {
		*x = c.in.Bool()
	} else {
		c.out.Bool(*x)
	}
}

// fixed codes bytes whose length both sides know.
func (c *coder) fixed(x []byte) {
	if c.reading() {
		copy(x, c.in.Take(len(x)))
	} else {
		c.out.Append(x)
	}
}

func (c *coder) uint64(x *uint64) {
	if c.reading() {
		*x = c.in.Uint64()
	} else {
		c.out.Uint64(*x)
	}
}

func (c *coder) text(x *string, limit int) {
	if c.reading() {
		*x = string(c.in.Take(c.in.Count(limit)))
	} else {
		c.out.Text(*x)
	}
}

// list codes up to a limit of items, each of which takes a byte or more.
func list[T any](c *coder, items *[]T, limit int, code func(*T)) {
	if c.reading() {
		length := c.in.Count(min(limit, c.in.Len()))
		*items = slices.Grow(*items, length)[:length]
	} else {
		c.out.Count(len(*items))
	}
	for i := range *items {
		code(&(*items)[i])
	}
}
