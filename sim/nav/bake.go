package nav

import (
	"slices"
	"sync"

	"tumbledown/sim/nav/internal/outline"
	"tumbledown/sim/nav/internal/plan"
	"tumbledown/sim/nav/internal/surface"
	"tumbledown/sim/nav/internal/voxel"
)

// Mesh is where an agent can walk. It never changes: [Mesh.With] makes another, which shares all that is the same.
// Two meshes with the same solids and arcs give the same answers, whatever changes led to each.
type Mesh struct {
	surface *surface.Surface
	solids  []*member // by id; nil for none
	key     uint64    // the sum of theirs
	size    size
	baker   *baker
}

// Change puts a solid in the place of the one that has its id.
type Change struct {
	ID        int          // from 0; a small number
	Key       uint64       // a hash of the solid, or 0 for none
	Triangles int          // about how many it has
	Solid     func() Solid // It is kept, and any goroutine may call it.
}

// A member is a solid that is part of a mesh.
type member struct {
	Change
	cells   int
	patches []*voxel.Patch
}

// A baker is what the meshes that are made from one another share.
type baker struct {
	config Config
	cutter cutter
	lock   sync.Mutex
	grid   *voxel.Grid
	raster *voxel.Raster
	faces  []voxel.Face
	tiles  surface.Builder
	cache  tileCache
}

// New returns a mesh with no solids, for the agent of c.
func New(c Config) (*Mesh, error) {
	agent, err := c.agent()
	if err != nil {
		return nil, err
	}
	scale := surface.Scale{
		Agent: surface.Agent{Height: c.Height, Climb: c.Climb}, Tiling: agent.Tiling(),
		CellSize: c.CellSize, CellHeight: c.CellHeight, Margin: float32(agent.Margin()) * c.CellSize,
	}
	grid := voxel.NewGrid(agent)
	return &Mesh{
		surface: &surface.Surface{Scale: scale},
		baker: &baker{
			config: c, cutter: c.cutter(), grid: grid, raster: voxel.NewRaster(grid),
			tiles: surface.Builder{Scale: scale},
		},
	}, nil
}

// Bake finds where the agent of c can walk among solids, which must not change afterward. Their ids are their indexes.
func Bake(solids []Solid, c Config) (*Mesh, error) {
	m, err := New(c)
	if err != nil {
		return nil, err
	}
	changes := make([]Change, len(solids))
	for i, solid := range solids {
		changes[i] = Change{i, solid.hash(), len(solid.Indices) / 3, func() Solid { return solid }}
	}
	return m.With(changes)
}

// Key returns a hash of the mesh's solids.
func (m *Mesh) Key() uint64 { return m.key }

// KeyOf returns the key of the solid that has an id, or 0.
func (m *Mesh) KeyOf(id int) uint64 {
	if id >= len(m.solids) || m.solids[id] == nil {
		return 0
	}
	return m.solids[id].Key
}

// IDs returns a number that is above the id of every solid.
func (m *Mesh) IDs() int { return len(m.solids) }

// Hash sums up the result of the bake.
func (m *Mesh) Hash() uint64 { return m.surface.Hash() }

// Arc is the flight of an agent that is thrown, as by a jump pad.
type Arc = surface.Arc

// WithArcs returns the mesh that has these arcs. Each that leads from the floor to the floor is a one-way link.
func (m *Mesh) WithArcs(arcs []Arc) *Mesh {
	if m.surface.HasArcs(arcs) {
		return m
	}
	next := *m
	next.surface = m.surface.WithArcs(arcs)
	return &next
}

// With returns the mesh after some changes, at most one to an id. It bakes only the tiles that they touch.
func (m *Mesh) With(changes []Change) (*Mesh, error) {
	if len(changes) == 0 {
		return m, nil
	}
	m.baker.lock.Lock()
	defer m.baker.lock.Unlock()
	next := *m
	next.solids = slices.Clone(m.solids)
	tiles := edits{surface: m.surface, patches: map[plan.Point][]*voxel.Patch{}}
	var added []*member
	for _, change := range changes {
		next.solids = append(next.solids, make([]*member, max(0, change.ID+1-len(next.solids)))...)
		if old := next.solids[change.ID]; old != nil {
			next.key -= old.Key
			next.size.cells -= old.cells
			next.size.triangles -= old.Triangles
			next.size.tiles -= tiles.remove(old.patches)
			next.solids[change.ID] = nil
		}
		if change.Key != 0 {
			next.key += change.Key
			next.size.triangles += change.Triangles
			next.solids[change.ID] = &member{Change: change}
			added = append(added, next.solids[change.ID])
		}
	}
	solids, err := next.measure(added)
	for i := 0; err == nil && i < len(added); i++ {
		added[i].patches = m.baker.rasterize(&solids[i], added[i].Key)
		next.size.tiles += tiles.add(added[i].patches)
		err = next.checkTiles()
	}
	if err != nil {
		return nil, err
	}
	next.surface = m.surface.With(m.baker.bake(&tiles))
	return &next, nil
}

// rasterize stops early if the solid alone has too many tiles.
func (b *baker) rasterize(solid *Solid, key uint64) []*voxel.Patch {
	for piece := range slices.Chunk(solid.Indices, solid.together()) {
		if b.raster.Tiles() > maxTiles(b.grid.Tiling) {
			break
		}
		b.faces = b.faces[:0]
		for i := 0; i < len(piece); i += 3 {
			b.faces = append(b.faces, solid.face(piece[i:], &b.cutter))
		}
		b.raster.Fill(b.faces)
	}
	return b.raster.Take(key)
}

// bake returns the edited tiles. Those that they replace are kept in the cache: a gate that shuts will open again.
func (b *baker) bake(edited *edits) []*surface.Tile {
	tiles := make([]*surface.Tile, len(edited.order))
	for i, at := range edited.order {
		old := edited.surface.Tile(at)
		tiles[i] = b.cache.find(at, edited.patches[at])
		if tiles[i] == nil {
			tiles[i] = b.tiles.Build(b.grid, at, edited.patches[at], func(*outline.Mesh) {})
		}
		if old != nil {
			b.cache.keep(old)
			b.cache.keep(tiles[i])
		}
	}
	return tiles
}
