package document

import (
	"fmt"
	"math"
	"slices"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/geom"
	"tumbledown/sim/level"
)

var parentPath = Path{"parent"}

// tree is which entries are in which, by their places in the list.
type tree struct {
	parents  []int // −1 for none
	order    []int // parents first
	children map[int][]int
}

func treeOf(entries []*Entry, named map[string]int) tree {
	t := tree{parents: make([]int, len(entries)), children: map[int][]int{}}
	for at, entry := range entries {
		t.parents[at] = -1
		if parent, found := named[entry.parent]; found {
			t.parents[at] = parent
		}
	}
	t.order, _ = level.ParentsFirst(t.parents) // The check reports a cycle.
	for at, parent := range t.parents {
		if parent >= 0 {
			t.children[parent] = append(t.children[parent], at)
		}
	}
	return t
}

// settle brings an entry up to date with its parent, which must be so already.
func (d *Document) settle(at int) {
	var parent *Entry
	if above := d.index.parents[at]; above >= 0 {
		parent = d.now.entries[above]
	}
	if d.now.entries[at].Parent != parent {
		d.now.entries[at] = new(*d.now.entries[at])
		d.now.entries[at].placeIn(parent)
	}
}

func (d *Document) settleFromTop(at int) {
	if at >= 0 && !d.settled {
		d.settleFromTop(d.index.parents[at])
		d.settle(at)
	}
}

// placeIn works out all that follows from a parent, which may be nil.
func (e *Entry) placeIn(parent *Entry) {
	e.Parent = parent
	e.Hidden = e.marked.hidden || parent != nil && parent.Hidden
	e.Locked = e.marked.locked || parent != nil && parent.Locked
	if parent == nil {
		e.Space = level.NewSpace(e.Local.Pose(), e.Local.Scale)
		e.Place = e.Local
		return
	}
	e.Space = parent.Space.Child(e.Local.Pose(), e.Local.Scale)
	e.Place = Place{e.Space.Pose.Position, e.Local.Rotation, rounded(e.Space.Scale(), 1e5)}
	if parent.turns() {
		e.Place.Rotation = Degrees(e.Space.Pose.Orientation)
	}
}

// turns reports whether a child's rotation is another in the world than it is in e.
func (e *Entry) turns() bool {
	return e.Place.Rotation != geom.Vec3{} || e.Place.Scale != e.Place.Scale.Abs()
}

// Degrees returns a turn as a level writes it, to a hundredth.
func Degrees(turn geom.Quat) geom.Vec3 { return rounded(turn.Unit().Euler().Scale(1/geom.Degree), 100) }

func rounded(v geom.Vec3, steps float64) geom.Vec3 {
	round := func(x float32) float32 { return float32(math.Round(float64(x)*steps) / steps) }
	return geom.V(round(v.X), round(v.Y), round(v.Z))
}

// relative returns a place of the world as a child of e would have it. With nil, that is the same.
func (e *Entry) relative(place Place) Place {
	if e == nil {
		return place
	}
	pose := e.Space.Relative(place.Pose())
	place.Position = pose.Position
	if e.turns() {
		place.Rotation = Degrees(pose.Orientation)
	}
	own := e.Space.Child(place.Pose(), geom.V(1, 1, 1)).Scale()
	place.Scale = geom.V(place.Scale.X/own.X, place.Scale.Y/own.Y, place.Scale.Z/own.Z)
	return place
}

// localFor returns what to write for a place in the world. What has not changed there stays as it is written.
func (e *Entry) localFor(to Place) Place {
	local := e.Parent.relative(to)
	if to.Position == e.Place.Position {
		local.Position = e.Local.Position
	}
	if to.Rotation == e.Place.Rotation {
		local.Rotation = e.Local.Rotation
	}
	if to.Scale == e.Place.Scale {
		local.Scale = e.Local.Scale
	}
	return local
}

// In reports whether e is an entry, or is somewhere inside it.
func (e *Entry) In(id ID) bool {
	for e != nil && e.ID != id {
		e = e.Parent
	}
	return e != nil
}

// Children returns the entries that are directly in one, in order.
func (d *Document) Children(id ID) (children []ID) {
	x := d.indexed()
	if at, found := x.place(id); found {
		for _, child := range x.children[at] {
			children = append(children, x.ids[child])
		}
	}
	return children
}

// HasChildren reports whether anything is in an entry.
func (d *Document) HasChildren(id ID) bool {
	at, found := d.indexed().place(id)
	return found && d.index.children[at] != nil
}

// Tops returns those of some entries that are not inside another of them. To move these is to move all.
func (d *Document) Tops(ids []ID) []ID {
	x := d.indexed()
	if len(x.children) == 0 {
		return ids
	}
	among := make([]bool, len(x.ids))
	for _, id := range ids {
		if at, found := x.place(id); found {
			among[at] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(ids), func(id ID) bool {
		at, found := x.place(id)
		for found && x.parents[at] >= 0 {
			at = x.parents[at]
			if among[at] {
				return true
			}
		}
		return false
	})
}

// Family returns some entries with all that is inside them, each once, and parents before their children.
func (d *Document) Family(ids []ID) []ID {
	family := slices.Clip(d.Tops(ids))
	for i := 0; i < len(family); i++ {
		family = append(family, d.Children(family[i])...)
	}
	return family
}

// Reparent puts entries in another, or with [Level] in none. They stay where they are in the world.
func (e *Edit) Reparent(ids []ID, parent ID) error {
	into, texts := e.Entry(parent), map[int]string{}
	for _, id := range e.Tops(ids) {
		if into.In(id) {
			return fmt.Errorf("%s cannot go inside itself", jsontree.Quote(e.Name(id)))
		}
		if at, found := e.indexed().place(id); found {
			texts[at] = e.reparented(e.Entry(id), into)
		}
	}
	for at := range e.now.entries { // Only now, as each of these costs the index.
		if text, ok := texts[at]; ok {
			e.setBody(at, text)
		}
	}
	return nil
}

// reparented returns an entry's text as it would be in a parent, which may be nil.
func (d *Document) reparented(entry, parent *Entry) string {
	text := entry.Text()
	if entry.Parent != parent {
		text = placed(text, entry.Local, parent.relative(entry.Place))
	}
	if parent == nil {
		return jsontree.Remove(text, parentPath, 0)
	}
	return jsontree.Set(text, parentPath, jsontree.Encode(d.Name(parent.ID)))
}
