package climb

import (
	"math/bits"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/world"
)

// Tally is what one player has done in a climb.
type Tally struct {
	Seat       int32 `json:"seat" valid:"1 to 16" help:"The player's number, plus one."`
	Hauled     int32 `json:"hauled" valid:"0 up" unit:"kg" help:"What they put into the bucket."`
	Felled     int32 `json:"felled" valid:"0 up" help:"How often they knocked a monster down."`
	Rescues    int32 `json:"rescues" valid:"0 up" help:"How often they pulled a friend out of the bucket."`
	Falls      int32 `json:"falls" valid:"0 up" help:"How often they fell off a crag."`
	Knockdowns int32 `json:"knockdowns" valid:"0 up" help:"How often they were knocked down."`
	LeftBehind int32 `json:"left_behind" valid:"0 up" help:"How often the lift left without them."`
	Gold       int32 `json:"gold" valid:"0 up" help:"What they brought aboard."`
}

// handling is who last had a thing in their hands.
type handling struct {
	by       uint32     `help:"A bit for each player who held it."`
	at       world.Tick `help:"The last tick in which they did."`
	found    bool       `help:"It was found on this crag."`
	credited bool       `help:"It has been in the bucket."`
}

var handlings = ecs.NewState[handling]("handled", "Records which players held it, for their tallies.")

// Landed is the event for a thing's first time in the bucket. Its Speed is its mass, in kg.
var Landed = world.NewSyncedEvent("bucket_loaded")

// tally returns a player's, which it starts if there is none.
func (c crag) tally(avatar ecs.Entity) *Tally {
	seat := int32(player.Players.Get(c.f, avatar).Number() + 1)
	i := 0
	for i < len(c.tallies)-1 && c.tallies[i].Seat != 0 && c.tallies[i].Seat != seat {
		i++
	}
	c.tallies[i].Seat = seat
	return &c.tallies[i]
}

func handlingOf(f *world.Frame, e ecs.Entity) *handling {
	if h := handlings.Get(f, e); h != nil {
		return h
	}
	return handlings.Set(f, e, handling{})
}

func (c crag) noteHandling() {
	const together = 3 // s
	f := c.f
	for avatar, p := range player.Players.All(f) {
		grabber := grab.Grabbers.Get(f, avatar)
		if p.Number() < 0 || grabber == nil || grabber.Held() == 0 {
			continue
		}
		h := handlingOf(f, ragdoll.Whole(f, grabber.Held()))
		if f.Tick > h.at+world.Ticks(together) {
			h.by = 0
		}
		h.by |= 1 << p.Number()
		h.at = f.Tick
	}
}

// share gives an amount to those who last held a thing, in equal parts. If nobody has, the nearest player gets it.
func (c crag) share(e ecs.Entity, amount int32, column func(*Tally) *int32) {
	by := handlingOf(c.f, e).by
	if nearest := c.nearestPlayer(e); by == 0 && nearest != 0 {
		*column(c.tally(nearest)) += amount
	}
	for avatar, p := range player.Players.All(c.f) {
		if p.Number() >= 0 && by>>p.Number()&1 != 0 {
			*column(c.tally(avatar)) += amount / int32(bits.OnesCount32(by))
		}
	}
}

func (c crag) nearestPlayer(to ecs.Entity) (nearest ecs.Entity) {
	var least float32
	for avatar := range player.Players.All(c.f) {
		distance := ragdoll.Center(c.f, avatar).Distance(ragdoll.Center(c.f, to))
		if avatar != to && player.IsPlayer(c.f, avatar) && (nearest == 0 || distance < least) {
			nearest, least = avatar, distance
		}
	}
	return nearest
}

func (c crag) creditWeight(e ecs.Entity) {
	f := c.f
	if player.IsPlayer(f, e) || handlingOf(f, e).credited {
		return
	}
	handlingOf(f, e).credited = true
	mass := f.Mass(e)
	c.share(e, int32(mass), func(t *Tally) *int32 { return &t.Hauled })
	f.Emit(world.Event{Kind: Landed, Entity: e, Position: ragdoll.Center(f, e), Speed: mass})
}

func (c crag) creditRescue(e ecs.Entity, wasLimp bool) {
	const lately = 2 // s
	f, h := c.f, handlings.Get(c.f, e)
	if !wasLimp || !player.IsPlayer(f, e) || h == nil || f.Tick > h.at+world.Ticks(lately) {
		return
	}
	if friend := f.Avatar(bits.TrailingZeros32(h.by)); friend != 0 {
		c.tally(friend).Rescues++
		f.Emit(world.Event{Kind: Rescued, Entity: e, Other: friend, Position: ragdoll.Center(f, e)})
	}
}

func (c crag) knockedDown(e ecs.Entity) {
	switch f := c.f; {
	case player.IsPlayer(f, e):
		c.tally(e).Knockdowns++
	case monster.Monsters.Has(f, e) && !inmates.Has(f, e):
		if player.Count(f) == 1 {
			ragdoll.Linger.Raise(f, ragdoll.Lingering{Character: e, Factor: 2})
		}
		if nearest := c.nearestPlayer(e); nearest != 0 {
			c.tally(nearest).Felled++
		}
	}
}
