package grab

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/kcc"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Hinder returns the level velocity that is left to a character who wants another, given what it holds, who holds it,
// and what it is about to walk into.
func Hinder(f *world.Frame, e ecs.Entity, wanted geom.Vec3) geom.Vec3 {
	grabber := Grabbers.Get(f, e)
	if grabber == nil {
		return wanted
	}
	switch grabber.manner {
	case Carried:
		wanted = slowed(wanted, grabber.burden)
	case Shared:
		wanted = tethered(f, e, grabber, slowed(wanted, grabber.burden))
	case Dragged:
		wanted = tethered(f, e, grabber, wanted.Limit(pace(grabber.burden)))
	case Hoisted:
		wanted = wanted.Limit(pace(DragFactor))
	case Clinging:
		wanted = wanted.Limit(towSpeed)
	}
	if !grounded(f, e) {
		return wanted
	}
	wanted = towed(f, e, wanted)
	if strength := Strength(f, e); strength.Set && wanted != (geom.Vec3{}) && world.Colliders.Has(f, e) {
		wanted = shoving(f, e, strength.Value, wanted)
	}
	return grabber.mindEdges(f, e, wanted)
}

// mindEdges holds for a moment after a drag, and for a few seconds if the player goes on walking at the brink.
func (g *Grabber) mindEdges(f *world.Frame, e ecs.Entity, wanted geom.Vec3) geom.Vec3 {
	const patience, same = 3, 0.01 // s; m/s
	minds := f.Tick < g.wary || g.atBrink && f.Tick < g.wary+world.Ticks(patience)
	g.atBrink = false
	if !minds || wanted == (geom.Vec3{}) {
		return wanted
	}
	safe := shortOfEdges(f, e, g, wanted)
	g.atBrink = safe.Distance(wanted) > same
	return safe
}

func slowed(wanted geom.Vec3, burden float32) geom.Vec3 {
	if burden == 0 {
		return wanted
	}
	return wanted.Limit(geom.Lerp(wanted.Length(), pace(1), burden))
}

// tethered keeps a carrier at arm's length from a load that has stuck, or that others take elsewhere.
func tethered(f *world.Frame, e ecs.Entity, grabber *Grabber, wanted geom.Vec3) geom.Vec3 {
	const slack, firmness = 0.25, 5 // m; 1/s
	way := ragdoll.CenterOfMass(f, ragdoll.Whole(f, grabber.held)).Sub(f.Pose(e).Position).Flat()
	stretch := way.Length() - grabber.span
	stretch -= geom.Clamp(stretch, -slack, slack)
	fastest := geom.Max(wanted.Length(), pace(1))
	return wanted.AddScaled(way.Unit(), stretch*firmness).Limit(fastest)
}

// shortOfEdges stops one whose eyes are on a load from walking off a drop, and lets them sidle along it.
func shortOfEdges(f *world.Frame, e ecs.Entity, grabber *Grabber, wanted geom.Vec3) geom.Vec3 {
	const ahead, pastGap, deepest = 0.35, 0.6, 0.9 // m
	feet, load := f.Pose(e).Position, ragdoll.Whole(f, grabber.held)
	for _, angle := range [...]float32{0, 45 * geom.Degree, -45 * geom.Degree} {
		way := geom.AxisAngle(geom.Up(1), angle).Rotate(wanted.Unit())
		if hasFloor(f, feet.AddScaled(way, ahead), load, deepest) ||
			hasFloor(f, feet.AddScaled(way, pastGap), load, deepest) {
			return way.Scale(wanted.Dot(way))
		}
	}
	return geom.Vec3{}
}

