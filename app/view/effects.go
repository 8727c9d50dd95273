//go:build cgo

package view

import (
	"slices"

	"tumbledown/app/view/internal/figure"
	"tumbledown/app/view/internal/particles"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/door"
	"tumbledown/sim/feature/enemy"
	"tumbledown/sim/feature/fall"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/impact"
	"tumbledown/sim/feature/jumppad"
	"tumbledown/sim/feature/movement"
	"tumbledown/sim/feature/objective"
	"tumbledown/sim/feature/obstacle"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// flash is the moment for which something that is hit shows white.
type flash struct {
	whole ecs.Entity
	left  float32 // from 1 to 0
}

// effectRange is how far from the camera dust and embers are worth making, in metres.
const effectRange = 45

func (v *View) emit(sprays []particles.Spray, at, way geom.Vec3, force float32) {
	if at.Distance(v.camera.Position) < effectRange {
		v.particles.Emit(sprays, at, way, force)
	}
}

func (v *View) effectFor(event *world.Event) {
	up := geom.Up(1)
	e := event.Entity
	at := event.Position
	switch event.Kind {
	case movement.Jumped:
		v.emit(particles.Landing, at, up, 0.35)
	case ground.Landed:
		if ragdoll.Ragdollables.Has(v.Frame, e) { // A prop's landing is an impact too.
			v.emit(particles.Landing, at, up, geom.Clamp(event.Speed/8, 0, 1.4))
		}
	case impact.ObjectImpact, impact.RagdollImpact:
		force := geom.Clamp((event.Speed-2)/7, 0, 1.3)
		v.emit(particles.Dust, at, up, force)
		v.emit(particles.Knocks[v.material(e)], at, up, force)
		v.emit(particles.Knocks[v.material(event.Other)], at, up, force/2)
	case attack.Hit:
		from := v.Frame.Center(e).Add(geom.Up(0.35))
		way := at.Sub(from).Unit()
		at = at.Lerp(from, 0.2).Add(geom.Up(0.2))
		v.emit(particles.Pow, at, way, 1)
		v.emit(particles.Knocks[v.material(event.Other)], at, way, 1)
		v.flashes = append(v.flashes, flash{event.Other, 1})
	case obstacle.Hit:
		v.emit(particles.Slash, at, up, 1)
		v.flashes = append(v.flashes, flash{event.Other, 1})
	case jumppad.Launched:
		v.emit(particles.Launch, v.Frame.Pose(event.Other).Position, up, 1)
	case door.Changed:
		v.emit(particles.Unlock, v.Frame.Center(event.Other), up, 1)
	case fall.Respawned:
		v.emit(particles.Poof, at.Add(geom.Up(0.5)), up, 1)
	case objective.GameOver:
		for e := range player.Players.All(v.Frame) {
			gaze := player.Gaze(v.Frame, e)
			for _, side := range figure.Sides {
				v.emit(particles.Confetti, gaze.Apply(geom.V(1.3*side, -0.8, -2.6)), up, 1)
			}
		}
	}
}

// material returns that of an entity's collider, or of the first below it.
func (v *View) material(e ecs.Entity) string {
	for member := range v.Frame.Family(e) {
		if collider := world.Colliders.Get(v.Frame, member); collider != nil {
			return collider.Material.String()
		}
	}
	return ""
}

// updateEffects moves what is in the air, and adds what no event tells of.
func (v *View) updateEffects() {
	const flashSeconds, dusty, streaking, trailRate = 0.14, 5, 7, 30 // s, m/s, m/s, puffs a second
	v.particles.Advance(v.played)
	for i := range v.flashes {
		v.flashes[i].left -= v.played / flashSeconds
	}
	v.flashes = slices.DeleteFunc(v.flashes, func(f flash) bool { return f.left <= 0 })
	for e := range ground.Trackers.All(v.Frame) {
		a := v.actors[e]
		if a == nil || v.played == 0 {
			continue
		}
		speed := v.Frame.Physics.Velocity(v.Frame.Body(e)).Length()
		for side, leg := range figure.Legs {
			if a.Landed(side) && (speed > dusty || enemy.Enemies.Has(v.Frame, e)) {
				v.emit(particles.Step, a.Places[leg+2].Position, geom.Up(1), 1.3)
			}
		}
		a.trailIn -= v.played
		if a.lies && speed > streaking && a.trailIn <= 0 && e != v.Avatar {
			a.trailIn = 1.0 / trailRate
			v.emit(particles.Trail, a.Pose.Hips, geom.Up(1), 1)
		}
	}
}

func (v *View) flashOf(whole ecs.Entity) (strength float32) {
	for _, f := range v.flashes {
		if f.whole == whole {
			strength = max(strength, 0.13*f.left)
		}
	}
	return strength
}

// addParticles draws what is in the air, and the marks of pads, blades and the dazed.
func (v *View) addParticles() {
	all, camera := v.particles.Append(v.scene.Particles), v.camera
	for e, pad := range jumppad.Pads.All(v.Frame) {
		if pose := v.pose(e); pose.Position.Distance(camera.Position) < effectRange {
			// as its arc sets off
			way := pose.Orientation.Forward().Flat().Unit().Scale(pad.Distance).Add(geom.Up(4 * pad.Apex))
			all = particles.Updraught(all, pose.Position, way.Unit().Scale(2.2), v.time)
		}
	}
	for e, blade := range obstacle.Obstacles.All(v.Frame) {
		if at := v.pose(e).Position; !blade.Harmless && at.Distance(camera.Position) < effectRange {
			all = particles.Grinding(all, at, v.Frame.Physics.Velocity(v.Frame.Body(e)).Flat(), v.time+quirk(e))
		}
	}
	for e := range ragdoll.Owners.All(v.Frame) {
		if a := v.actors[e]; a != nil && a.face.dizzy > 0.05 {
			head := a.Places[figure.Head].Apply(geom.Up(0.2 * a.growth))
			all = particles.Dizzy(all, head.Add(geom.Up(0.36*a.growth)),
				camera.Orientation, a.growth*a.face.dizzy, a.Time)
		}
	}
	v.scene.Particles = all
}

// middle returns where an entity's centre of mass is drawn.
func (v *View) middle(e ecs.Entity) geom.Vec3 {
	return v.pose(e).Apply(v.Frame.Pose(e).Unapply(v.Frame.Center(e)))
}
