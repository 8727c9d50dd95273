package enemy

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/jumppad"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// mind is what a monster keeps to itself. What others may ask is its [monster.Status].
type mind struct {
	housed       bool       `show:"no"` // it has had its first tick, and has a home
	heading      geom.Vec3  `help:"The way to its next waypoint in this tick, as a share of its speed."`
	dropping     bool       `help:"That way is over an edge, on purpose."`
	stuckTicks   world.Tick `unit:"ticks" help:"How long it has got nowhere."`
	shunned      ecs.Entity `help:"A target that it could not reach."`
	shunUntil    world.Tick `help:"The tick from which it tries that one again."`
	felled       bool       `help:"Its target lies where its own blow put it."`
	stunnedUntil world.Tick `help:"The tick from which it acts again."`
	spot         geom.Vec3  `unit:"m" help:"Where its charge began, or where it reaches into a hoard."`
	deafUntil    world.Tick `help:"The tick from which a crash sets it off again."`
	nextRaid     world.Tick `help:"The tick from which it steals again."`

	rageUntil   world.Tick `help:"The tick at which it calms down, or 0 if it is calm."`
	shovedTicks world.Tick `unit:"ticks" help:"How long it has been shoved along while it lies."`

	noise ecs.Option[geom.Vec3] `unit:"m" help:"Where it has just heard something."`

	strandedTicks world.Tick `unit:"ticks" help:"How long it has stood still away from home."`
	strandedAt    geom.Vec3  `show:"no"`
}

var minds = ecs.NewState[mind]("mind", "A monster's working memory.")

// brain is one monster in one tick. Its parts are unset until they are gathered.
type brain struct {
	*monster.Status
	*mind
	parts
	f    *world.Frame
	self ecs.Entity
}

func brainOf(f *world.Frame, e ecs.Entity) brain {
	b := brain{Status: monster.Monsters.Get(f, e), mind: minds.Get(f, e), f: f, self: e}
	if b.Status == nil && b.mind != nil { // Another system has taken its mark.
		b.Status = monster.Monsters.Set(f, e, monster.Status{Home: f.Pose(e).Position})
	}
	return b
}

// dozes reports whether it sits this tick out. One that sleeps at home only looks about now and then.
func (b *brain) dozes() bool {
	return b.State == Idle && b.housed && !b.every(8) && !b.noise.Set && !b.Has.Trip &&
		b.f.Tick >= b.stunnedUntil && b.f.Physics.Asleep(b.f.Body(b.self)) && !Enemies.Has(b.f, b.self)
}

// every reports true once in so many ticks, which differ from monster to monster.
func (b *brain) every(ticks world.Tick) bool { return (b.f.Tick+world.Tick(b.self.Index()))%ticks == 0 }

func (b *brain) run() {
	f, body := b.f, b.f.Body(b.self)
	b.Has = b.list()
	if !b.housed {
		b.housed = true
		b.Home = f.Pose(b.self).Position
	}
	b.updateRage()
	switch {
	case ragdoll.Owners.Has(f, b.self):
		b.become(monster.Down)
	case b.Round:
		b.become(b.roll())
	case !f.Physics.Enabled(body) || f.Physics.Motion(body) != physics.Dynamic || jumppad.InFlight(f, b.self):
		b.become(Return) // which is what it does once it is back on its feet
	case grab.Grabbables.Has(f, b.self) && grab.Carrier(f, b.self) != 0:
		b.become(b.squirm())
	case f.Tick < b.stunnedUntil:
		b.step(geom.Vec3{})
		b.become(monster.Stunned)
		b.Until = b.stunnedUntil
	case b.trips():
		b.become(monster.Down)
	default:
		b.become(b.think())
		b.returnIfStranded()
	}
	b.heading = geom.Vec3{}
	b.dropping = false
	b.noise = ecs.Option[geom.Vec3]{}
	b.show()
}

func (b *brain) show() {
	if enemy := Enemies.Get(b.f, b.self); enemy != nil {
		enemy.show(b.f.Tick, b.Status)
	}
}

// think returns the next state. One whose part has been taken away goes home.
func (b *brain) think() State {
	switch {
	case !b.hasPartFor(b.State):
		return Return
	case b.isInterruptible() && b.noise.Set && b.charge.Set:
		return b.beginPaw()
	case b.isInterruptible() && b.findsLoot():
		return monster.Raid
	}
	return b.act()
}

