package jsontree

import (
	"iter"
	"strings"

	"github.com/tailscale/hujson"

	"tumbledown/internal/problem"
)

// Open returns v with its Items, which for one from [Skim] is a copy. Their own items stay as they are.
func (v *Value) Open() *Value {
	if v == nil || !v.unread {
		return v
	}
	opened := *v
	items := make([]Value, 0, 16) // Most fit in this, on the stack.
	for item := range v.unreadItems() {
		items = append(items, item)
	}
	opened.Items = append(opened.Items, items...)
	opened.unread = false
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
		if !v.unread {
			return
		}
		text := v.origin.text
		c := cursor{origin: v.origin, rest: text[v.start+1:], line: v.line}
		c.line += int32(strings.Count(text[v.head:v.start], "\n"))
		for c.skipToValue(); !closes(c.rest[0]); c.skipToValue() {
			var item Value
			c.read(&item, v.Kind == Object)
			if !yield(item) {
				return
			}
		}
	}
}

// origin is what the values of one text share.
type origin struct {
	file string
	text string // standardized, which moves nothing: an offset in it is one in the text as typed
}

// rootOf returns the value in valid, standard JSON, whose bytes must never change.
func rootOf(plain []byte, place problem.Place) *Value {
	text := view(plain)
	c := cursor{origin: &origin{place.File, text}, rest: text, line: int32(place.Line)}
	c.skipToValue()
	root := new(Value)
	c.read(root, false)
	return root
}

// cursor walks text that is known to be standard JSON.
type cursor struct {
	origin *origin
	rest   string
	line   int32
}

func (c *cursor) offset() int32 { return int32(len(c.origin.text) - len(c.rest)) }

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

// read fills in the value that the cursor is at, or whose key it is at.
func (c *cursor) read(v *Value, hasKey bool) {
	v.origin = c.origin
	v.line = c.line
	v.head = c.offset()
	if hasKey {
		v.Key = c.string()
		c.skipToValue()
	}
	v.start = c.offset()
	switch first := c.rest[0]; first {
	case '{', '[':
		c.skipItems()
		v.Kind = Kind(first)
		v.unread = true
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
	v.end = c.offset()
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
