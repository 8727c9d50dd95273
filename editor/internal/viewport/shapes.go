package viewport

import (
	"iter"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Shapes answers what entities look like, and remembers what it worked out about the level's models.
// Its zero value is ready.
type Shapes struct {
	library *world.Library
	models  map[world.ModelID]*shape
}

type shape struct {
	model  *world.Model
	bounds geom.Box
	edges  map[world.Shape][][2]geom.Vec3 // as a hull and as a mesh
}

var emptyBox = geom.Box{Min: geom.V(1e30, 1e30, 1e30), Max: geom.V(-1e30, -1e30, -1e30)}

func (s *Shapes) of(f *world.Frame, id world.ModelID) *shape {
	if s.library != f.Library() {
		s.library = f.Library()
		s.models = map[world.ModelID]*shape{}
	}
	if s.models[id] == nil {
		made := &shape{model: s.library.Model(id), bounds: emptyBox, edges: map[world.Shape][][2]geom.Vec3{}}
		for _, part := range made.model.Parts {
			for _, vertex := range part.Triangles.Vertices {
				made.bounds = made.bounds.Include(part.Transform.Apply(vertex))
			}
		}
		s.models[id] = made
	}
	return s.models[id]
}

func triangles(model *world.Model) iter.Seq[[3]geom.Vec3] {
	return func(yield func([3]geom.Vec3) bool) {
		for _, part := range model.Parts {
			vertices := part.Triangles.Vertices
			at := part.Triangles.Indices
			place := part.Transform
			for ; len(at) >= 3; at = at[3:] {
				if !yield([3]geom.Vec3{
					place.Apply(vertices[at[0]]), place.Apply(vertices[at[1]]), place.Apply(vertices[at[2]]),
				}) {
					return
				}
			}
		}
	}
}

// Bounds returns a box in the world that holds the origins, models and colliders of an entity and all below it.
func (s *Shapes) Bounds(f *world.Frame, e ecs.Entity) geom.Box {
	box := geom.Box{Min: f.Pose(e).Position, Max: f.Pose(e).Position}
	for member := range f.Family(e) {
		box = box.Union(s.OwnBounds(f, member))
	}
	return box
}

// OwnBounds is [Shapes.Bounds] without what is below the entity, and so without a search for it.
func (s *Shapes) OwnBounds(f *world.Frame, e ecs.Entity) geom.Box {
	node, pose := world.Nodes.Get(f, e), f.Pose(e)
	box := geom.Box{Min: pose.Position, Max: pose.Position}
	if node != nil && node.Model != 0 {
		local := s.of(f, node.Model).bounds
		box = physics.Box(local.Size()).Bounds(pose.Mul(geom.At(local.Center())))
	}
	if found := world.Colliders.Get(f, e); found != nil {
		switch c := found.Scaled(node.Scale); c.Shape {
		case world.Box, world.Ramp:
			place := pose.Mul(c.Pose()).Affine()
			edges := place.Linear.Mul(c.Distortion()).Mul(geom.Diagonal(c.Size))
			size := edges.X.Abs().Add(edges.Y.Abs()).Add(edges.Z.Abs())
			box = box.Union(physics.Box(size).Bounds(geom.At(place.Offset)))
		case world.Sphere:
			box = box.Union(physics.Sphere(c.Radius).Bounds(pose.Mul(c.Pose())))
		case world.Capsule:
			box = box.Union(physics.Capsule(c.Radius, c.Height).Bounds(pose.Mul(c.Pose())))
		}
	}
	return box
}

// Collider outlines an entity's collider, if it has one, with the entity at a pose.
func (s *Shapes) Collider(pen Pen, f *world.Frame, e ecs.Entity, at geom.Pose) {
	found, node := world.Colliders.Get(f, e), world.Nodes.Get(f, e)
	if found == nil {
		return
	}
	c := found.Scaled(node.Scale)
	pose, first := geom.At(geom.Vec3{}), len(pen.sketch.Lines)
	switch c.Shape {
	case world.Box:
		pen.Box(pose, c.Size)
	case world.Ramp:
		pen.Ramp(pose, c.Size)
	case world.Sphere:
		pen.Capsule(pose, c.Radius, 2*c.Radius)
	case world.Capsule:
		pen.Capsule(pose, c.Radius, c.Height)
	default:
		for _, edge := range s.of(f, node.Model).outline(c.Shape) {
			pen.Line(edge[0], edge[1])
		}
	}
	place := at.Mul(c.Pose()).Affine().Mul(geom.Affine{Linear: c.Distortion()})
	for i := first; i < len(pen.sketch.Lines); i++ {
		line := &pen.sketch.Lines[i]
		line.From = place.Apply(line.From)
		line.To = place.Apply(line.To)
	}
}

func (s *shape) outline(as world.Shape) [][2]geom.Vec3 {
	if _, known := s.edges[as]; known {
		return s.edges[as]
	}
	surface := s.model
	if as == world.Hull {
		var points []geom.Vec3
		for corners := range triangles(s.model) {
			points = append(points, corners[:]...)
		}
		if hull, err := physics.NewHull(points); err == nil {
			vertices, indices := hull.Triangles()
			surface = &world.Model{
				Parts: []world.Part{
					{
						Transform: geom.At(geom.Vec3{}).Affine(),
						Triangles: &world.Triangles{Vertices: vertices, Indices: indices},
					},
				},
			}
		}
	}
	s.edges[as] = creases(surface)
	return s.edges[as]
}

// creases returns a model's edges, but for those inside a flat face.
func creases(model *world.Model) (edges [][2]geom.Vec3) {
	const flat = 0.999
	open := map[[2]geom.Vec3]geom.Vec3{} // the normal beside each edge that has only one triangle so far
	for corners := range triangles(model) {
		normal := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Unit()
		for i, from := range corners {
			back := [2]geom.Vec3{corners[(i+1)%3], from}
			other, shared := open[back]
			delete(open, back)
			if !shared {
				open[[2]geom.Vec3{from, back[0]}] = normal
			} else if other.Dot(normal) < flat {
				edges = append(edges, back)
			}
		}
	}
	for edge := range open {
		edges = append(edges, edge)
	}
	return edges
}
