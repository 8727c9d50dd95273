package hints

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/door"
	"tumbledown/sim/feature/enemy"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// pupil is the player's situation.
type pupil struct {
	f        *world.Frame
	avatar   ecs.Entity
	controls *player.Controls
	feet     geom.Vec3
	load     ecs.Entity
	held     bool // there was a load when the present kick began, or is one now
	down     bool
	yaw      float32
	turned   bool    // since the last frame
	walked   float32 // s in all
}

// follow reports whether there is anyone to teach.
func (p *pupil) follow(f *world.Frame, avatar ecs.Entity, seconds float32) bool {
	controls := player.AllControls.Get(f, avatar)
	if controls == nil {
		return false
	}
	yaw, _ := controls.Angles()
	p.turned = avatar == p.avatar && yaw != p.yaw
	p.yaw = yaw
	p.f = f
	p.avatar = avatar
	p.controls = controls
	p.feet = f.Pose(avatar).Position
	p.down = ragdoll.Owners.Has(f, avatar)
	p.load = 0
	if grabber := grab.Grabbers.Get(f, avatar); grabber != nil {
		p.load = ragdoll.Whole(f, grabber.Held())
	}
	p.held = p.load != 0 || p.held && p.kicks()
	if p.walks() {
		p.walked += seconds
	}
	return true
}

func (p *pupil) walks() bool { return p.controls.Wish() != (geom.Vec3{}) }

func (p *pupil) jumps() bool {
	tracker := ground.Trackers.Get(p.f, p.avatar)
	return !p.down && tracker != nil && !tracker.Touching() && p.controls.Down(world.Jump)
}

// sees reports whether an entity is within a distance of the eyes, with no wall between.
func (p *pupil) sees(e ecs.Entity, within float32) bool {
	eyes, there := player.Gaze(p.f, p.avatar).Position, ragdoll.Center(p.f, e)
	return eyes.Distance(there) < within && !p.f.Blocked(eyes, there)
}

// facesLedge reports whether a wall that a jump would clear is just ahead, with room to stand on it.
func (p *pupil) facesLedge() bool {
	const knee, overJump, ahead, onto = 0.55, 1.2, 2, 0.9 // m
	way, level := p.controls.Heading().Forward(), physics.Filter{StaticOnly: true}
	face, found := p.f.Physics.Ray(p.feet.Add(geom.Up(knee)), way.Scale(ahead), level)
	if !found || face.Normal.Y > 0.3 {
		return false
	}
	over := face.Position.AddScaled(way, onto).Add(geom.Up(overJump - knee))
	return !p.f.Blocked(p.feet.Add(geom.Up(overJump)), over) && p.f.Blocked(over, over.Sub(geom.Up(overJump-knee)))
}

func (p *pupil) isHunted() bool {
	for e, monster := range enemy.Enemies.All(p.f) {
		if state, _ := monster.State(); (state == enemy.Chase || state == enemy.Attack) && p.sees(e, 12) {
			return true
		}
	}
	return false
}

func (p *pupil) monsterLies() bool {
	for e := range enemy.Enemies.All(p.f) {
		if ragdoll.Owners.Has(p.f, e) && grab.Carrier(p.f, e) == 0 && !p.isFalling(e) && p.sees(e, 12) {
			return true
		}
	}
	return false
}

func (p *pupil) isFalling(e ecs.Entity) bool {
	const drop = 3 // m
	middle := ragdoll.Center(p.f, e)
	return !p.f.Blocked(middle, middle.Sub(geom.Up(drop)))
}

func (p *pupil) isNearSomeone() bool {
	for e := range ragdoll.Ragdollables.All(p.f) {
		if p.load == 0 && e != p.avatar && !ragdoll.Owners.Has(p.f, e) && p.sees(e, 6) {
			return true
		}
	}
	return false
}

func (p *pupil) isNearProp() bool {
	for e := range grab.Grabbables.All(p.f) {
		if p.sees(e, 4.5) {
			return true
		}
	}
	return false
}

func (p *pupil) isLamp(e ecs.Entity) bool {
	return presentation.Lights.Has(p.f, e) && !door.Keys.Has(p.f, e)
}

func (p *pupil) holdsLight() bool { return p.isLamp(p.load) }

// holdsJunk reports whether the load is something that can be thrown away.
func (p *pupil) holdsJunk() bool {
	return p.load != 0 && !p.holdsLight() && !door.Keys.Has(p.f, p.load)
}

func (p *pupil) needsLight() bool {
	for e := range presentation.Lights.All(p.f) {
		if presentation.Shades.Len(p.f) > 0 && p.isLamp(e) && grab.Grabbables.Has(p.f, e) && p.sees(e, 6) {
			return true
		}
	}
	return false
}

func (p *pupil) isUnderKey() bool {
	const outOfReach, near = 4.5, 9 // m
	for e := range door.Keys.All(p.f) {
		if way := p.f.Center(e).Sub(p.feet); way.Y > outOfReach &&
			way.Flat().Length() < near && ShutLock(p.f, p.feet) != 0 {
			return true
		}
	}
	return false
}

func (p *pupil) isAtLock() bool {
	lock := ShutLock(p.f, p.feet)
	return lock != 0 && p.sees(lock, 4)
}

// ShutLock returns the nearest lock that still wants a key, or zero.
func ShutLock(f *world.Frame, from geom.Vec3) (nearest ecs.Entity) {
	for e, lock := range door.Locks.All(f) {
		if !lock.Open() && (nearest == 0 || f.Center(e).Distance(from) < f.Center(nearest).Distance(from)) {
			nearest = e
		}
	}
	return nearest
}
