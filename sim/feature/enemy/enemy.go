// Package enemy is how monsters behave. Each is a mix of parts, which are components, and the component "enemy" is one
// such mix. It imports monster, player, ground, agent, movement, ragdoll, grab, jumppad, attack and ping.
// No feature imports it: they ask package monster.
package enemy

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/agent"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Config is how the enemy behaves.
type Config struct {
	AggroRange    float32 `default:"10" valid:"0 up" range:"0 to 40" unit:"m" help:"It goes for a player who is this near its home, and in sight from there."`
	DeaggroRange  float32 `default:"16" valid:"0 up" range:"0 to 60" unit:"m" help:"It gives up on one who is this far from its home."`
	Speed         float32 `default:"3.5" valid:"0 to 100" range:"0 to 10" unit:"m/s" help:"How fast it walks."`
	Acceleration  float32 `default:"60" valid:"1 up" range:"1 to 100" unit:"m/s²" help:"How fast it starts and stops, and how hard it is to shove."`
	TurnSpeed     float32 `default:"360" valid:"1 up" range:"30 to 720" unit:"°/s" help:"How fast it turns."`
	AttackRange   float32 `default:"1.6" valid:"0.1 to 100" range:"0.5 to 4" unit:"m" help:"It swings at a target this near."`
	AttackStretch float32 `valid:"0 to 100" range:"0 to 3" unit:"m" help:"Extra reach for a target that it cannot walk up to."`
	AttackDelay   float32 `default:"0.5" valid:"0 up" range:"0 to 2" unit:"s" help:"From the start of the swing to the hit."`
	PushSpeed     float32 `default:"5" valid:"0 to 1000" range:"0 to 20" unit:"m/s" help:"The speed that the hit adds to a light body."`
	DodgeTime     float32 `default:"1" valid:"0 up" range:"0 to 4" unit:"s" help:"How long it steps from side to side."`
	HoldTime      float32 `default:"2" valid:"0.1 up" range:"0.5 to 6" unit:"s" help:"How long it spins with a body."`
	ThrowSpeed    float32 `default:"10" valid:"0 to 1000" range:"0 to 25" unit:"m/s" help:"How fast the body leaves."`
	Patience      float32 `default:"2" valid:"0.1 up" range:"0.5 to 10" unit:"s" help:"How long it can be stuck on its way to a target before it gives up."`

	ReturnAfter ecs.Option[float32] `valid:"0.1 up" range:"5 to 120" unit:"s" help:"Stuck this long away from home, it is put back there, so that it is never out of reach."`
	RageTime    ecs.Option[float32] `valid:"0.1 to 3600" range:"5 to 30" unit:"s" help:"If it is kicked or shoved while down, it springs up enraged. One kick cannot fell it until it has gone this long without one."`
}

// State is what a monster is doing.
type State = monster.State

// The states that an [Enemy] shows.
const (
	Idle   = monster.Idle
	Chase  = monster.Chase
	Attack = monster.Attack
	Fetch  = monster.Fetch
	Hold   = monster.Hold
	Dodge  = monster.Dodge
	Return = monster.Return
)

// Enemy makes its entity a monster that guards its home: a chase, senses, a melee and a carry, all from one config.
type Enemy struct {
	Config world.Config[Config] `default:"enemy" help:"How it behaves."`

	state  State                 `help:"What it is doing. While it is knocked down, this reads return."`
	since  world.Tick            `help:"The tick at which it began that."`
	target ecs.Entity            `help:"The player that it is after."`
	home   ecs.Option[geom.Vec3] `unit:"m" help:"Where it stood on its first tick."`
}

// State returns what the enemy is doing, and the tick at which it began.
func (e *Enemy) State() (State, world.Tick) { return e.state, e.since }

// Configs and components.
var (
	Configs = world.NewConfigs[Config]("enemy", "How the enemy behaves.")
	Enemies = ecs.NewComponent[Enemy]("enemy", "Hunts players. The objective is to throw it off the map.",
		ground.Trackers, agent.Agents, grab.Grabbers)
)

// parts returns the mix that a config stands for. It has no mercy, and takes no care where it throws.
func (c *Config) parts() parts {
	return parts{
		chase:  Chaser{c.Speed, c.Acceleration, c.TurnSpeed, c.Patience, c.ReturnAfter},
		senses: ecs.Some(Senses{Range: c.AggroRange, GiveUp: c.DeaggroRange, Guards: true}),
		melee:  ecs.Some(Melee{c.AttackRange, c.AttackStretch, c.AttackDelay, c.PushSpeed, c.DodgeTime, true}),
		carry:  ecs.Some(Carrier{HoldTime: c.HoldTime, ThrowSpeed: c.ThrowSpeed}),
	}
}

// show copies what levels and scripts watch.
func (e *Enemy) show(now world.Tick, status *monster.Status) {
	state := status.State
	if state == monster.Down {
		state = Return
	}
	if state != e.state {
		e.state = state
		e.since = now
	}
	e.target = status.Target
	e.home = ecs.Some(status.Home)
}
