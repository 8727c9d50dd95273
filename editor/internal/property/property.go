// Package property names and compares the values that the schema describes, and says what a form offers for each.
// It imports only sim.
package property

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"tumbledown/sim/ecs"
)

// Path is where a value is. The owner is apart from the keys, as a name may hold dots.
type Path struct {
	Owner string   // an entity's name, or config.NAME
	Keys  []string // such as body, mass; a list's rows count from 0
}

const configPrefix = "config."

// ConfigPath returns the path of a config.
func ConfigPath(name string) Path { return Path{Owner: configPrefix + name} }

// Config returns the name of the config that a path is in, if it is in one.
func (p Path) Config() (name string, ok bool) { return strings.CutPrefix(p.Owner, configPrefix) }

// To returns the path of a member.
func (p Path) To(key string) Path { return Path{p.Owner, append(slices.Clip(p.Keys), key)} }

// String returns the path as a set command takes it.
func (p Path) String() string { return strings.Join(append([]string{p.Owner}, p.Keys...), ".") }

// Edit is a change that the user made.
type Edit struct {
	Path
	JSON      string
	Continues bool // it belongs to the same drag as the last edit, so the two undo as one
}

// JSON returns a value as a level would give it.
func JSON(v ecs.Value) string {
	text, _ := json.Marshal(v) // It fails only for a number that is not finite, and the empty text is then refused.
	return string(text)
}

// Member returns what some keys lead to, each through a group's member or a list's row.
// It returns nil if there is none, or if v is nil.
func Member(v *ecs.Value, keys ...string) *ecs.Value {
	if v == nil || len(keys) == 0 {
		return v
	}
	index := slices.IndexFunc(v.Items, func(item ecs.Value) bool { return item.Name == keys[0] })
	if row, err := strconv.Atoi(keys[0]); err == nil && v.Kind == ecs.ListField && row < len(v.Items) {
		index = row
	}
	if index < 0 {
		return nil
	}
	return Member(&v.Items[index], keys[1:]...)
}

// Differences returns the edits that turn base into v. They leave out state, which only the simulation writes.
func Differences(path Path, v ecs.Value, base *ecs.Value) (edits []Edit) {
	switch {
	case base == nil || !v.Editable:
	case v.Kind == ecs.GroupField && !v.Null:
		for _, item := range v.Items {
			edits = append(edits, Differences(path.To(item.Name), item, Member(base, item.Name))...)
		}
		if edits == nil && base.Null { // It means something by being there.
			edits = []Edit{{Path: path, JSON: "{}"}}
		}
	case JSON(v) != JSON(*base):
		edits = append(edits, Edit{Path: path, JSON: JSON(v)})
	}
	return edits
}
