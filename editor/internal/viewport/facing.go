package viewport

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// FacingArea returns about how many square metres of an entity's model face an eye that looks along a direction.
// What is behind other faces counts too, and a large mesh is sampled.
func FacingArea(f *world.Frame, e ecs.Entity, along geom.Vec3) (area float32) {
	const samples = 5000
	model := f.Library().Model(world.Nodes.Get(f, e).Model)
	if model == nil {
		return 0
	}
	along = f.Pose(e).Orientation.Unrotate(along)
	for _, part := range model.Parts {
		if part.Hidden() {
			continue
		}
		axes, vertices, indices := part.Transform.Linear, part.Triangles.Vertices, part.Triangles.Indices
		stride := 1 + len(indices)/3/samples
		weight := -0.5 * float32(stride)
		if axes.X.Cross(axes.Y).Dot(axes.Z) < 0 { // A mirror turns the winding round.
			weight = -weight
		}
		for i := 0; i+2 < len(indices); i += 3 * stride {
			a, b, c := vertices[indices[i]], vertices[indices[i+1]], vertices[indices[i+2]]
			area += max(weight*axes.Apply(b.Sub(a)).Cross(axes.Apply(c.Sub(a))).Dot(along), 0)
		}
	}
	return area
}
