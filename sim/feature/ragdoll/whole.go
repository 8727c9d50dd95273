package ragdoll

import (
	"iter"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Whole returns the character that a limb belongs to. For anything else it returns the entity itself.
func Whole(f *world.Frame, e ecs.Entity) ecs.Entity {
	if limb := Limbs.Get(f, e); limb != nil && limb.character != 0 {
		return limb.character
	}
	return e
}

// IsStanding reports whether an entity is a character that could be knocked down, and is not.
func IsStanding(f *world.Frame, e ecs.Entity) bool {
	return Ragdollables.Has(f, e) && !Owners.Has(f, e)
}

// Parts yields the entities whose bodies make up a whole: a fallen character's limbs, or else the entity itself.
func Parts(f *world.Frame, whole ecs.Entity) iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		if !Owners.Has(f, whole) {
			yield(whole)
			return
		}
		for e, limb := range Limbs.All(f) {
			if limb.character == whole && !yield(e) {
				return
			}
		}
	}
}

// Core returns a fallen character's hips. For anything else it returns the entity itself.
func Core(f *world.Frame, e ecs.Entity) ecs.Entity {
	if owner := Owners.Get(f, e); owner != nil {
		return owner.hips
	}
	return e
}

// Center returns an entity's centre, which for a fallen character is its hips.
func Center(f *world.Frame, e ecs.Entity) geom.Vec3 { return f.Center(Core(f, e)) }

// Momentum returns the mass of a whole, and the velocity of its centre of mass.
func Momentum(f *world.Frame, whole ecs.Entity) (mass float32, velocity geom.Vec3) {
	for part := range Parts(f, whole) {
		body := f.Body(part)
		mass += f.Physics.Mass(body)
		velocity = velocity.AddScaled(f.Physics.Velocity(body), f.Physics.Mass(body))
	}
	return mass, velocity.Scale(1 / geom.Max(mass, 1e-6))
}

// CenterOfMass returns the centre of mass of a whole.
func CenterOfMass(f *world.Frame, whole ecs.Entity) geom.Vec3 {
	var center geom.Vec3
	var mass float32
	for part := range Parts(f, whole) {
		body := f.Body(part)
		mass += f.Physics.Mass(body)
		center = center.Lerp(f.Physics.Center(body), f.Physics.Mass(body)/geom.Max(mass, 1e-6))
	}
	return center
}

// Bottom returns the height of the lowest point of a whole.
func Bottom(f *world.Frame, whole ecs.Entity) float32 {
	bottom := Center(f, whole).Y
	for part := range Parts(f, whole) {
		bottom = geom.Min(bottom, f.Bottom(part))
	}
	return bottom
}

// Fling sets the velocity of a whole's centre of mass. Its limbs keep their motion about that.
func Fling(f *world.Frame, whole ecs.Entity, velocity geom.Vec3) {
	_, before := Momentum(f, whole)
	Push(f, whole, velocity.Sub(before))
}

// Push adds a velocity to every part of a whole.
func Push(f *world.Frame, whole ecs.Entity, change geom.Vec3) {
	for part := range Parts(f, whole) {
		speedUp(f, f.Body(part), change)
	}
}

// topple sets a fallen character turning as one body about its hips, in radians a second. Its momentum stays as it was.
func topple(f *world.Frame, character ecs.Entity, spin geom.Vec3) {
	_, before := Momentum(f, character)
	for limb := range Parts(f, character) {
		body := f.Body(limb)
		speedUp(f, body, spin.Cross(f.Physics.Center(body).Sub(Center(f, character))))
		f.Physics.SetAngularVelocity(body, f.Physics.AngularVelocity(body).Add(spin))
	}
	Fling(f, character, before)
}

func speedUp(f *world.Frame, body physics.BodyID, change geom.Vec3) {
	f.Physics.SetVelocity(body, f.Physics.Velocity(body).Add(change))
}

// followEdit keeps a ragdoll in one piece when an edit moves a limb or speeds up its character.
// Moving the character needs nothing: the limbs are below it.
func followEdit(f *world.Frame, edit world.Edit) {
	character := Whole(f, edit.Entity)
	if !Owners.Has(f, character) {
		return
	}
	if character == edit.Entity {
		Push(f, character, edit.Speeded)
		return
	}
	for limb := range Parts(f, character) {
		if pose := f.Pose(limb); limb != edit.Entity && edit.Moved != (geom.Vec3{}) {
			f.Move(limb, geom.Pose{Position: pose.Position.Add(edit.Moved), Orientation: pose.Orientation})
		}
	}
}
