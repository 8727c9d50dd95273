package wiring

import (
	"errors"
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Switch is worked by hand.
type Switch struct {
	On bool `help:"Whether it is on."`
}

// Switches is the component for a [Switch].
var Switches = ecs.NewComponent[Switch]("switch",
	"A source that a grab press or a kick flips, on its collider or one below it.")

// Flipped is the event for a switch that someone works. Its Other is who.
var Flipped = world.NewPredictedEvent("flipped")

// SwitchSystem runs before the grab's, so that a press that drops something flips nothing.
var SwitchSystem = world.System{
	Name: "switch", Help: "Lets players flip switches.",
	Run:        press,
	Components: []ecs.Kind{Switches},
	Sources:    []ecs.Kind{Switches},
	Handlers: []world.Handler{
		world.OnAdd(Switches, sendState), world.OnReplace(Switches, sendState), attack.Strike.Handle(kick),
	},
	Advice: []world.Check{{Kind: Switches, Test: adviseSwitch}},
}

func sendState(f *world.Frame, e ecs.Entity) { f.Switch(e, Switches.Get(f, e).On) }

func flip(f *world.Frame, e, who ecs.Entity) {
	on := !Switches.Get(f, e).On
	f.Emit(world.Event{Kind: Flipped, Entity: e, Other: who, Position: f.Center(e), Active: ecs.Some(on)})
	Switches.Set(f, e, Switch{On: on})
}

func press(f *world.Frame) {
	var buffer [world.MaxPlayers]ecs.Entity
	flipped := buffer[:0] // Two who reach for it in one tick want the same.
	for who, controls := range player.AllControls.All(f) {
		if !controls.Pressed(world.Grab) {
			continue
		}
		if e := AimedSwitch(f, who, player.Gaze(f, who)); e != 0 && !slices.Contains(flipped, e) {
			flipped = append(flipped, e)
			flip(f, e, who)
		}
	}
}

// AimedSwitch returns the switch that a grab press with the given gaze would flip, or zero. The view asks it too.
func AimedSwitch(f *world.Frame, who ecs.Entity, gaze geom.Pose) ecs.Entity {
	grabber := grab.Grabbers.Get(f, who)
	if Switches.Len(f) == 0 || grabber == nil || grabber.Held() != 0 || !f.Physics.Enabled(f.Body(who)) {
		return 0
	}
	aim := gaze.Orientation.Forward().Scale(grab.Configs.Of(f, grabber.Config).Reach)
	if hit, found := f.Physics.Ray(gaze.Position, aim, physics.Filter{Except: f.Body(who)}); found {
		if e := f.Above(ecs.Entity(hit.Owner), Switches); e != 0 {
			return e
		}
		aim = aim.Scale(hit.Fraction)
	}
	// A switch may be a trigger, and no other trigger is in the way.
	other := func(body physics.BodyID) bool { return !carriesSwitch(f, f.Owner(body)) }
	hit, _ := f.Physics.Ray(gaze.Position, aim, physics.Filter{Triggers: true, Skip: other})
	return f.Above(ecs.Entity(hit.Owner), Switches)
}

// carriesSwitch reports whether a body's entity is a part of a switch, or has one as a part.
func carriesSwitch(f *world.Frame, e ecs.Entity) bool {
	for member := range f.Family(e) {
		if Switches.Has(f, member) {
			return true
		}
	}
	return f.Above(e, Switches) != 0
}

// kick flips each switch that a kick reaches. A monster's swing flips none.
func kick(f *world.Frame, blow attack.Blow) {
	if Switches.Len(f) == 0 || !attack.Attackers.Has(f, blow.Striker) {
		return
	}
	gaze := player.Gaze(f, blow.Striker)
	middle := f.Center(blow.Striker).AddScaled(gaze.Orientation.Heading().Forward(), blow.Config.Reach)
	var reached []ecs.Entity
	for _, p := range f.Physics.Penetrations(physics.Sphere(blow.Config.Radius), geom.At(middle),
		physics.Filter{Triggers: true, Except: f.Body(blow.Striker)}, nil) {
		e := f.Above(ecs.Entity(p.Owner), Switches)
		if e != 0 && !slices.Contains(reached, e) && inSight(f, gaze.Position, ecs.Entity(p.Owner), e) {
			reached = append(reached, e)
			flip(f, e, blow.Striker)
		}
	}
}

// inSight reports whether none of the level but a switch itself stands between a point and a part of that switch.
func inSight(f *world.Frame, from geom.Vec3, part, e ecs.Entity) bool {
	hit, found := f.LevelRay(from, f.Center(part).Sub(from))
	return !found || f.Above(ecs.Entity(hit.Owner), Switches) == e
}

func adviseSwitch(f *world.Frame, e ecs.Entity) error {
	if !hasCollider(f, e, func(*world.Collider) bool { return true }) {
		return errors.New("nothing can turn it on: it needs a collider to be grabbed or kicked by")
	}
	return nil
}
