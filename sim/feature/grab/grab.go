// Package grab lets characters pick things up and carry them. It imports player and ragdoll.
package grab

import (
	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Config is how a character grabs and carries.
type Config struct {
	Reach         float32 `default:"3" valid:"0 to 1000" range:"0 to 8" unit:"m" help:"From the eyes."`
	LimbAssist    float32 `default:"0.2" valid:"0 to 10" range:"0 to 0.5" unit:"m" help:"By how much the aim may miss a limb, which is thin and moves."`
	HoldDistance  float32 `default:"1.5" valid:"0 to 1000" range:"0.5 to 4" unit:"m" help:"From the eyes to the hand point, along the look."`
	HoldDrop      float32 `default:"0.4" valid:"-10 to 10" range:"0 to 1" unit:"m" help:"How far under the line of sight the hand point is."`
	BreakDistance float32 `default:"3" valid:"0 up" range:"0.5 to 8" unit:"m" help:"This far from the hand point, the object is lost."`
	MaxSpeed      float32 `default:"12" valid:"0 to 1000" range:"1 to 30" unit:"m/s" help:"The fastest that the object is drawn to the hands."`
	Stiffness     float32 `default:"18" valid:"0 to 60" range:"1 to 60" unit:"1/s" help:"Its speed for each metre that it has yet to go."`
	LeashSlack    float32 `default:"0.6" valid:"0 to 1000" range:"0 to 2" unit:"m" help:"How far past the hands the leash lets it go."`
	DropSpeed     float32 `default:"5" valid:"0 up" range:"0 to 20" unit:"m/s" help:"Driven into someone faster than this, the object is dropped."`
}

// Grabber lets its entity carry one thing.
type Grabber struct {
	Config world.Config[Config] `default:"grab" help:"Its reach and grip."`

	held         ecs.Entity      `help:"The prop or limb in its hands."`
	passing      ecs.Entity      `help:"What it does not collide with: its load, until the two have parted."`
	grip         geom.Vec3       `unit:"m" help:"The point that it holds, in the object's space."`
	turn         geom.Quat       `show:"no"` // of the object, from the carrier's heading
	blockedTicks world.Tick      `unit:"ticks" help:"How long the level has stood between it and the object."`
	strainTicks  world.Tick      `unit:"ticks" help:"How long the leash has been taut."`
	leash        physics.JointID `show:"no"`
}

// Held returns the prop or limb in the grabber's hands, or zero.
func (g *Grabber) Held() ecs.Entity { return g.held }

// Configs and components.
var (
	Configs    = world.NewConfigs[Config]("grab", "How characters grab and carry.", presets...)
	Grabbers   = ecs.NewComponent[Grabber]("grabber", "Can carry things.", world.Bodies)
	Grabbables = ecs.NewComponent[struct{}]("grabbable", "Can be picked up.")
)

// Hold is a carrier and an object.
type Hold struct{ Carrier, Object ecs.Entity }

// The signals.
var (
	// Take makes a carrier pick an object up, from whoever has it, with no aim or reach.
	Take = world.NewSignal[Hold]()
	// DropHeld makes a carrier let go.
	DropHeld = world.NewSignal[ecs.Entity]()
	// ReleaseGrabbed frees an object from whoever holds it. For a limb, it frees the whole body.
	ReleaseGrabbed = world.NewSignal[ecs.Entity]()
)

// The events. Their Other is the prop, or the character whose limb it is.
var (
	Grabbed = world.NewPredictedEvent("grabbed")
	Dropped = world.NewPredictedEvent("dropped")
)

// System starts and ends holds, and draws each held object to its carrier's hands.
var System = world.System{
	Name: "grab", Help: "Picks things up, carries and drops them.",
	Run: run, Stop: dropAll,
	Actions:    action.List{{Name: "grab", Help: "Grab, drop", Keys: "left_click e pad_lt", Button: world.Grab}},
	Components: []ecs.Kind{Grabbers, Grabbables},
	Configs:    []world.ConfigKind{Configs},
	Handlers: []world.Handler{
		Take.Handle(takeOnRequest), DropHeld.Handle(drop), ReleaseGrabbed.Handle(release),
		ragdoll.KnockedDown.Handle(forget),
		world.Destroying.Handle(forget), world.Edited.Handle(followEdit), ragdoll.Escaped.Handle(release),
		world.OnRemove(Grabbers, loseHands), world.OnRemove(Grabbables, release),
		world.OnRemove(world.Bodies, release), world.OnRemove(ragdoll.Limbs, release),
	},
}

func run(f *world.Frame) {
	for e, grabber := range Grabbers.All(f) {
		if controls := player.AllControls.Get(f, e); controls != nil && controls.Pressed(world.Grab) {
			if grabber.held != 0 {
				drop(f, e)
			} else if target, point := Candidate(f, e, player.Gaze(f, e)); target != 0 {
				take(f, e, target, point)
			}
		}
		if grabber.held != 0 {
			carry(f, e, grabber)
		}
	}
}

func dropAll(f *world.Frame) {
	for e := range Grabbers.All(f) {
		drop(f, e)
	}
}

// Carrier returns who holds an object, or any limb of the same body, or zero.
func Carrier(f *world.Frame, object ecs.Entity) ecs.Entity {
	whole := ragdoll.Whole(f, object)
	for e, grabber := range Grabbers.All(f) {
		if grabber.held != 0 && ragdoll.Whole(f, grabber.held) == whole {
			return e
		}
	}
	return 0
}

func takeOnRequest(f *world.Frame, hold Hold) {
	if Grabbers.Has(f, hold.Carrier) && canTake(f, f.Body(hold.Object)) {
		drop(f, hold.Carrier)
		take(f, hold.Carrier, hold.Object, f.Center(hold.Object))
	}
}

func take(f *world.Frame, e, target ecs.Entity, point geom.Vec3) {
	// A small thing is held by its centre, and a large one this far, in metres, in from where it was touched.
	const deepestGrip = 0.7
	release(f, target)
	grabber := Grabbers.Get(f, e)
	whole := ragdoll.Whole(f, target)
	pose := f.Pose(target)
	grabber.held = target
	grabber.blockedTicks = 0
	grabber.grip = pose.Unapply(point.Add(f.Center(target).Sub(point).Limit(deepestGrip)))
	grabber.turn = f.Pose(e).Orientation.Inverse().Mul(pose.Orientation)
	passThrough(f, e, whole)
	f.Physics.SetWeightless(f.Body(target), true)
	ragdoll.SetCarried.Raise(f, ragdoll.Request{Character: whole, Active: true})
	f.Emit(world.Event{Kind: Grabbed, Entity: e, Other: whole, Position: point})
}

// drop is the one way that a hold ends, so nothing of it is ever left behind.
func drop(f *world.Frame, e ecs.Entity) {
	grabber := Grabbers.Get(f, e)
	if grabber == nil || grabber.held == 0 {
		return
	}
	held, whole := grabber.held, ragdoll.Whole(f, grabber.held)
	grabber.held = 0
	unleash(f, grabber)
	f.Physics.SetWeightless(f.Body(held), false)
	f.Physics.Wake(f.Body(held))
	ragdoll.SetCarried.Raise(f, ragdoll.Request{Character: whole})
	f.Emit(world.Event{Kind: Dropped, Entity: e, Other: whole, Position: f.Center(held)})
}

func release(f *world.Frame, object ecs.Entity) { drop(f, Carrier(f, object)) }

func loseHands(f *world.Frame, e ecs.Entity) {
	drop(f, e)
	passThrough(f, e, 0)
}

// forget ends an entity's hold, and anyone's hold on it.
func forget(f *world.Frame, e ecs.Entity) {
	drop(f, e)
	release(f, e)
}

// followEdit ends the holds that an edit has pulled apart, before a leash can yank anyone across the level.
func followEdit(f *world.Frame, _ world.Edit) {
	for e, grabber := range Grabbers.All(f) {
		if grabber.held == 0 {
			continue
		}
		if outOfReach(f, e, grabber) {
			drop(f, e)
		} else if leashExcess(f, e, grabber) > 0 {
			unleash(f, grabber)
		}
	}
}
