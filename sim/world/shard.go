package world

import (
	"encoding/binary"
	"errors"

	"github.com/zeebo/xxh3"

	"tumbledown/sim/ecs"
	"tumbledown/sim/fracture"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
)

// A shard is an entity whose model is one cell of a collider that was cut up. That model is in no file. The frame holds
// how to make it, so a machine that is handed a snapshot makes the same one, and like things share theirs.

// MaxShards is the most that one collider can be cut into.
const MaxShards = 64

// Shard says which cell of what an entity is.
type Shard struct {
	of    cutting `show:"no"`
	index uint8   `show:"no"`
	// prefab brings the models that the cutting names, if it was spawned in play.
	prefab Prefab `show:"no"`
}

// Shards is the component for a [Shard].
var Shards = ecs.NewState[Shard]("shard", "Its model is a piece of a broken entity's model.")

// cutting is all that decides the fragments of a collider.
type cutting struct {
	shape          Shape // these are as the collider's, when scaled
	size           geom.Vec3
	radius, height float32
	shear          shear
	model          ModelID // of a hull or mesh

	skin     ModelID
	skinPose geom.Pose
	compound bool
	count    uint8
}

// Fragment is the form and look of a shard. All of it is in the space of the collider that was cut.
type Fragment struct {
	fracture.Cell
	Volume   float32
	Center   geom.Vec3 // which is the shard's origin
	Skin     *Model    // that showed the collider, or nil
	SkinPose geom.Pose
	Compound bool // the skin showed other colliders too

	shard Shard
	model ModelID
}

// Volume returns about how much the collider that an entity must have holds. A mesh holds what its hull does.
func (f *Frame) Volume(e ecs.Entity) float32 {
	volume, _ := f.library.solidOf(f.cuttingOf(e)).Measure()
	return volume
}

func (f *Frame) cuttingOf(e ecs.Entity) cutting {
	node := Nodes.Get(f, e)
	c := Colliders.Get(f, e).Scaled(node.Scale)
	cut := cutting{
		shape: c.Shape, size: c.Size, radius: c.Radius, height: c.Height, shear: c.shear,
		skinPose: geom.At(geom.Vec3{}),
	}
	if c.ofModel() {
		cut.model = node.Model
	}
	return cut
}

// Cut returns the fragments of the collider of an entity, which is a whole or is below it, and where their space is
// in the world. They wear the nearest model at or above the entity. Nothing in the frame changes.
func (f *Frame) Cut(e, whole ecs.Entity, count int, compound bool) ([]*Fragment, geom.Pose) {
	cut := f.cuttingOf(e)
	cut.count = uint8(min(max(count, 1), MaxShards))
	cut.compound = compound
	local := Colliders.Get(f, e).Scaled(f.scale(e)).Pose()
	for above, pose := e, local; ; {
		node := Nodes.Get(f, above)
		if f.library.Model(node.Model).shows() {
			cut.skin = node.Model
			cut.skinPose = pose.Relative(geom.At(geom.Vec3{}))
			break
		}
		if above == whole || node.Parent == 0 || node.Apart {
			break
		}
		pose = node.Local.Mul(pose)
		above = node.Parent
	}
	return f.library.fragmentsOf(cut), f.Pose(e).Mul(local)
}

// shows reports whether there is a model, and anything of it is drawn.
func (m *Model) shows() bool {
	for i := 0; m != nil && i < len(m.Parts); i++ {
		if !m.Parts[i].Hidden() {
			return true
		}
	}
	return false
}

// CreateShard makes an entity whose model is a fragment that was cut from another, with no body or collider yet.
func (f *Frame) CreateShard(name Name, pose geom.Pose, fragment *Fragment, from ecs.Entity) ecs.Entity {
	shard := fragment.shard
	for node := Nodes.Get(f, from); node != nil && shard.prefab == 0; node = Nodes.Get(f, node.Parent) {
		shard.prefab = node.Prefab
	}
	e := f.Create(name, pose, 0)
	Nodes.Get(f, e).Model = fragment.model
	Shards.Set(f, e, shard)
	return e
}

// restoreShards gives the library the models of a snapshot's shards.
func (f *Frame) restoreShards() error {
	for e, shard := range Shards.All(f) {
		node := Nodes.Get(f, e)
		if node == nil || shard.of.count > MaxShards {
			return errors.New("a shard cannot be")
		}
		all := f.library.fragmentsOf(shard.of)
		if int(shard.index) >= len(all) || all[shard.index].model != node.Model {
			return errors.New("a shard is not cut as its model is")
		}
	}
	return nil
}

