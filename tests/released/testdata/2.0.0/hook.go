package main

import (
	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Config is how every player's hook works.
type Config struct {
	Reach    float32 `default:"16" valid:"0 to 100" range:"0 to 40" unit:"m" help:"How far it can be thrown."`
	Cone     float32 `default:"20" valid:"0 to 90" range:"0 to 45" unit:"°" help:"How far from the look a ring may be."`
	Reel     float32 `default:"2.5" valid:"0 to 50" range:"0 to 10" unit:"m/s" help:"How fast the rope shortens."`
	Shortest float32 `default:"4" valid:"1 to 100" range:"1 to 10" unit:"m" help:"Where the reel stops."`
}

// Rope is on a character whose hook is in a ring.
type Rope struct {
	ring   ecs.Entity `help:"What it hangs from."`
	length float32    `unit:"m" help:"From the ring to the character's eyes, when it is taut."`
}

var (
	hookButton = action.NewButton()

	configs = world.NewConfigs[Config]("grapple", "How grappling hooks work.")
	rings   = ecs.NewComponent[struct{}]("ring", "A grappling hook can catch in it.")
	ropes   = ecs.NewState[Rope]("rope", "It hangs from a ring.")

	hooked   = world.NewPredictedEvent("hooked")
	unhooked = world.NewPredictedEvent("unhooked")
)

// It runs after movement, so that the rope has the last word on a character's velocity.
var system = world.System{
	Name: "grapple", Help: "Lets players swing from rings.",
	After: "movement", Run: run,
	Actions:    action.List{{Name: "hook", Help: "Grappling hook", Keys: "q pad_rb", Button: hookButton}},
	Components: []ecs.Kind{rings, ropes},
	Configs:    []world.ConfigKind{configs},
}

func run(f *world.Frame) {
	for e, controls := range player.AllControls.All(f) {
		rope := ropes.Get(f, e)
		wanted := controls.Down(hookButton) && !ragdoll.Owners.Has(f, e)
		switch {
		case rope == nil && wanted:
			throw(f, e)
		case rope != nil && wanted && rings.Has(f, rope.ring):
			swing(f, e, rope)
		case rope != nil:
			f.Emit(world.Event{Kind: unhooked, Entity: e, Other: rope.ring, Position: f.Center(e)})
			ropes.Remove(f, e)
		}
	}
}

// target returns the ring that is nearest to a gaze, of those in reach and in sight, or zero.
func target(f *world.Frame, gaze geom.Pose) (best ecs.Entity) {
	config := configs.Main(f)
	_, bestAlignment := geom.SinCos(config.Cone * geom.Degree)
	for ring := range rings.All(f) {
		way := f.Center(ring).Sub(gaze.Position)
		alignment := way.Unit().Dot(gaze.Orientation.Forward())
		if alignment > bestAlignment && way.Length() <= config.Reach && !f.Blocked(gaze.Position, f.Center(ring)) {
			best = ring
			bestAlignment = alignment
		}
	}
	return best
}

func throw(f *world.Frame, e ecs.Entity) {
	gaze := player.Gaze(f, e)
	if ring := target(f, gaze); ring != 0 {
		ropes.Set(f, e, Rope{ring: ring, length: f.Center(ring).Distance(gaze.Position)})
		f.Emit(world.Event{Kind: hooked, Entity: e, Other: ring, Position: f.Center(ring)})
	}
}

// swing reels the rope in. If it is taut, the character closes on the ring fast enough to keep within its length.
func swing(f *world.Frame, e ecs.Entity, rope *Rope) {
	const stiffness = 10 // of any stretch, how much is taken up in a second
	config := configs.Main(f)
	way := f.Center(rope.ring).Sub(player.Gaze(f, e).Position)
	if rope.length > config.Shortest {
		// A character that is stuck must not wind the rope up like a spring.
		rope.length = geom.Max(rope.length-float32(config.Reel*world.Dt), way.Length()-1)
	}
	stretch := way.Length() - rope.length
	lacking := float32(stretch*stiffness) - f.Physics.Velocity(f.Body(e)).Dot(way.Unit())
	if stretch > 0 && lacking > 0 {
		ground.LeftGround.Raise(f, e)
		ragdoll.Push(f, e, way.Unit().Scale(lacking))
	}
}
