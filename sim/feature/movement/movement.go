// Package movement makes characters walk, sprint and jump. A character is a rigid body like any
// prop, and this package moves it by a limited force, and lifts it over steps. For one that has a KCC,
// it sets that controller's input instead. It imports player, ground, stamina, grab and jumppad.
package movement

import (
	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/jumppad"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/stamina"
	"tumbledown/sim/geom"
	"tumbledown/sim/kcc"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Config is how a character gets about.
type Config struct {
	WalkSpeed       float32 `default:"4" valid:"0 to 100" range:"0 to 12" unit:"m/s" help:"With the move held all the way."`
	SprintSpeed     float32 `default:"7" valid:"0 to 100" range:"0 to 20" unit:"m/s" help:"With sprint held too."`
	Acceleration    float32 `default:"40" valid:"0 up" range:"0 to 100" unit:"m/s²" help:"How fast it starts, turns and stops on the ground."`
	AirAcceleration float32 `default:"10" valid:"0 up" range:"0 to 40" unit:"m/s²" help:"How fast it steers in the air."`
	JumpHeight      float32 `default:"1.2" valid:"0 to 1000" range:"0 to 4" unit:"m" help:"How far its feet rise."`
	JumpGrace       float32 `default:"0.12" valid:"0 to 60" range:"0 to 0.5" unit:"s" help:"How long after an edge a jump still works."`
	JumpBuffer      float32 `default:"0.12" valid:"0 to 60" range:"0 to 0.5" unit:"s" help:"How long before landing a press still counts."`
	MaxSlope        float32 `default:"50" valid:"0 to 89" range:"0 to 89" unit:"°" help:"On steeper ground it has no grip."`
	StepHeight      float32 `default:"0.4" valid:"0 to 10" range:"0 to 1" unit:"m" help:"The highest step that it walks up or down. A KCC goes by its step_up."`
}

// Movement lets its entity follow its controls.
type Movement struct {
	Config world.Config[Config] `default:"movement" help:"Its speeds and jump."`

	jumpWanted  world.Tick `help:"The last tick at which a press still counts."`
	jumpAllowed world.Tick `help:"The last tick at which the ground that it left still counts."`
	takeoff     takeoff    `show:"no"`
}

// Configs and components.
var (
	Configs   = world.NewConfigs[Config]("movement", "How characters get about.")
	Movements = ecs.NewComponent[Movement]("movement", "Walks, sprints and jumps.", player.AllControls, ground.Trackers)
)

// Jumped is the event for a jump.
var Jumped = world.NewPredictedEvent("jumped")

// System moves the characters.
var System = world.System{
	Name: "movement", Help: "Makes characters walk, sprint and jump.",
	Run: move, Stop: stop,
	Actions:    action.List{{Name: "jump", Help: "Jump, struggle", Keys: "space pad_a", Button: world.Jump}},
	Components: []ecs.Kind{Movements},
	Configs:    []world.ConfigKind{Configs},
	Handlers:   []world.Handler{kcc.Jumped.Handle(leaveGround), world.OnRemove(Movements, standStill)},
}

func move(f *world.Frame) {
	for e, movement := range Movements.All(f) {
		body := f.Body(e)
		if !f.Physics.Enabled(body) || f.Physics.Motion(body) != physics.Dynamic || jumppad.InFlight(f, e) {
			movement.jumpAllowed = 0
			movement.takeoff = takeoff{}
			releaseKCC(f, e)
			continue
		}
		config := Configs.Of(f, movement.Config)
		controls := player.AllControls.Get(f, e)
		tracker := ground.Trackers.Get(f, e)
		speed := config.WalkSpeed
		if stamina.Sprints(f, e) {
			speed = config.SprintSpeed
		}
		ground.SetGrip.Raise(f, ground.Grip{Entity: e, MaxSlope: config.MaxSlope})
		jumps := movement.takeJump(f, config, controls, tracker)
		switch controller := kcc.Controllers.Get(f, e); {
		case controller != nil:
			steerKCC(f, e, controller, config, controls.DesiredMove(), speed, jumps)
			continue
		case tracker.Grounded():
			Walk(f, e, grab.Hinder(f, e, controls.DesiredMove().Scale(speed)),
				Gait{config.Acceleration, config.StepHeight})
			_, velocity := tracker.Surface()
			movement.takeoff = takeoff{tracker.Body(), velocity.Flat()}
		default:
			movement.takeoff.ride(f, e)
			movement.takeoff.steer(f, e, grab.Hinder(f, e, controls.DesiredMove().Scale(speed)), config.AirAcceleration)
		}
		if jumps {
			jump(f, e, config.JumpHeight)
		}
	}
}

// takeJump reports whether a press and the ground have come near enough in time, and uses both up if so.
func (m *Movement) takeJump(f *world.Frame, config *Config, controls *player.Controls, tracker *ground.Tracker) bool {
	if tracker.Firm() {
		m.jumpAllowed = f.After(config.JumpGrace)
	}
	if controls.Pressed(world.Jump) {
		m.jumpWanted = f.After(config.JumpBuffer)
	}
	if f.Tick > m.jumpWanted || f.Tick > m.jumpAllowed {
		return false
	}
	m.jumpWanted = 0
	m.jumpAllowed = 0
	return true
}

// stop leaves nobody sliding for ever: a character's capsule has no friction.
func stop(f *world.Frame) {
	for e := range Movements.All(f) {
		standStill(f, e)
	}
}

func standStill(f *world.Frame, e ecs.Entity) {
	releaseKCC(f, e)
	if ground.Trackers.Get(f, e).Grounded() {
		f.Halt(e)
	}
}

func jump(f *world.Frame, e ecs.Entity, height float32) {
	body := f.Body(e)
	_, groundVelocity := ground.Trackers.Get(f, e).Surface()
	velocity := f.Physics.Velocity(body)
	velocity.Y = geom.Max(groundVelocity.Y, 0) + geom.Sqrt(2*geom.Abs(f.GravityOn(e).Y)*height)
	f.Physics.SetVelocity(body, velocity)
	leaveGround(f, e)
}

func leaveGround(f *world.Frame, e ecs.Entity) {
	ground.LeftGround.Raise(f, e)
	f.Emit(world.Event{Kind: Jumped, Entity: e, Position: f.Pose(e).Position})
}
