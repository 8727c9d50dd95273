package kcc

import (
	"errors"

	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// MaxListed is how many processors a KCC's settings can list, and how many modifiers it can have.
const MaxListed = 8

// Reaching one of these limits raises [LimitReached].
const (
	MaxRegistrations = 24 // processors from all sources; a further one waits, or as a modifier is refused
	MaxContacts      = 16 // surfaces at once; the deepest are kept
)

// Controller moves its entity's capsule.
type Controller struct {
	Processors [MaxListed]Processor `default:"[\"environment\",\"step_up\",\"ground_snap\"]" help:"The processors that it always has."`
	Modifiers  [MaxListed]Processor `help:"The processors that code or an edit has added."`
	MaxSlope   float32              `default:"50" valid:"0 to 89" range:"0 to 89" unit:"°" help:"Steeper ground is a wall. If the entity has movement, movement.max_slope overrides this."`

	grounded          bool                           `help:"It stands on something."`
	kinematicVelocity geom.Vec3                      `unit:"m/s" help:"The velocity from its input."`
	dynamicVelocity   geom.Vec3                      `unit:"m/s" help:"The velocity from gravity, jumps and impulses."`
	running           [MaxRegistrations]Registration `help:"Its processors, in the order that they run."`

	input    Input                `show:"no"`
	footing  footing              `show:"no"`
	position geom.Vec3            `show:"no"` // as it last left its body
	velocity geom.Vec3            `show:"no"` // likewise
	speed    float32              `show:"no"` // m/s, of a walk in its last move
	lent     bool                 `show:"no"` // the physics has moved its body since
	stepped  motion               `show:"no"` // its body's, after the physics' step
	settings [MaxListed]Processor `show:"no"` // the Processors that are registered
	serial   uint32               `show:"no"` // of the last registration
	limited  bool                 `show:"no"` // it reached a limit in its last move
	probes   [maxProbes]Probe     `show:"no"`
}

// footing is what a KCC remembers of its ground.
type footing struct {
	body                       physics.BodyID
	position, normal, velocity geom.Vec3
	pose                       geom.Pose // of the body, to see how far it has moved since
	beneath                    bool      // the KCC has been on or over it ever since
}

// Input is what a KCC is told to do.
type Input struct {
	Wish geom.Vec3 // the way to go: level, in the world; at length 1 it walks, and a longer one is a sprint
	Jump float32   // m; if not zero it jumps this high, on the ground or not
}

// Controllers is the component for a [Controller].
var Controllers = ecs.NewComponent[Controller]("kcc",
	"Moves by a kinematic character controller.", world.Bodies, world.Colliders)

// The signals, raised once a KCC's move is over.
var (
	// Jumped tells that it took off by a jump.
	Jumped = world.NewSignal[ecs.Entity]()
	// Turned tells that its ground has turned its body.
	Turned = world.NewSignal[ecs.Entity]()
)

// LimitReached is the event for a KCC that has begun to want more than a limit allows. Its Text says which.
var LimitReached = world.NewPredictedEvent("kcc_limit")

// System moves every KCC, and brings the default processors.
var System = world.System{
	Name: "kcc", Help: "Moves kinematic characters, by their processors.",
	UnderTrack: true,
	Run:        run, Stop: stop,
	Components: []ecs.Kind{Controllers},
	Passable:   []ecs.Kind{Controllers},
	Configs:    []world.ConfigKind{environments, stepUps, groundSnaps},
	Handlers:   []world.Handler{world.Stepping.Handle(lendBodies), world.Stepped.Handle(noteStep)},
	Checks:     []world.Check{{Kind: Controllers, Test: check}},
	Advice:     []world.Check{{Kind: world.Colliders, Test: adviseCollider}},
}

// Steer sets the input. Wish holds until it is set again, and Jump is for the next move only.
func (c *Controller) Steer(input Input) { c.input = input }

// Ground returns what the KCC stands on, if anything.
func (c *Controller) Ground() (ground physics.Touch, grounded bool) {
	return physics.Touch{Other: c.footing.body, Position: c.footing.position, Normal: c.footing.normal}, c.grounded
}

// Velocity returns how it really moved in its last move.
func (c *Controller) Velocity() geom.Vec3 { return c.velocity }

// Speed returns how fast its environment let it walk in its last move.
func (c *Controller) Speed() float32 { return c.speed }

// Registrations returns its processors in the order that they run. Do not change them.
func (c *Controller) Registrations() []Registration { return ecs.Listed(c.running[:]) }

// Probes returns the first few probes of its last move. Do not change them.
func (c *Controller) Probes() []Probe { return ecs.Listed(c.probes[:]) }

func run(f *world.Frame) {
	moves := world.Scratch[moves](f)
	for e, c := range Controllers.All(f) {
		if !f.Physics.Enabled(f.Body(e)) { // It starts afresh from wherever its body comes back.
			c.rest()
			continue
		}
		m := moves.open(f, e, c)
		m.run()
		jumped, turned := m.jumped, m.turned
		moves.close(m)
		if jumped {
			Jumped.Raise(f, e)
		}
		if turned {
			Turned.Raise(f, e)
		}
	}
}

func (c *Controller) rest() {
	c.footing.beneath = false
	c.grounded = false
	c.lent = false
	c.input = Input{}
	c.probes = [maxProbes]Probe{}
	c.kinematicVelocity = geom.Vec3{}
	c.dynamicVelocity = geom.Vec3{}
	c.velocity = geom.Vec3{}
}

// stop leaves nobody sliding for ever: a character's capsule has no friction.
func stop(f *world.Frame) {
	for e, c := range Controllers.All(f) {
		c.rest()
		f.Halt(e)
	}
}

func check(f *world.Frame, e ecs.Entity) error {
	collider, body := world.Colliders.Get(f, e), world.Bodies.Get(f, e)
	switch {
	case collider.Shape != world.Capsule || collider.Trigger || collider.Rotation != geom.Vec3{}:
		return errors.New(`it needs a solid collider with "shape": "capsule" and no rotation`)
	case body.Kinematic || !body.Upright:
		return errors.New(`it needs a body with "upright": true that is not kinematic, as props meet it through that`)
	}
	return nil
}

func adviseCollider(f *world.Frame, e ecs.Entity) error {
	if world.Colliders.Get(f, e).Processor == 0 || Controllers.Len(f) > 0 ||
		Controllers.Has(f.Library().Template(f.Settings().Avatar)) {
		return nil
	}
	return errors.New(`its processor acts only on a KCC, and this level has none: set "avatar" to "kcc_player"`)
}
