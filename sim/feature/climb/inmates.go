package climb

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/fall"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// inmate is a character in the bucket.
type inmate struct {
	left     world.Tick `unit:"ticks" help:"Until it climbs out."`
	limp     bool       `help:"It lies there until then."`
	pinned   bool       `help:"Something heavy lies on it, so its time stands still."`
	climbing world.Tick `unit:"ticks" help:"How long it has been climbing out."`
	outside  world.Tick `unit:"ticks" help:"How long it has been out of the bucket."`
}

var inmates = ecs.NewState[inmate]("in_bucket", "It is in the bucket, and will climb out.")

// The events of the bucket.
var (
	// ClimbedOut is a monster's or a player's start out of the bucket.
	ClimbedOut = world.NewSyncedEvent("climbed_out")
	// Rescued is for a limp player who has been pulled out. Its Other is who did it.
	Rescued = world.NewSyncedEvent("rescued")
)

// Inmate returns the seconds until a character climbs out of the bucket, and whether that time stands still.
// It reports false for one that is not kept there.
func Inmate(f *world.Frame, e ecs.Entity) (left float32, pinned, kept bool) {
	in := inmates.Get(f, e)
	if in == nil || !in.limp {
		return 0, false, false
	}
	return in.left.Seconds(), in.pinned, true
}

// escapeTicks gives longer to a lone player, who has nobody to watch the bucket.
func (c crag) escapeTicks() world.Tick {
	if player.Count(c.f) == 1 {
		return world.Ticks(c.config.LoneEscapeTime)
	}
	return world.Ticks(c.config.EscapeTime)
}

func (c crag) keepInmates() {
	const bounce = 20 // ticks that one may be outside, and still be in
	f, inside := c.f, world.Scratch[loads](c.f).bucket
	for _, e := range inside {
		c.creditWeight(e)
		switch {
		case inmates.Has(f, e):
		case monster.Monsters.Has(f, e):
			inmates.Set(f, e, inmate{left: c.escapeTicks(), limp: true})
		case player.IsPlayer(f, e):
			inmates.Set(f, e, inmate{})
		}
	}
	c.noteHits()
	for e, in := range inmates.All(f) {
		switch {
		case in.climbing > 0:
			c.climbOut(e, in)
		case slices.Contains(inside, e):
			in.outside = 0
			c.detain(e, in)
		case in.limp && grab.Carrier(f, e) != 0: // It may yet be dropped back in.
		case in.outside < bounce:
			in.outside++
		default:
			c.creditRescue(e, in.limp)
			inmates.Remove(f, e)
		}
	}
}

func (c crag) detain(e ecs.Entity, in *inmate) {
	const lookEvery, struggleCut, daze = 15, 10, 0.5 // ticks, ticks, s
	f, controls := c.f, player.AllControls.Get(c.f, e)
	isPlayer := player.IsPlayer(f, e)
	jumps := isPlayer && controls.Pressed(world.Jump)
	if !isPlayer && f.Tick%lookEvery == 0 {
		in.pinned = c.isPinned(e)
	}
	if !in.pinned && in.left > 0 {
		in.left--
	}
	if jumps {
		in.left = max(in.left-struggleCut, 0)
	}
	switch {
	case in.left > 0:
		keepLimp(f, e, daze)
	case grab.Carrier(f, e) != 0:
	case in.limp || jumps && !ragdoll.Owners.Has(f, e):
		ragdoll.SetRagdoll.Raise(f, ragdoll.Request{Character: e})
		*in = inmate{climbing: 1}
		f.Emit(world.Event{Kind: ClimbedOut, Entity: e, Position: f.Center(e)})
	}
}

func keepLimp(f *world.Frame, e ecs.Entity, seconds float32) {
	if monster.Monsters.Has(f, e) {
		monster.Stun.Raise(f, monster.Stunning{Entity: e, Seconds: seconds})
	} else {
		ragdoll.KeepDown.Raise(f, ragdoll.Stay{Character: e, Seconds: seconds})
	}
}

// noteHits starts a monster's time again when something lands on it.
func (c crag) noteHits() {
	const hard = 2.5 // m/s
	f := c.f
	if inmates.Len(f) == 0 {
		return
	}
	for _, impact := range f.Physics.Impacts() {
		a, b := ragdoll.Whole(f, f.Owner(impact.A)), ragdoll.Whole(f, f.Owner(impact.B))
		if impact.Speed < hard || a == b || a == c.bucket || b == c.bucket {
			continue
		}
		for _, e := range [2]ecs.Entity{a, b} {
			if in := inmates.Get(f, e); in != nil && in.limp && monster.Monsters.Has(f, e) {
				in.left = c.escapeTicks()
			}
		}
	}
}

func (c crag) isPinned(e ecs.Entity) bool {
	const onTop = -0.3 // the upward part of a push
	f := c.f
	for body, normal := range contacts(f, e) {
		if normal.Y < onTop && f.Physics.Motion(body) == physics.Dynamic &&
			f.Mass(ragdoll.Whole(f, f.Owner(body))) >= c.config.PinMass {
			return true
		}
	}
	return false
}

// climbOut scrambles up and over the lip. One that is wedged is put there after a while.
func (c crag) climbOut(e ecs.Entity, in *inmate) {
	const speed, clearance, inland, longest = 4, 0.3, 1.2, 3 // m/s, m, m, s
	f, bucket := c.f, c.f.Pose(c.bucket)
	in.climbing++
	at := bucket.Unapply(f.Pose(e).Position)
	switch {
	case at.Z > inland || grab.Carrier(f, e) != 0:
		inmates.Remove(f, e)
	case in.climbing > world.Ticks(longest):
		inmates.Remove(f, e)
		fall.SendBack.Raise(f, fall.Return{Entity: e, Spot: c.lip.Apply(geom.V(0, 0, 2*inland))})
	case at.Y < clearance/2 && at.Z < 0:
		ragdoll.Fling(f, e, geom.Up(speed))
	default:
		way := geom.V(-at.X/2, clearance-at.Y, 1).Scale(speed)
		ragdoll.Fling(f, e, bucket.Orientation.Rotate(way))
	}
}
