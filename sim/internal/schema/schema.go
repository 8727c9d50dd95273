// Package schema reads a pointer-free struct once, by reflection, and from then
// on loads, shows, compares and checksums values of it. The tags that it reads
// are documented with ecs.NewComponent.
package schema

import (
	"fmt"
	"reflect"
	"strings"
	"unicode"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/geom"
)

// Kind is how a field is written in a file and shown in the inspector.
type Kind uint8

// The kinds of field.
const (
	Bool      Kind = iota // bool
	Integer               // a fixed-width integer
	Number                // float32
	Numbers               // geom.Vec3, geom.Quat, or an array of float32
	Enum                  // a uint8 with a Words method
	Reference             // a uint64 with a Target method, written as a name
	Group                 // a struct
	List                  // an array of references or structs, or in a Value the rows of a list component
)

// Field describes a value: a whole component, or a part of one.
type Field struct {
	Name, Unit, Help string
	Kind             Kind
	Editable         bool       // false for state that only the simulation writes
	Optional         bool       // it may be null
	Slider           [2]float32 // a useful range, which is no limit; zero for none
	Words            []string   // of an Enum
	Target           string     // what a Reference names, or a List of them
	Wire             bool       // what it names is a source, whose state it reads

	fields     []Field
	item       *Field   // of a List
	keys       []string // of the editable fields, which come first
	offset     uintptr  // from the start of the enclosing struct
	setOffset  uintptr  // of an optional's flag, from the field's start
	width      uintptr  // bytes in each number, or each item of a List
	count      int      // numbers in the field, or the most items of a List
	signed     bool
	hidden     bool
	limit      limit
	defaultsTo *jsontree.Value
}

type (
	enum      interface{ Words() []string }
	reference interface{ Target() string }
	optional  interface{ IsOption() }
)

// describe reads a type. It panics on one that cannot be in a frame, which is the programmer's mistake.
func describe(t reflect.Type) Field {
	field := Field{width: t.Size(), count: 1}
	switch zero := reflect.Zero(t).Interface().(type) {
	case enum:
		field.Kind = Enum
		field.Words = zero.Words()
		return field
	case reference:
		field.Kind = Reference
		field.Target = zero.Target()
		return field
	case optional:
		field = describe(t.Field(0).Type)
		field.Optional = true
		field.setOffset = t.Field(1).Offset
		return field
	case geom.Vec3, geom.Quat:
		return Field{Kind: Numbers, width: 4, count: t.NumField()}
	}
	switch kind := t.Kind(); {
	case kind == reflect.Bool:
		field.Kind = Bool
	case kind >= reflect.Int8 && kind <= reflect.Int64:
		field.Kind = Integer
		field.signed = true
	case kind >= reflect.Uint8 && kind <= reflect.Uint64:
		field.Kind = Integer
	case kind == reflect.Float32:
		field.Kind = Number
	case kind == reflect.Array && t.Elem().Kind() == reflect.Float32:
		field = Field{Kind: Numbers, width: 4, count: t.Len()}
	case kind == reflect.Array && canList(t.Elem()):
		field = describeList(t)
	case kind == reflect.Struct:
		field = describeStruct(t)
	default:
		panic(fmt.Sprintf("schema: a %v cannot be in a frame: it is not of fixed width, or holds pointers", t))
	}
	return field
}

func describeStruct(t reflect.Type) Field {
	group := Field{Kind: Group}
	var state []Field
	for member := range t.Fields() {
		field := describe(member.Type)
		field.Name = snakeCase(member.Name)
		field.offset = member.Offset
		if err := field.readTags(member.Tag); err != nil {
			panic(fmt.Sprintf("schema: tags of %v.%s: %v", t, member.Name, err))
		}
		field.Editable = member.IsExported()
		field.Wire = field.Target == "entity" && (field.Name == "when" || member.Tag.Get("wire") == "yes")
		if field.Editable {
			group.fields = append(group.fields, field)
			group.keys = append(group.keys, field.Name)
		} else {
			state = append(state, field)
		}
	}
	group.fields = append(group.fields, state...)
	return group
}

func (f *Field) readTags(tag reflect.StructTag) (err error) {
	f.Unit = tag.Get("unit")
	f.Help = tag.Get("help")
	f.hidden = tag.Get("show") == "no"
	if text, ok := tag.Lookup("range"); ok {
		if _, err = fmt.Sscanf(text, "%g to %g", &f.Slider[0], &f.Slider[1]); err != nil {
			return err
		}
	}
	if f.limit, err = parseLimit(tag.Get("valid")); err != nil {
		return err
	}
	if f.item != nil {
		f.item.limit = f.limit
	}
	if text, ok := tag.Lookup("default"); ok {
		if f.Kind == Enum || f.Kind == Reference {
			text = jsontree.Encode(text)
		}
		f.defaultsTo, err = jsontree.Parse(jsontree.Source{Text: []byte(text)})
	}
	return err
}

func snakeCase(name string) string {
	var snake strings.Builder
	for i, letter := range name {
		if unicode.IsUpper(letter) && i > 0 {
			snake.WriteByte('_')
		}
		snake.WriteRune(unicode.ToLower(letter))
	}
	return snake.String()
}
