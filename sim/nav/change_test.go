package nav

import (
	"slices"
	"sync"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/tests/testenv"
)

func put(id int, solid Solid) Change {
	return Change{id, solid.hash(), len(solid.Indices) / 3, func() Solid { return solid }}
}

func with(tb testing.TB, m *Mesh, changes ...Change) *Mesh {
	tb.Helper()
	next, err := m.With(changes)
	testenv.Must(tb, err)
	return next
}

func connects(m *Mesh, from, to geom.Vec3) bool {
	_, connected := new(Query).Path(m, from, to, nil)
	return connected
}

func TestAnyChangesGiveTheMeshThatABakeWould(t *testing.T) {
	config := game
	config.Drop = 3
	arcs := []Arc{
		{From: v(-6, 0, 0), Velocity: v(5, 9, 1), Gravity: geom.Up(-9.81), Seconds: 4},
		{From: v(4, 0, 9), Velocity: v(-1, 7, -6), Gravity: geom.Up(-9.81), Seconds: 4},
	}
	for seed := range 4 {
		r, solids, spare := geom.Random(seed), yard(seed), yard(seed+10)
		m := bakeWith(t, config, solids...).WithArcs(arcs)
		for range 30 {
			id, solid := 1+r.Below(len(solids)-1), spare[r.Below(len(spare))]
			switch r.Below(4) {
			case 0:
				solids[id] = Solid{}
				m = with(t, m, Change{ID: id})
				continue
			case 1:
				solid = placed(geom.At(v(r.Between(-9, 9), 0, r.Between(-9, 9))), solid)[0]
			case 2:
				solid.Blocker = true
			}
			solids[id] = solid
			m = with(t, m, put(id, solid))
		}
		checkMesh(t, m)
		slices.Reverse(solids)
		fresh := bakeWith(t, config, solids...).WithArcs(arcs)
		if m.Hash() != fresh.Hash() {
			t.Fatalf("level %d: the meshes differ", seed)
		}
		var used Query
		for range 200 {
			somewhere := func() geom.Vec3 { return v(r.Between(-16, 16), r.Between(0, 3), r.Between(-16, 16)) }
			from, to := somewhere(), somewhere()
			got, _ := used.Path(m, from, to, nil)
			if want, _ := new(Query).Path(fresh, from, to, nil); !slices.Equal(got, want) {
				t.Fatalf("level %d: the changed mesh gives %v, and a new one %v", seed, got, want)
			}
		}
	}
}

func TestAChangeBakesOnlyTheTilesAroundItAndOnlyOnce(t *testing.T) {
	differing := func(a, b *Mesh) (count int) {
		for slot, tile := range a.surface.Slots {
			if tile.Tile != b.surface.Slots[slot].Tile {
				count++
			}
		}
		return count
	}
	open, gate := bake(t, ground(40)), put(1, box(v(-1, 0, 0), v(1, 3, 0.2)))
	shut := with(t, open, gate)
	if count := differing(open, shut); count == 0 || count > 4 {
		t.Errorf("a gate changes %d tiles", count)
	}
	reopened := with(t, shut, Change{ID: 1})
	if differing(open, reopened)+differing(shut, with(t, reopened, gate)) > 0 || reopened.Key() != open.Key() {
		t.Error("a tile was baked a second time")
	}
}

func TestTheCacheOfTilesIsBoundedAndSafeToShare(t *testing.T) {
	m := bake(t, ground(4))
	var group sync.WaitGroup
	for worker := range 3 {
		group.Add(1)
		go func() {
			defer group.Done()
			for i := range 150 {
				next, err := m.With([]Change{put(1, box(v(0, 0, -3), v(0.1, float32(1+i+150*worker), 3)))})
				if err != nil || connects(next, v(-1, 0, 0), v(1, 0, 0)) {
					t.Errorf("a wall lets a path through, or %v", err)
				}
			}
		}()
	}
	group.Wait()
	if c := &m.baker.cache; c.older == nil || len(c.older)+len(c.recent) > 2*generation {
		t.Errorf("it holds %d and %d tiles", len(c.older), len(c.recent))
	}
}

