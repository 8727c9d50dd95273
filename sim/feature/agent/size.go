package agent

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// A character's usual size in metres, which the navmesh config is meant for.
const (
	usualRadius = 0.35
	usualHeight = 1.8
)

// size returns that of an agent's collider.
func size(f *world.Frame, e ecs.Entity) (radius, height float32) {
	collider := world.Colliders.Get(f, e)
	if collider == nil {
		return usualRadius, usualHeight
	}
	if c := collider.Scaled(world.Nodes.Get(f, e).Scale); c.Shape == world.Capsule {
		return c.Radius, c.Height
	}
	geometry, pose, err := f.Geometry(e)
	if err != nil {
		return usualRadius, usualHeight
	}
	extent := geometry.Bounds(pose).Size()
	return float32(geom.Max(extent.X, extent.Z) / 2), extent.Y
}

// Walker returns what an agent's navmesh is baked for: the level's config, with more or less room if the agent is
// larger or smaller than usual. Each size costs a bake, so those past the first few get the config's.
func Walker(f *world.Frame, e ecs.Entity) world.Navmesh {
	const mostSizes = 12
	own, usual := fitWalker(f, e), f.NavmeshConfig()
	if own == usual {
		return usual
	}
	sizes := append(make([]world.Navmesh, 0, mostSizes), usual)
	for other := range Agents.All(f) {
		switch walker := fitWalker(f, other); {
		case len(sizes) == mostSizes:
			return usual
		case walker == own:
			return own
		case !slices.Contains(sizes, walker):
			sizes = append(sizes, walker)
		}
	}
	return own
}

func fitWalker(f *world.Frame, e ecs.Entity) world.Navmesh {
	const leeway, widest, lowest, tallest = 0.05, 60, 0.2, 100 // m, cells, m, m
	walker := f.NavmeshConfig()
	if a := Agents.Get(f, e); a != nil && a.UsualSize {
		return walker
	}
	radius, height := size(f, e)
	walker.Radius = fit(walker.Radius, usualRadius+leeway, geom.Min(radius+leeway, widest*walker.CellSize), leeway)
	if fitted := fit(walker.Height, usualHeight, geom.Clamp(height, lowest, tallest), 0.1); fitted != walker.Height {
		// The voxels must still tell the steepest floor from a wall.
		sin, cos := geom.SinCos(float32(walker.Slope * geom.Degree))
		walker.Height = geom.Max(fitted, walker.CellSize*sin/cos+float32(3*walker.CellHeight))
		walker.Climb = geom.Min(walker.Climb, geom.Max(walker.Height/2, walker.Height-usualHeight/2))
	}
	return walker
}

// fit returns a length of the config for an agent that has its own. It goes by steps, so that agents of about one size
// share a navmesh.
func fit(config, usual, own, step float32) float32 {
	const slack = 0.01 // of a step
	rounded := float32(-geom.Floor(slack-own/step) * step)
	switch {
	case rounded > usual+float32(step/2):
		return geom.Max(config, rounded)
	case rounded < usual-float32(step/2):
		return geom.Min(config, rounded)
	}
	return config
}
