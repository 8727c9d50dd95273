package jsontree

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"tumbledown/internal/problem"
)

// Kind says what sort of JSON value a [Value] is.
type Kind byte

// The kinds, by the first byte of their grammar.
const (
	Null   Kind = 'n'
	Bool   Kind = 't'
	Number Kind = '0'
	String Kind = '"'
	List   Kind = '['
	Object Kind = '{'
)

// Value is a JSON value. Its accessors give errors that name its file, line and key.
type Value struct {
	Kind   Kind
	unread bool // its items are still in the text, and not in Items
	line   int32
	Key    string  // its key as typed, if it is a member of an object
	Text   string  // a string's contents, or another literal as typed
	Items  []Value // of a list or an object; see [Skim]

	origin           *origin // nil if it was made by code
	head, start, end int32   // offsets in the text; head is that of its key, if it has one
}

// Place returns where v stands.
func (v *Value) Place() problem.Place {
	if v == nil || v.origin == nil {
		return problem.Place{}
	}
	return problem.Place{File: v.origin.file, Line: int(v.line)}
}

// Errorf returns a problem at v's place.
func (v *Value) Errorf(format string, args ...any) error { return v.Place().Errorf(format, args...) }

// Wrap returns err as a problem at v's place.
func (v *Value) Wrap(err error) error { return v.Place().Wrap(err) }

// Want returns the error for a value that should have been something else, such as "a number".
func (v *Value) Want(what string) error {
	subject := "this"
	if v.Key != "" {
		subject = Quote(v.Key)
	}
	return v.Errorf("%s must be %s, not %s", subject, what, v.describe())
}

func (v *Value) describe() string {
	switch v.Kind {
	case Object:
		return "an object"
	case List:
		v = v.Open()
		if len(v.Items) == 0 || len(v.Items) > 4 {
			return fmt.Sprintf("a list of %d", len(v.Items))
		}
		items := make([]string, len(v.Items))
		for i := range items {
			items[i] = v.Items[i].describe()
		}
		return "[" + strings.Join(items, ", ") + "]"
	case String:
		return Quote(v.Text)
	}
	return fmt.Sprintf("%.40s", v.Text)
}

// Bool returns v as true or false.
func (v *Value) Bool() (bool, error) {
	if v.Kind != Bool {
		return false, v.Want("true or false")
	}
	return v.Text == "true", nil
}

// Str returns v as a string.
func (v *Value) Str() (string, error) {
	if v.Kind != String {
		return "", v.Want("text in quotes")
	}
	return strings.Clone(v.Text), nil // What keeps it must not keep the whole source.
}

// Float returns v as a finite number.
func (v *Value) Float() (float32, error) {
	if v.Kind != Number {
		return 0, v.Want("a number")
	}
	number, err := strconv.ParseFloat(v.Text, 32)
	if err != nil {
		return 0, v.Want("a number below 1e38")
	}
	return float32(number), nil
}

// Int returns v as a whole number from low to high.
func (v *Value) Int(low, high int) (int, error) {
	number, err := strconv.ParseFloat(v.Text, 64)
	if v.Kind != Number || err != nil || number != math.Floor(number) ||
		number < float64(low) || number > float64(high) {
		return 0, v.Want(fmt.Sprintf("a whole number from %d to %d", low, high))
	}
	return int(number), nil
}

// Floats fills numbers from a list of just that length.
func (v *Value) Floats(numbers []float32) error {
	v = v.Open()
	fits := v.Kind == List && len(v.Items) == len(numbers)
	for i := 0; fits && i < len(numbers); i++ {
		number, err := v.Items[i].Float()
		numbers[i] = number
		fits = err == nil
	}
	if !fits {
		return v.Want(fmt.Sprintf("a list of %d numbers", len(numbers)))
	}
	return nil
}

// Word returns which of words v is, in any letter case.
func (v *Value) Word(what string, words []string) (int, error) {
	text, err := v.Str()
	if err != nil {
		return 0, err
	}
	index, err := Match(what, text, words)
	if err != nil {
		return 0, v.Wrap(err)
	}
	return index, nil
}

// Members returns an object's members by the index of their key in keys, with nil for those left out.
// Keys match in any letter case. An unknown key is an error, and so is one given twice.
func (v *Value) Members(what string, keys ...string) ([]*Value, error) {
	if v.Kind != Object {
		return nil, v.Want("an object, in { }")
	}
	v = v.Open()
	members := make([]*Value, len(keys))
	for i := range v.Items {
		member := &v.Items[i]
		index, err := Match(what, member.Key, keys)
		if err != nil {
			return nil, member.Wrap(err)
		}
		if members[index] != nil {
			return nil, member.Errorf("%s is given twice", Quote(keys[index]))
		}
		members[index] = member
	}
	return members, nil
}

// Member returns an object's member whose key matches in any letter case, or nil.
func (v *Value) Member(key string) *Value {
	if v == nil || v.Kind != Object {
		return nil
	}
	for member := range v.unreadItems() {
		if strings.EqualFold(member.Key, key) {
			return new(member)
		}
	}
	for i := range v.Items {
		if strings.EqualFold(v.Items[i].Key, key) {
			return &v.Items[i]
		}
	}
	return nil
}

// Under returns v nested in objects with the given keys, outermost first.
func (v *Value) Under(keys ...string) *Value {
	for i := len(keys) - 1; i >= 0; i-- {
		member := *v
		member.Key = keys[i]
		v = &Value{Kind: Object, Items: []Value{member}, origin: v.origin, line: v.line}
	}
	return v
}

// Raw returns v as compact JSON.
func (v *Value) Raw() string {
	return v.onOneLine(",", ":", func(v *Value) string {
		if v.Kind == String {
			return Encode(v.Text)
		}
		return v.Text
	})
}

func (v *Value) onOneLine(comma, colon string, literal func(*Value) string) string {
	if v.Kind != List && v.Kind != Object {
		return literal(v)
	}
	v = v.Open()
	items := make([]string, len(v.Items))
	for i := range items {
		items[i] = v.Items[i].onOneLine(comma, colon, literal)
		if v.Kind == Object {
			items[i] = Encode(v.Items[i].Key) + colon + items[i]
		}
	}
	if v.Kind == Object {
		return "{" + strings.Join(items, comma) + "}"
	}
	return "[" + strings.Join(items, comma) + "]"
}

// Inner parses the JSON that a string holds. Its errors are placed at the string.
func (v *Value) Inner() (*Value, error) {
	place := v.Place()
	return Parse(Source{File: place.File, Line: place.Line, Text: []byte(v.Text), inString: true})
}
