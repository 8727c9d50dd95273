package world_test

import (
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/tests/simtest"
)

// yard returns a level with things to be on, in, under and behind. The floor is 24 m square.
func yard(t *testing.T, offset geom.Vec3) *simtest.Game {
	t.Helper()
	g := simtest.Void(t)
	for name, box := range map[string][2]geom.Vec3{
		"floor":      {geom.Up(-0.5), geom.V(24, 1, 24)},
		"pillar":     {geom.Up(1.5), geom.V(0.9, 3, 0.9)},
		"stump":      {geom.V(3, 0.3, 0), geom.V(0.5, 0.6, 0.5)},
		"kerb":       {geom.V(6, 0.15, 0), geom.V(0.5, 0.3, 0.5)},
		"screen":     {geom.V(-4, 1.5, 0), geom.V(0.02, 3, 6)},
		"shelf":      {geom.V(0, 1, 6), geom.V(3, 0.02, 3)},
		"canopy":     {geom.V(6, 2.2, 6), geom.V(3, 0.02, 3)},
		"post":       {geom.V(12.6, -0.5, 0), geom.V(0.4, 1, 0.4)},
		"cell_west":  {geom.V(-1, 1.5, -6), geom.V(0.02, 3, 1)},
		"cell_east":  {geom.V(0, 1.5, -6), geom.V(0.02, 3, 1)},
		"cell_back":  {geom.V(-0.5, 1.5, -6.5), geom.V(1, 3, 0.02)},
		"cell_front": {geom.V(-0.5, 1.5, -5.5), geom.V(1, 3, 0.02)},
		"corner_a":   {geom.V(6, 1.5, -8), geom.V(4, 3, 0.02)}, "corner_b": {geom.V(8, 1.5, -6), geom.V(0.02, 3, 4)},
	} {
		g.Box(name, box[0].Add(offset), box[1])
	}
	return g
}

func TestARouteReachesOnlyWhatAnAgentCanGetTo(t *testing.T) {
	random := geom.Random(1)
	for range 8 { // The voxels fall differently each time.
		offset := geom.V(random.Between(0, 1), random.Between(0, 1), random.Between(0, 1))
		g, from := yard(t, offset), simtest.At(9, 3).Add(offset)
		for name, c := range map[string]struct {
			place   geom.Vec3
			reached bool
		}{
			"the open floor": {geom.V(2, 0, 3), true}, "head height": {geom.V(2, 1.78, 3), true},
			"overhead": {geom.V(2, 1.9, 3), false}, "underground": {geom.V(2, -0.3, 3), false},
			"on the pillar": {geom.Up(3), false}, "in the pillar": {geom.V(0.35, 1, 0), false},
			"beside the pillar": {geom.V(0.5, 1, 0), true}, "on the stump": {geom.V(3, 0.6, 0), false},
			"on the kerb": {geom.V(6, 0.3, 0), true}, "before the screen": {geom.V(-3.97, 0, 0), true},
			"behind the screen": {geom.V(-4.03, 0, 0), true}, "on the shelf": {geom.V(1.4, 1.1, 6), false},
			"under the shelf": {geom.V(1, 0, 6), false}, "under the canopy": {geom.V(6, 1.7, 6), true},
			"on the canopy": {geom.V(7.4, 2.3, 6), false}, "at the edge": {geom.V(11.95, 0, 5), true},
			"at the floor's corner": {geom.V(11.95, 0, 11.95), true}, "over the edge": {geom.V(12.1, 0, 5), false},
			"across the gap": {geom.V(12.42, 0, 0), false}, "in the cell": {geom.V(-0.05, 0, -6), false},
			"in the corner": {geom.V(7.9, 0, -7.9), true},
		} {
			to := c.place.Add(offset)
			corners, reached := g.Frame().Route(from, to)
			g.Want(reached == c.reached && len(corners) > 1,
				"moved by %v, %s: %v by %v", offset, name, reached, corners)
			if reached {
				end := corners[len(corners)-1].Add(geom.Up(1))
				g.Want(!g.Frame().Blocked(end, to.Add(geom.Up(0.1))),
					"%s: the route ends behind something, at %v", name, end)
			}
		}
		starts := map[geom.Vec3]bool{{X: -0.05, Z: -6}: false, {Y: 3}: false, {X: 2, Y: 3.5, Z: 3}: true}
		for place, reached := range starts {
			_, got := g.Frame().Route(place.Add(offset), from)
			g.Want(got == reached, "from %v, reached is %v", place, got)
		}
	}
}
