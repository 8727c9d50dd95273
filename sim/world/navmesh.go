package world

import (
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
	CellHeight float32 `default:"0.05" valid:"0.02 to 5" range:"0.05 to 0.5" unit:"m" help:"The height of the bake's voxels."`
	Drop       float32 `valid:"0 to 100" range:"0 to 10" unit:"m" help:"The highest edge that an agent drops from."`
}

// Navmeshes is the type of config that holds the [Navmesh].
var Navmeshes = NewConfigs[Navmesh]("navmesh",
	"The size of agent that the navmesh is baked for, and the bake's resolution.")

// NavmeshConfig returns the walker that the frame's navmesh is baked for.
func (f *Frame) NavmeshConfig() Navmesh {
	return *Navmeshes.component.Get(f.configs, f.library.navmesh)
}

// Navmesh returns the navmesh of the frame as it is now, for its config. It is baked when it is first
// asked for, so a level that nothing finds its way in never pays for one.
func (f *Frame) Navmesh() (*nav.Mesh, error) { return f.linkedMesh(f.NavmeshConfig()) }

func (f *Frame) linkedMesh(walker Navmesh) (*nav.Mesh, error) {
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
	n := f.Navigate(f.NavmeshConfig())
	if n.mesh == nil {
		return nil, false
	}
	n.query.OnFoot = true
	return n.path(from, to)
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
