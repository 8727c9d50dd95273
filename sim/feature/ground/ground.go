// Package ground tracks what an entity stands on, and where to put it back if it falls off the map.
// It imports no other feature.
package ground

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Config says what counts as ground.
type Config struct {
	MaxSlope    float32 `default:"50" valid:"0 to 89" range:"0 to 89" unit:"°" help:"A steeper contact is a wall. If the entity has movement, movement.max_slope overrides this."`
	Grace       float32 `default:"0.05" valid:"0 to 60" range:"0 to 0.5" unit:"s" help:"How long it stays grounded after its last contact."`
	SafeSpacing float32 `default:"0.5" valid:"0 up" range:"0 to 5" unit:"m" help:"How far it moves before it saves a new safe spot."`
	SafeRadius  float32 `default:"0.8" valid:"0 to 100" range:"0 to 3" unit:"m" help:"A safe spot has static ground this far all round."`
}

// Tracker knows whether its entity is on the ground.
type Tracker struct {
	Config world.Config[Config] `default:"ground" help:"What counts as ground."`

	grounded bool       `help:"It stands on something, or did a moment ago."`
	airTicks int32      `unit:"ticks" help:"Since it last touched ground."`
	normal   geom.Vec3  `default:"[0,1,0]" help:"Of the ground that it last touched."`
	velocity geom.Vec3  `unit:"m/s" help:"Of the ground under it."`
	safeSpot geom.Vec3  `unit:"m" help:"Where it comes back after a fall."`
	standIn  ecs.Entity `help:"Its ragdoll's hips, whose contacts count while it is down."`

	borneTicks int32               `show:"no"` // for which its ground has been held up, up to firmTicks
	approach   geom.Vec3           `show:"no"` // its velocity in its last tick in the air
	maxSlope   ecs.Option[float32] `show:"no"` // in place of the config's
	body       physics.BodyID      `show:"no"` // that it last stood on
	foothold   physics.Touch       `show:"no"` // takes the place of its contacts for one tick
	onStep     bool                `show:"no"` // that has happened in this tick
}

// Configs and components.
var (
	Configs = world.NewConfigs[Config]("ground", "What counts as ground.",
		world.Preset{Name: "enemy_ground"}, world.Preset{Name: "prop_ground"},
		world.Preset{Name: "monster_ground", JSON: `{"grace": 0.2}`}) // so that a kick does not take it off its feet
	Trackers = ecs.NewComponent[Tracker]("ground_tracker",
		"Knows what it stands on, and comes back after a fall.", world.Bodies)
)

// Landed is the event for coming down on the ground from a jump or a fall.
var Landed = world.NewPredictedEvent("landed")

// LeftGround is the signal for a jump: the entity is in the air at once, with no grace.
var LeftGround = world.NewSignal[ecs.Entity]()

// Handover names the body that takes an entity's tracker over. With no StandIn, it hands it back.
type Handover struct{ Entity, StandIn ecs.Entity }

// HandOver is the signal for a [Handover].
var HandOver = world.NewSignal[Handover]()

// Grip is the steepest ground, in degrees, that an entity can stand on.
type Grip struct {
	Entity   ecs.Entity
	MaxSlope float32
}

// SetGrip is the signal for a [Grip], which takes the place of the tracker's own limit.
var SetGrip = world.NewSignal[Grip]()

// Foothold is what a character stands on while its legs, and no contact, hold it up on a step.
type Foothold struct {
	Entity ecs.Entity
	Ground physics.Touch
}

// SetFoothold is the signal for a [Foothold], which lasts for the next tick.
var SetFoothold = world.NewSignal[Foothold]()

// System reads the ground from each tracked body's contacts.
var System = world.System{
	Name: "ground_tracker", Help: "Finds what each character stands on.",
	UnderTrack: true,
	Run:        track,
	Components: []ecs.Kind{Trackers},
	Configs:    []world.ConfigKind{Configs},
	Handlers: []world.Handler{
		LeftGround.Handle(takeOff), HandOver.Handle(handOver), SetGrip.Handle(setGrip),
		SetFoothold.Handle(setFoothold),
		world.OnAdd(Trackers, markStart), world.Edited.Handle(followEdit),
	},
}

// Grounded reports whether the entity stands on something, or did a moment ago.
func (t *Tracker) Grounded() bool { return t.grounded }

// Touching reports whether it touched ground in this very tick.
func (t *Tracker) Touching() bool { return t.grounded && t.airTicks == 0 }

// Firm reports whether it touches ground that can be pushed off from, which a crate in mid-air cannot.
func (t *Tracker) Firm() bool { return t.Touching() && t.borneTicks == firmTicks }

// Walkable reports whether a surface with the given normal is ground to it.
func (t *Tracker) Walkable(f *world.Frame, normal geom.Vec3) bool {
	const leeway = 0.05 // degrees, so that rounding does not decide a slope built right at the limit
	_, leastUp := geom.SinCos(float32((t.maxSlope.Or(Configs.Of(f, t.Config).MaxSlope) + leeway) * geom.Degree))
	return normal.Y >= leastUp
}

// Surface returns the normal and the velocity of the ground that it last touched.
func (t *Tracker) Surface() (normal, velocity geom.Vec3) { return t.normal, t.velocity }

// Body returns what it stands on, or last stood on.
func (t *Tracker) Body() physics.BodyID { return t.body }

// OnStep reports whether it stands on a [Foothold].
func (t *Tracker) OnStep() bool { return t.onStep }

// SafeSpot returns where the entity comes back after a fall.
func (t *Tracker) SafeSpot() geom.Vec3 { return t.safeSpot }

func markStart(f *world.Frame, e ecs.Entity) {
	tracker := Trackers.Get(f, e)
	tracker.safeSpot = f.Pose(e).Position
	tracker.safeSpot.Y = f.Bottom(e)
}

func handOver(f *world.Frame, h Handover) {
	if tracker := Trackers.Get(f, h.Entity); tracker != nil {
		tracker.standIn = h.StandIn
	}
}

func setGrip(f *world.Frame, grip Grip) {
	if tracker := Trackers.Get(f, grip.Entity); tracker != nil {
		tracker.maxSlope = ecs.Some(grip.MaxSlope)
	}
}

func setFoothold(f *world.Frame, foothold Foothold) {
	if tracker := Trackers.Get(f, foothold.Entity); tracker != nil {
		tracker.foothold = foothold.Ground
	}
}

func followEdit(f *world.Frame, edit world.Edit) {
	if edit.Moved != (geom.Vec3{}) {
		setFoothold(f, Foothold{Entity: edit.Entity})
	}
	if edit.Speeded.Y > 0 {
		takeOff(f, edit.Entity)
	}
}

func takeOff(f *world.Frame, e ecs.Entity) {
	if tracker := Trackers.Get(f, e); tracker != nil {
		tracker.grounded = false
		tracker.airTicks = 0
		tracker.foothold = physics.Touch{}
	}
}
