package bot

import (
	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/climb"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// task is a sort of job.
type task uint8

const (
	board  task = iota // goes to the lift, and frees the brake when all are there
	load               // brings its target to the bucket
	stow               // brings it to the lift
	hunt               // fells it
	lure               // has it charge into the bucket
	pin                // drops something on it, so that it stays in the bucket
	rescue             // pulls it out of the bucket
	tread              // stands on it, a plate, until the gold that it guards is free
)

// A bot has a person's limits, so that it leaves its friends something to do, and tells how hard a climb is for them.
const (
	reaction   = 0.5              // s until it notices that its hands are empty
	pondering  = 2.5              // s that it looks at a new job, unless that is urgent
	clumsiness = 16 * geom.Degree // the most by which a throw goes wide
	stroll     = 0.7              // of its walking speed, when nothing presses
)

type job struct {
	task   task
	target ecs.Entity
}

// teammate plays to win a climb. It tells what the others are about by where they are and what they hold, so it plays
// as well with people, or with bots on other machines. In any other level it keeps its friends company.
type teammate struct {
	body
	crag climb.Report

	random    geom.Random
	legs      legs
	entered   world.Tick // the level that the rest is about
	job       job
	since     world.Tick // when it took the job on
	reviewAt  world.Tick
	shunned   [4]shunning
	ammo      ecs.Entity // the prop that it is fetching for its job
	restUntil world.Tick // before which it takes hold of nothing
	spot      geom.Vec3  // where it means to shout
	spotUntil world.Tick
	readyAt   world.Tick // before which it only looks at its new job
	miss      float32    // the radians by which its next throw goes wide
	armBy     world.Tick // when it gives that up
	stowBy    world.Tick // when it lets go of what is on the lift, but has stuck
	waiting   world.Tick // for how long it has been able to free the brake
}

// shunning is a thing that it has got nowhere with.
type shunning struct {
	thing ecs.Entity
	until world.Tick
}

func (t *teammate) input(f *world.Frame, avatar ecs.Entity) action.State {
	if f.Entered() != t.entered || f.Tick < t.since {
		*t = teammate{random: t.random, entered: f.Entered()}
	}
	had := t.held
	t.body = bodyOf(f, avatar)
	if had != 0 && t.held == 0 {
		t.restUntil = max(t.restUntil, f.After(reaction))
		t.miss = t.random.Between(-clumsiness, clumsiness)
	}
	var onCrag bool
	t.crag, onCrag = climb.Status(f)
	climbing := onCrag && t.crag.Phase != climb.Ended
	t.pitfall = t.crag.Bucket
	switch {
	case !f.Physics.Enabled(f.Body(avatar)) || climbing && t.crag.InBucket(f, avatar):
		t.struggle()
		return t.body.input()
	case !climbing:
		t.keepCompany()
	case t.crag.Phase == climb.Riding:
		t.ride()
	default:
		t.review()
		t.work()
		t.evade()
	}
	t.legs.unstick(&t.body, &t.random)
	t.mindEdges()
	return t.body.input()
}

func (t *teammate) work() {
	if t.f.Tick < t.readyAt && t.job.target != 0 {
		t.lookAt(t.center(t.job.target))
		return
	}
	switch t.job.task {
	case tread:
		t.tread(t.job.target)
	case board:
		t.board()
	case load:
		if t.fetch(t.job.target) {
			t.deliver(t.bucketMiddle())
		}
	case stow:
		if t.fetch(t.job.target) {
			t.stow()
		}
	case hunt:
		t.hunt(t.job.target)
	case lure:
		t.lure(t.job.target)
	case pin:
		if t.arm() {
			t.deliver(t.center(t.job.target))
		}
	case rescue:
		t.rescue(t.job.target)
	}
}

func (t *teammate) center(e ecs.Entity) geom.Vec3 { return ragdoll.Center(t.f, e) }

// goTo walks to a place. The lift is off the navmesh, so the way on and off it is straight.
func (t *teammate) goTo(place geom.Vec3) {
	const mouth, hurry = 1.3, 6 // m to each side; m
	dock, berth := t.crag.Dock, float32(0.7)
	if t.held != 0 {
		berth = 1.4
	}
	here, there := dock.Unapply(t.feet), dock.Unapply(place)
	onLift := func(at geom.Vec3) bool {
		return t.crag.Lift != 0 && geom.Abs(at.X) < 2.2 && geom.Abs(at.Z) < 2.3 && geom.Abs(at.Y) < 2
	}
	gate := dock.Apply(geom.V(geom.Clamp(here.X, -mouth/2, mouth/2), 0, -3.4))
	switch {
	case onLift(there) && (onLift(here) || geom.Abs(here.X) < mouth && here.Z > -4.5 && here.Z < 0):
		t.approach(place)
	case onLift(here):
		t.move = flat(gate.Sub(t.feet))
	case onLift(there):
		t.legs.follow(&t.body, gate, berth)
	default:
		t.legs.follow(&t.body, place, berth)
	}
	switch {
	case !t.isPressed():
		t.move = t.move.Limit(stroll)
	case t.distance(place) > hurry:
		t.buttons |= world.Sprint
	}
}

// isPressed reports whether it has a reason to run. It keeps one pace at every tier, so that tiers can be compared.
func (t *teammate) isPressed() bool {
	const lastDash = 30 // s
	isLate := t.crag.InPhase >= climb.Configs.Main(t.f).CalmTime || t.crag.TimeLeft < lastDash
	return t.crag.CrumbleIn == 0 && isLate || t.job.task == pin ||
		t.job.task == load && ragdoll.Owners.Has(t.f, t.job.target)
}

// keepCompany stays near the nearest other player.
func (t *teammate) keepCompany() {
	const near = 3.5 // m
	t.letGo()
	var friend ecs.Entity
	for e := range t.friends {
		if friend == 0 || t.distance(t.center(e)) < t.distance(t.center(friend)) {
			friend = e
		}
	}
	if friend != 0 && t.distance(t.center(friend)) > near {
		t.legs.follow(&t.body, t.center(friend), 0.7)
	}
}

// friends yields the other players.
func (t *teammate) friends(yield func(ecs.Entity) bool) {
	for e := range player.Players.All(t.f) {
		if e != t.self && player.IsPlayer(t.f, e) && !yield(e) {
			return
		}
	}
}

func (t *teammate) number() int { return player.Players.Get(t.f, t.self).Number() }
