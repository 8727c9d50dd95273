package ragdoll

import (
	"strings"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

func setRagdoll(f *world.Frame, request Request) {
	character := request.Character
	if !Ragdollables.Has(f, character) || Owners.Has(f, character) == request.Active {
		return
	}
	if request.Active {
		knockDown(f, character, request.Blow)
	} else {
		Owners.Remove(f, character) // which stands it up
	}
}

// followTrack knocks a character down when a replay's track gains its ragdoll, and stands it up when that goes.
func followTrack(f *world.Frame, change world.Presence) {
	if character, isRoot := strings.CutSuffix(change.Name, "/ragdoll"); isRoot {
		setRagdoll(f, Request{Character: f.Find(character), Active: change.Present})
	}
}

func knockDown(f *world.Frame, character ecs.Entity, blow geom.Vec3) {
	body, config := f.Body(character), Configs.Of(f, Ragdollables.Get(f, character).Config)
	velocity := f.Physics.Velocity(body)
	f.Physics.SetEnabled(body, false)

	name := world.Name{Instance: f.NameOf(character).Instance, Node: f.Library().Intern("ragdoll")}
	owner := Owner{ticksLeft: world.Ticks(config.DownTime)}
	if config.WakeTime.Set {
		owner.wakeTicks = ecs.Some(world.Ticks(config.WakeTime.Value))
	}
	reelings.Remove(f, character)
	owner.ragdoll = f.SpawnAltered(config.Prefab, name, f.Pose(character), character, func(limbs []ecs.Entity) {
		fit(f, limbs, presentation.RigOf(f, character))
	})
	for e := range f.Family(owner.ragdoll) {
		if limb := Limbs.Get(f, e); limb != nil {
			limb.character = character
			// Every limb, or the hips would have to share their speed with the other six sevenths of the body.
			f.Physics.SetVelocity(f.Body(e), velocity)
			if owner.hips == 0 && len(world.Joints.Of(f, e)) == 0 {
				owner.hips = e
			}
		}
	}
	Owners.Set(f, character, owner)
	topple(f, character, geom.Up(config.Topple*geom.Degree).Cross(blow.Flat().Unit()))
	followHips(f, character)
	ground.HandOver.Raise(f, ground.Handover{Entity: character, StandIn: owner.hips})
	KnockedDown.Raise(f, character)
	f.Emit(world.Event{Kind: Changed, Entity: character, Position: Center(f, character), Active: ecs.Some(true)})
}

func followHips(f *world.Frame, character ecs.Entity) {
	body, hips := f.Body(character), f.Body(Owners.Get(f, character).hips)
	if hips == 0 {
		return
	}
	f.Physics.SetPose(body, geom.Pose{Position: f.Physics.Center(hips), Orientation: f.Physics.Pose(body).Orientation})
	f.Physics.SetVelocity(body, f.Physics.Velocity(hips))
}

func standUp(f *world.Frame, character ecs.Entity) {
	followHips(f, character)
	f.Destroy(Owners.Get(f, character).ragdoll)
	ground.HandOver.Raise(f, ground.Handover{Entity: character})

	body, pose := f.Body(character), f.Pose(character)
	hips := pose.Position
	// Its feet go to the floor under the hips, or in the air to where they would hang.
	legs := geom.Up(hips.Y - f.Physics.Center(body).Y)
	pose.Position = hips.Add(legs)
	if floor, found := f.Physics.Ray(hips, legs, physics.Filter{}); found {
		pose.Position = floor.Position
	}
	spot, free := f.FreeSpot(character, pose.Position, hips)
	if tracker := ground.Trackers.Get(f, character); !free && tracker != nil {
		// It lies where nobody can stand, and staying there would leave it stuck for good.
		spot, _ = f.FreeSpot(character, tracker.SafeSpot(), tracker.SafeSpot().Sub(legs))
	}
	f.Move(character, geom.Pose{Position: spot, Orientation: pose.Orientation})
	f.Physics.SetEnabled(body, true)
	f.Emit(world.Event{Kind: Changed, Entity: character, Position: f.Center(character), Active: ecs.Some(false)})
}