// shoving slows a walk into something that cannot be lifted to the pace of a drag, and bounds its force.
func shoving(f *world.Frame, e ecs.Entity, strength float32, wanted geom.Vec3) geom.Vec3 {
	const (
		girth, foresight = 0.33, 1.6 // m
		braking          = 5         // 1/s
		flank            = 0.7       // the Y of a normal; anything flatter is stepped on
	)
	light := func(body physics.BodyID) bool {
		whole := ragdoll.Whole(f, f.Owner(body))
		if f.Physics.Motion(body) != physics.Dynamic || f.Passes(e, body) {
			return true
		}
		if whole != f.Owner(body) {
			return false
		}
		return f.Physics.Mass(body) <= strength || f.Physics.Joined(body) || player.AllControls.Has(f, whole)
	}
	shins := f.Pose(e).Position.Add(geom.Up(girth + 0.2))
	hit, found := f.Physics.Cast(physics.Sphere(girth), geom.At(shins), wanted.Unit().Scale(foresight),
		physics.Filter{Except: f.Body(e), Skip: light})
	whole := ragdoll.Whole(f, f.Owner(hit.Body))
	if !found || hit.Normal.Y > flank && whole == f.Owner(hit.Body) {
		return wanted
	}
	mass, velocity := ragdoll.Momentum(f, whole)
	if mass <= strength {
		return wanted
	}
	into := hit.Normal.Flat().Unit().Neg()
	burden := mass / (strength + helpWith(f, e, whole))
	allowed := pace(burden)
	if burden > DragFactor {
		// Legs make up in each tick what they lack of their speed, so that lack is their force.
		lack := strength * (feeblePull * world.Dt) / f.Mass(e)
		allowed = geom.Clamp(velocity.Sub(underfoot(f, e)).Dot(into)+lack, lack, allowed)
	}
	const touching = 0.06 // m
	gap := geom.Max(float32(hit.Fraction*foresight*wanted.Unit().Dot(into))-touching, 0)
	return wanted.AddScaled(into, geom.Min(allowed+float32(gap*braking)-wanted.Dot(into), 0))
}

// helpWith returns the strength of the others who hold a thing, or lean on it.
func helpWith(f *world.Frame, e, whole ecs.Entity) (strength float32) {
	const touching = 0.1 // m
	for other, grabber := range Grabbers.All(f) {
		if other == e || !shares(f, other) {
			continue
		}
		helps := grabber.held != 0 && ragdoll.Whole(f, grabber.held) == whole
		for _, touch := range f.Touches(f.Body(other)) {
			helps = helps || touch.Separation < touching && ragdoll.Whole(f, f.Owner(touch.Other)) == whole &&
				player.AllControls.Get(f, other).DesiredMove().Dot(touch.Normal) < -0.3
		}
		if helps {
			strength += Strength(f, other).Or(0)
		}
	}
	return strength
}

// towed adds the pull of each friend who holds a character, or is held by it, from firm ground. Against one who
// hangs, it only braces.
func towed(f *world.Frame, e ecs.Entity, wanted geom.Vec3) geom.Vec3 {
	const slack = 0.15 // m
	for holder, grabber := range Grabbers.All(f) {
		other := holder
		if holder == e {
			other = grabber.held
		}
		if grabber.manner != Clinging || holder != e && grabber.held != e {
			continue
		}
		controls, way := player.AllControls.Get(f, other), shoulders(f, other).Sub(f.Center(e))
		if controls == nil || way.Length() < friendSpan-slack {
			continue
		}
		toward := way.Flat().Unit()
		if !grounded(f, other) {
			wanted = wanted.AddScaled(way.Unit().Flat(), -creep(f, e, grabber))
			continue
		}
		wanted = wanted.Limit(towSpeed).AddScaled(toward, geom.Max(controls.DesiredMove().Dot(toward), 0)*towSpeed)
	}
	return wanted
}

// creep returns the m/s that a hold gives a character on its feet between two of its steps. A KCC has none.
func creep(f *world.Frame, e ecs.Entity, hold *Grabber) float32 {
	if kcc.Controllers.Has(f, e) {
		return 0
	}
	state, _ := f.Physics.JointState(hold.leash)
	return state.Force * (0.625 * world.Dt) / f.Mass(e)
}
