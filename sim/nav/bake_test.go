package nav

import (
	"math"
	"slices"
	"strings"
	"testing"

	"tumbledown/sim/geom"
)

var nan, inf = float32(math.NaN()), float32(math.Inf(1))

func TestWhatAnAgentGetsPastAtAnyAngleAndOffset(t *testing.T) {
	floor := box(v(-5, -1, -3), v(5, 0, 3))
	west, east := box(v(-5, -1, -3), v(-2, 0, 3)), box(v(2, -1, -3), v(5, 0, 3))
	doorway := func(half float32) []Solid {
		return []Solid{floor, box(v(-1, 0, -3), v(1, 3, -half)), box(v(-1, 0, half), v(1, 3, 3))}
	}
	bridge := func(half float32) []Solid { return []Solid{west, east, box(v(-2, -1, -half), v(2, 0, half))} }
	block := func(low, high float32) []Solid { return []Solid{floor, box(v(-1, low, -3), v(1, high, 3))} }
	hill := func(rise float32) []Solid {
		return []Solid{floor, ramp(v(-2, 0, -3), v(0, rise, 3)), ramp(v(2, 0, -3), v(0, rise, 3))}
	}
	for name, c := range map[string]struct {
		solids []Solid
		passes bool
	}{
		"a 2 m doorway":           {doorway(1), true},
		"a 1.4 m doorway":         {doorway(0.7), true},
		"a 0.75 m doorway":        {doorway(0.375), false},
		"a 1.4 m bridge":          {bridge(0.7), true},
		"a 0.75 m bridge":         {bridge(0.375), false},
		"a 1.4 m ledge by a wall": {append(bridge(0.7), box(v(-2, -1, 0.7), v(2, 3, 1))), true},
		"a 0.4 m step":            {block(0, 0.4), true},
		"a 0.5 m step":            {block(0, 0.5), false},
		"a beam at 1.8 m":         {block(1.8, 2), true},
		"a beam at 1.7 m":         {block(1.7, 2), false},
		"a slope of 45°":          {hill(2), true},
		"a slope of 48°":          {hill(2.22), false},
		"steep stairs": {
			slices.Concat([]Solid{floor}, stairs(v(-2, 0, -3), v(0, 2.1, 3), 6),
				stairs(v(2, 0, -3), v(0, 2.1, 3), 6)), true,
		},
		"a wall of no thickness": {[]Solid{floor, quad(v(0, 0, -3), v(0, 0, 3), v(0, 3, 3), v(0, 3, -3))}, false},
		"a crack of 5 cm":        {[]Solid{west, box(v(-1.95, -1, -3), v(5, 0, 3))}, true},
		"a gap of 0.5 m":         {[]Solid{west, box(v(-1.5, -1, -3), v(5, 0, 3))}, false},
	} {
		r := geom.Random(1)
		for degrees := 0; degrees < 360; degrees += 5 {
			p := pose(v(r.Between(-1, 1), r.Between(-1, 1), r.Between(-1, 1)), float32(degrees)*geom.Degree)
			if _, reached := new(Query).Path(bake(t, placed(p, c.solids...)...), p.Apply(v(-4, 0, 0)),
				p.Apply(v(4, 0, 0)), nil); reached != c.passes {
				t.Errorf("%s at %d°: reached is %v", name, degrees, reached)
			}
		}
	}
}

func TestAConvexSolidHasNoFloorInsideWhateverItsWinding(t *testing.T) {
	for _, convex := range []bool{true, false} {
		room := box(v(-4, 0, -4), v(4, 5, 4))
		room.Convex = convex
		for range 2 {
			slices.Reverse(room.Indices)
			m := bake(t, room)
			_, inside := new(Query).Nearest(m, v(0, 0, 0), 1)
			_, roof := new(Query).Nearest(m, v(0, 5, 0), 1)
			if inside == convex || !roof {
				t.Errorf("convex %v: floor inside %v, on the roof %v", convex, inside, roof)
			}
		}
	}
}

func TestFarApartRoomsAreEachWalkable(t *testing.T) {
	far := v(50_000, 900, -50_000)
	room := []Solid{ground(10), pillar(geom.Vec3{}, 1, 3)}
	m := bake(t, append(placed(geom.At(far), room...), room...)...)
	for _, middle := range []geom.Vec3{{}, far} {
		if path, reached := new(Query).Path(m, middle.Add(v(-4, 0, 0)), middle.Add(v(4, 0, 0)), nil); !reached ||
			length(path) < 8.4 || length(path) > 8.8 {
			t.Errorf("at %v: %v, %v", middle, path, reached)
		}
	}
}

func TestNothingToStandOnGivesAnEmptyMesh(t *testing.T) {
	dot := v(1, 1, 1)
	for _, solids := range [][]Solid{
		nil, {{}, {Convex: true}}, {quad(dot, dot, dot, dot)}, {quad(dot, dot, v(9, 1, 9), v(5, 1, 5))}, {ground(0.5)},
	} {
		m := bake(t, solids...)
		var q Query
		_, near := q.Nearest(m, dot, inf)
		path, reached := q.Path(m, dot, dot, nil)
		if _, arrived := q.Ray(m, dot, dot); near || reached || arrived || path != nil {
			t.Errorf("%v has a floor", solids)
		}
	}
}

func TestBadInputIsRefusedWithItsCause(t *testing.T) {
	refuses := func(want string, c Config, solids ...Solid) {
		t.Helper()
		if _, err := Bake(solids, c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for want, change := range map[string]func(*Config){
		"radius is -1":          func(c *Config) { c.Radius = -1 },
		"height is NaN":         func(c *Config) { c.Height = nan },
		"climb is +Inf":         func(c *Config) { c.Climb = inf },
		"less than the height":  func(c *Config) { c.Climb = 2 },
		"slope is 90":           func(c *Config) { c.Slope = 90 },
		"cell size is 0":        func(c *Config) { c.CellSize = 0 },
		"cell height is 0":      func(c *Config) { c.CellHeight = 0 },
		"more than 64 cells":    func(c *Config) { c.Radius = 20 },
		"lower the cell size, ": func(c *Config) { c.CellSize = 5 },
	} {
		c := game
		change(&c)
		refuses(want, c, ground(10))
	}
	refuses("the limit is 360000 m²", game, ground(10), ground(10_000))
	refuses("solid 1: it names vertex 7", game, ground(10), Solid{Indices: []uint32{7, 0, 0}})
	refuses("2 indices", game, Solid{Indices: []uint32{0, 0}})
	refuses("no place", game, box(v(0, 0, 0), v(1, nan, 1)))
	refuses("nearer the origin", game, ground(1e30))
	refuses("nearer the origin", game, box(v(0, 0, 0), v(1, 1e9, 1)))
}

func TestTheBakeAndItsPathsAreTheSameEverywhere(t *testing.T) {
	solids, halls := dungeon()
	m := bake(t, slices.Concat(solids, placed(geom.At(v(0, 0, 50)), yard(2)...))...)
	path, reached := new(Query).Path(m, halls[0], halls[4], nil)
	if m.Hash() != 0x386ae0edc9c64ab1 || !reached || length(path) != 151.59895 {
		t.Errorf("the hash is %#x, and the path is %v m (%v)", m.Hash(), length(path), reached)
	}
}
