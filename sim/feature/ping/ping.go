// Package ping lets a player mark a thing or a place for everyone, and shout. It imports player and ragdoll.
package ping

import (
	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

const (
	// Lasts is how many seconds a mark shows.
	Lasts = 4
	// Pause is the least seconds between one player's pings, and between their shouts.
	Pause = 0.5
	// reach is how many metres away a mark can be.
	reach = 80
)

// The buttons.
var (
	Button = action.NewButton()
	// ShoutButton is also set by the level of the microphone, so that voice itself never reaches the simulation.
	ShoutButton = action.NewButton()
)

// Mark is what a player has last pinged.
type Mark struct {
	began  world.Tick `help:"The tick of the ping."`
	target ecs.Entity `help:"What it follows, if that can move."`
	place  geom.Vec3  `unit:"m" help:"Where it is."`
}

// Began returns the tick of the ping.
func (m *Mark) Began() world.Tick { return m.began }

// Target returns the prop or character that is marked, or zero for a place.
func (m *Mark) Target() ecs.Entity { return m.target }

// Place returns where the mark is.
func (m *Mark) Place() geom.Vec3 { return m.place }

// breath keeps a player from shouting again at once.
type breath struct {
	until world.Tick `help:"The tick from which it can shout again."`
}

// The components.
var (
	Marks   = ecs.NewState[Mark]("mark", "It has pinged something.", player.AllControls)
	breaths = ecs.NewState[breath]("breath", "It has just shouted, and must wait to shout again.", player.AllControls)
)

// Call is a noise that a player makes, and where they are.
type Call struct {
	Who      ecs.Entity
	Position geom.Vec3
}

// Shout is the signal for a [Call]. A ping raises it too.
var Shout = world.NewSignal[Call]()

// The events.
var (
	// Pinged has the mark's place. Its Other is what is marked, if that can move.
	Pinged  = world.NewPredictedEvent("pinged")
	Shouted = world.NewPredictedEvent("shouted")
)

// System makes marks and shouts.
var System = world.System{
	Name: "ping", Help: "Lets players mark things for one another, and shout.",
	Run: run,
	Actions: action.List{
		{Name: "ping", Help: "Point at", Keys: "middle_click c pad_r3", Button: Button},
		{Name: "shout", Help: "Shout", Keys: "h pad_b", Button: ShoutButton},
	},
	Components: []ecs.Kind{Marks, breaths},
}

func run(f *world.Frame) {
	for e, mark := range Marks.All(f) {
		switch {
		case f.Tick >= mark.began+world.Ticks(Lasts):
			Marks.Remove(f, e)
		case f.Stores().Alive(mark.target):
			mark.place = ragdoll.Center(f, mark.target)
		default:
			mark.target = 0
		}
	}
	for e, b := range breaths.All(f) {
		if f.Tick >= b.until {
			breaths.Remove(f, e)
		}
	}
	for e, controls := range player.AllControls.All(f) {
		if controls.Pressed(Button) {
			point(f, e)
		}
		if controls.Down(ShoutButton) && !breaths.Has(f, e) {
			breaths.Set(f, e, breath{f.After(Pause)})
			f.Emit(world.Event{Kind: Shouted, Entity: e, Position: f.Center(e)})
			Shout.Raise(f, Call{e, f.Center(e)})
		}
	}
}

func point(f *world.Frame, e ecs.Entity) {
	if last := Marks.Get(f, e); last != nil && f.Tick < last.began+world.Ticks(Pause) {
		return
	}
	mark := aimedAt(f, e)
	mark.began = f.Tick
	Marks.Set(f, e, mark)
	f.Emit(world.Event{Kind: Pinged, Entity: e, Other: mark.target, Position: mark.place})
	Shout.Raise(f, Call{e, f.Center(e)})
}

// aimedAt looks past a player's own limbs and load. One who is down marks themselves, which is a call for help.
func aimedAt(f *world.Frame, e ecs.Entity) Mark {
	const assist, intoSky = 0.25, 15 // m
	if ragdoll.Owners.Has(f, e) {
		return Mark{target: e, place: ragdoll.Center(f, e)}
	}
	gaze := player.Gaze(f, e)
	aim := gaze.Orientation.Forward().Scale(reach)
	own := func(body physics.BodyID) bool { return f.Passes(e, body) }
	hit, found := f.Physics.Ray(gaze.Position, aim, physics.Filter{Except: f.Body(e), Skip: own})
	mark := Mark{place: gaze.Position.Add(aim.Limit(intoSky))}
	if found {
		mark.place = hit.Position
		aim = aim.Scale(hit.Fraction)
	}
	fixed := func(body physics.BodyID) bool { return f.Physics.Motion(body) != physics.Dynamic || own(body) }
	if !found || fixed(hit.Body) {
		hit, found = f.Physics.Cast(physics.Sphere(assist), geom.At(gaze.Position), aim,
			physics.Filter{Except: f.Body(e), Skip: fixed})
	}
	if found {
		mark.target = ragdoll.Whole(f, f.Owner(hit.Body))
		mark.place = ragdoll.Center(f, mark.target)
	}
	return mark
}
