package movement

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/geom"
	"tumbledown/sim/kcc"
	"tumbledown/sim/world"
)

// steerKCC hands a character's controls to its KCC.
// Its environment says how fast a walk is, and a sprint is in proportion.
func steerKCC(
	f *world.Frame, e ecs.Entity, controller *kcc.Controller, config *Config, desired geom.Vec3, speed float32,
	jumps bool,
) {
	input := kcc.Input{Wish: desired}
	if config.WalkSpeed > 0 {
		input.Wish = desired.Scale(speed / config.WalkSpeed)
	}
	walk := controller.Speed()
	wanted := input.Wish.Scale(walk)
	if left := grab.Hinder(f, e, wanted); left != wanted && walk > 0 {
		input.Wish = left.Scale(1 / walk)
	}
	if jumps {
		input.Jump = config.JumpHeight
	}
	controller.MaxSlope = config.MaxSlope
	controller.Steer(input)
}

func releaseKCC(f *world.Frame, e ecs.Entity) {
	if controller := kcc.Controllers.Get(f, e); controller != nil {
		controller.Steer(kcc.Input{})
	}
}
