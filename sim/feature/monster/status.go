package monster

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// State is what a monster is doing.
type State uint8

// The states. A tell is one that shows what comes next, which happens at [Status.Until].
const (
	Idle   State = iota // it stands at home and watches
	Chase               // it walks to its Target
	Attack              // a tell: it winds up a blow
	Fetch               // it walks to a Target that it has knocked down
	Hold                // a tell: it spins with its Target, and then throws
	Dodge               // it steps from side to side
	Return              // it walks home

	Down    // it is a ragdoll
	Stunned // it stands and does nothing: see [Stun]
	Held    // somebody carries it, and it is not limp
	Thrown  // it flies out of somebody's hands, and is limp once it has hit something

	Paw    // a tell: it will charge along its Way
	Charge // it runs along its Way, and cannot stop
	Skid   // it slides to a halt, or has run out of floor
	Dazed  // it has run into a wall

	Raid  // it runs to a hoard, for its Target
	Reach // a tell: it leans into the hoard, and then hauls its Target out
	Flee  // it runs home with its Target

	Gape // a tell: it will swallow its Target
	Gulp // it has just snapped its mouth shut
	Full // it is round, and rolls
)

// Words returns what the states are called.
func (State) Words() []string {
	return []string{
		"idle", "chase", "attack", "fetch", "hold", "dodge", "return", "down", "stunned", "held", "thrown",
		"paw", "charge", "skid", "dazed", "raid", "reach", "flee", "gape", "gulp", "full",
	}
}

// Status is what anyone can ask of any monster. Only the monster's own feature changes it.
type Status struct {
	State  State      `help:"What it is doing."`
	Since  world.Tick `help:"The tick at which it began that."`
	Until  world.Tick `help:"The tick at which that is to end, or 0 if that is not known."`
	Target ecs.Entity `help:"Whom or what it is after."`
	Way    geom.Vec3  `help:"The horizontal direction of its charge."`
	Range  float32    `unit:"m" help:"How far its blow, its bite or its charge goes."`
	Home   geom.Vec3  `unit:"m" help:"Where it rests."`
	Eaten  float32    `unit:"kg" help:"What it has swallowed, which is a part of its body's mass."`
	Round  bool       `help:"Its collider is a ball, which rolls and can be grabbed."`
	Has    Parts      `help:"What it is made of."`
}

// Parts says which parts a monster has, and so how it is beaten.
type Parts struct {
	Melee   bool `help:"It has a melee component, or is an enemy."`
	Carry   bool `help:"It has a carry component, or is an enemy."`
	Charge  bool `help:"It has a charge component."`
	Steal   bool `help:"It has a steal component."`
	Trip    bool `help:"It has a trip component."`
	Swallow bool `help:"It has a swallow component."`
}

// Progress returns how much of a state that has an end is over, from 0 to 1.
func (s *Status) Progress(now world.Tick) float32 {
	if s.Until <= s.Since {
		return 0
	}
	return geom.Clamp(float32(now-s.Since)/float32(s.Until-s.Since), 0, 1)
}

// Stunning is what [Stun] carries.
type Stunning struct {
	Entity  ecs.Entity
	Seconds float32
}

// Stun is the signal that has a monster do nothing for at least so long, limp if it can be.
var Stun = world.NewSignal[Stunning]()

// Meal is what a prop or a player has while it is inside a monster. Its body is off, and follows that monster: a prop
// at its middle, and a player upright with their feet at its lowest point.
type Meal struct {
	By       ecs.Entity `help:"The monster that it is in."`
	Since    world.Tick `help:"The tick at which it was swallowed."`
	Mass     float32    `unit:"kg" help:"What it added to that monster."`
	Struggle float32    `help:"How near a player is to getting out by pressing jump, from 0 to 1."`
}

// The components of what monsters prey on.
var (
	Meals  = ecs.NewState[Meal]("swallowed", "It is inside a monster.", world.Bodies)
	Hoards = ecs.NewComponent[struct{}]("hoard", "Monsters steal the props in its trigger, or in those below it.")
)

// The events. Their Entity is the monster.
var (
	// Rammed comes once for each thing that a charge meets, which is its Other. A wall's has Active false.
	Rammed = world.NewPredictedEvent("rammed")
	// Stole comes as the loot, its Other, reaches the thief's hands.
	Stole = world.NewPredictedEvent("stole")
	// Tripped has what it fell over for its Other.
	Tripped = world.NewPredictedEvent("tripped")
	// Swallowed and SpatOut have the prop or the player for their Other.
	Swallowed = world.NewPredictedEvent("swallowed")
	SpatOut   = world.NewPredictedEvent("spat_out")
)
