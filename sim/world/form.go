package world

import (
	"encoding/binary"
	"fmt"
	"maps"
	"sync"

	"github.com/zeebo/xxh3"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
)

const (
	maxReserved = 50_000_000 // triangles in a level's forms
	maxSpare    = 10_000_000 // in forms that are only kept in case they are asked for again
	leastCost   = 64         // what a form takes besides its triangles
	maxUnpruned = 256        // vertices of a mesh that go into a hull as they are
)

// ErrTooManyTriangles is the cause when a level's hulls and meshes would take too long to build, and too much memory.
var ErrTooManyTriangles = fmt.Errorf("a level's hull and mesh colliders have at most %d million triangles, "+
	"counting a model once for each scale that it is placed at; use fewer scales, or a simpler collider",
	maxReserved/1_000_000)

// A form is a hull or a mesh of some triangles. The physics cannot scale one, so each scale of a model has its own.
type form struct {
	hull        func() (*physics.Hull, error)
	mesh        func() (*physics.Mesh, error)
	cost, users int
}

// formKey holds hashes, as a damaged snapshot may give a distortion that is not even equal to itself.
type formKey struct {
	surface, distortion uint64
	shape               Shape
}

// forms builds each form when it is first asked for, once for all the models that have the same surface.
type forms struct {
	lock            sync.Mutex
	all             map[formKey]*form
	total, reserved int // costs: of all, and of those that have users
	sources         map[*Triangles]*formSource
}

// formSource is one mesh of a file.
type formSource struct {
	number  uint32
	corners func() []geom.Vec3 // that have about the same hull as its vertices, at any scale
}

// surfaceOf returns a hash that is equal for parts that have the same triangles in the same places.
func (fs *forms) surfaceOf(parts []Part) uint64 {
	fs.lock.Lock()
	defer fs.lock.Unlock()
	var key []byte
	for _, part := range parts {
		if mesh := part.Triangles; fs.sources[mesh] == nil {
			fs.sources[mesh] = &formSource{uint32(len(fs.sources)), sync.OnceValue(mesh.corners)}
		}
		key = binary.LittleEndian.AppendUint32(key, fs.sources[part.Triangles].number)
		key = appendAffine(key, part.Transform)
	}
	return xxh3.Hash(key)
}

func (t *Triangles) corners() []geom.Vec3 {
	if len(t.Vertices) <= maxUnpruned {
		return t.Vertices
	}
	hull, err := physics.NewHull(t.Vertices)
	if err != nil { // It is flat, which the whole model may not be.
		return t.Vertices
	}
	corners, _ := hull.Triangles()
	return corners
}

// form returns m's for a scaled collider.
func (m *Model) form(c Collider) *form {
	fs := m.forms
	fs.lock.Lock()
	defer fs.lock.Unlock()
	var buffer [48]byte
	distortion := c.Distortion()
	key := formKey{m.surface, xxh3.Hash(appendAffine(buffer[:0], geom.Affine{Linear: distortion})), c.Shape}
	if fs.all[key] == nil {
		if fs.total-fs.reserved > maxSpare { // Dragging a scale or a turn in an editor leaves one at every frame.
			maps.DeleteFunc(fs.all, func(_ formKey, f *form) bool { return f.users == 0 })
			fs.total = fs.reserved
		}
		fs.all[key] = m.newForm(c.Shape, distortion)
		fs.total += fs.all[key].cost
	}
	return fs.all[key]
}

func (m *Model) newForm(shape Shape, distortion geom.Mat3) *form {
	f := &form{cost: leastCost}
	if shape == Mesh {
		for _, part := range m.Parts {
			f.cost += len(part.Triangles.Indices) / 3
		}
		f.mesh = sync.OnceValues(func() (*physics.Mesh, error) {
			all := m.triangles()
			return physics.NewMesh(distort(all.Vertices, distortion), all.Indices)
		})
		return f
	}
	corners := make([][]geom.Vec3, len(m.Parts))
	for i, part := range m.Parts {
		corners[i] = m.forms.sources[part.Triangles].corners()
		f.cost += len(corners[i])
	}
	f.hull = sync.OnceValues(func() (*physics.Hull, error) {
		points := make([]geom.Vec3, 0, f.cost)
		for i, part := range m.Parts {
			for _, corner := range corners[i] {
				points = append(points, part.Transform.Apply(corner))
			}
		}
		return physics.NewHull(distort(points, distortion))
	})
	return f
}

// distort changes points in place, and returns them.
func distort(points []geom.Vec3, by geom.Mat3) []geom.Vec3 {
	for i, point := range points {
		points[i] = by.Apply(point)
	}
	return points
}

// Reserve counts a collider's hull or mesh against the level's limit, before any work is done on it,
// and keeps it until it is released. Only the goroutine that loads a level may call it.
func (l *Library) Reserve(node *Node, c *Collider) (release func(), err error) {
	model := l.Model(node.Model)
	if model == nil || !c.ofModel() {
		return nil, nil
	}
	fs := model.forms
	f := model.form(c.Scaled(node.Scale))
	if f.users == 0 {
		if f.cost > maxReserved-fs.reserved {
			return nil, ErrTooManyTriangles
		}
		fs.reserved += f.cost
	}
	f.users++
	return func() {
		f.users--
		if f.users == 0 {
			fs.reserved -= f.cost
		}
	}, nil
}
