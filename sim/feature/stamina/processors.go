package stamina

import "tumbledown/sim/kcc"

// boost is a KCC's processor that speeds it up, but begins only once its stamina is full.
type boost struct {
	Priority int32   `help:"Higher runs first."`
	Factor   float32 `default:"1.6" valid:"0 to 100" range:"1 to 3" help:"Multiplies its speed."`
}

// OnEnter waits for full stamina.
func (b *boost) OnEnter(m *kcc.Move) bool { return isRested(m) }

// PrepareData speeds the character up.
func (b *boost) PrepareData(m *kcc.Move) { m.Speed *= b.Factor }

// slowdown is a KCC's processor that slows it, wherever it goes, until its stamina is full.
type slowdown struct {
	Priority int32   `help:"Higher runs first."`
	Factor   float32 `default:"0.5" valid:"0 to 100" range:"0 to 1" help:"Multiplies its speed."`
}

// OnExit waits for full stamina.
func (s *slowdown) OnExit(m *kcc.Move) bool { return isRested(m) }

// PrepareData slows the character.
func (s *slowdown) PrepareData(m *kcc.Move) { m.Speed *= s.Factor }

// The processors' configs.
var (
	boosts    = kcc.NewProcessor[boost]("speed_boost", "Speeds a KCC up, once its stamina is full.")
	slowdowns = kcc.NewProcessor[slowdown]("slowdown", "Slows a KCC, until it has left and its stamina is full.")
)

func isRested(m *kcc.Move) bool {
	stamina := Staminas.Get(m.Frame, m.Entity)
	return stamina == nil || stamina.Amount == 1
}