func TestABlockerIsNoFloorAndALowOneIsSteppedOver(t *testing.T) {
	for height, passes := range map[float32]bool{0.3: true, 1: false} {
		blocker := box(v(-2, 0, -6), v(2, height, 6))
		blocker.Blocker = true
		m := bake(t, ground(10), blocker)
		_, on := new(Query).Nearest(m, geom.Up(height), 0.5)
		if on != passes || connects(m, v(-4, 0, 0), v(4, 0, 0)) != passes {
			t.Errorf("%g m high: it is floor: %v", height, on)
		}
	}
}

func TestAMeshOfManySmallTrianglesIsAFloorLikeAnyOther(t *testing.T) {
	const side, pitch = 100, 0.05
	var fine Solid
	for i := range side * side {
		x, z := float32(i%side)*pitch, float32(i/side)*pitch
		first := uint32(len(fine.Vertices))
		fine.Vertices = append(fine.Vertices, v(x, 0, z), v(x+pitch, 0, z), v(x+pitch, 0, z+pitch), v(x, 0, z+pitch))
		fine.Indices = append(fine.Indices, first, first+1, first+2, first, first+2, first+3)
	}
	if bake(t, fine).Hash() != bake(t, quad(v(0, 0, 0), v(5, 0, 0), v(5, 0, 5), v(0, 0, 5))).Hash() {
		t.Error("it gives another mesh than one square does")
	}
}

func TestADropLeadsDownAndNeverUpAtAnyAngle(t *testing.T) {
	config := game
	config.Drop = 2
	terrace := func(height float32) []Solid { return []Solid{ground(12), box(v(-6, 0, -6), v(0, height, 6))} }
	parapet := func(gap float32) []Solid {
		return append(terrace(2), box(v(-0.3, 2, -6), v(0, 3, -gap/2)), box(v(-0.3, 2, gap/2), v(0, 3, 6)))
	}
	for name, c := range map[string]struct {
		solids []Solid
		drops  bool
	}{
		"1 m": {terrace(1), true}, "2 m": {terrace(2), true}, "2.2 m": {terrace(2.2), false},
		"a parapet": {parapet(0), false}, "a slit in it": {parapet(0.6), false}, "a gap in it": {parapet(2), true},
		"into a slot": {append(terrace(2), box(v(0.5, 0, -6), v(0.6, 2.6, 6))), false},
	} {
		r := geom.Random(1)
		for degrees := 0; degrees < 360; degrees += 45 + r.Below(2)*20 {
			p := pose(v(r.Between(-1, 1), 0, r.Between(-1, 1)), float32(degrees)*geom.Degree)
			m := bakeWith(t, config, placed(p, c.solids...)...)
			top, foot := p.Apply(v(-3, 2.2, 0)), p.Apply(v(3, 0, 0))
			onFoot := Query{OnFoot: true}
			if connects(m, top, foot) != c.drops || connects(m, foot, top) || onFoot.Connected(m, top, foot) {
				t.Errorf("%s at %d°: down %v, up %v", name, degrees, connects(m, top, foot), connects(m, foot, top))
			}
		}
	}
}

func TestAnArcLeadsToWhereItLandsUnlessSomethingIsInTheWay(t *testing.T) {
	arc := []Arc{{From: v(2, 0, 0), Velocity: v(5, 10, 0), Gravity: geom.Up(-10), Seconds: 4}}
	for height, lands := range map[float32]float32{0: 12, 3.75: 9.5, -6.25: 14.5} {
		m := bake(t, ground(8), box(v(8, -9, -3), v(18, height, 3))).WithArcs(arc)
		from, to := v(-3, 0, 3), v(17, height, 2)
		var q Query
		path, connected := q.Path(m, from, to, nil)
		if !connected || !slices.Equal(q.Takeoffs(), []Takeoff{{Corner: 1}}) || connects(m, to, from) {
			t.Fatalf("to a floor at %g m: %v, with the links %v", height, path, q.Takeoffs())
		}
		wantNear(t, path[2], v(lands, height, 0), 0.15)
		walled := with(t, m, put(2, box(v(6, 0, -3), v(6.05, 9, 3))))
		if connects(walled, from, to) || !connects(with(t, walled, Change{ID: 2}), from, to) {
			t.Errorf("to a floor at %g m, a wall does not cut the link for just as long as it stands", height)
		}
	}
}
