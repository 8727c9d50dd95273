// Package climb is the game of the climb. The only way off each crag is a lift, roped to a bucket that the players
// must make the heavier, while the crag tumbles down. It imports player, ground, movement, ragdoll, grab, attack,
// monster, agent, fall, breakable and objective.
package climb

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/attack"
	"tumbledown/sim/feature/fall"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// The size of a climb.
const (
	Length = 6 // crags
	Tiers  = 5
	Ropes  = 3 // at the start

	countedPlayers = 4 // the most that make the lift heavier
	maxCargo       = 32
)

// Config is the numbers of a crag.
type Config struct {
	BaseWeight     float32 `default:"80" valid:"0 to 10000" range:"0 to 200" unit:"kg" help:"What the lift outweighs the bucket by for each player, before the crag's number counts."`
	CragWeight     float32 `default:"30" valid:"0 to 10000" range:"0 to 100" unit:"kg" help:"What each crag of the climb adds to base_weight."`
	TierStep       float32 `default:"0.1" valid:"0 to 10" range:"0 to 0.5" help:"How much heavier each tier is, as a share of the first."`
	PropShare      float32 `default:"0.4" valid:"0 to 10" range:"0 to 1" help:"What the loose props weigh, as a share of the lift."`
	MonsterShare   float32 `default:"1.3" valid:"0 to 10" range:"0 to 3" help:"The least that the monsters weigh, as a share of the lift."`
	ReturnTime     float32 `default:"20" valid:"0 up" range:"0 to 60" unit:"s" help:"Until a monster that fell comes back."`
	EscapeTime     float32 `default:"25" valid:"0 up" range:"0 to 60" unit:"s" help:"Until a monster climbs out of the bucket, if it is not hit or pinned."`
	LoneEscapeTime float32 `default:"40" valid:"0 up" range:"0 to 60" unit:"s" help:"The escape_time when there is only one player."`
	PinMass        float32 `default:"20" valid:"0 up" range:"0 to 100" unit:"kg" help:"What must lie on a monster to keep it in the bucket."`
	LimpTime       float32 `default:"20" valid:"0 up" range:"0 to 60" unit:"s" help:"How long a player who fell lies in the bucket."`
	CalmTime       float32 `default:"180" valid:"0 up" range:"0 to 600" unit:"s" help:"Until the slabs start to fall."`
	SlabTime       float32 `default:"6" valid:"0.1 up" range:"1 to 20" unit:"s" help:"From one slab to the next."`
	Slabs          int32   `default:"30" valid:"1 to 10000" range:"1 to 60" help:"How many fall before the lift does."`
	TierCost       int32   `default:"7" valid:"0 to 1000" range:"0 to 10" help:"How many slabs sooner each higher tier starts to crumble."`
	FallCost       int32   `default:"3" valid:"0 to 1000" range:"0 to 10" help:"The slabs that a fall costs, a player's or a monster's."`
	RideSpeed      float32 `default:"2" valid:"0.1 to 20" range:"1 to 5" unit:"m/s" help:"How fast the lift rises."`
	RideTime       float32 `default:"11" valid:"1 to 600" range:"3 to 20" unit:"s" help:"How long it rises."`
}

// Phase is how far a crag has got.
type Phase uint8

// The phases.
const (
	Loading Phase = iota // the brake is on
	Riding
	Ended // the whole climb has
)

// Words returns what the inspector calls them.
func (Phase) Words() []string { return []string{"loading", "riding", "ended"} }

// Result is how a climb has ended.
type Result uint8

// The results.
const (
	Open Result = iota
	Won
	LiftFell
	OutOfRope
)

// Words returns what the inspector calls them.
func (Result) Words() []string { return []string{"open", "won", "the lift fell", "out of rope"} }

// String returns "won", "lost", or nothing for a climb that goes on.
func (r Result) String() string { return [...]string{"", "won", "lost", "lost"}[r] }

// visit is a crag that a party has been to.
type visit struct{ stage int32 }

// party is what goes from crag to crag.
type party struct {
	seed    uint64                  `help:"What picks the crags, and all that varies in them."`
	tier    int32                   `help:"From 1."`
	number  int32                   `help:"Which crag of the climb this is, from 1."`
	ropes   int32                   `help:"How many more friends may be left behind."`
	ticks   world.Tick              `unit:"ticks" help:"How long the crags before this one took."`
	visited [Length + 1]visit       `show:"no"`
	cargo   [maxCargo]world.Prefab  `help:"What came up with the lift."`
	tallies [world.MaxPlayers]Tally `show:"no"`
	edited  bool                    `show:"no"`
}

