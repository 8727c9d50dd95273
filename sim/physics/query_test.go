package physics

import (
	"fmt"
	"slices"
	"testing"

	"tumbledown/sim/geom"
	"tumbledown/sim/physics/internal/store"
)

func TestQueriesHonourTheirFilters(t *testing.T) {
	l := newLab(t)
	zone := l.trigger(cube(1), v(2, 0, 0))
	ball := l.drop(Sphere(0.5), v(4, 0, 0), 1)
	wall := l.fix(cube(1), v(6, 0, 0))
	off := l.drop(cube(1), v(1, 0, 0), 1)
	l.SetEnabled(off, false)
	for _, c := range []struct {
		filter Filter
		seen   []BodyID
	}{
		{Filter{}, []BodyID{ball, wall}},
		{Filter{Triggers: true}, []BodyID{zone, ball, wall}},
		{Filter{StaticOnly: true}, []BodyID{wall}},
		{Filter{Except: ball}, []BodyID{wall}},
		{Filter{Skip: func(id BodyID) bool { return id == wall }}, []BodyID{ball}},
	} {
		first := c.seen[0]
		face := l.at(first).Sub(v(0.5, 0, 0))
		hit, _ := l.Ray(v(0, 0, 0), v(10, 0, 0), c.filter)
		l.want(fmt.Sprintf("the ray to hit %v, not %+v", first, hit), hit.Body == first && hit.Owner == l.Owner(first))
		l.nearVec("where", hit.Position, face, 1e-5)
		l.nearVec("its normal", hit.Normal, v(-1, 0, 0), 1e-5)
		hit, _ = l.Cast(Sphere(0.25), geom.Pose{}, v(10, 0, 0), c.filter)
		l.near("how far a ball is cast", 10*hit.Fraction, face.X-0.255, 0.003)
		l.want("the bodies overlapped", slices.Equal(l.Overlap(cube(20), geom.Pose{}, c.filter, nil), c.seen))
	}
}

func TestPenetrationsSayHowToGetOut(t *testing.T) {
	l := newLab(t)
	floor := l.fix(grid(t, 10, 1), v(0, 0, 0))
	wall := l.add(Box(v(4, 1, 4)), geom.Pose{Position: v(1.5, 0, 0), Orientation: aboutZ(geom.Pi / 2)}, BodyDef{})
	found := l.Penetrations(Capsule(0.4, 1.8), geom.At(v(0.7, 0.85, 0)), Filter{}, nil)
	if len(found) != 2 || found[0].Body != floor || found[1].Body != wall {
		t.Fatalf("the penetrations are %+v", found)
	}
	l.nearVec("the way out of the floor", found[0].Normal.Scale(found[0].Depth), geom.Up(0.05), 1e-4)
	l.nearVec("the way out of the wall", found[1].Normal.Scale(found[1].Depth), v(-0.1, 0, 0), 1e-4)
}

func TestQueriesAgreeWithTryingEveryShape(t *testing.T) {
	r, l := geom.Random(2), newLab(t)
	forms := []Geometry{cube(1), Sphere(0.6), Capsule(0.3, 2), rock(t, &r, 1)}
	var ids []BodyID
	for i := range 150 {
		l.material.Pose = geom.Pose{Position: randomVec(&r, 1), Orientation: randomTurn(&r)}
		ids = append(ids, l.add(forms[i%4], geom.At(randomVec(&r, 8)), BodyDef{Motion: Motion(i % 3), GravityScale: 1}))
	}
	hits := 0
	for range 400 {
		l.SetPose(ids[r.Below(len(ids))], geom.Pose{Position: randomVec(&r, 8), Orientation: randomTurn(&r)})
		l.run(r.Below(10) / 9)
		form := forms[r.Below(4)]
		pose := geom.Pose{Position: randomVec(&r, 8), Orientation: randomTurn(&r)}
		way := randomVec(&r, 10)
		if r.Below(4) == 0 {
			way = geom.Up(way.Y)
		}
		ray := float32(2)
		cast := float32(2)
		overlapped := []BodyID(nil)
		for _, s := range store.All(&l.shapes) {
			at := s.worldPose(l.bodies.At(s.body))
			if hit, ok := l.collider.Ray(l.formOf(s), at.Unapply(pose.Position), at.Orientation.Unrotate(way)); ok {
				ray = min(ray, hit.Fraction)
			}
			if hit, ok := l.collider.Cast(l.formOf(s), &form.form, at.Relative(pose),
				at.Orientation.Unrotate(way)); ok {
				cast = min(cast, hit.Fraction)
			}
			if l.collider.Overlaps(l.formOf(s), &form.form, at.Relative(pose)) {
				overlapped = append(overlapped, l.bodyID(s.body))
			}
		}
		hit, ok := l.Ray(pose.Position, way, Filter{})
		l.want("the nearest ray hit", ok == (ray < 2) && (!ok || hit.Fraction == ray))
		hit, ok = l.Cast(form, pose, way, Filter{})
		l.want("the nearest cast hit", ok == (cast < 2) && (!ok || hit.Fraction == cast))
		l.want("every overlap", slices.Equal(l.Overlap(form, pose, Filter{}, nil), overlapped))
		if ray < 2 {
			hits++
		}
	}
	l.want("many hits", hits > 80)
}

func TestEqualHitsGoToTheEarlierShape(t *testing.T) {
	l := newLab(t)
	first := l.drop(cube(1), v(0, 0, 0), 1)
	l.AddShape(first, 0, ShapeDef{Geometry: cube(0.5)})
	for range 20 {
		l.fix(cube(1), v(0, 0, 0))
	}
	hit, _ := l.Ray(geom.Up(5), geom.Up(-10), Filter{})
	l.want("the first body hit", hit.Body == first)
	l.want("each body overlapped once", len(l.Overlap(cube(1), geom.Pose{}, Filter{}, nil)) == 21)
}

func TestQueriesDoNotAllocate(t *testing.T) {
	l := newLab(t)
	ids := l.heap(3, 3)
	l.run(120)
	bodies := make([]BodyID, 0, 99)
	found := make([]Penetration, 0, 99)
	touches := make([]Touch, 0, 99)
	l.near("allocations", float32(testing.AllocsPerRun(10, func() {
		skipped := 0
		f := Filter{Skip: func(id BodyID) bool { skipped++; return id == ids[0] }}
		l.Ray(geom.Up(9), geom.Up(-10), f)
		l.Cast(cube(1), geom.At(geom.Up(9)), geom.Up(-10), f)
		l.Overlap(Sphere(2), geom.Pose{}, f, bodies)
		l.Penetrations(Sphere(2), geom.Pose{}, f, found)
		l.BodiesOverlap(ids[0], ids[1])
		l.Touches(ids[0], touches)
		l.Awake(bodies)
	})), 0, 0)
}
