package level

import (
	"errors"
	"path"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// check puts a test, such as [world.Frame.Check], to all that was built.
func (b *builder) check(test func(ecs.Entity) (ecs.Kind, error)) {
	for _, m := range b.made {
		if m.broken || b.problems.full() {
			continue
		}
		if kind, err := test(m.entity); err != nil {
			// The level's own line is the more use, unless the component is from a prefab of the author's.
			place, topmost := b.member(m.in.overrides[m.node], kind), b.topmost(m.in, m.node, kind)
			if IsModel(m.in.prefab.file) && b.scenes.Origin(path.Dir(topmost.Place().File)) != world.BuiltIn {
				place = topmost
			}
			b.problems.add(inEntity(m.in.errorAt(place, err), m.name))
		}
	}
}

// checkPlaced is [world.Frame.Check] for an entity that stands in the level, where an offset or a model
// may take its collider far from its own position.
func (b *builder) checkPlaced(e ecs.Entity) (ecs.Kind, error) {
	if kind, err := b.frame.Check(e); err != nil || !world.Colliders.Has(b.frame, e) {
		return kind, err
	}
	geometry, pose, _ := b.frame.Geometry(e) // Check has seen any error.
	bounds := geometry.Bounds(b.frame.Pose(e).Mul(pose))
	if nearest := (geom.Vec3{}).Max(bounds.Min).Min(bounds.Max); world.CheckPosition(nearest) != nil {
		return world.Colliders, errors.New("collider: all of it is past the limit of 10 km from the origin")
	}
	return nil, nil
}
