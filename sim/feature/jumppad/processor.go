package jumppad

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/kcc"
	"tumbledown/sim/world"
)

// processor flies a KCC along an arc: it applies gravity itself, and suppresses every other
// processor until the landing. Every pad adds it, and a collider that names it is a pad for KCCs alone.
type processor struct {
	Priority int32   `default:"1000" help:"Higher runs first. It suppresses only what comes after it."`
	Apex     float32 `default:"4" valid:"0.01 to 500" range:"0.5 to 20" unit:"m" help:"As in the jump_pad component. Used when a collider names this processor."`
	Distance float32 `default:"8" valid:"0 to 1000" range:"0 to 40" unit:"m" help:"As in the jump_pad component. Used when a collider names this processor."`
}

var processors = kcc.NewProcessor[processor]("jump_pad", "Flies a KCC along a pad's arc.")

// flyKCC gives the processor to a KCC for one flight: it is removed at once, and its OnExit waits for the landing.
func flyKCC(f *world.Frame, e ecs.Entity) {
	p := processors.MainProcessor(f)
	if kcc.AddModifier(f, e, p) {
		kcc.RemoveModifier(f, e, p)
	}
}

// launchByColliders launches each KCC that has come to a collider which names the processor, and is no pad itself.
func launchByColliders(f *world.Frame) {
	for e, controller := range kcc.Controllers.All(f) {
		for _, r := range controller.Registrations() {
			if r.Source != kcc.Collision || r.Status != kcc.Active ||
				Pads.Has(f, r.Collider) || !f.Physics.Enabled(f.Body(e)) {
				continue
			}
			config, _ := f.Processor(r.Processor)
			launched := InFlight(f, e) && Flights.Get(f, e).pad == r.Collider
			if p, is := config.(*processor); is && !launched {
				launch(f, r.Collider, &Pad{Apex: p.Apex, Distance: p.Distance}, e)
				break
			}
		}
	}
}

// OnExit waits for the landing.
func (p *processor) OnExit(m *kcc.Move) bool { return m.Grounded() }

// BeforeMove applies gravity.
func (p *processor) BeforeMove(m *kcc.Move) {
	if takeOver(m) {
		m.Dynamic = m.Dynamic.AddScaled(m.Gravity, world.Dt)
	}
}

// AfterMoveStep slides along what the flight meets.
func (p *processor) AfterMoveStep(m *kcc.Move) {
	if !m.Step.WasGrounded && takeOver(m) {
		m.Slide()
	}
}

// AfterMove keeps the other processors out of this stage too.
func (p *processor) AfterMove(m *kcc.Move) { takeOver(m) }

// takeOver suppresses the rest of the stage while the KCC is in the air, and reports whether it is.
func takeOver(m *kcc.Move) bool {
	if !m.Grounded() {
		kcc.SuppressType[any](m)
	}
	return !m.Grounded()
}
