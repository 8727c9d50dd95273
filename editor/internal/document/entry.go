package document

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/geom"
	"tumbledown/sim/level"
)

// Entry is one of a level's "entities". It never changes: an edit puts another in its place.
type Entry struct {
	ID             ID
	Prefab         string
	Local          Place       // as it is written: in its parent's space
	Place          Place       // in the world
	Space          level.Space // that place exactly
	Parent         *Entry      // nil if it names none, or none that it can be in
	Hidden, Locked bool        // it is marked so, or an entry above it is
	Opened         string      // the prefab that it and its children stand for while that is edited
	Links          []Link      // its "parent" among them

	parent string // as written
	marked struct{ hidden, locked bool }
	item   jsontree.Item
	name   string // as written, so empty if it is made from the prefab's
	parts  string // its text, less its flags, its parent, and a position and rotation as the editor writes them
}

// Link is a value that names another entity.
type Link struct {
	Path Path
	To   string
}

// Place is where an entry stands, in the terms of the file.
type Place struct{ Position, Rotation, Scale geom.Vec3 }

// At returns a place that is neither turned nor scaled.
func At(position geom.Vec3) Place { return Place{Position: position, Scale: geom.V(1, 1, 1)} }

// Pose returns p without its scale.
func (p Place) Pose() geom.Pose {
	return geom.Pose{Position: p.Position, Orientation: geom.Euler(p.Rotation.Scale(geom.Degree))}
}

// Text returns the entry's JSON.
func (e *Entry) Text() string { return e.item.Body }

// SameButForPose reports whether two entries differ by no more than a move and a turn.
func (e *Entry) SameButForPose(other *Entry) bool {
	return e.parts == other.parts && e.Space.Axes == other.Space.Axes
}

func (d *Document) newEntry(id ID, item jsontree.Item) *Entry {
	v := jsontree.Of(item.Body).Open()
	flag := func(key string) bool { return v.Find("editor", key).In(item.Body) == "true" }
	e := &Entry{
		ID: id, item: item, name: v.StringAt("name"), Prefab: v.StringAt("prefab"),
		Local:  Place{vectorAt(v, "position", 0), vectorAt(v, "rotation", 0), vectorAt(v, "scale", 1)},
		Opened: v.StringAt("editor", "open", "prefab"), parent: v.StringAt("parent"),
		parts: partsOf(item.Body, v),
	}
	e.marked.hidden = flag("hidden")
	e.marked.locked = flag("locked")
	e.placeIn(nil)
	if e.parent != "" {
		e.Links = []Link{{parentPath, e.parent}}
	}
	v.EachString(func(path Path, name *jsontree.Value) {
		if d.isLink(path) {
			e.Links = append(e.Links, Link{slices.Clone(path), name.Text})
		}
	})
	return e
}

var vectorPattern = regexp.MustCompile(`^\[(-?[\d.]{1,9}, ){2}-?[\d.]{1,9}\]$`)

func partsOf(text string, v *jsontree.Value) string {
	if v == nil || v.Kind != jsontree.Object {
		return text
	}
	var parts strings.Builder
	for _, member := range v.Items {
		key := member.Key
		value := member.In(text)
		isPose := (key == "position" || key == "rotation") && vectorPattern.MatchString(value)
		if !isPose && key != "editor" && (key != "parent" || member.Kind != jsontree.String) {
			parts.WriteString(key + value)
		}
	}
	return parts.String()
}

// componentStep returns which step of a path in an entry names a component.
func componentStep(path Path) int {
	if len(path) > len(openPath) && slices.Equal(path[:len(openPath)], openPath) {
		return len(openPath) + componentStep(path[len(openPath):])
	}
	if len(path) > 0 && strings.EqualFold(path[0], "nodes") {
		return 3
	}
	return 1
}

func (d *Document) isLink(path Path) bool {
	if len(path) <= componentStep(path)+1 {
		return false
	}
	keys := slices.DeleteFunc(slices.Clone(path[componentStep(path):]), isIndex)
	return d.links[strings.ToLower(strings.Join(keys, "."))]
}

func isIndex(key string) bool {
	_, err := strconv.Atoi(key)
	return err == nil
}

func vectorAt(entry *jsontree.Value, key string, otherwise float32) geom.Vec3 {
	numbers := [3]float32{otherwise, otherwise, otherwise}
	list := entry.Find(key).Open()
	for i := range numbers {
		if v := list.Find(strconv.Itoa(i)); v != nil {
			if number, err := v.Float(); err == nil {
				numbers[i] = number
			}
		}
	}
	return geom.V(numbers[0], numbers[1], numbers[2])
}

// Vector returns v as JSON, to four decimals, which drops the noise of turning and snapping.
func Vector(v geom.Vec3) string {
	return "[" + number(v.X) + ", " + number(v.Y) + ", " + number(v.Z) + "]"
}

func number(x float32) string {
	if !geom.Finite(x) {
		return "0"
	}
	return strconv.FormatFloat(math.Round(float64(x)*1e4)/1e4+0, 'f', -1, 32)
}
