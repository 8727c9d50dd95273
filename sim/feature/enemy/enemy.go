// Package enemy is the monster, whose fall off the map is the objective. It stands its
// ground and watches the nearest player. It imports player, ground and movement.
package enemy

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/movement"
	"tumbledown/sim/feature/objective"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Config is how the enemy behaves.
type Config struct {
	AggroRange   float32 `default:"10" valid:"0 up" range:"0 to 40" unit:"m" help:"It watches the nearest player within this distance."`
	TurnSpeed    float32 `default:"180" valid:"0 up" range:"0 to 720" unit:"°/s" help:"How fast it turns to face them."`
	Acceleration float32 `default:"60" valid:"0 up" range:"0 to 100" unit:"m/s²" help:"How hard it digs in when it is pushed."`
}

// State is what the enemy is doing.
type State uint8

// Words returns what the states are called.
func (State) Words() []string { return []string{"idle"} }

// Enemy makes its entity a monster to be thrown off the map.
type Enemy struct {
	Config world.Config[Config] `default:"enemy" help:"How it behaves."`

	state State `help:"What it is doing."`
}

// State returns what the enemy is doing.
func (e *Enemy) State() State { return e.state }

// Configs and components.
var (
	Configs = world.NewConfigs[Config]("enemy", "How the enemy behaves.")
	Enemies = ecs.NewComponent[Enemy]("enemy", "The objective is to throw it off the map.", ground.Trackers)
)

// Death is the signal that ends an enemy.
var Death = world.NewSignal[ecs.Entity]()

// System runs each enemy, and completes the objective when the last has died.
var System = world.System{
	Name: "enemy", Help: "Runs each enemy, and completes the objective when the last has died.",
	Run:        run,
	Components: []ecs.Kind{Enemies},
	Configs:    []world.ConfigKind{Configs},
	Handlers:   []world.Handler{Death.Handle(die)},
}

func run(f *world.Frame) {
	for e, enemy := range Enemies.All(f) {
		if body := f.Body(e); !ground.Trackers.Get(f, e).Grounded() || !f.Physics.Enabled(body) || f.Physics.Motion(body) != physics.Dynamic {
			continue
		}
		config := Configs.Of(f, enemy.Config)
		movement.Walk(f, e, geom.Vec3{}, config.Acceleration)
		if target := nearestPlayer(f, e, config.AggroRange); target != 0 {
			turnToward(f, e, f.Center(target), config.TurnSpeed)
		}
	}
}

func nearestPlayer(f *world.Frame, e ecs.Entity, within float32) (nearest ecs.Entity) {
	for avatar, p := range player.Players.All(f) {
		if distance := f.Center(avatar).Distance(f.Center(e)); p.Number() >= 0 && distance < within && !f.Blocked(f.Center(e), f.Center(avatar)) {
			nearest, within = avatar, distance
		}
	}
	return nearest
}

func turnToward(f *world.Frame, e ecs.Entity, point geom.Vec3, speed float32) {
	const nearEnough = geom.Degree // so that it can fall asleep
	pose := f.Pose(e)
	yaw, _ := geom.YawPitch(pose.Orientation.Forward())
	wanted, _ := geom.YawPitch(point.Sub(pose.Position))
	if turn, most := geom.WrapAngle(wanted-yaw), float32(speed*(geom.Degree*world.Dt)); geom.Abs(turn) > nearEnough {
		pose.Orientation = geom.AxisAngle(geom.Up(1), yaw+geom.Clamp(turn, -most, most))
		f.Physics.SetPose(f.Body(e), pose)
	}
}

func die(f *world.Frame, e ecs.Entity) {
	if Enemies.Len(f) == 1 {
		objective.Complete.Raise(f, objective.Win{Entity: e, Message: "The monster is off the map!"})
	}
	f.Destroy(e)
}
