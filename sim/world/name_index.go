package world

import (
	"math/bits"

	"tumbledown/sim/ecs"
)

// nameIndex finds entities by name: a hash table with linear probing, which is flat so that a frame is still saved by
// copying slices. It follows from the nodes, and is no part of the state.
//
// Nothing is ever deleted from it. A lookup believes only the entity's own node, and the slot of one that is gone is
// used again.
type nameIndex struct {
	slots []ecs.Entity // a power of two of them
	used  int
}

func (x *nameIndex) copyFrom(other *nameIndex) {
	x.slots = append(x.slots[:0], other.slots...)
	x.used = other.used
}

func (x *nameIndex) size() int { return 8 * len(x.slots) }

func (x *nameIndex) find(f *Frame, name Text) ecs.Entity {
	if name == 0 || x.used == 0 {
		return 0
	}
	for i := x.wrap(uint64(name)); x.slots[i] != 0; i = x.wrap(i + 1) {
		if e := x.slots[i]; f.library.hashOf(f.NameOf(e)) == name {
			return e
		}
	}
	return 0
}

func (x *nameIndex) wrap(i uint64) uint64 { return i & uint64(len(x.slots)-1) }

func (x *nameIndex) add(f *Frame, e ecs.Entity) {
	if x.used >= len(x.slots)*2/3 {
		x.rebuild(f)
	} else {
		x.insert(f, e, f.NameOf(e))
	}
}

func (x *nameIndex) insert(f *Frame, e ecs.Entity, name Name) {
	if name == (Name{}) {
		return
	}
	i := x.wrap(uint64(f.library.hashOf(name)))
	for x.slots[i] != e && f.entities.Alive(x.slots[i]) {
		i = x.wrap(i + 1)
	}
	if x.slots[i] == 0 {
		x.used++
	}
	x.slots[i] = e
}

// rebuild leaves the table at most half full.
func (x *nameIndex) rebuild(f *Frame) {
	const fewest = 64
	size := max(fewest, 2<<bits.Len(uint(Nodes.Len(f))))
	x.slots = append(x.slots[:0], make([]ecs.Entity, size)...)
	x.used = 0
	for e, node := range Nodes.All(f) {
		x.insert(f, e, node.Name)
	}
}
