package nav

import (
	"slices"
	"testing"

	"tumbledown/sim/geom"
)

func wantNear(t *testing.T, got, want geom.Vec3, within float32) {
	t.Helper()
	if !(got.Distance(want) <= within) {
		t.Errorf("got %v, want %v within %v m", got, want, within)
	}
}

func TestNearestPrefersTheFloorUnderThePoint(t *testing.T) {
	m := bake(t, ground(20), box(v(-3, 2.3, -3), v(3, 2.5, 3)))
	for _, c := range [][2]geom.Vec3{
		{v(1, 1.8, 1), v(1, 0, 1)},
		{v(1, -0.5, 1), v(1, 0, 1)},
		{v(1, 2.4, 1), v(1, 2.5, 1)},
		{v(1, 4, 1), v(1, 2.5, 1)},
		{v(3, 2.5, 0), v(2.55, 2.5, 0)}, // on the brink, but not yet over it
	} {
		got, _ := new(Query).Nearest(m, c[0], 3)
		wantNear(t, got, c[1], 0.16)
	}
	if got, ok := new(Query).Nearest(m, v(12, 0, 0), 2); ok {
		t.Errorf("%v is not within 2 m", got)
	}
}

func TestHeightsFollowRampsAndStairs(t *testing.T) {
	low, high := v(0, 0, -2), v(8, 4, 2)
	p := pose(v(1, 0, 2), 0.6)
	sloped := bake(t, placed(p, ground(30), ramp(low, high))...)
	stepped := bake(t, placed(p, append(stairs(low, high, 16), ground(30))...)...)
	for step := range 14 {
		x := (float32(step) + 0.5) / 2
		got, _ := new(Query).Nearest(sloped, p.Apply(v(x, x/2+0.9, 0)), 2)
		wantNear(t, got, p.Apply(v(x, x/2, 0)), 0.13)
		got, _ = new(Query).Ray(stepped, p.Apply(v(-3, 0, 0)), p.Apply(v(x, 0, 0)))
		wantNear(t, got, p.Apply(v(x, float32(step+1)/4, 0)), 0.001)
	}
}

func TestAPathWindsUpASpiral(t *testing.T) {
	m := bake(t, spiral(1.5, 5, 4)...)
	path, reached := new(Query).Path(m, v(0, 0.75, 3), v(0, 9.75, 3), nil)
	// Three turns of a helix of radius 1.9 are 37 m, and a little more gets there and away.
	if !reached || length(path) < 37 || length(path) > 41 {
		t.Errorf("reached %v in %v m", reached, length(path))
	}
	if !slices.IsSortedFunc(path, func(a, b geom.Vec3) int { return int(geom.Round((a.Y - b.Y) * 4)) }) {
		t.Errorf("%v does not keep rising", path)
	}
}

func TestAPathAppendsItsStartCornersAndEnd(t *testing.T) {
	m, kept := bake(t, ground(20)), v(7, 7, 7)
	path, reached := new(Query).Path(m, v(-3, 3.5, 1), v(4, -3.5, 2), []geom.Vec3{kept})
	if !reached || !slices.Equal(path, []geom.Vec3{kept, v(-3, 0, 1), v(4, 0, 2)}) {
		t.Errorf("got %v, %v", path, reached)
	}
}

func TestAPathGetsAsNearAsItCan(t *testing.T) {
	m := bake(t, ground(20), box(v(-1, 0, -5), v(1, 3, 5)), box(v(14, -1, -3), v(20, 0, 3)))
	from := v(-8, 0, 0)
	for _, c := range [][2]geom.Vec3{
		{v(15, 0, 1), v(9.5, 0, 1)},
		{v(5, 30, 2), v(5, 0, 2)},
		{v(0.3, 3, 0), v(1.5, 0, 0)},
		{v(1e6, 0, 1e6), v(9.5, 0, 9.5)},
		{v(nan, 0, 0), from},
		{v(3e38, inf, 0), from},
	} {
		path, reached := new(Query).Path(m, from, c[0], nil)
		if reached || len(path) < 2 {
			t.Fatalf("to %v: %v, %v", c[0], path, reached)
		}
		wantNear(t, path[len(path)-1], c[1], 0.2)
	}
	for _, off := range []geom.Vec3{v(-12, 0, 0), v(5, 4.5, 0), v(nan, 0, 0), v(0, 0, -inf), v(3e38, 0, 0)} {
		if path, reached := new(Query).Path(m, off, from, nil); reached || path != nil {
			t.Errorf("from %v: %v, %v", off, path, reached)
		}
	}
}

func TestARayStopsAtWallsAndEdges(t *testing.T) {
	m := bake(t, ground(20), box(v(-1, 0, -5), v(1, 3, 5)))
	from := v(-5, 0, 0)
	for _, c := range []struct {
		to, end geom.Vec3
		arrived bool
	}{
		{v(-3, 9, 8), v(-3, 0, 8), true},
		{from, from, true},
		{v(5, 0, 0), v(-1.5, 0, 0), false},
		{v(-15, 0, 10), v(-9.5, 0, 4.5), false},
		{v(-2e30, 0, 1e30), v(-9.5, 0, 2.25), false},
		{v(nan, 0, 0), from, false},
	} {
		end, arrived := new(Query).Ray(m, from, c.to)
		wantNear(t, end, c.end, 0.15)
		if arrived != c.arrived {
			t.Errorf("to %v: arrived is %v", c.to, arrived)
		}
	}
}

func TestAGrownQueryDoesNotAllocate(t *testing.T) {
	solids, halls := dungeon()
	m, small := bake(t, solids...), bake(t, yard(1)...)
	var q Query
	var path []geom.Vec3
	if n := testing.AllocsPerRun(5, func() {
		path, _ = q.Path(m, halls[0], halls[4], path[:0])
		path, _ = q.Path(m, halls[0], v(200, 0, 0), path[:0])
		path, _ = q.Path(small, v(-7, 0, 0), v(7, 0, 0), path[:0])
		q.Nearest(m, halls[1], 2)
		q.Ray(m, halls[0], halls[1])
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
