package bot

import (
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// evade gets out of the way of what is about to happen to it.
func (t *teammate) evade() {
	const margin, width = 0.8, 1.9 // m
	f := t.f
	for e, status := range monster.Monsters.All(f) {
		away := t.feet.Sub(f.Pose(e).Position).Flat()
		switch status.State {
		case monster.Paw, monster.Charge:
			along, across := away.Dot(status.Way), away.Reject(status.Way)
			if along > 0 && along < status.Range+1 && across.Length() < width {
				t.flee(t.roomierSide(across, status.Way))
			}
		case monster.Attack, monster.Gape:
			if away.Length() < status.Range+margin && f.Mass(e) >= lightestPrey {
				if t.isHauling() && status.Target == t.self {
					t.letGo()
				}
				t.flee(away.Unit())
			}
		default:
		}
	}
	t.leaveShakingSlab()
}

func (t *teammate) isHauling() bool { return t.held != 0 && !t.isAmmo(t.held) }

func (t *teammate) roomierSide(across, way geom.Vec3) geom.Vec3 {
	side := way.Cross(geom.Up(1))
	if across.Dot(side) < 0 {
		side = side.Neg()
	}
	if !t.hasFloor(side.Scale(1.2)) {
		return side.Neg()
	}
	return side
}

func (t *teammate) flee(way geom.Vec3) {
	if t.look == (geom.Vec3{}) {
		t.look = t.move
	}
	t.move = way
	t.buttons |= world.Sprint
}

func (t *teammate) leaveShakingSlab() {
	const near = 3.4 // m
	for e, slab := range climb.Slabs.All(t.f) {
		falls := slab.Falls()
		if falls.Set && falls.Value >= t.f.Tick && t.distance(t.f.Pose(e).Position) < near {
			if t.isHauling() && falls.Value < t.f.After(1.5) {
				t.letGo()
			}
			t.goTo(t.crag.Lip.Apply(geom.V(0, 0, 3)).Lerp(climb.Landing(t.crag.Dock), 0.3))
			t.buttons |= world.Sprint
			return
		}
	}
}
