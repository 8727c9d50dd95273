package breakable

import (
	"slices"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// blow is what breaks a thing. A wire's has only a position.
type blow struct {
	by        ecs.Entity
	position  geom.Vec3
	direction geom.Vec3 // into the thing
	speed     float32
	impulse   float32    // that the thing takes. A dynamic one has it already.
	passing   ecs.Entity // what goes on through the pieces
}

// side is one of the two bodies in an impact.
type side struct {
	entity      ecs.Entity
	body        physics.BodyID
	whole       ecs.Entity // the breakable that it is a part of, or zero
	velocity    geom.Vec3  // from before they met
	toward      geom.Vec3  // the other
	inverseMass float32
}

func sideOf(f *world.Frame, body physics.BodyID, velocity, toward geom.Vec3) side {
	s := side{entity: f.Owner(body), body: body, velocity: velocity, toward: toward}
	s.whole = wholeOf(f, s.entity)
	if mass := f.Physics.Mass(body); mass > 0 {
		s.inverseMass = 1 / mass
	}
	return s
}

func (s side) speed() float32 { return s.velocity.Dot(s.toward) }

// strength returns the impulse that a breakable stands, which is unset if no hit breaks it.
func strength(f *world.Frame, whole ecs.Entity) ecs.Option[float32] {
	if b := Breakables.Get(f, whole); b != nil && !b.on {
		return b.Impulse
	}
	return ecs.Option[float32]{}
}

func takeImpacts(f *world.Frame) {
	if Breakables.Len(f) == 0 {
		return
	}
	for _, impact := range f.Physics.Impacts() {
		a := sideOf(f, impact.A, impact.VelocityA, impact.Normal)
		b := sideOf(f, impact.B, impact.VelocityB, impact.Normal.Neg())
		// A side has no entity if an earlier impact broke it.
		if (a.whole != 0 || b.whole != 0) && a.entity != 0 && b.entity != 0 && a.inverseMass+b.inverseMass > 0 {
			takeImpact(f, impact, a, b)
		}
	}
}

func takeImpact(f *world.Frame, impact physics.Impact, a, b side) {
	// What breaks a thing loses the impulse that it stood, within these shares of all that a dead stop would take.
	const leastLost, mostLost = 0.15, 0.6
	speed := impact.Speed - drivenSpeed(f, a) - drivenSpeed(f, b)
	brought := speed / (a.inverseMass + b.inverseMass)
	breaks := func(s side) bool { return strength(f, s.whole).Or(brought) < brought }
	breaksA, breaksB := breaks(a), breaks(b)
	if speed <= gentlest || !breaksA && !breaksB {
		return
	}
	impulse := float32(brought * leastLost)
	for _, s := range [...]side{a, b} {
		if breaks(s) {
			impulse = geom.Clamp(strength(f, s.whole).Value, impulse, float32(brought*mostLost))
		}
	}

	// The physics has stopped the two against each other, so they start again from how they came.
	for _, s := range [...]side{a, b} {
		if s.inverseMass > 0 {
			f.Physics.SetVelocity(s.body, s.velocity.AddScaled(s.toward, float32(-impulse*s.inverseMass)))
		}
	}
	hit := func(struck, striker side) blow {
		made := blow{ragdoll.Whole(f, striker.entity), impact.Position, striker.toward, speed, impulse, 0}
		if striker.inverseMass > 0 && striker.speed() > struck.speed() && !isCharacter(f, striker.entity) {
			made.passing = striker.entity
		}
		return made
	}
	onA, onB := hit(a, b), hit(b, a)
	if breaksA {
		shatter(f, a.whole, onA)
	}
	if breaksB {
		shatter(f, b.whole, onB)
	}
}

// gentlest is the closing speed, in m/s, up to which a meeting is no hit, whatever the masses.
const gentlest = 1

// drivenSpeed returns how much of a side's speed toward the other comes of a character's legs or hands.
// That breaks nothing, so nobody wrecks a level by getting about in it.
func drivenSpeed(f *world.Frame, s side) float32 {
	const fastestLanding = 6 // m/s, which is more than a jump's
	speed := s.speed()
	switch {
	case s.inverseMass == 0:
		return 0
	case isCharacter(f, s.entity) && s.velocity.Y < -fastestLanding:
		speed = s.velocity.Flat().Dot(s.toward)
	case !isCharacter(f, s.entity) && grab.Carrier(f, s.entity) == 0 && !isShoved(f, s):
		return 0
	}
	return geom.Max(speed, 0)
}

func isCharacter(f *world.Frame, e ecs.Entity) bool {
	return ragdoll.Ragdollables.Has(f, e) || player.AllControls.Has(f, e)
}

// isShoved reports whether a character is right behind a body.
func isShoved(f *world.Frame, s side) bool {
	return slices.ContainsFunc(f.Touches(s.body), func(touch physics.Touch) bool {
		return touch.Normal.Dot(s.toward) > 0.5 && isCharacter(f, f.Owner(touch.Other))
	})
}

// takeBlow lets a kick break what it cannot move. The rest it sends flying, to break where it lands.
func takeBlow(f *world.Frame, kick attack.Blow) {
	if Breakables.Len(f) == 0 {
		return
	}
	impulse := kick.Config.Momentum()
	waist, forward := f.Center(kick.Striker), player.Gaze(f, kick.Striker).Orientation.Heading().Forward()
	middle := waist.AddScaled(forward, kick.Config.Reach)
	m := world.Scratch[memory](f)
	m.bodies = append(m.bodies[:0], f.InSphere(middle, kick.Config.Radius)...)
	for _, body := range m.bodies {
		whole := wholeOf(f, f.Owner(body))
		if f.Physics.Motion(body) == physics.Dynamic || strength(f, whole).Or(impulse) >= impulse {
			continue
		}
		// The foot goes straight ahead, or else for the middle of something low or to one side.
		ahead := forward.Scale(kick.Config.Reach + kick.Config.Radius)
		for _, way := range [...]geom.Vec3{ahead, f.Physics.Center(body).Sub(waist)} {
			hit, found := f.LevelRay(waist, way)
			if found && wholeOf(f, f.Owner(hit.Body)) == whole && hit.Normal.Dot(forward) < -0.2 {
				shatter(f, whole, blow{kick.Striker, hit.Position, forward, kick.Config.PushSpeed, impulse, 0})
				break
			}
		}
	}
}
