package world

import (
	"fmt"
	"sync"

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
}

// Navmeshes is the type of config that holds the [Navmesh].
var Navmeshes = NewConfigs[Navmesh]("navmesh", "The walker that the navmesh is baked for.")

// scenery is a level's static colliders as it was loaded, and the navmeshes baked from them.
type scenery struct {
	statics []static

	lock  sync.Mutex
	baked map[Navmesh]bake // An edit adds one. The old stay, as earlier frames refer to them.
}

type static struct {
	name     string // for messages
	collider Collider
	model    *Model
	pose     geom.Pose
}

type bake struct {
	mesh *nav.Mesh
	err  error
}

// FixScenery takes the frame's static colliders as those that navmeshes are baked from. Package level calls it once,
// with what messages should call each.
func (f *Frame) FixScenery(describe func(ecs.Entity) string) {
	for e, collider := range Colliders.All(f) {
		if node := Nodes.Get(f, e); !collider.Trigger && !Bodies.Has(f, f.carrier(e)) {
			scaled := collider.Scaled(node.Scale)
			f.library.scenery.statics = append(f.library.scenery.statics, static{
				describe(e), scaled, f.library.Model(node.Model), f.Pose(e).Mul(scaled.Pose()),
			})
		}
	}
}

// Navmesh returns the navmesh for the frame's config. It is baked when it is first
// asked for, so a level that nothing finds its way in never pays for one.
func (f *Frame) Navmesh() (*nav.Mesh, error) {
	config, s := f.NavmeshConfig(), &f.library.scenery
	s.lock.Lock()
	defer s.lock.Unlock()
	result, known := s.baked[config]
	if !known {
		result.err = s.checkSize()
		if result.err == nil {
			result.mesh, result.err = nav.Bake(s.solids(), nav.Config(config))
		}
		s.baked[config] = result
	}
	return result.mesh, result.err
}

// checkSize counts every copy of a mesh: they share a collider, but a bake needs each in its place.
func (s *scenery) checkSize() error {
	triangles := 0
	for _, static := range s.statics {
		if static.collider.Shape == Mesh {
			triangles += static.model.form(static.collider).cost
		}
	}
	if triangles > maxReserved {
		return fmt.Errorf("navmesh: the mesh colliders have more than %d million triangles, counting each copy: "+
			"give them simpler ones", maxReserved/1_000_000)
	}
	return nil
}

func (s *scenery) solids() []nav.Solid {
	solids := make([]nav.Solid, len(s.statics))
	for i := range solids {
		solids[i] = s.statics[i].solid()
		solids[i].Name = s.statics[i].name
	}
	return solids
}

// NavmeshConfig returns the walker that the frame's navmesh is baked for.
func (f *Frame) NavmeshConfig() Navmesh {
	return *Navmeshes.component.Get(f.configs, f.library.navmesh)
}

// TraceNavmesh bakes the level's navmesh afresh, as [nav.Trace] does. Any goroutine may call it.
func (l *Library) TraceNavmesh(config Navmesh) (*nav.Mesh, []nav.Stage, error) {
	if err := l.scenery.checkSize(); err != nil {
		return nil, nil, err
	}
	return nav.Trace(l.scenery.solids(), nav.Config(config))
}

// Path finds a way on the navmesh, as [nav.Query.Path] does, and reports whether the points that its ends snap to are
// connected. That suits a sound; [Frame.Route] says whether an agent gets there.
// The corners are good until the next call.
func (f *Frame) Path(from, to geom.Vec3) (corners []geom.Vec3, connected bool) {
	mesh, err := f.Navmesh()
	if err != nil {
		return nil, false
	}
	f.scratch.corners, connected = f.scratch.query.Path(mesh, from, to, f.scratch.corners[:0])
	return f.scratch.corners, connected
}

// OnNavmesh returns the nearest point of the navmesh, if there is one within a distance.
func (f *Frame) OnNavmesh(point geom.Vec3, within float32) (geom.Vec3, bool) {
	mesh, err := f.Navmesh()
	if err != nil {
		return point, false
	}
	return f.scratch.query.Nearest(mesh, point, within)
}

// Walkable reports whether the straight way between two points stays on the navmesh.
func (f *Frame) Walkable(from, to geom.Vec3) bool {
	mesh, err := f.Navmesh()
	if err != nil {
		return false
	}
	_, arrives := f.scratch.query.Ray(mesh, from, to)
	return arrives
}
