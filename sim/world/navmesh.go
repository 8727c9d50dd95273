package world

import (
	"slices"
	"sync"
	"sync/atomic"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/nav"
)

// Navmesh is the walker that the navmesh is baked for. It is the config named "navmesh".
type Navmesh struct {
	Radius     float32 `default:"0.4" valid:"0 to 10" range:"0.1 to 2" unit:"m" help:"How far paths keep from walls and edges."`
	Height     float32 `default:"1.8" valid:"0.1 to 50" range:"0.5 to 4" unit:"m" help:"The headroom that they need."`
	Climb      float32 `default:"0.4" valid:"0 to 10" range:"0 to 1" unit:"m" help:"The highest step that they take."`
	Slope      float32 `default:"45" valid:"0 to 85" range:"0 to 85" unit:"°" help:"The steepest ground that they cross."`
	CellSize   float32 `default:"0.15" valid:"0.05 to 10" range:"0.1 to 1" unit:"m" help:"The width of the bake's voxels. Smaller is truer and slower."`
	CellHeight float32 `default:"0.05" valid:"0.02 to 5" range:"0.05 to 0.5" unit:"m" help:"Their height."`
	Drop       float32 `valid:"0 to 100" range:"0 to 10" unit:"m" help:"The highest edge that they go down from, one way."`
}

// Navmeshes is the type of config that holds the [Navmesh].
var Navmeshes = NewConfigs[Navmesh]("navmesh", "The walker that the navmesh is baked for.")

// NavmeshConfig returns the walker that the frame's navmesh is baked for.
func (f *Frame) NavmeshConfig() Navmesh {
	return *Navmeshes.component.Get(f.configs, f.library.navmesh)
}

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
	maxTracked = 8   // sizes of walker in a frame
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

// Navmesh returns the navmesh of the frame as it is now, for its config. It is baked when it is first
// asked for, so a level that nothing finds its way in never pays for one.
func (f *Frame) Navmesh() (*nav.Mesh, error) { return f.NavmeshFor(f.NavmeshConfig()) }

// NavmeshFor is [Frame.Navmesh] for any size of walker.
func (f *Frame) NavmeshFor(walker Navmesh) (*nav.Mesh, error) {
	t, err := f.trackedFor(walker)
	if err != nil {
		return nil, err
	}
	t.mesh = t.mesh.WithArcs(f.Arcs())
	return t.mesh, nil
}

// BakeNavmesh bakes for a walker ahead of need, and returns why it cannot. It reads no config.
func (f *Frame) BakeNavmesh(walker Navmesh) error {
	_, err := f.trackedFor(walker)
	return err
}

func (f *Frame) trackedFor(walker Navmesh) (*trackedMesh, error) {
	revision, n := f.SceneryRevision(), &f.navigation
	i := slices.IndexFunc(n.meshes, func(t trackedMesh) bool { return t.walker == walker })
	if i < 0 {
		i = min(len(n.meshes), maxTracked-1)
		n.meshes = append(n.meshes[:i], trackedMesh{walker: walker})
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

// Arcs returns the flights that the frame's systems offer to agents. The slice is good until the next call.
func (f *Frame) Arcs() []nav.Arc {
	f.scratch.arcs = f.scratch.arcs[:0]
	for index := range f.library.game.systems {
		if arcs := f.library.game.systems[index].Arcs; arcs != nil && f.systemOn(index) {
			f.scratch.arcs = arcs(f, f.scratch.arcs)
		}
	}
	return f.scratch.arcs
}

// Path finds a way on foot, as [nav.Query.Path] does, and reports whether the points that its ends snap to are
// connected. That suits a sound; [Frame.Route] says whether an agent gets there.
// The corners are good until the next call.
func (f *Frame) Path(from, to geom.Vec3) (corners []geom.Vec3, connected bool) {
	mesh, err := f.Navmesh()
	if err != nil {
		return nil, false
	}
	f.scratch.query.OnFoot = true
	f.scratch.corners, connected = f.scratch.query.Path(mesh, from, to, f.scratch.corners[:0])
	return f.scratch.corners, connected
}

// OnNavmesh returns the nearest point of the navmesh, if there is one within a distance.
func (f *Frame) OnNavmesh(point geom.Vec3, within float32) (geom.Vec3, bool) {
	return f.Navigate(f.NavmeshConfig()).Nearest(point, within)
}

// Walkable reports whether the straight way between two points stays on the navmesh.
func (f *Frame) Walkable(from, to geom.Vec3) bool {
	return f.Navigate(f.NavmeshConfig()).Walkable(from, to)
}

// Route is [Navigator.Route] for the walker of the frame's config.
func (f *Frame) Route(from, to geom.Vec3) (corners []geom.Vec3, reached bool) {
	return f.Navigate(f.NavmeshConfig()).Route(from, to)
}
