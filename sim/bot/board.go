package bot

import (
	"math/bits"

	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// board waits on the lift for the others. It leaves without them only when the climb would else be lost.
func (t *teammate) board() {
	const lastMoment, courtesy = 4, 2.5 // s
	t.letGo()
	t.goTo(t.berth(t.number() % 2))
	if !t.crag.Tips || t.crag.Aboard>>t.number()&1 == 0 {
		t.waiting = 0
		return
	}
	missing := player.Count(t.f) - bits.OnesCount32(t.crag.Aboard)
	t.waiting++
	for friend := range t.friends {
		if missing > 0 || heldBy(t.f, friend) != 0 {
			t.waiting = 0
		}
	}
	leaves := missing == 0 && (t.waiting > world.Ticks(courtesy) || t.isEscapeNear()) ||
		missing <= t.crag.Ropes && t.crag.TimeLeft < lastMoment
	if leaves && t.held == 0 {
		t.press(world.Kick)
	}
}

func (t *teammate) isEscapeNear() bool {
	const soon = 3 // s
	for e := range monster.Monsters.All(t.f) {
		if left, pinned, kept := climb.Inmate(t.f, e); kept && !pinned && left < soon {
			return true
		}
	}
	return false
}

// berth returns its own place on one half of the deck.
func (t *teammate) berth(side int) geom.Vec3 {
	x, z := float32(2.2*float32(side))-1.1, float32(0.8*float32(t.number()/2%2))-1
	return t.f.Pose(t.crag.Lift).Apply(geom.V(x, 0, z))
}

// ride stands where the first player does, so that a person with bots for company picks the next crag.
func (t *teammate) ride() {
	t.letGo()
	if t.crag.Aboard>>t.number()&1 == 0 {
		t.goTo(climb.Landing(t.crag.Dock))
		t.lookAt(t.center(t.crag.Lift))
		return
	}
	lift, first := t.f.Pose(t.crag.Lift), t.f.Avatar(bits.TrailingZeros32(t.crag.Aboard))
	side := climb.SideOf(lift, t.center(first))
	if first == t.self {
		side = int((t.crag.Seed>>t.crag.Crag + uint64(t.crag.Crag)) % 2)
	}
	if at := lift.Unapply(t.feet); climb.SideOf(lift, t.feet) != side || at.Z < -1.3 {
		t.approach(t.berth(side))
	}
	t.look = lift.Orientation.Forward()
}
