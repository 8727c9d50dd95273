package enemy

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

func swallow(f *world.Frame, eater, e ecs.Entity) {
	grab.DropHeld.Raise(f, e)
	grab.ReleaseGrabbed.Raise(f, e)
	ragdoll.SetRagdoll.Raise(f, ragdoll.Request{Character: e})
	mass := f.Mass(e)
	f.Halt(e)
	f.Physics.SetEnabled(f.Body(e), false)
	monster.Meals.Set(f, e, monster.Meal{By: eater, Since: f.Tick, Mass: mass})
	gain(f, eater, mass)
	follow(f, e, eater)
}

// gain adds a mass, which may be negative, to a monster's body.
func gain(f *world.Frame, eater ecs.Entity, mass float32) {
	const least = 0.001 // kg
	status := monster.Monsters.Get(f, eater)
	if status == nil || !world.Bodies.Has(f, eater) {
		return
	}
	status.Eaten += mass
	if status.Eaten < least {
		status.Eaten = 0
	}
	body := f.LiveBody(eater)
	body.Mass = ecs.Some(geom.Max(f.Mass(eater)+mass, least))
	world.Bodies.Set(f, eater, body)
}

// follow puts a meal where its eater is. A player's eyes are then about level with its top, so they still see.
func follow(f *world.Frame, e, eater ecs.Entity) {
	pose := f.Pose(e)
	middle := f.Center(eater)
	if player.AllControls.Has(f, e) {
		pose.Position = geom.V(middle.X, f.Bottom(eater), middle.Z)
	} else {
		pose.Position = pose.Position.Add(middle.Sub(f.Center(e)))
	}
	f.Physics.SetPose(f.Body(e), pose)
}

// keepMeals takes each meal along, and lets out the players who have struggled, waited or been knocked free.
func keepMeals(f *world.Frame) {
	const nearly = 0.999
	for e, meal := range monster.Meals.All(f) {
		swallower := Swallowers.Get(f, meal.By)
		if swallower == nil {
			continue
		}
		controls := player.AllControls.Get(f, e)
		if controls != nil || !f.Physics.Asleep(f.Body(meal.By)) {
			follow(f, e, meal.By)
		}
		if controls == nil {
			continue
		}
		if controls.Pressed(world.Jump) {
			meal.Struggle += 1 / float32(swallower.Struggles)
		}
		if meal.Struggle > nearly || f.Tick >= meal.Since+world.Ticks(swallower.KeepTime) || isKnocked(f, meal.By) {
			monster.Meals.Remove(f, e)
		}
	}
}

// isKnocked reports whether it has hit something hard in this tick, or been hit.
// Someone who runs into it does not count.
func isKnocked(f *world.Frame, eater ecs.Entity) bool {
	const hard = 4 // m/s
	for _, impact := range f.Physics.Impacts() {
		a, b := f.Owner(impact.A), f.Owner(impact.B)
		if impact.Speed >= hard &&
			(a == eater && !ragdoll.IsStanding(f, b) || b == eater && !ragdoll.IsStanding(f, a)) {
			return true
		}
	}
	return false
}

func holdsFriend(f *world.Frame, eater ecs.Entity) bool {
	for e, meal := range monster.Meals.All(f) {
		if meal.By == eater && player.AllControls.Has(f, e) {
			return true
		}
	}
	return false
}

func freeFriends(f *world.Frame, eater ecs.Entity) {
	for e, meal := range monster.Meals.All(f) {
		if meal.By == eater && player.AllControls.Has(f, e) {
			monster.Meals.Remove(f, e)
		}
	}
}

// disgorge lets everything out, and leaves a monster as it was before it ate.
func disgorge(f *world.Frame, eater ecs.Entity) {
	for e, meal := range monster.Meals.All(f) {
		if meal.By == eater {
			monster.Meals.Remove(f, e)
		}
	}
	uncurl(f, eater)
}

// spitOut is the one way out of a monster. A player comes out limp, toward where they last stood safely.
func spitOut(f *world.Frame, e ecs.Entity) {
	const above, hop = 1, 2.5 // m, m/s
	meal := *monster.Meals.Get(f, e)
	forgetMeal(f, e)
	pose, middle := f.Pose(e), f.Center(meal.By)
	way := geom.V(1, 0, 0)
	if tracker := ground.Trackers.Get(f, e); tracker != nil && tracker.SafeSpot().Flat() != middle.Flat() {
		way = tracker.SafeSpot().Sub(middle).Flat().Unit()
	}
	pose.Position, _ = f.FreeSpot(e, middle.Add(geom.Up(above)), middle)
	f.Move(e, pose)
	f.Physics.SetEnabled(f.Body(e), !ragdoll.Owners.Has(f, e))
	f.Emit(world.Event{Kind: monster.SpatOut, Entity: meal.By, Other: e, Position: pose.Position})
	ground.LeftGround.Raise(f, e)
	fell(f, e, way)
	ragdoll.Fling(f, e, way.Add(geom.Up(1)).Scale(hop))
}

// spill is for a knockdown, of a monster that has swallowed or of a player inside one.
func spill(f *world.Frame, e ecs.Entity) {
	if meal := monster.Meals.Get(f, e); meal != nil && meal.By != 0 { // or it is on its way out already
		monster.Meals.Remove(f, e)
	}
	freeFriends(f, e)
	uncurl(f, e)
}

// forgetMeal takes a meal's mass off its eater.
func forgetMeal(f *world.Frame, e ecs.Entity) {
	if meal := monster.Meals.Get(f, e); meal != nil {
		gain(f, meal.By, -meal.Mass)
		meal.By = 0
	}
}

// onDestroy is for what is destroyed: its own mass leaves its eater, and what it has eaten comes out.
func onDestroy(f *world.Frame, e ecs.Entity) {
	forgetMeal(f, e)
	if Swallowers.Has(f, e) {
		disgorge(f, e)
	}
}
