package enemy

import (
	"fmt"

	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/agent"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/ground"
	"tumbledown/sim/feature/monster"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/world"
)

// Chaser is how a monster walks, and the one part that it must have.
type Chaser struct {
	Speed        float32 `default:"3.5" valid:"0 to 100" range:"0 to 10" unit:"m/s" help:"How fast it walks."`
	Acceleration float32 `default:"60" valid:"1 up" range:"1 to 100" unit:"m/s²" help:"How fast it starts and stops, and how hard it is to shove."`
	TurnSpeed    float32 `default:"360" valid:"1 up" range:"30 to 720" unit:"°/s" help:"How fast it turns."`
	Patience     float32 `default:"2" valid:"0.1 up" range:"0.5 to 10" unit:"s" help:"How long it can be stuck on its way to a target before it gives up."`

	ReturnAfter ecs.Option[float32] `valid:"0.1 up" range:"5 to 120" unit:"s" help:"Stuck this long away from home, it is put back there, so that it is never out of reach."`
}

// Senses is how a monster picks a player.
type Senses struct {
	Range  float32 `default:"8" valid:"0 to 1000" range:"0 to 40" unit:"m" help:"It goes for a player who is this near, and in sight."`
	GiveUp float32 `default:"14" valid:"0 up" range:"0 to 60" unit:"m" help:"It gives up on one who is this far."`
	Guards bool    `help:"It keeps one home, and measures sight and range from there. Otherwise it measures from where it is."`
	Mercy  float32 `default:"4" valid:"0 to 600" range:"0 to 10" unit:"s" help:"It ignores a player who is down or swallowed, and for this long afterward. 0 turns that off."`
	Crowd  int32   `default:"1" valid:"0 up" range:"0 to 4" help:"It ignores a player whom this many monsters already chase. Monsters of under half its mass do not count. 0 is no limit."`
}

// Melee is a monster's blow.
type Melee struct {
	Range      float32 `default:"1.6" valid:"0.1 to 100" range:"0.5 to 4" unit:"m" help:"It swings at a target this near."`
	Stretch    float32 `valid:"0 to 100" range:"0 to 3" unit:"m" help:"Extra reach for a target that it cannot walk up to."`
	Delay      float32 `default:"0.6" valid:"0 to 600" range:"0 to 2" unit:"s" help:"From the start of the swing to the hit."`
	PushSpeed  float32 `default:"3.5" valid:"0 to 1000" range:"0 to 20" unit:"m/s" help:"The speed that the hit adds to a light body."`
	DodgeTime  float32 `default:"1" valid:"0 to 600" range:"0 to 4" unit:"s" help:"How long it steps from side to side afterward."`
	KnocksDown bool    `default:"true" help:"Whether the hit knocks its target down. If not, it shoves them, and they drop their prop."`
}

// Carrier picks up whom a monster has knocked down, and throws them.
type Carrier struct {
	HoldTime   float32 `default:"2" valid:"0.1 to 600" range:"0.5 to 6" unit:"s" help:"How long it spins with a body."`
	ThrowSpeed float32 `default:"7" valid:"0 to 1000" range:"0 to 25" unit:"m/s" help:"How fast the body leaves."`
	Care       float32 `default:"0.7" valid:"0 to 1" range:"0 to 1" help:"The share of its throws that it aims to land on floor, and not off the map."`
}

// Charger runs straight at noises.
type Charger struct {
	Hearing   float32 `default:"30" valid:"0 up" range:"0 to 60" unit:"m" help:"How far off it hears a shout. A crash carries a third as far."`
	Delay     float32 `default:"1.3" valid:"0 to 600" range:"0.5 to 3" unit:"s" help:"How long it paws the ground. A later noise turns it, in the first half."`
	Speed     float32 `default:"9" valid:"1 to 100" range:"4 to 15" unit:"m/s" help:"How fast it charges."`
	Overshoot float32 `default:"5" valid:"0 to 1000" range:"0 to 10" unit:"m" help:"How far past the noise it comes to a halt."`
	PushSpeed float32 `default:"5" valid:"0 to 1000" range:"0 to 20" unit:"m/s" help:"How fast what it meets is thrown aside."`
	DazeTime  float32 `default:"3" valid:"0 to 600" range:"0 to 10" unit:"s" help:"How long a wall dazes it."`
}

// Thief takes props out of a hoard, and runs home with them.
type Thief struct {
	Range    float32 `default:"40" valid:"0 up" range:"0 to 60" unit:"m" help:"How far off it knows of a hoard."`
	Heaviest float32 `default:"40" valid:"0 up" range:"1 to 100" unit:"kg" help:"The most that it takes."`
	Delay    float32 `default:"1.5" valid:"0 to 600" range:"0.5 to 4" unit:"s" help:"How long it leans in before it has hold."`
	Rest     float32 `default:"12" valid:"0 to 600" range:"0 to 60" unit:"s" help:"The pause after a raid, which all thieves share."`
}

