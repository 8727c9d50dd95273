// Package grab lets characters carry things, drag them together, and hang on. It imports player, ground and ragdoll.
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
	Reach         float32 `default:"3" valid:"0 to 1000" range:"0 to 8" unit:"m" help:"How far from the eyes it can grab."`
	LimbAssist    float32 `default:"0.2" valid:"0 to 10" range:"0 to 0.5" unit:"m" help:"By how much the aim may miss a limb, which is thin and moves."`
	HoldDistance  float32 `default:"1.5" valid:"0 to 1000" range:"0.5 to 4" unit:"m" help:"From the eyes to the hand point, along the look."`
	HoldDrop      float32 `default:"0.4" valid:"-10 to 10" range:"0 to 1" unit:"m" help:"How far under the line of sight the hand point is."`
	BreakDistance float32 `default:"3" valid:"0 up" range:"0.5 to 8" unit:"m" help:"This far from the hand point, the object is lost."`
	MaxSpeed      float32 `default:"12" valid:"0 to 1000" range:"1 to 30" unit:"m/s" help:"The fastest that the object is drawn to the hands."`
	Stiffness     float32 `default:"18" valid:"0 to 60" range:"1 to 60" unit:"1/s" help:"The held object's speed for each metre that it is from the hand point."`
	LeashSlack    float32 `default:"0.6" valid:"0 to 1000" range:"0 to 2" unit:"m" help:"How far past the hands a held object can get before a rope joint, the leash, stops it."`
	DropSpeed     float32 `default:"5" valid:"0 up" range:"0 to 20" unit:"m/s" help:"Driven into someone faster than this, the object is dropped."`

	Strength ecs.Option[float32] `valid:"0.001 up" range:"10 to 200" unit:"kg" help:"The most that a player can lift. They can drag, shove or kick three times as much. Null is no limit. Monsters have none."`
	Shared   bool                `help:"Several players can hold one thing, and their strengths add. A standing friend can be pulled."`
	Hang     bool                `help:"A player can hang from a ledge, a rope or a friend, and climb up by a jump."`
}

// Manner is how a thing is held.
type Manner uint8

// The manners.
const (
	Empty    Manner = iota
	Carried         // off the ground, by one
	Shared          // off the ground, by several
	Dragged         // along the ground, or not at all if it is too heavy for that
	Hoisted         // up a drop, to the carrier's feet
	Clinging        // to a ledge, a rope or a standing friend
)

// Words returns the manners as the inspector shows them.
func (Manner) Words() []string {
	return []string{"empty", "carried", "shared", "dragged", "hoisted", "clinging"}
}

// Grabber lets its entity carry one thing.
type Grabber struct {
	Config world.Config[Config] `default:"grab" help:"Its reach and grip."`

	held         ecs.Entity      `help:"The prop or limb in its hands, or what it clings to."`
	manner       Manner          `help:"How it holds that."`
	burden       float32         `help:"The load's mass over the strength of all who hold it."`
	passing      ecs.Entity      `help:"Its present or last load, which it passes through until the two have parted."`
	grip         geom.Vec3       `unit:"m" help:"The point that it holds, in the object's space."`
	turn         geom.Quat       `show:"no"` // of the object, from the carrier's heading
	blockedTicks world.Tick      `unit:"ticks" help:"How long the level has stood between it and the object."`
	strainTicks  world.Tick      `unit:"ticks" help:"How long the load has been held back at the full length of its leash."`
	leash        physics.JointID `show:"no"`

	touch    geom.Vec3  `show:"no"` // where its hands are, in the object's space
	span     float32    `show:"no"` // m, at which it keeps a heavy load's centre, or what it clings to
	trail    geom.Vec3  `show:"no"` // where it stood when its load last had a clear way to it
	wary     world.Tick `show:"no"` // until which it does not walk off an edge
	atBrink  bool       `show:"no"` // an edge has just stopped it
	stooped  bool       `show:"no"` // the load lay down a drop when it took hold
	reaching bool       `show:"no"` // its press has found nothing yet, and is still down
	beside   ecs.Entity `show:"no"` // the friend whom it has climbed past, and has yet to part from
	mantle   mantle     `show:"no"`
}

// Held returns the prop or limb in the grabber's hands, or what it clings to, or zero.
func (g *Grabber) Held() ecs.Entity { return g.held }

// Manner returns how it holds that.
func (g *Grabber) Manner() Manner { return g.manner }

// Lifts reports whether it bears a load's weight, alone or with others.
func (g *Grabber) Lifts() bool { return g.manner == Carried || g.manner == Shared }

// Burden returns the load's mass over the strength of all who hold it. Past 1 it is dragged, and past [DragFactor]
// it stays put. With no limit to strength it is 0.
func (g *Grabber) Burden() float32 { return g.burden }

// Touch returns where its hands are on what it holds, in that one's space.
func (g *Grabber) Touch() geom.Vec3 { return g.touch }

// Turn is the button that makes the look turn what is carried.
var Turn = action.NewButton()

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
	Actions: action.List{
		{Name: "grab", Help: "Grab, drop", Keys: "left_click e pad_lt", Button: world.Grab},
		{Name: "turn", Help: "Turn what is held", Keys: "r pad_rb", Button: Turn},
	},
	Components: []ecs.Kind{Grabbers, Grabbables},
	Configs:    []world.ConfigKind{Configs},
	Handlers: []world.Handler{
		Take.Handle(takeOnRequest), DropHeld.Handle(drop), ReleaseGrabbed.Handle(release),
		ragdoll.KnockedDown.Handle(forget),
		world.Destroying.Handle(forget), world.Edited.Handle(followEdit), ragdoll.Escaped.Handle(release),
		world.OnRemove(Grabbers, removeGrabber), world.OnRemove(Grabbables, release),
		world.OnRemove(world.Bodies, release), world.OnRemove(ragdoll.Limbs, release),
	},
}

func run(f *world.Frame) {
	for e, grabber := range Grabbers.All(f) {
		if controls := player.AllControls.Get(f, e); controls != nil {
			handlePress(f, e, grabber, controls)
		}
		if grabber.held != 0 && slips(f, e, grabber) {
			drop(f, e)
		}
	}
	for e, grabber := range Grabbers.All(f) {
		switch {
		case grabber.held == 0:
			grabber.mantle.finish(f, e)
		case grabber.manner == Clinging:
			cling(f, e, grabber)
		case Carrier(f, grabber.held) == e: // The first of those who hold it moves it for all.
			team := teamOf(f, ragdoll.Whole(f, grabber.held))
			team.work(f)
		}
	}
}

func handlePress(f *world.Frame, e ecs.Entity, grabber *Grabber, controls *player.Controls) {
	pressed := controls.Pressed(world.Grab)
	if pressed && grabber.held != 0 {
		drop(f, e)
		return
	}
	// Nobody times a press in a fall, so one that is held down catches the first thing to hang from.
	grabber.reaching = grabber.held == 0 && (pressed || grabber.reaching && controls.Down(world.Grab))
	snatches := grabber.reaching && Configs.Of(f, grabber.Config).Hang && !grounded(f, e)
	if !pressed && !snatches {
		return
	}
	switch target, point := Candidate(f, e, player.Gaze(f, e)); {
	case target == 0:
	case !Grabbables.Has(f, target) || !isLoose(f, target):
		catch(f, e, target, point)
	case pressed:
		take(f, e, target, point)
	}
}

func dropAll(f *world.Frame) {
	for e := range Grabbers.All(f) {
		drop(f, e)
	}
}
