// Package attack is the kick, which is also the throw. It imports player, ragdoll, grab and jumppad.
package attack

import (
	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/jumppad"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Config is the timing and force of a kick. Its times count from the press.
type Config struct {
	LungeDelay float32 `default:"0.1" valid:"0 to 60" range:"0 to 1" unit:"s" help:"Until the step forward."`
	LungeSpeed float32 `default:"2" valid:"0 to 100" range:"0 to 8" unit:"m/s" help:"The speed that the step forward adds."`
	HitDelay   float32 `default:"0.2" valid:"0 to 60" range:"0 to 1" unit:"s" help:"Until the hit."`
	Cooldown   float32 `default:"0.7" valid:"0 to 600" range:"0 to 3" unit:"s" help:"Until the next kick can start."`
	Reach      float32 `default:"1.1" valid:"0 to 100" range:"0 to 3" unit:"m" help:"From the waist to the middle of the hit."`
	Radius     float32 `default:"0.9" valid:"0.001 to 100" range:"0.1 to 3" unit:"m" help:"The radius of the sphere that the kick hits."`
	PushSpeed  float32 `default:"10" valid:"0 to 1000" range:"0 to 30" unit:"m/s" help:"The speed that the hit adds to a light body."`
	PushMass   float32 `default:"80" valid:"0.001 up" range:"1 to 300" unit:"kg" help:"A heavier body gets less, in proportion."`
	PushAngle  float32 `default:"15" valid:"-90 to 90" range:"0 to 60" unit:"°" help:"How far above level the push points."`
	ChargeTime float32 `valid:"0 to 60" range:"0 to 2" unit:"s" help:"How long to hold the button for a full throw at push_speed. A tap is a gentle toss. With 0, a kick throws at full speed."`
}

// Attacker lets its entity kick.
type Attacker struct {
	Config world.Config[Config] `default:"attack" help:"Its timing and force."`
}

// Swing is a kick under way.
type Swing struct {
	began  world.Tick `help:"The tick of the press."`
	lunged bool       `help:"It has stepped forward."`
	struck bool       `help:"It has hit."`
	thrown bool       `help:"It is the end of a charged throw, and no kick."`
}

// Began returns the tick of the press.
func (s *Swing) Began() world.Tick { return s.began }

// Thrown reports whether it is the end of a charged throw, and no kick.
func (s *Swing) Thrown() bool { return s.thrown }

// Multiplier changes how far its entity flies.
type Multiplier struct {
	Scale float32 `default:"1" valid:"0 to 1000" range:"0 to 3" help:"Multiplies the speed that a kick or a throw gives it."`
}

// Configs and components.
var (
	Configs     = world.NewConfigs[Config]("attack", "The kick. Its times count from the press.")
	Attackers   = ecs.NewComponent[Attacker]("attacker", "Can kick.", player.AllControls)
	Swings      = ecs.NewState[Swing]("attacking", "It is in the middle of a kick.", Attackers)
	Multipliers = ecs.NewComponent[Multiplier]("attack_multiplier", "Changes how far a kick sends it.")
)

// Blow is the hit of a kick, or of a monster's swing. Of its config, only the reach, radius and push count.
type Blow struct {
	Striker     ecs.Entity
	Config      Config
	OnlyPlayers bool // and dummies: it knocks no other character down
}

// Strike is the signal that lands a [Blow] at once.
var Strike = world.NewSignal[Blow]()

// Kick is one that is about to land.
type Kick struct {
	Kicker   ecs.Entity
	Absorbed bool // by something that a handler knows of, so it hits nothing else
}

// Landing is the signal for a [Kick].
var Landing = world.NewSignal[*Kick]()

// The events.
var (
	// Began is the start of a swing.
	Began = world.NewPredictedEvent("attack")
	// Hit comes once for each thing that a kick pushes or throws, which is its Other.
	Hit = world.NewPredictedEvent("attack_hit")
)

// System runs each kick from press to cooldown.
var System = world.System{
	Name: "attack", Help: "Runs kicks and throws.",
	Run:        run,
	Actions:    action.List{{Name: "kick", Help: "Kick, throw", Keys: "right_click f pad_rt", Button: world.Kick}},
	Components: []ecs.Kind{Attackers, Swings, charges, Multipliers},
	Configs:    []world.ConfigKind{Configs},
	Handlers:   []world.Handler{ragdoll.KnockedDown.Handle(interrupt), Strike.Handle(strike)},
}

func interrupt(f *world.Frame, e ecs.Entity) {
	Swings.Remove(f, e)
	charges.Remove(f, e)
}

func run(f *world.Frame) {
	for e, attacker := range Attackers.All(f) {
		config := Configs.Of(f, attacker.Config)
		controls := player.AllControls.Get(f, e)
		swing := Swings.Get(f, e)
		if swing != nil && swing.struck && f.Tick >= swing.began+world.Ticks(config.Cooldown) {
			Swings.Remove(f, e)
			swing = nil
		}
		if swing == nil {
			down := !f.Physics.Enabled(f.Body(e)) // or swallowed
			if windUp(f, e, config, controls) || !controls.Pressed(world.Kick) || down {
				continue
			}
			swing = Swings.Set(f, e, Swing{began: f.Tick})
			f.Emit(world.Event{Kind: Began, Entity: e, Position: f.Center(e)})
		}
		if !swing.lunged && f.Tick >= swing.began+world.Ticks(config.LungeDelay) {
			swing.lunged = true
			if !jumppad.InFlight(f, e) {
				ragdoll.Push(f, e, controls.Heading().Rotate(geom.V(0, 0, -config.LungeSpeed)))
			}
		}
		if !swing.struck && f.Tick >= swing.began+world.Ticks(config.HitDelay) {
			swing.struck = true
			land(f, e, config)
		}
	}
}

func land(f *world.Frame, kicker ecs.Entity, config *Config) {
	kick := world.Scratch[Kick](f)
	*kick = Kick{Kicker: kicker}
	Landing.Raise(f, kick)
	if !kick.Absorbed {
		Strike.Raise(f, Blow{Striker: kicker, Config: *config})
	}
}
