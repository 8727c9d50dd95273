package feature

import (
	"tumbledown/app/present"
	"tumbledown/app/present/figure"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// A puppet is a monster that is no two-legged figure. It is drawn by placing its model's parts one by one.
//
// A space, here, takes the model as it was made to where some of it is in the world.
type puppet struct {
	*present.View
	status *monster.Status
	entity ecs.Entity
	model  *world.Model
	clock  float32 // s of the game
	stir   float32 // see [rousing]
}

// puppetWith returns a monster as a puppet, if its model has a part and it wears no other.
func puppetWith(v *present.View, e ecs.Entity, node string) (p puppet, found bool) {
	p = puppet{v, monster.Monsters.Get(v.Frame, e), e, v.Model(e), v.Since(0) + present.Phase(e), rousing(v, e)}
	return p, p.model != nil && v.Character(e) == nil && p.part(node) != nil
}

func (p puppet) part(node string) *world.Part {
	for i := range p.model.Parts {
		if p.model.Parts[i].Node == node {
			return &p.model.Parts[i]
		}
	}
	return nil
}

// origin returns where a part is in the model as it was made.
func (p puppet) origin(node string) geom.Vec3 {
	if part := p.part(node); part != nil {
		return part.Transform.Offset
	}
	return geom.Vec3{}
}

// hang draws a part in a space, turned or stretched about its origin, and returns the space of what hangs on it.
func (p puppet) hang(node string, space geom.Affine, change geom.Mat3) geom.Affine {
	origin := p.origin(node)
	space = space.Mul(geom.Affine{Linear: change, Offset: origin.Sub(change.Apply(origin))})
	if part := p.part(node); part != nil {
		style := p.Restyle(p.entity)
		style.Parts = append(style.Parts, present.Part{Part: part, Place: space.Mul(part.Transform)})
	}
	return space
}

// pin draws a part with its origin at a place in the world.
func (p puppet) pin(node string, at geom.Vec3, change geom.Mat3) {
	p.hang(node, geom.Affine{Linear: turned(0, 0, 0), Offset: at.Sub(p.origin(node))}, change)
}

// reach draws a leg that was made hanging to some length, stretched from one place in the world to another.
func (p puppet) reach(node string, length float32, from, to geom.Vec3, facing geom.Quat) {
	y := from.Sub(to).Scale(1 / max(length, 0.01))
	x := facing.Rotate(geom.V(1, 0, 0)).Reject(y.Unit()).Unit()
	p.pin(node, from, geom.Mat3{X: x, Y: y, Z: x.Cross(y.Unit())})
}

// look draws its eyes, which blink, or else crosses.
func (p puppet) look(head geom.Affine, open float32) {
	const blinkEvery, blink = 3.1, 0.07 // s
	if isDazed(p.status) && p.stir < 0.5 {
		p.hang("dazed_eyes", head, turned(0, 0, 0))
		return
	}
	lids := geom.Clamp(blinkEvery*geom.Abs(fraction(p.clock/blinkEvery)-0.5)/blink, 0.1, 1)
	p.hang("eyes", head, geom.Diagonal(geom.V(max(open, 1), open*lids, max(open, 1))))
}

func (p puppet) wave(rate float32) float32 { return figure.Sin(rate * p.clock) }

// ease returns the share of the way to go in this update, at a rate per second of the game. After a cut it is all.
func (p puppet) ease(rate float32) float32 {
	if p.Cut {
		return 1
	}
	return 1 - geom.Exp(-rate*p.Played)
}

func turned(pitch, yaw, roll float32) geom.Mat3 { return geom.Euler(geom.V(pitch, yaw, roll)).Matrix() }

func fraction(x float32) float32 { return x - geom.Floor(x) }

// A posture is what a puppet's state asks of its body.
type posture struct {
	sink, back  float32 // m, of its trunk
	pitch       float32 // rad, of the same
	mouth, eyes float32 // how far each is open; for the eyes, 0 is as usual
	sprawl      float32 // from 0 to 1: its legs have gone from under it
}

func (p *posture) ease(goal posture, share float32) {
	p.sink = geom.Lerp(p.sink, goal.sink, share)
	p.back = geom.Lerp(p.back, goal.back, share)
	p.pitch = geom.Lerp(p.pitch, goal.pitch, share)
	p.mouth = geom.Lerp(p.mouth, goal.mouth, share)
	p.eyes = geom.Lerp(p.eyes, goal.eyes, share)
	p.sprawl = geom.Lerp(p.sprawl, goal.sprawl, share)
}

// A stride is the stepping of a monster that cannot be a ragdoll. It keeps time with the ground that goes by.
type stride struct {
	way   geom.Vec3 // its eased velocity over the floor, in its own space
	phase float32   // from 0 to 1, in which each foot steps once
	speed float32   // m/s; turning on the spot counts too
}

func (s *stride) length() float32 { return 0.55 + 0.25*s.speed }

// walking returns how far it is from standing still, from 0 to 1.
func (s *stride) walking() float32 { return figure.Ramp(0.1, 1, s.speed) }

// advance reports whether a foot came down.
func (s *stride) advance(v *present.View, e ecs.Entity, steps bool) bool {
	const girth = 0.4 // m
	var way geom.Vec3
	var turning float32
	f, facing := v.Frame, v.Frame.Pose(e).Orientation
	if tracker := ground.Trackers.Get(f, e); steps && tracker != nil && v.Previous.Stores().Alive(e) {
		_, floor := tracker.Surface()
		way = facing.Unrotate(f.Physics.Velocity(f.Body(e)).Sub(floor).Flat())
		turning = girth * facing.Forward().Distance(v.Previous.Pose(e).Orientation.Forward()) / world.Dt
	}
	share, before := 1-geom.Exp(-14*v.Played), s.phase
	s.way = s.way.Lerp(way, share)
	s.speed = geom.Lerp(s.speed, max(way.Length(), turning), share)
	s.phase = fraction(s.phase + v.Played*s.speed/s.length())
	return fraction(2*s.phase) < fraction(2*before)
}

// foot returns how far from its place at rest a foot is, which lands some share of a stride early.
func (s *stride) foot(early, lift float32) geom.Vec3 {
	const farthest = 0.4 // m
	reach := min(s.length()/4, farthest)
	down := 2 * reach / s.length() // the share of a stride for which it keeps its place on the floor
	ahead := s.way.Scale(reach / max(s.speed, 0.5))
	phase := fraction(s.phase + early)
	if phase < down {
		return ahead.Scale(1 - 2*phase/down)
	}
	swing := (phase - down) / (1 - down)
	return ahead.Scale(2*figure.Ramp(0, 1, swing) - 1).Add(geom.Up(lift * s.walking() * figure.Sin(geom.Pi*swing)))
}

// beat returns a wave that comes round so many times in a stride, and is flat while it stands.
func (s *stride) beat(times float32) float32 {
	return s.walking() * figure.Sin(2*geom.Pi*times*s.phase)
}
