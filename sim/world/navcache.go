package world

import (
	"slices"
	"sync"
	"sync/atomic"

	"tumbledown/sim/ecs"
	"tumbledown/sim/nav"
)

// navigation is the navmeshes that a frame has been asked for. They follow from its state, and are no part of that:
// a frame that has none bakes the same. Its copies take them along, and so bake only what changes afterward.
type navigation struct {
	meshes   []trackedMesh
	revision uint64 // of the scenery. Frames of one library that have the same, unless it is 0, have the same scenery.
}

type trackedMesh struct {
	walker Navmesh
	mesh   *nav.Mesh
	stale  []int // the indexes of the entities that may have changed since
}

const (
	maxTracked = 16  // sizes of walker in a frame
	maxStale   = 512 // past which it is as quick to look at every collider
	maxShared  = 12  // bakes in a library
)

func (n *navigation) copyFrom(other *navigation) {
	n.revision = other.revision
	n.meshes = slices.Grow(n.meshes[:0], len(other.meshes))[:len(other.meshes)]
	for i, t := range other.meshes {
		t.stale = append(n.meshes[i].stale[:0], t.stale...)
		n.meshes[i] = t
	}
}

// bakes is the latest navmeshes of all of a level's frames. A frame that has none starts from one of these.
type bakes struct {
	revisions atomic.Uint64
	described map[ecs.Entity]string // for messages

	lock   sync.Mutex
	latest []bake // the newest last
}

type bake struct {
	walker   Navmesh
	revision uint64
	mesh     *nav.Mesh
	err      error
}

// DescribeScenery says what messages should call each static collider. Package level calls it once.
func (f *Frame) DescribeScenery(describe func(ecs.Entity) string) {
	f.library.bakes.described = map[ecs.Entity]string{}
	for e := range Colliders.All(f) {
		if f.bodyAtOrAbove(e) == 0 {
			f.library.bakes.described[e] = describe(e)
		}
	}
}

// SceneryRevision returns a number that changes whenever a collider that bears on the navmesh does.
// It differs from machine to machine.
func (f *Frame) SceneryRevision() uint64 {
	f.noteDisplaced()
	if f.navigation.revision == 0 {
		f.navigation.revision = f.library.bakes.revisions.Add(1)
	}
	return f.navigation.revision
}

// touchScenery notes that an entity's collider may have come, gone or changed.
func (f *Frame) touchScenery(e ecs.Entity) {
	n := &f.navigation
	n.revision = f.library.bakes.revisions.Add(1)
	for i := range n.meshes {
		if t := &n.meshes[i]; len(t.stale) < maxStale {
			t.stale = append(t.stale, e.Index())
		}
	}
}

func (f *Frame) trackedFor(walker Navmesh) (*trackedMesh, error) {
	revision, n := f.SceneryRevision(), &f.navigation
	i := slices.IndexFunc(n.meshes, func(t trackedMesh) bool { return t.walker == walker })
	if i < 0 {
		if len(n.meshes) == maxTracked {
			n.meshes = slices.Delete(n.meshes, 0, 1)
		}
		i = len(n.meshes)
		n.meshes = append(n.meshes, trackedMesh{walker: walker})
	}
	t := &n.meshes[i]
	if t.mesh == nil || len(t.stale) > 0 {
		mesh, err := f.library.bakes.update(f, t, revision)
		if err != nil {
			return nil, err
		}
		t.mesh = mesh
		t.stale = t.stale[:0]
	}
	return t, nil
}

// update returns a tracked mesh as it is to be now. Another frame may have baked that already.
func (b *bakes) update(f *Frame, t *trackedMesh, revision uint64) (*nav.Mesh, error) {
	b.lock.Lock()
	defer b.lock.Unlock()
	result := bake{walker: t.walker, revision: revision}
	for _, other := range b.latest {
		switch {
		case other.walker != t.walker:
		case other.revision == revision:
			return other.mesh, other.err
		case other.mesh != nil:
			result.mesh = other.mesh
		}
	}
	if t.mesh != nil {
		result.mesh = t.mesh
	} else if result.mesh == nil {
		result.mesh, result.err = nav.New(nav.Config(t.walker))
	}
	if result.err == nil {
		result.mesh, result.err = result.mesh.With(f.sceneryChanges(result.mesh, t.suspects(f, result.mesh)))
	}
	if len(b.latest) == maxShared {
		b.latest = slices.Delete(b.latest, 0, 1)
	}
	b.latest = append(b.latest, result)
	return result.mesh, result.err
}

// suspects returns the indexes of the entities in which a frame may differ from a mesh.
func (t *trackedMesh) suspects(f *Frame, mesh *nav.Mesh) (indexes []int) {
	if t.mesh != nil && len(t.stale) < maxStale {
		indexes = slices.Clone(t.stale)
	} else {
		for index := range mesh.IDs() {
			indexes = append(indexes, index)
		}
		for e := range Colliders.All(f) {
			if e.Index() >= mesh.IDs() {
				indexes = append(indexes, e.Index())
			}
		}
	}
	slices.Sort(indexes)
	return slices.Compact(indexes)
}