// state is the climb as it stands. It is on the lift.
type state struct {
	arrived party `help:"The party as it came to this crag."`
	plan    Plan  `help:"What the seed picked for this crag."`

	tallies [world.MaxPlayers]Tally `show:"no"`
	phase   Phase                   `help:"How far the crag has got."`
	result  Result                  `help:"How the climb has ended."`
	clock   world.Tick              `unit:"ticks" help:"How long players have been on this crag."`
	since   world.Tick              `unit:"ticks" help:"The clock when the phase began."`
	ropes   int32                   `help:"How many more friends may be left behind."`
	bucket  ecs.Entity              `help:"The lift's counterweight."`
	lip     geom.Pose               `show:"no"` // where the bucket hangs at rest
	dock    geom.Pose               `show:"no"` // and the lift
	sway    float32                 `unit:"m" help:"How far the bucket swings to each side."`
	choices [2]Plan                 `show:"no"`
	scales  scales                  `help:"What is in the bucket, and on the lift."`
	decay   decay                   `help:"How far the crag has crumbled."`
	stock   stock                   `help:"The monsters and props that it has been given."`
}

var (
	// Configs is the type of config that holds the [Config].
	Configs = world.NewConfigs[Config]("climb", "The weights and times of a crag.")
	states  = ecs.NewState[state]("climbing", "The climb as it stands.", Crags)
)

// The events.
var (
	// CragStarted has the crag's name as its Text.
	CragStarted = world.NewSyncedEvent("crag_started")
	// LiftRose is the freeing of the brake. Its Entity is who kicked it, and its Text the crag's name.
	LiftRose = world.NewSyncedEvent("lift_rose")
	// ClimbEnded has "won" or "lost" as its Text.
	ClimbEnded = world.NewSyncedEvent("climb_ended")
)

// System runs a climb, or one crag by itself.
var System = world.System{
	Name: "climb", Help: "Weighs the bucket against the lift, stocks the crag, and tumbles it down.",
	Run: run,
	Components: []ecs.Kind{
		Starts, Crags, Places, Dens, Stashes, Finds, Slabs, Golds, states, inmates, handlings, supplies, tumbles,
	},
	Configs: []world.ConfigKind{Configs},
	Handlers: []world.Handler{
		world.OnAdd(Crags, bakeEarly),
		inClimb(world.Joining, crag.welcome), inClimb(world.Spawned, crag.adapt), inClimb(fall.Fell, crag.catch),
		inClimb(attack.Landing, crag.kickBrake), inClimb(ragdoll.KnockedDown, crag.knockedDown),
		inClimb(world.Editing, crag.noteEdit), inClimb(world.Rewound, crag.noteRewind),
	},
	Checks: []world.Check{{Kind: Starts, Test: checkStart}},
	Advice: []world.Check{{Kind: Crags, Test: adviseCrag}, {Kind: Places, Test: advisePlace},
		{Kind: Dens, Test: adviseMarker}, {Kind: Stashes, Test: adviseStash}},
}

// crag is the climb in one tick.
type crag struct {
	*state
	f      *world.Frame
	lift   ecs.Entity
	config *Config
}

func current(f *world.Frame) (crag, bool) {
	for lift, s := range states.All(f) {
		return crag{s, f, lift, Configs.Main(f)}, true
	}
	return crag{}, false
}

// inClimb returns a handler that does nothing in other levels.
func inClimb[T any](signal *world.Signal[T], handle func(crag, T)) world.Handler {
	return signal.Handle(func(f *world.Frame, value T) {
		if c, on := current(f); on {
			handle(c, value)
		}
	})
}

// noteEdit keeps that in the frame, so that whoever joins later knows of it too.
func (c crag) noteEdit(request *world.EditRequest) {
	if request.Err == nil {
		c.arrived.edited = true
	}
}

func (c crag) noteRewind(struct{}) { c.arrived.edited = true }

func run(f *world.Frame) {
	c, on := current(f)
	if !on {
		begin(f)
		return
	}
	if player.Count(f) > 0 { // An empty room waits for its players.
		c.clock++
	}
	c.noteHandling()
	c.weigh()
	switch c.phase {
	case Loading:
		c.keepInmates()
		c.restock()
		c.swing()
		c.crumble()
	case Riding:
		c.ride()
	case Ended:
		c.keepInmates()
	}
	dropTumbling(f)
}

func (c crag) enter(phase Phase) {
	c.phase = phase
	c.since = c.clock
}