func (b *brain) hasPartFor(state State) bool {
	switch state {
	case Attack, Dodge:
		return b.melee.Set
	case Fetch, Hold:
		return b.carry.Set
	case monster.Paw, monster.Charge, monster.Skid:
		return b.charge.Set
	case monster.Raid, monster.Reach, monster.Flee:
		return b.steal.Set
	case monster.Gape, monster.Gulp:
		return b.swallow.Set
	default:
		return true
	}
}

// act does one tick of the present state, and returns the next.
func (b *brain) act() State {
	switch b.State {
	case Idle:
		return b.idle()
	case Chase:
		return b.hunt()
	case Attack:
		return b.attack()
	case Dodge:
		return b.dodge()
	case Fetch:
		return b.fetch()
	case Hold:
		return b.hold()
	case monster.Held, monster.Thrown:
		return b.fly()
	case monster.Paw:
		return b.paw()
	case monster.Charge, monster.Skid:
		return b.rush()
	case monster.Dazed:
		return b.reel()
	case monster.Raid:
		return b.raid()
	case monster.Reach:
		return b.reach()
	case monster.Flee:
		return b.flee()
	case monster.Gape:
		return b.gape()
	case monster.Gulp:
		return b.gulp()
	default: // which takes in one that has just got up
		return b.goHome()
	}
}

func (b *brain) isInterruptible() bool {
	return b.State == Idle || b.State == Return || b.State == Chase || b.State == Dodge
}

func (b *brain) become(state State) {
	if state == b.State {
		return
	}
	if b.State == Hold || b.State == monster.Flee {
		grab.DropHeld.Raise(b.f, b.self)
	}
	switch state {
	case Chase, Fetch, Hold, monster.Gape:
	case Attack, Dodge, monster.Gulp, monster.Raid, monster.Reach, monster.Flee:
		b.felled = false
	default:
		b.felled = false
		b.Target = 0
	}
	b.State = state
	b.Since = b.f.Tick
	b.Until = 0
	if seconds, timed := b.duration(state); timed {
		b.Until = b.f.After(seconds)
	}
	b.stuckTicks = 0
}

// duration returns how many seconds a state lasts, if that is known as it begins.
func (b *brain) duration(state State) (seconds float32, timed bool) {
	const gulpTime, squirmTime = 0.7, 8 // s
	switch state {
	case Attack:
		return b.melee.Value.Delay, true
	case Dodge:
		return b.melee.Value.DodgeTime, true
	case Hold:
		return b.carry.Value.HoldTime, true
	case monster.Held:
		return squirmTime, true
	case monster.Paw:
		return b.charge.Value.Delay, true
	case monster.Dazed:
		return b.charge.Value.DazeTime, true
	case monster.Reach:
		return b.steal.Value.Delay, true
	case monster.Gape:
		return b.swallow.Value.Delay, true
	case monster.Gulp:
		return gulpTime, true
	case monster.Full:
		return b.swallow.Value.NapTime, true
	default:
		return 0, false
	}
}

// spent returns how many seconds it has been in its state.
func (b *brain) spent() float32 { return (b.f.Tick - b.Since).Seconds() }

// isDue reports whether the time of its state is up.
func (b *brain) isDue() bool { return b.f.Tick >= b.Until }

func (b *brain) emit(kind world.EventKind, other ecs.Entity) {
	b.f.Emit(world.Event{Kind: kind, Entity: b.self, Other: other, Position: ragdoll.Center(b.f, other)})
}

func stun(f *world.Frame, s monster.Stunning) {
	if m := minds.Get(f, s.Entity); m != nil {
		m.stunnedUntil = max(m.stunnedUntil, f.After(s.Seconds))
		ragdoll.KeepDown.Raise(f, ragdoll.Stay{Character: s.Entity, Seconds: s.Seconds})
	}
}

// fell knocks down whatever can be a ragdoll, however steady it is.
func fell(f *world.Frame, e ecs.Entity, way geom.Vec3) {
	ragdoll.SetRagdoll.Raise(f, ragdoll.Request{Character: e, Active: true, Blow: way})
}
