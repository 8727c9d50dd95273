package jumppad

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/world"
)

// Flight is what a body has from its launch until the arc is back at the pad's height.
type Flight struct {
	pad    ecs.Entity `help:"What launched it."`
	began  world.Tick `help:"The tick of the launch."`
	ends   world.Tick `help:"The tick at which its drag returns."`
	landed bool       `help:"It has come down early, on higher ground."`
}

// Flights is the component for a [Flight].
var Flights = ecs.NewState[Flight]("launched", "It flies a jump pad's arc, with no drag.")

// FlightSystem ends flights.
var FlightSystem = world.System{
	Name: "launched", Help: "Gives a launched body its drag back when its flight time ends.",
	Run:        fly,
	Components: []ecs.Kind{Flights},
	Handlers:   []world.Handler{ragdoll.KnockedDown.Handle(keepFlying)},
}

// InFlight reports whether a character is on an arc, which its own movement must leave alone.
func InFlight(f *world.Frame, e ecs.Entity) bool {
	flight := Flights.Get(f, e)
	return flight != nil && !flight.landed && f.Tick < flight.ends
}

func beginFlight(f *world.Frame, whole ecs.Entity, flight Flight) {
	Flights.Set(f, whole, flight)
	suspendDrag(f, whole, true)
}

func keepFlying(f *world.Frame, character ecs.Entity) {
	if Flights.Has(f, character) {
		suspendDrag(f, character, true)
	}
}

// suspendDrag covers a character and its limbs, as it may fall or get up in the air.
func suspendDrag(f *world.Frame, whole ecs.Entity, suspended bool) {
	f.SuspendDrag(whole, suspended)
	for part := range ragdoll.Parts(f, whole) {
		f.SuspendDrag(part, suspended)
	}
}

func fly(f *world.Frame) {
	const takingOff = 3 // ticks in which it may still touch the pad
	for e, flight := range Flights.All(f) {
		if tracker := ground.Trackers.Get(f, e); tracker != nil && tracker.Touching() &&
			f.Tick > flight.began+takingOff {
			flight.landed = true
		}
		if f.Tick >= flight.ends {
			suspendDrag(f, e, false)
			Flights.Remove(f, e)
		}
	}
}
