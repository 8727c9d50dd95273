package session

import (
	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Spectator is what somebody with no seat wants to see.
type Spectator struct {
	Followed ecs.Entity // a player's avatar, or zero to fly free
	Flight   geom.Vec3  // m/s
	SeatFree bool
}

// spectating is how a spectator has steered.
type spectating struct {
	input    action.State
	followed int // a player's number
	flying   bool
	idle     float32 // s since they turned the camera
}

// steer takes a spectator's input: the keys that would play, so that it works on whatever they are bound to.
func (p *LocalPlayer) steer(input action.State, tapped action.Buttons) {
	s := &p.spectating
	s.input = input
	switch {
	case tapped&grab.Turn != 0 && p.Status.SeatFree():
		p.Session.TakeSeat()
	case tapped&(world.Grab|world.Kick) != 0 && s.flying:
		s.flying = false
	case tapped&world.Grab != 0:
		s.followed = nextPlayer(p.Frame, s.followed, 1)
	case tapped&world.Kick != 0:
		s.followed = nextPlayer(p.Frame, s.followed, world.MaxPlayers-1)
	case input.Right != 0 || input.Forward != 0:
		s.flying = true
	}
}

// nextPlayer returns the first number with an avatar, going round in steps from another.
func nextPlayer(f *world.Frame, from, step int) int {
	for i := 1; i < world.MaxPlayers; i++ {
		if number := (from + i*step) % world.MaxPlayers; f.Avatar(number) != 0 {
			return number
		}
	}
	return from
}

// Spectate moves a spectator on by some seconds, and returns what they want to see. For a player it returns nil.
func (p *LocalPlayer) Spectate(seconds float32) *Spectator {
	const (
		speed, sprint      = 7, 3     // m/s, times that
		patience, swing    = 2, 2.5   // s, 1/s
		overShoulder, lean = -14, 0.4 // degrees; of the player's own pitch
	)
	if !p.Status.Spectating || p.Frame == nil {
		return nil
	}
	s, wanted := &p.spectating, &Spectator{SeatFree: p.Status.SeatFree()}
	if p.Frame.Avatar(s.followed) == 0 {
		s.followed = nextPlayer(p.Frame, s.followed, 1)
	}
	if !s.flying {
		wanted.Followed = p.Frame.Avatar(s.followed)
	}
	s.idle += seconds
	// Left alone, the camera swings in behind the player.
	if controls := player.AllControls.Get(p.Frame, wanted.Followed); controls != nil && s.idle > patience {
		yaw, pitch := controls.Angles()
		share := 1 - geom.Exp(-swing*seconds)
		p.yaw = wrapped(p.yaw + wrapped(yaw-p.yaw)*share)
		p.pitch = geom.Lerp(p.pitch, overShoulder+lean*pitch, share)
	}

	const fullLean = 127
	look := geom.Euler(geom.V(p.pitch, p.yaw, 0).Scale(geom.Degree))
	way := look.Rotate(geom.V(float32(s.input.Right), 0, -float32(s.input.Forward)).Scale(1.0 / fullLean))
	if s.input.Buttons&world.Jump != 0 {
		way.Y++
	}
	wanted.Flight = way.Limit(1).Scale(speed)
	if s.input.Buttons&world.Sprint != 0 {
		wanted.Flight = wanted.Flight.Scale(sprint)
	}
	return wanted
}
