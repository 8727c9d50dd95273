// Package obstacle spins blades, which knock down what they hit. A mover makes them travel too.
// It imports ragdoll.
package obstacle

import (
	"errors"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Obstacle spins its entity about its origin.
type Obstacle struct {
	Axis      geom.Vec3  `default:"[0,1,0]" help:"In the entity's space."`
	Speed     float32    `default:"240" valid:"-2000 to 2000" range:"-720 to 720" unit:"°/s" help:"How fast it spins."`
	Harmless  bool       `help:"It knocks nobody down, like a turntable."`
	PushSpeed float32    `default:"5" valid:"0 to 100" range:"0 to 20" unit:"m/s" help:"How fast it flings a character away."`
	Cooldown  float32    `default:"1" valid:"0 up" range:"0 to 10" unit:"s" help:"Before it can hit the same character again."`
	When      ecs.Entity `help:"A source. While that is off it stands still, and hurts nobody."`
}

// mark is what a character has while an obstacle that hit it cools down.
type mark struct {
	by    ecs.Entity `help:"The obstacle."`
	until world.Tick `help:"The tick from which that can hit it again."`
}

// The components.
var (
	Obstacles = ecs.NewComponent[Obstacle]("rotating_obstacle", "Spins, and knocks down what it hits.", world.Bodies)
	struck    = ecs.NewState[mark]("struck", "A blade has just hit it.")
	awake     = world.NewWorklist(Obstacles)
)

// Hit is the event for a blade's hit. Its Other is the character.
var Hit = world.NewPredictedEvent("obstacle_hit")

// System spins the obstacles.
var System = world.System{
	Name: "rotating_obstacle", Help: "Spins blades, which knock down what they hit.",
	Run: run, Stop: stop,
	Components: []ecs.Kind{Obstacles, struck, awake.Marks},
	Handlers:   awake.Handlers(world.OnRemove(Obstacles, (*world.Frame).Halt)),
	Checks:     []world.Check{{Kind: Obstacles, Test: check}},
}

func check(f *world.Frame, e ecs.Entity) error {
	switch {
	case !world.Bodies.Get(f, e).Kinematic:
		return errors.New(`it needs a body with "kinematic": true`)
	case Obstacles.Get(f, e).Axis.Unit() == geom.Vec3{}:
		return errors.New(`its "axis" has no direction`)
	}
	return nil
}

func run(f *world.Frame) {
	for e, m := range struck.All(f) {
		if f.Tick >= m.until {
			struck.Remove(f, e)
		}
	}
	for e, obstacle := range awake.All(f) {
		if !f.Powered(obstacle.When) {
			f.Physics.SetAngularVelocity(f.Body(e), geom.Vec3{})
			awake.Rest(f, e)
			continue
		}
		f.Physics.SetAngularVelocity(f.Body(e),
			f.Pose(e).Orientation.Rotate(obstacle.Axis.Unit()).Scale(obstacle.Speed*geom.Degree))
		if obstacle.Harmless {
			continue
		}
		for _, meeting := range f.Meetings(e) {
			if character := ragdoll.Whole(f, meeting.Entity); canHit(f, e, character) {
				hit(f, e, character, meeting.Away)
			}
		}
	}
}

// canHit spares one who is down from every blade until the cooldown ends, or two would take turns in every tick.
func canHit(f *world.Frame, e, character ecs.Entity) bool {
	m := struck.Get(f, character)
	return ragdoll.Ragdollables.Has(f, character) && (m == nil || m.by != e && !ragdoll.Owners.Has(f, character))
}

func hit(f *world.Frame, e, character ecs.Entity, away geom.Vec3) {
	const lift = 0.4 // of the push, so that the victim tumbles clear and is not ground along the floor
	obstacle := Obstacles.Get(f, e)
	struck.Set(f, character, mark{by: e, until: f.After(obstacle.Cooldown)})
	ragdoll.SetRagdoll.Raise(f, ragdoll.Request{Character: character, Active: true, Blow: away})
	ragdoll.Fling(f, character, away.Flat().Unit().Add(geom.Up(lift)).Unit().Scale(obstacle.PushSpeed))
	f.Emit(world.Event{
		Kind: Hit, Entity: e, Other: character, Position: ragdoll.Center(f, character), Speed: obstacle.PushSpeed,
	})
}

func stop(f *world.Frame) {
	for e := range Obstacles.All(f) {
		f.Physics.SetAngularVelocity(f.Body(e), geom.Vec3{})
	}
}
