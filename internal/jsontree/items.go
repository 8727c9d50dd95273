package jsontree

import (
	"iter"
	"strings"

	"github.com/tailscale/hujson"
)

// Open returns v with its Items, which for one from [Skim] is a copy. Their own items stay as they are.
func (v *Value) Open() *Value {
	if v.unread == "" {
		return v
	}
	opened := *v
	items := make([]Value, 0, 16) // Most fit in this, on the stack.
	for item := range v.unreadItems() {
		items = append(items, item)
	}
	opened.Items = append(opened.Items, items...)
	opened.unread = ""
	return &opened
}

// Detach returns a copy of v, or nil for nil. To keep an item itself is to keep all the others beside it.
func (v *Value) Detach() *Value {
	if v == nil {
		return nil
	}
	return new(*v)
}

func (v *Value) readAll() {
	*v = *v.Open()
	for i := range v.Items {
		v.Items[i].readAll()
	}
}

// unreadItems yields nothing once they are in Items.
func (v *Value) unreadItems() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if v.unread == "" {
			return
		}
		c := cursor{rest: v.unread, line: v.line}
		c.skipToValue()
		c.take(1)
		for c.skipToValue(); !closes(c.rest[0]); c.skipToValue() {
			item := Value{file: v.file, line: c.line}
			if v.Kind == Object {
				item.Key = c.string()
			}
			c.read(&item)
			if !yield(item) {
				return
			}
		}
	}
}

// cursor walks text that is known to be standard JSON.
type cursor struct {
	rest string
	line int32
}

func (c *cursor) take(length int) string {
	taken := c.rest[:length]
	c.rest = c.rest[length:]
	return taken
}

func (c *cursor) skipToValue() {
	for ; isSeparator(c.rest[0]); c.rest = c.rest[1:] {
		if c.rest[0] == '\n' {
			c.line++
		}
	}
}

func isSeparator(b byte) bool { return b <= ' ' || b == ',' || b == ':' }

// read fills in the next value. Unread text starts where the cursor did, so that its lines count from v's.
func (c *cursor) read(v *Value) {
	start := c.rest
	c.skipToValue()
	switch first := c.rest[0]; first {
	case '{', '[':
		c.skipItems()
		v.Kind = Kind(first)
		v.unread = start[:len(start)-len(c.rest)]
	case '"':
		v.Kind = String
		v.Text = c.string()
	case 't', 'f':
		v.Kind = Bool
		v.Text = c.word()
	case 'n':
		v.Kind = Null
		v.Text = c.word()
	default:
		v.Kind = Number
		v.Text = c.word()
	}
}

func (c *cursor) skipItems() {
	depth := 0
	for i := 0; ; i++ {
		switch c.rest[i] {
		case '"':
			i += stringLength(c.rest[i+1:]) + 1
		case '\n':
			c.line++
		case '{', '[':
			depth++
		case '}', ']':
			depth--
			if depth == 0 {
				c.take(i + 1)
				return
			}
		}
	}
}

func (c *cursor) string() string {
	quoted := c.take(stringLength(c.rest[1:]) + 2)
	if strings.Contains(quoted, `\`) {
		return hujson.Literal(quoted).String()
	}
	return quoted[1 : len(quoted)-1]
}

func (c *cursor) word() string {
	length := 0
	for length < len(c.rest) && !isSeparator(c.rest[length]) && !closes(c.rest[length]) {
		length++
	}
	return c.take(length)
}
