package world

import (
	"cmp"
	"encoding/binary"
	"math"

	"github.com/zeebo/xxh3"

	"tumbledown/internal/jsontree"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/nav"
)

// scenery is a collider that bears on the navmesh: one that is static, or on a body that blocks.
type scenery struct {
	collider Collider // scaled
	modelID  ModelID  // if its shape is made from that
	model    *Model
	pose     geom.Pose
	blocker  bool
}

// sceneryOf reports false for an entity that the navmesh ignores.
func (f *Frame) sceneryOf(e ecs.Entity) (scenery, bool) {
	node, collider := Nodes.Get(f, e), Colliders.Get(f, e)
	if collider == nil || collider.Trigger || node.shape == 0 || !f.isScenery(e) {
		return scenery{}, false
	}
	s := scenery{collider: collider.Scaled(node.Scale), pose: f.Pose(e)}
	if blocker := blockers.Get(f, f.bodyAtOrAbove(e)); blocker != nil {
		_, local := f.onBody(e, geom.At(geom.Vec3{}))
		s.pose = blocker.pose.Mul(local)
		s.blocker = true
	}
	s.pose = s.pose.Mul(s.collider.Pose())
	if collider.ofModel() {
		s.modelID = node.Model
		s.model = f.library.Model(node.Model)
	}
	return s, true
}

func (f *Frame) isScenery(e ecs.Entity) bool {
	carrier := f.bodyAtOrAbove(e)
	return carrier == 0 || blockers.Has(f, carrier)
}

// sceneryChanges returns how the entities at some indexes differ from what a mesh has of them.
func (f *Frame) sceneryChanges(mesh *nav.Mesh, indexes []int) (changes []nav.Change) {
	for _, index := range indexes {
		e, change := f.entities.At(uint32(index)), nav.Change{ID: index}
		s, counts := f.sceneryOf(e)
		if counts {
			change.Key = s.key()
		}
		if change.Key == mesh.KeyOf(index) {
			continue
		}
		if counts {
			change.Solid = s.named(cmp.Or(f.library.bakes.described[e], jsontree.Quote(f.Name(e))))
		}
		if counts && s.model != nil {
			change.Triangles = s.model.form(s.collider).cost
		}
		changes = append(changes, change)
	}
	return changes
}

// key returns a hash of all that the solid is made from, which is the same on every machine.
func (s *scenery) key() uint64 {
	var buffer [160]byte
	c := &s.collider
	b := append(buffer[:0], byte(c.Shape))
	if s.blocker {
		b = append(b, 0)
	}
	b = binary.LittleEndian.AppendUint64(b, uint64(s.modelID))
	at, turn := s.pose.Position, s.pose.Orientation
	for _, number := range [...]float32{
		c.Radius, c.Height, turn.X, turn.Y, turn.Z, turn.W, c.Size.X, c.Size.Y, c.Size.Z,
	} {
		b = binary.LittleEndian.AppendUint32(b, math.Float32bits(number))
	}
	return max(xxh3.Hash(appendAffine(b, geom.Affine{Linear: c.Distortion(), Offset: at})), 1)
}

func (s scenery) named(name string) func() nav.Solid {
	return func() nav.Solid {
		solid := s.solid()
		solid.Name = name
		return solid
	}
}

// solid returns the collider's surface in the world, for baking.
func (s scenery) solid() nav.Solid {
	var surface Triangles
	distortion := s.collider.Distortion()
	switch c := s.collider; c.Shape {
	case Box:
		surface = boxSurface(c.Size)
	case Ramp:
		surface = RampSurface(c.Size)
	case Sphere:
		surface = roundSurface(c.Radius, 0)
	case Capsule:
		surface = roundSurface(c.Radius, float32(c.Height/2)-c.Radius)
	case Hull:
		if hull, err := s.model.form(c).hull(); err == nil {
			surface.Vertices, surface.Indices = hull.Triangles()
			distortion = shear{}.axes() // It has had its own.
		}
	case Mesh:
		surface = s.model.triangles()
	}
	solid := nav.Solid{
		Vertices: make([]geom.Vec3, len(surface.Vertices)), Indices: surface.Indices, Convex: s.collider.Shape != Mesh,
		Blocker: s.blocker,
	}
	for i, vertex := range surface.Vertices {
		solid.Vertices[i] = s.pose.Apply(distortion.Apply(vertex))
	}
	return solid
}

func boxSurface(size geom.Vec3) (box Triangles) {
	for corner := range 8 {
		sides := geom.V(float32(corner&1), float32(corner>>1&1), float32(corner>>2))
		box.Vertices = append(box.Vertices, sides.Sub(geom.V(0.5, 0.5, 0.5)).Mul(size))
	}
	for _, q := range [...][4]uint32{
		{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6},
	} {
		box.addQuad(q[0], q[1], q[2], q[3])
	}
	return box
}

// roundSurface is a ball whose halves are each moved apart by stretch, along Y.
func roundSurface(radius, stretch float32) (round Triangles) {
	const around, ringsPerHalf = 16, 5
	for ring := range 2 * ringsPerHalf {
		steps, shift := ring, stretch // The equator has a ring in each half.
		if ring >= ringsPerHalf {
			steps, shift = ring-1, -stretch
		}
		across, up := geom.SinCos(float32(steps) * (geom.Pi / 2 / (ringsPerHalf - 1)))
		for i := range around {
			sin, cos := geom.SinCos(float32(i) * (2 * geom.Pi / around))
			round.Vertices = append(round.Vertices,
				geom.V(across*cos, up, across*sin).Scale(radius).Add(geom.Up(shift)))
			if here, next := uint32(ring*around+i), uint32(ring*around+(i+1)%around); ring > 0 {
				round.addQuad(here-around, next-around, next, here)
			}
		}
	}
	return round
}

func (t *Triangles) addQuad(a, b, c, d uint32) { t.Indices = append(t.Indices, a, b, c, a, c, d) }
