// Package ragdoll knocks characters down and stands them up again. While one is down, its
// own body is off and follows the hips of a ragdoll. It imports player and ground.
package ragdoll

import (
	"errors"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Config is how a character falls and gets up.
type Config struct {
	Prefab           world.Prefab `default:"player_ragdoll" help:"The limbs that take its place."`
	DownTime         float32      `default:"3" valid:"0 up" range:"0 to 15" unit:"s" help:"How long it stays down, not counting while it is carried."`
	StruggleCut      float32      `default:"0.3" valid:"0 up" range:"0 to 2" unit:"s" help:"What a jump press takes off that time."`
	StruggleCooldown float32      `default:"0.2" valid:"0 up" range:"0 to 1" unit:"s" help:"The least time between presses that count."`
	EscapeTime       float32      `default:"3" valid:"0 up" range:"0 to 10" unit:"s" help:"How long it must struggle to get out of a carrier's hands."`
	ImpactSpeed      float32      `default:"8" valid:"0 up" range:"0 to 30" unit:"m/s" help:"A body that comes at it faster than this knocks it down."`
	Topple           float32      `default:"200" valid:"0 to 3600" range:"0 to 720" unit:"°/s" help:"The spin with which a blow turns it over."`

	KnockdownMomentum ecs.Option[float32] `valid:"0 up" range:"0 to 600" unit:"kg·m/s" help:"The momentum that hits must add up to within half a second to knock it down. With null, any kick does, and any body faster than impact_speed."`
	WakeTime          ecs.Option[float32] `valid:"0 up" range:"0 to 30" unit:"s" help:"How long it can be carried in one knockdown, before it wakes and wrenches free. With null, for ever."`
}

// Ragdollable lets its entity be knocked down.
type Ragdollable struct {
	Config world.Config[Config] `default:"ragdoll" help:"How it falls and gets up."`

	braced float32 `unit:"kg·m/s" help:"A temporary knockdown_momentum, used if it is above the config's."`
}

// Owner is what a character has while it is down.
type Owner struct {
	ragdoll      ecs.Entity `help:"The root that owns its limbs."`
	hips         ecs.Entity `help:"The limb that it follows."`
	ticksLeft    world.Tick `unit:"ticks" help:"Until it gets up."`
	carried      bool       `help:"Somebody holds a limb, so it stays down."`
	nextStruggle world.Tick `help:"The first tick at which a jump press counts again."`
	struggled    world.Tick `unit:"ticks" help:"How long it has struggled while carried."`

	keptUntil world.Tick             `help:"The tick before which nothing wakes it or gets it up."`
	wakeTicks ecs.Option[world.Tick] `unit:"ticks" help:"For how much longer it can be carried."`

	strugglesUntil world.Tick `show:"no"` // the tick at which its last press wears off
	borneTicks     world.Tick `show:"no"` // for which something has held it up, up to settleTicks
	fallSpeed      float32    `show:"no"` // m/s, in the last tick
}

// Limb is a part of a ragdoll.
type Limb struct {
	character ecs.Entity `help:"Whose limb it is."`
}

// Configs and components.
var (
	Configs      = world.NewConfigs[Config]("ragdoll", "How characters fall and get up.", presets...)
	Ragdollables = ecs.NewComponent[Ragdollable]("ragdollable", "Can be knocked down.", world.Bodies)
	Owners       = ecs.NewState[Owner]("ragdoll_owner", "It is down.", Ragdollables)
	Roots        = ecs.NewComponent[struct{}]("ragdoll", "The root of a ragdoll, which owns its limbs.")
	Limbs        = ecs.NewComponent[Limb]("limb",
		"A part of a ragdoll. The first with no joints is the hips.", world.Bodies)
)

// Request is what the signals of this package carry.
type Request struct {
	Character ecs.Entity
	Active    bool
	Blow      geom.Vec3 // the way that it is struck, which it topples toward; may be zero
}

// The signals.
var (
	// SetRagdoll knocks a character down, or stands it up. It ignores what cannot
	// be a ragdoll, and a request for the state that already holds.
	SetRagdoll = world.NewSignal[Request]()
	// SetCarried says whether somebody holds one of a character's limbs.
	SetCarried = world.NewSignal[Request]()
	// Escaped is raised for a character that has struggled out of its carrier's hands.
	Escaped = world.NewSignal[ecs.Entity]()
	// KnockedDown is raised once a character is down.
	KnockedDown = world.NewSignal[ecs.Entity]()
)

// Changed is the event for going down or getting up.
var Changed = world.NewSyncedEvent("ragdoll_changed")

// System keeps each fallen character at its hips, and stands it up when its time is over and it has landed.
var System = world.System{
	Name: "ragdoll", Help: "Knocks characters down, and stands them up again.",
	Run: lieDown, Stop: standAllUp,
	Components: []ecs.Kind{Ragdollables, Owners, Roots, Limbs, reelings},
	Passable:   []ecs.Kind{Ragdollables, Limbs},
	Configs:    []world.ConfigKind{Configs},
	Handlers: []world.Handler{
		SetRagdoll.Handle(setRagdoll), SetCarried.Handle(setCarried), world.Edited.Handle(followEdit),
		world.Tracked.Handle(followTrack), Knock.Handle(knock), KeepDown.Handle(keepDown), Linger.Handle(linger),
		Brace.Handle(brace), world.OnRemove(Owners, standUp),
	},
	Checks: []world.Check{Configs.Rule(checkPrefab)},
}

func checkPrefab(f *world.Frame, config *Config) error {
	template, root := f.Library().Template(config.Prefab)
	for limb := range Limbs.All(template) {
		if Roots.Has(template, root) && !world.Bodies.Has(template, root) && len(world.Joints.Of(template, limb)) == 0 {
			return nil
		}
	}
	return errors.New(`a ragdoll's prefab needs a root with "ragdoll" and no body, ` +
		`and a "limb" with no joints for its hips`)
}

// TimeLeft returns how many seconds the character has yet to lie, and whether that time is stopped.
func (o *Owner) TimeLeft() (seconds float32, carried bool) {
	return o.ticksLeft.Seconds(), o.carried
}

func setCarried(f *world.Frame, request Request) {
	if owner := Owners.Get(f, request.Character); owner != nil {
		owner.carried = request.Active
	}
}

func standAllUp(f *world.Frame) {
	for character := range Owners.All(f) {
		Owners.Remove(f, character)
	}
}
