// Package ground tracks what an entity stands on, and where to put it back if it falls off the map.
// It imports no other feature.
package ground

import (
	"cmp"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// Config says what counts as ground.
type Config struct {
	MaxSlope    float32 `default:"50" valid:"0 to 89" range:"0 to 89" unit:"°" help:"A steeper contact is a wall."`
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
	standIn  ecs.Entity `help:"The hips that track the ground for it while it is down."`
}

// Configs and components.
var (
	Configs = world.NewConfigs[Config]("ground", "What counts as ground.",
		world.Preset{Name: "enemy_ground"}, world.Preset{Name: "prop_ground"})
	Trackers = ecs.NewComponent[Tracker]("ground_tracker", "Knows what it stands on, and comes back after a fall.", world.Bodies)
)

// Landed is the event for coming down on the ground from a jump or a fall.
var Landed = world.NewPredictedEvent("landed")

// LeftGround is the signal for a jump: the entity is in the air at once, with no grace.
var LeftGround = world.NewSignal[ecs.Entity]()

// Handover names the body that takes an entity's tracker over. With no StandIn, it hands it back.
type Handover struct{ Entity, StandIn ecs.Entity }

// HandOver is the signal for a [Handover].
var HandOver = world.NewSignal[Handover]()

// System reads the ground from each tracked body's contacts.
var System = world.System{
	Name: "ground_tracker", Help: "Finds what each character stands on.",
	Run:        track,
	Components: []ecs.Kind{Trackers},
	Configs:    []world.ConfigKind{Configs},
	Handlers:   []world.Handler{LeftGround.Handle(takeOff), HandOver.Handle(handOver), world.Spawned.Handle(markStart)},
}

// Grounded reports whether the entity stands on something, or did a moment ago.
func (t *Tracker) Grounded() bool { return t.grounded }

// Touching reports whether it touched ground in this very tick.
func (t *Tracker) Touching() bool { return t.grounded && t.airTicks == 0 }

// Surface returns the normal and the velocity of the ground that it last touched.
func (t *Tracker) Surface() (normal, velocity geom.Vec3) { return t.normal, t.velocity }

// SafeSpot returns where the entity comes back after a fall.
func (t *Tracker) SafeSpot() geom.Vec3 { return t.safeSpot }

func markStart(f *world.Frame, e ecs.Entity) {
	if tracker := Trackers.Get(f, e); tracker != nil {
		tracker.safeSpot = f.Pose(e).Position
	}
}

func handOver(f *world.Frame, h Handover) {
	if tracker := Trackers.Get(f, h.Entity); tracker != nil {
		tracker.standIn = h.StandIn
	}
}

func takeOff(f *world.Frame, e ecs.Entity) {
	if tracker := Trackers.Get(f, e); tracker != nil {
		tracker.grounded = false
	}
}

func track(f *world.Frame) {
	// Less time in the air than this is a bump in the floor, and no landing.
	const shortestFlight = 10
	for e, tracker := range Trackers.All(f) {
		body, config := f.Body(cmp.Or(tracker.standIn, e)), Configs.Of(f, tracker.Config)
		if f.Physics.Asleep(body) && f.Physics.Enabled(body) {
			continue
		}
		touch, found := flattestGround(f, body, config)
		if !found {
			tracker.airTicks = min(tracker.airTicks+1, 1<<30)
			tracker.grounded = tracker.grounded && world.Tick(tracker.airTicks) <= world.Ticks(config.Grace)
			continue
		}
		if tracker.airTicks >= shortestFlight && tracker.standIn == 0 {
			f.Emit(world.Event{Kind: Landed, Entity: e, Position: touch.Position, Speed: touch.Impulse / f.Physics.Mass(body)})
		}
		tracker.grounded, tracker.airTicks = true, 0
		tracker.normal, tracker.velocity = touch.Normal, f.Physics.VelocityAt(touch.Other, touch.Position)
		if f.Physics.Motion(touch.Other) == physics.Static {
			tracker.saveSpot(f, body, touch, config)
		}
	}
}

func flattestGround(f *world.Frame, body physics.BodyID, config *Config) (ground physics.Touch, found bool) {
	// Contacts are made a little before surfaces meet. Further than this, in metres, one holds nothing up.
	const furthest = 0.02
	_, leastUp := geom.SinCos(float32(config.MaxSlope * geom.Degree))
	for _, touch := range f.Touches(body) {
		if touch.Separation <= furthest && touch.Normal.Y >= leastUp && touch.Normal.Y > ground.Normal.Y {
			ground, found = touch, true
		}
	}
	return ground, found
}