// Tripper falls over what comes at its feet.
type Tripper struct {
	Radius   float32 `default:"0.8" valid:"0.01 to 100" range:"0.3 to 2" unit:"m" help:"How near to its feet a thing must come."`
	Lightest float32 `default:"4" valid:"0 up" range:"0 to 50" unit:"kg" help:"The mass of the lightest thing that trips it."`
	Speed    float32 `default:"1" valid:"0 up" range:"0 to 5" unit:"m/s" help:"How fast a thing must roll or slide, unless it is held."`
}

// Swallower eats props and players, and gains their mass.
type Swallower struct {
	Range     float32 `default:"1.7" valid:"0.1 to 100" range:"0.5 to 4" unit:"m" help:"It gapes at food that is this near."`
	Delay     float32 `default:"0.8" valid:"0 to 600" range:"0.5 to 2" unit:"s" help:"How long it gapes."`
	Heaviest  float32 `default:"80" valid:"0 up" range:"1 to 200" unit:"kg" help:"The most that it takes in one bite."`
	Capacity  float32 `default:"400" valid:"0 up" range:"100 to 1000" unit:"kg" help:"The most that it can come to weigh."`
	Fill      float32 `default:"20" valid:"0 up" range:"0 to 300" unit:"kg" help:"Once it has eaten this much and no food is near, it curls into a ball."`
	NapTime   float32 `default:"25" valid:"0 to 600" range:"0 to 60" unit:"s" help:"How long it stays round, if it is left alone."`
	Struggles int32   `default:"10" valid:"1 up" range:"1 to 30" help:"The presses of jump that get a player out."`
	KeepTime  float32 `default:"20" valid:"0 to 600" range:"0 to 60" unit:"s" help:"The longest that it keeps a player in."`
}

// The parts that a monster is made of.
var (
	Chasers = ecs.NewComponent[Chaser]("chase", "Makes it a monster, which walks after its target and back home.",
		ground.Trackers, agent.Agents)
	AllSenses  = ecs.NewComponent[Senses]("senses", "A monster's part: it goes for players that it sees.")
	Melees     = ecs.NewComponent[Melee]("melee", "A monster's part: it winds up, and hits.")
	Carriers   = ecs.NewComponent[Carrier]("carry", "A monster's part: it throws whom it has felled.", grab.Grabbers)
	Chargers   = ecs.NewComponent[Charger]("charge", "A monster's part: it runs straight at the last noise.")
	Thieves    = ecs.NewComponent[Thief]("steal", "A monster's part: it takes props from a hoard.", grab.Grabbers)
	Swallowers = ecs.NewComponent[Swallower]("swallow", "A monster's part: it eats props and players.", world.Bodies)
	Trippers   = ecs.NewComponent[Tripper]("trip",
		"A monster's part: it falls over what rolls, slides or is held low across its path.", ragdoll.Ragdollables)
)

// parts is all that one monster is made of.
type parts struct {
	chase   Chaser
	senses  ecs.Option[Senses]
	melee   ecs.Option[Melee]
	carry   ecs.Option[Carrier]
	charge  ecs.Option[Charger]
	steal   ecs.Option[Thief]
	trip    ecs.Option[Tripper]
	swallow ecs.Option[Swallower]
}

// gather reads a monster's parts. Those that an enemy has as components take the place of its config's.
func (p *parts) gather(f *world.Frame, e ecs.Entity) {
	if enemy := Enemies.Get(f, e); enemy != nil {
		*p = Configs.Of(f, enemy.Config).parts()
	}
	if chase := Chasers.Get(f, e); chase != nil {
		p.chase = *chase
	}
	fit(&p.senses, AllSenses.Get(f, e))
	fit(&p.melee, Melees.Get(f, e))
	fit(&p.carry, Carriers.Get(f, e))
	fit(&p.charge, Chargers.Get(f, e))
	fit(&p.steal, Thieves.Get(f, e))
	fit(&p.trip, Trippers.Get(f, e))
	fit(&p.swallow, Swallowers.Get(f, e))
}

func fit[T any](slot *ecs.Option[T], part *T) {
	if part != nil {
		*slot = ecs.Some(*part)
	}
}

func (p *parts) list() monster.Parts {
	return monster.Parts{
		Melee: p.melee.Set, Carry: p.carry.Set, Charge: p.charge.Set,
		Steal: p.steal.Set, Trip: p.trip.Set, Swallow: p.swallow.Set,
	}
}

// adviseParts advises on a part that is on no monster.
func adviseParts(kinds ...ecs.Kind) (advice []world.Check) {
	for _, kind := range kinds {
		advice = append(advice, world.Check{Kind: kind, Test: func(f *world.Frame, e ecs.Entity) error {
			if !minds.Has(f, e) {
				return fmt.Errorf(`its %q does nothing: a monster needs "chase" too`, kind.Name())
			}
			return nil
		}})
	}
	return advice
}
