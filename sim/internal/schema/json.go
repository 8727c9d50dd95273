package schema

import (
	"encoding/json"
	"strings"
)

// JSON is a JSON Schema of draft 7, with those of its keywords that levels need.
type JSON struct {
	Ref         string          `json:"$ref,omitempty"`
	Description string          `json:"description,omitempty"`
	Type        []string        `json:"type,omitempty"`
	Default     json.RawMessage `json:"default,omitempty"`
	Enum        []string        `json:"enum,omitempty"`
	Examples    []string        `json:"examples,omitempty"` // which editors offer, and do not insist on
	Minimum     *float32        `json:"minimum,omitempty"`
	Maximum     *float32        `json:"maximum,omitempty"`

	Items    *JSON `json:"items,omitempty"`
	MinItems int   `json:"minItems,omitempty"`
	MaxItems int   `json:"maxItems,omitempty"`

	Properties map[string]*JSON `json:"properties,omitempty"`
	Patterns   map[string]*JSON `json:"patternProperties,omitempty"`
	Others     *bool            `json:"additionalProperties,omitempty"`
	Required   []string         `json:"required,omitempty"`

	AllOf []*JSON `json:"allOf,omitempty"`
	If    *JSON   `json:"if,omitempty"`
	Then  *JSON   `json:"then,omitempty"`
}

// Object returns the schema of an object that has no keys but the given ones.
func Object(description string, properties map[string]*JSON) *JSON {
	return &JSON{Description: description, Type: []string{"object"}, Properties: properties, Others: new(false)}
}

// Describe returns what a file may give for a value, whose contents are the defaults.
// choices lists the names that fit a target.
func Describe(v Value, choices func(target string) []string) *JSON {
	j := describeField(v.Field, choices)
	addDefaults(j, v)
	return j
}

func addDefaults(j *JSON, v Value) {
	if v.Kind != Group {
		if !v.Null {
			j.Default = v.appendJSON(nil)
		}
		return
	}
	for _, item := range v.Items {
		if item.Editable {
			addDefaults(j.Properties[item.Name], item)
		}
	}
}

// describeField mirrors [Field.Decode].
func describeField(f *Field, choices func(target string) []string) (j *JSON) {
	low, high := new(f.limit.low), new(f.limit.high)
	switch f.Kind {
	case Bool:
		j = &JSON{Type: []string{"boolean"}}
	case Integer:
		least, most := f.integerRange()
		j = &JSON{Type: []string{"integer"}, Minimum: new(float32(least)), Maximum: new(float32(most))}
	case Number:
		j = &JSON{Type: []string{"number"}, Minimum: low, Maximum: high}
	case Numbers:
		j = &JSON{
			Type: []string{"array"}, MinItems: f.count, MaxItems: f.count, Items: &JSON{
				Type: []string{"number"}, Minimum: low, Maximum: high,
			},
		}
	case Enum:
		j = &JSON{Enum: f.Words}
	case Reference:
		j = &JSON{Type: []string{"string"}, Examples: choices(f.Target)}
	case List:
		j = &JSON{Type: []string{"array"}, MaxItems: f.count, Items: describeField(f.item, choices)}
		j.Items.Type = j.Items.Type[:1] // An item is never null.
	case Group:
		j = Object("", map[string]*JSON{})
		for i, key := range f.keys {
			j.Properties[key] = describeField(&f.fields[i], choices)
		}
	}
	j.Description = f.Help
	if f.Unit != "" {
		j.Description = strings.TrimSpace(f.Help + " In " + f.Unit + ".")
	}
	if f.Optional || f.Kind == Reference && f.defaultsTo == nil {
		return orNull(j)
	}
	return j
}

func orNull(j *JSON) *JSON {
	if j.Enum != nil { // A list of words has no room for null.
		return &JSON{
			Description: j.Description, If: &JSON{Type: []string{"string"}},
			Then: &JSON{Enum: j.Enum}, Type: []string{"string", "null"},
		}
	}
	j.Type = append(j.Type, "null")
	return j
}
