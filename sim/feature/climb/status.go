package climb

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// PulleyHeight is how far above the floor the ropes run over their pulleys, in metres.
const PulleyHeight = 30

// Report is a climb as it stands, for the view and for bots. Masses are in kg, and times in seconds.
type Report struct {
	Seed     uint64
	Tier     int
	Crag     int // its number, from 1; at the summit, the last one's
	Title    string
	Plan     Plan
	Practice bool // the crag is played by itself
	Summit   bool
	Edited   bool // or rewound, on this crag or an earlier one
	Unranked bool // from its start

	Phase  Phase
	Result Result
	Ropes  int
	Gold   int // that has ridden up to here

	Lift, Bucket ecs.Entity
	Dock, Lip    geom.Pose // where those two rest; the lift's −Z leads onto the crag, and the bucket's away from it

	Weight  float32 // in the bucket
	Needed  float32 // what that must pass, if all board who are not in the bucket
	Cargo   float32 // the part of that which is things on the lift
	Ballast float32 // the part of the Weight which is players
	Tips    bool    // it outweighs the lift with those who are aboard now, so a kick frees the brake
	Aboard  uint32  // a bit for each player who is

	Time      float32 // of the whole climb
	InPhase   float32
	CrumbleIn float32 // until slabs fall by themselves; 0 once they do
	TimeLeft  float32 // until the lift falls, or in the ride until it is up

	Choices [2]Plan // in the ride: toward the lift's −X and +X; a Stage of 0 is none
	Votes   [2]int
	Choice  int // as the votes stand

	Tallies []Tally // by seat; they are the frame's own, so only read them
}

// Status reports the climb, or false if the level is no crag or has not begun.
func Status(f *world.Frame) (Report, bool) {
	c, on := current(f)
	if !on {
		return Report{}, false
	}
	p := &c.arrived
	r := Report{
		Seed: p.seed, Tier: int(p.tier), Crag: int(min(p.number, Length)), Title: c.title(), Plan: c.plan,
		Practice: f.Entered() == 0, Summit: p.number > Length, Edited: p.edited, Unranked: isUnranked(f),
		Phase: c.phase, Result: c.result, Ropes: int(c.ropes), Gold: goldOf(f, ecs.Listed(p.cargo[:])),
		Lift: c.lift, Bucket: c.bucket, Dock: c.dock, Lip: c.lip,
		Weight: c.scales.bucket, Needed: c.tare() + c.scales.cargo - c.scales.ballast, Cargo: c.scales.cargo,
		Ballast: c.scales.ballast, Tips: c.tips(), Aboard: c.scales.aboard,
		Time: (p.ticks + c.clock).Seconds(), InPhase: (c.clock - c.since).Seconds(), Tallies: ecs.Listed(c.tallies[:]),
	}
	switch c.phase {
	case Loading:
		r.CrumbleIn = max(c.calm()-c.clock, 0).Seconds()
		r.TimeLeft = max(c.deadline()-c.clock, 0).Seconds()
	case Riding:
		r.TimeLeft = c.config.RideTime - r.InPhase
		r.Choices = c.choices
		r.Votes = c.votes()
		r.Choice = c.choice()
	case Ended:
		r.Time = (p.ticks + c.since).Seconds()
	}
	return r, true
}

func goldOf(f *world.Frame, cargo []world.Prefab) (worth int) {
	for _, prefab := range cargo {
		if gold := Golds.Get(f.Library().Template(prefab)); gold != nil {
			worth += int(gold.Worth)
		}
	}
	return worth
}

// Pulleys returns the points that the ropes run up to: the lift's, and the bucket's.
func (r *Report) Pulleys() (lift, bucket geom.Vec3) {
	bucket = r.Lip.Apply(tub.Center().Flat())
	bucket.Y = r.Dock.Position.Y + PulleyHeight
	return r.Dock.Position.Add(geom.Up(PulleyHeight)), bucket
}

// InBucket reports whether the middle of a prop or a character is in the bucket, or heaped on it.
func (r *Report) InBucket(f *world.Frame, e ecs.Entity) bool {
	return r.Bucket != 0 && within(tub, f.Pose(r.Bucket).Unapply(ragdoll.Center(f, e)))
}

// OnLift reports whether the middle of a prop or a character is on the lift.
func (r *Report) OnLift(f *world.Frame, e ecs.Entity) bool {
	return within(deck, f.Pose(r.Lift).Unapply(ragdoll.Center(f, e)))
}

// BucketSpace returns what counts as in the bucket, in the space of the place that it hangs at.
func BucketSpace() geom.Box { return tub }

// Landing returns the place on the crag's floor from which one steps onto a lift.
func Landing(dock geom.Pose) geom.Vec3 { return dock.Apply(geom.V(0, 0, -3)) }
