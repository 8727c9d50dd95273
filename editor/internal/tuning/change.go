package tuning

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/property"
	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// Change is a key that is otherwise in play than in the level.
type Change struct {
	property.Edit
	Was  string // JSON; empty if the level has no such component
	Keep bool

	isConfig bool
}

// Cells returns what a list shows of it: the entity or config, the key, and the old and the new value.
func (c Change) Cells() [4]string {
	owner := c.Owner
	if c.isConfig {
		owner, _ = c.Config()
	}
	show := func(value string) string {
		if value == "" || value == "null" {
			return "none"
		}
		return strings.ReplaceAll(jsontree.Spaced(value), `"`, "")
	}
	return [...]string{owner, strings.Join(c.Keys, " › "), show(c.Was), show(c.JSON)}
}

// Changes returns the keys that a played frame has otherwise than a level's first, of those that the paths of the
// edits made in play named. The game changes others by itself, as a crag does its gravity.
func Changes(start, played *world.Frame, edited []string) (changes []Change) {
	for _, name := range start.Library().ConfigNames() {
		was, _ := start.InspectConfig(name) // The name is the library's own.
		if now, err := played.InspectConfig(name); err == nil {
			changes = append(changes, differences(property.ConfigPath(name), now, &was)...)
		}
	}
	changes = slices.DeleteFunc(changes, func(c Change) bool { return !wasEdited(c.Path, edited) })
	for i := range changes {
		changes[i].isConfig = true
	}
	for _, name := range editedEntities(start, edited) {
		for _, kind := range property.Authored(start) {
			path := property.Path{Owner: name, Keys: []string{kind.Name()}}
			if played.Find(name) != 0 && wasEdited(path, edited) {
				changes = append(changes,
					slices.DeleteFunc(ofComponent(start, played, path, kind), func(c Change) bool {
						return c.Was != "" && !wasEdited(c.Path, edited)
					})...)
			}
		}
	}
	return changes
}

// editedEntities returns the names that the paths may begin with, as a name can hold dots.
func editedEntities(f *world.Frame, edited []string) (names []string) {
	for _, path := range edited {
		for end, letter := range path {
			if letter == '.' && f.Find(path[:end]) != 0 {
				names = append(names, path[:end])
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// wasEdited reports whether an edit named a path, or something above or below it. Keys match in any letter case.
func wasEdited(path property.Path, edited []string) bool {
	keys := strings.Join(path.Keys, ".") + "."
	return slices.ContainsFunc(edited, func(other string) bool {
		other, ok := strings.CutPrefix(other, path.Owner+".")
		other = strings.ToLower(other) + "."
		return ok && (strings.HasPrefix(other, keys) || strings.HasPrefix(keys, other))
	})
}

func differences(path property.Path, now ecs.Value, was *ecs.Value) (changes []Change) {
	for _, edit := range property.Differences(path, now, was) {
		before := property.Member(was, edit.Keys[len(path.Keys):]...)
		changes = append(changes, Change{Edit: edit, Was: property.JSON(*before), Keep: true})
	}
	return changes
}

func ofComponent(start, played *world.Frame, path property.Path, kind ecs.Kind) (changes []Change) {
	read := func(f *world.Frame) *ecs.Value {
		if e := f.Find(path.Owner); f.Stores().Has(e, kind) {
			return new(property.Editable(f.Stores().Read(e, kind, f.Names())))
		}
		return nil
	}
	was, now := read(start), read(played)
	switch {
	case was == nil && now == nil:
	case was == nil || now == nil || len(was.Items) != len(now.Items):
		edit := property.Edit{Path: path, JSON: cmp.Or(briefly(played, kind, now), "null")}
		changes = []Change{{Edit: edit, Was: briefly(start, kind, was), Keep: true}}
	case now.Kind == ecs.ListField: // A level can change a prefab's rows by their indexes.
		for i, row := range now.Items {
			changes = append(changes, differences(path.To(strconv.Itoa(i)), row, &was.Items[i])...)
		}
	default:
		changes = differences(path, *now, was)
	}
	return changes
}

// briefly returns the JSON of a whole component without the keys that are at their defaults, or nothing for nil.
func briefly(f *world.Frame, kind ecs.Kind, v *ecs.Value) string {
	if v == nil {
		return ""
	}
	blank := "{}"
	if v.Kind == ecs.ListField {
		blank = "[" + strings.Repeat("{}, ", len(v.Items)-1) + "{}]"
	}
	scratch := ecs.NewWorld(f.Stores().Kinds())
	e := scratch.Create()
	empty, _ := jsontree.Parse(jsontree.Source{Text: []byte(blank)})
	if scratch.Merge(e, kind, empty, f.Names()) != nil {
		return property.JSON(*v)
	}
	usual := scratch.Read(e, kind, f.Names())
	for key, member := range property.Members(*v) {
		for _, edit := range property.Differences(property.Path{}.To(key), member, property.Member(&usual, key)) {
			blank = jsontree.Set(blank, edit.Keys, edit.JSON)
		}
	}
	return blank
}

// Write puts a change into a level's document. The frame is one of that level's.
func (c Change) Write(e *document.Edit, f *world.Frame) error {
	if c.isConfig {
		writeConfig(e, f, c.Edit)
		return nil
	}
	id := e.Owner(c.Owner)
	if id == document.Level {
		return fmt.Errorf("the level has no entity %s", jsontree.Quote(c.Owner))
	}
	path := document.Path{"components"}
	if node := c.Owner[len(e.Name(id)):]; node != "" {
		path = document.Path{"nodes", node[1:], "components"}
	}
	e.Set(id, append(path, c.Keys...), c.JSON)
	return nil
}