func (c cutting) hash() uint64 {
	var buffer [160]byte
	key := append(buffer[:0], byte(c.shape), c.count)
	key = appendAffine(key, geom.Affine{
		Linear: geom.Mat3{X: c.size, Y: geom.V(c.radius, c.height, 0), Z: geom.V(c.shear[0], c.shear[1], c.shear[2])},
	})
	key = appendAffine(key, c.skinPose.Affine())
	key = binary.LittleEndian.AppendUint64(key, uint64(c.model))
	key = binary.LittleEndian.AppendUint64(key, uint64(c.skin))
	if c.compound {
		key = append(key, 1)
	}
	return xxh3.Hash(key)
}

// fragmentsOf cuts a collider when it is first asked to, and adds a model for each cell that has a hull.
func (l *Library) fragmentsOf(c cutting) []*Fragment {
	key := c.hash()
	l.cutLock.Lock()
	defer l.cutLock.Unlock()
	all, known := l.fragments[key]
	if known {
		return all
	}
	if c.skin != 0 && l.Model(c.skin) == nil { // Only a damaged snapshot says so.
		return nil
	}
	for _, cell := range l.cellsOf(c) {
		fragment := &Fragment{
			Cell: cell, Skin: l.Model(c.skin), SkinPose: c.skinPose, Compound: c.compound,
			shard: Shard{of: c, index: uint8(len(all))}, model: ModelID(key + uint64(len(all))),
		}
		fragment.Volume, fragment.Center = cell.Measure()
		if l.addFragment(fragment) {
			all = append(all, fragment)
		}
	}
	if all != nil {
		l.fragments[key] = all
	}
	return all
}

// addFragment adds the model of a fragment, unless that is too thin to have a hull.
func (l *Library) addFragment(fragment *Fragment) bool {
	corners := fragment.Corners()
	for i := range corners {
		corners[i] = corners[i].Sub(fragment.Center)
	}
	still := geom.At(geom.Vec3{}).Affine()
	parts := []Part{{Mesh: -1, Transform: still, Scene: still, Triangles: &Triangles{Vertices: corners}}}
	model := &Model{Parts: parts, Fragment: fragment, forms: &l.forms, surface: l.forms.surfaceOf(parts)}
	hull, err := model.form(Collider{Shape: Hull}.Scaled(geom.V(1, 1, 1))).hull()
	if err != nil {
		return false
	}
	parts[0].Triangles.Vertices, parts[0].Triangles.Indices = hull.Triangles()
	l.lock.Lock()
	defer l.lock.Unlock()
	l.models[fragment.model] = model
	return true
}

func (c cutting) collider() Collider {
	return Collider{Shape: c.shape, Size: c.size, Radius: c.radius, Height: c.height, shear: c.shear}
}

func (l *Library) cellsOf(c cutting) []fracture.Cell {
	const finest = 20_000 // triangles: a mesh that has more is cut as its hull, or the game would stall
	solid := l.solidOf(c)
	if model := l.Model(c.model); c.shape == Mesh && model != nil && model.form(c.collider()).cost <= finest {
		mesh := model.triangles()
		return fracture.SplitMesh(solid, distort(mesh.Vertices, c.collider().Distortion()), mesh.Indices, int(c.count))
	}
	return fracture.Split(solid, int(c.count))
}

// solidOf returns the convex solid about a collider, in the collider's space.
func (l *Library) solidOf(c cutting) fracture.Polyhedron {
	var surface Triangles
	switch model := l.Model(c.model); {
	case c.shape == Box:
		surface = boxSurface(c.size)
	case c.shape == Ramp:
		surface = RampSurface(c.size)
	case c.shape == Sphere:
		surface = roundSurface(c.radius, 0)
	case c.shape == Capsule:
		surface = roundSurface(c.radius, float32(c.height/2)-c.radius)
	case model != nil:
		return model.convexSolid(c.collider())
	}
	return fracture.FromTriangles(distort(surface.Vertices, c.shear.axes()), surface.Indices)
}

// convexSolid returns a model's hull. A flat one gets some thickness.
func (m *Model) convexSolid(c Collider) fracture.Polyhedron {
	const thinnest = 0.02 // m
	c.Shape = Hull
	hull, err := m.form(c).hull()
	if err != nil {
		var points []geom.Vec3
		for _, vertex := range distort(m.triangles().Vertices, c.Distortion()) {
			for _, corner := range boxSurface(geom.V(thinnest, thinnest, thinnest)).Vertices {
				points = append(points, vertex.Add(corner))
			}
		}
		if hull, err = physics.NewHull(points); err != nil {
			return nil
		}
	}
	return fracture.FromTriangles(hull.Triangles())
}
