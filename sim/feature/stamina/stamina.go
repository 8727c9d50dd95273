// Package stamina limits sprinting. It also has two processors for KCCs, which wait for full stamina.
// It imports player.
package stamina

import (
	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Config is how long a sprint lasts, and how soon the next can start.
type Config struct {
	SprintTime  float32 `default:"5" valid:"0.01 up" range:"0.5 to 20" unit:"s" help:"Sprinting for this long empties it."`
	RefillDelay float32 `default:"1" valid:"0 up" range:"0 to 5" unit:"s" help:"The rest after a sprint before it refills."`
	RefillTime  float32 `default:"4" valid:"0.01 up" range:"0.5 to 20" unit:"s" help:"From empty to full."`
}

// Stamina is a character's breath.
type Stamina struct {
	Config world.Config[Config] `default:"stamina" help:"How it drains and refills."`
	Amount float32              `default:"1" valid:"0 to 1" range:"0 to 1" help:"How much is left."`

	spent    bool       `help:"It ran out, and a quarter has yet to refill."`
	refillAt world.Tick `help:"The tick at which it starts to refill."`
}

// Spent reports whether the character must walk until it has its breath back.
func (s *Stamina) Spent() bool { return s.spent }

// Configs and components.
var (
	Configs  = world.NewConfigs[Config]("stamina", "How long characters can sprint.")
	Staminas = ecs.NewComponent[Stamina]("stamina", "Limits its sprint.", player.AllControls)
)

// System drains and refills stamina.
var System = world.System{
	Name: "stamina", Help: "Drains and refills stamina.",
	Run:        run,
	Actions:    action.List{{Name: "sprint", Help: "Sprint", Keys: "shift right_shift pad_l3", Button: world.Sprint}},
	Components: []ecs.Kind{Staminas},
	Configs:    []world.ConfigKind{Configs, boosts, slowdowns},
}

// Sprints reports whether a character with controls wants to sprint, and can.
func Sprints(f *world.Frame, e ecs.Entity) bool {
	controls, stamina := player.AllControls.Get(f, e), Staminas.Get(f, e)
	return controls.Down(world.Sprint) && controls.DesiredMove() != geom.Vec3{} &&
		f.Physics.Enabled(f.Body(e)) && (stamina == nil || !stamina.spent)
}

func run(f *world.Frame) {
	const recovered = 0.25
	for e, stamina := range Staminas.All(f) {
		switch config := Configs.Of(f, stamina.Config); {
		case Sprints(f, e):
			stamina.Amount = geom.Max(0, stamina.Amount-world.Dt/config.SprintTime)
			stamina.spent = stamina.Amount == 0
			stamina.refillAt = f.After(config.RefillDelay)
		case f.Tick > stamina.refillAt:
			stamina.Amount = geom.Min(1, stamina.Amount+world.Dt/config.RefillTime)
			stamina.spent = stamina.spent && stamina.Amount < recovered
		}
	}
}
