package bot

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/ping"
	"tumbledown/sim/geom"
)

// lure shouts from a place on the line from a ram to the bucket. If there is no such line, it brings the ram to one.
func (t *teammate) lure(ram ecs.Entity) {
	const near, rethink, shunFor = 0.5, 0.5, 8 // m, s, s
	t.letGo()
	f, status := t.f, monster.Monsters.Get(t.f, ram)
	if status == nil || status.State == monster.Paw || status.State == monster.Charge || status.State == monster.Skid {
		t.lookAt(t.center(ram))
		t.spotUntil = 0
		return
	}
	if f.Tick >= t.spotUntil {
		var found bool
		if t.spot, found = t.lureSpot(f.Pose(ram).Position); !found {
			t.shun(ram, shunFor)
			t.reviewAt = 0
			return
		}
		t.spotUntil = f.After(rethink)
	}
	t.goTo(t.spot)
	if t.distance(t.spot) < near && status.State != monster.Dazed {
		t.lookAt(t.center(ram))
		t.press(ping.ShoutButton)
	}
}

// lureSpot returns where a shout sends a ram into the bucket, or else to where it is best placed for that.
func (t *teammate) lureSpot(ram geom.Vec3) (spot geom.Vec3, found bool) {
	const headings, overshoot, leeway = 16, 5, 1.5 // m that it runs past a noise; m
	if spot, found = t.shotFrom(ram); found {
		return spot, true
	}
	var least float32
	for i := range headings {
		sin, cos := geom.SinCos(float32(i) * (2 * geom.Pi / headings))
		way := geom.V(cos, 0, sin)
		for _, run := range [...]float32{7.5, 11, 15} {
			if !t.f.Walkable(ram, ram.AddScaled(way, run+leeway)) {
				break
			}
			end, _ := t.f.OnNavmesh(ram.AddScaled(way, run), overshoot)
			cost := end.Distance(t.crag.Lip.Apply(geom.V(0, 0, 6)))
			if _, hasShot := t.shotFrom(end); !hasShot {
				cost += 100
			}
			if !found || cost < least {
				spot, _ = t.f.OnNavmesh(ram.AddScaled(way, run-overshoot), overshoot)
				least, found = cost, true
			}
		}
	}
	return spot, found
}

// shotFrom returns where to shout for a ram at a place to run into the bucket, if nothing is in its way.
func (t *teammate) shotFrom(ram geom.Vec3) (geom.Vec3, bool) {
	const steepest, inland = 0.7, 1.8 // m along the lip for each toward it; m
	at, target := t.crag.Lip.Unapply(ram), geom.V(0, 0, -0.6)
	if at.Z < inland+1 || geom.Abs(at.X) > steepest*at.Z {
		return ram, false
	}
	spot := t.crag.Lip.Apply(target.Lerp(at.Flat(), (inland-target.Z)/(at.Z-target.Z)))
	return spot, t.f.Walkable(ram, spot)
}
