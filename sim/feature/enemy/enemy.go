// Package enemy is a monster that hunts the players near its home, knocks them down, and throws them.
// It imports monster, player, ground, agent, movement, ragdoll, grab, jumppad and attack. No feature imports it.
package enemy

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/agent"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/jumppad"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Config is how the enemy behaves.
type Config struct {
	AggroRange   float32 `default:"10" valid:"0 up" range:"0 to 40" unit:"m" help:"It goes for a player who is this near its home, and in sight from there."`
	DeaggroRange float32 `default:"16" valid:"0 up" range:"0 to 60" unit:"m" help:"It gives up on one who is this far from its home."`
	Speed        float32 `default:"3.5" valid:"0 to 100" range:"0 to 10" unit:"m/s" help:"How fast it walks."`
	Acceleration float32 `default:"60" valid:"1 up" range:"1 to 100" unit:"m/s²" help:"How fast it starts and stops, and how hard it is to shove."`
	TurnSpeed    float32 `default:"360" valid:"1 up" range:"30 to 720" unit:"°/s" help:"How fast it turns."`
	AttackRange  float32 `default:"1.6" valid:"0.1 to 100" range:"0.5 to 4" unit:"m" help:"It swings at a target this near."`
	AttackDelay  float32 `default:"0.5" valid:"0 up" range:"0 to 2" unit:"s" help:"From the start of the swing to the hit."`
	PushSpeed    float32 `default:"5" valid:"0 to 1000" range:"0 to 20" unit:"m/s" help:"What the hit adds to a light body."`
	DodgeTime    float32 `default:"1" valid:"0 up" range:"0 to 4" unit:"s" help:"How long it steps from side to side."`
	HoldTime     float32 `default:"2" valid:"0.1 up" range:"0.5 to 6" unit:"s" help:"How long it spins with a body."`
	ThrowSpeed   float32 `default:"10" valid:"0 to 1000" range:"0 to 25" unit:"m/s" help:"How fast the body leaves."`
	Patience     float32 `default:"2" valid:"0.1 up" range:"0.5 to 10" unit:"s" help:"How long it keeps at a target that it gets no nearer to, and then leaves it be."`

	ReturnAfter ecs.Option[float32] `valid:"0.1 up" range:"5 to 120" unit:"s" help:"Stuck this long away from home, it is put back there, so that it is never out of reach."`
}

// State is what the enemy is doing.
type State uint8

// The states.
const (
	Idle State = iota
	Chase
	Attack
	Fetch
	Hold
	Dodge
	Return
)

// Words returns what the states are called.
func (State) Words() []string {
	return []string{"idle", "chase", "attack", "fetch", "hold", "dodge", "return"}
}

// Enemy makes its entity a monster to be thrown off the map.
type Enemy struct {
	Config world.Config[Config] `default:"enemy" help:"How it behaves."`

	state      State                 `help:"What it is doing."`
	since      world.Tick            `help:"The tick at which it began that."`
	target     ecs.Entity            `help:"The player that it is after."`
	home       ecs.Option[geom.Vec3] `unit:"m" help:"Where it stood on its first tick."`
	heading    geom.Vec3             `help:"The way to its next waypoint in this tick, as a share of its speed."`
	dropping   bool                  `help:"That way is over an edge, on purpose."`
	stuckTicks world.Tick            `unit:"ticks" help:"How long it has got nowhere."`
	shunned    ecs.Entity            `help:"A player that it could not reach."`
	shunUntil  world.Tick            `help:"The tick from which it tries that one again."`

	strandedTicks world.Tick `unit:"ticks" help:"How long it has stood still away from home."`
	strandedAt    geom.Vec3  `show:"no"`
}

// State returns what the enemy is doing, and the tick at which it began.
func (e *Enemy) State() (State, world.Tick) { return e.state, e.since }

// Configs and components.
var (
	Configs = world.NewConfigs[Config]("enemy", "How the enemy behaves.")
	Enemies = ecs.NewComponent[Enemy]("enemy", "Hunts players. The objective is to throw it off the map.",
		ground.Trackers, agent.Agents, grab.Grabbers)
)

// System runs each enemy, and completes the objective when the last has died.
var System = world.System{
	Name: "enemy", Help: "Runs each enemy, and completes the objective when the last has died.",
	Run: run, Stop: stop,
	Components: []ecs.Kind{Enemies, Chasers, AllSenses, Melees, Carriers, Chargers, Thieves, Trippers, Swallowers},
	Configs:    []world.ConfigKind{Configs},
	Handlers:   append(monster.Handlers(Enemies), agent.MoveAgent.Handle(headFor), world.OnRemove(Enemies, giveUp)),
}

// brain is one enemy in one tick.
type brain struct {
	*Enemy
	f      *world.Frame
	self   ecs.Entity
	config *Config
}

func run(f *world.Frame) {
	for e, enemy := range Enemies.All(f) {
		b, body := brain{enemy, f, e, Configs.Of(f, enemy.Config)}, f.Body(e)
		if !enemy.home.Set {
			enemy.home = ecs.Some(f.Pose(e).Position)
		}
		if !f.Physics.Enabled(body) || f.Physics.Motion(body) != physics.Dynamic || jumppad.InFlight(f, e) {
			b.become(Return) // which is what it does once it is back on its feet
		} else {
			b.become(b.think())
			b.returnIfStranded()
		}
		enemy.heading = geom.Vec3{}
		enemy.dropping = false
	}
}

func (b brain) become(state State) {
	if state == b.state {
		return
	}
	if b.state == Hold {
		grab.DropHeld.Raise(b.f, b.self)
	}
	if state == Idle || state == Return {
		b.target = 0
	}
	b.state = state
	b.since = b.f.Tick
	b.stuckTicks = 0
}

// stop keeps an enemy whose system is switched off from sliding away: its capsule has no friction.
func stop(f *world.Frame) {
	for e := range Enemies.All(f) {
		giveUp(f, e)
	}
}

func giveUp(f *world.Frame, e ecs.Entity) {
	brain{Enemy: Enemies.Get(f, e), f: f, self: e}.become(Return)
	f.Halt(e)
}
