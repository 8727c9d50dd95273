package player

import (
	"tumbledown/sim/action"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Diversion names the buttons that keep a character from following its player's look while they are down.
type Diversion struct {
	Character ecs.Entity
	While     action.Buttons
}

// DivertLook is the signal for a [Diversion], which lasts until the next.
var DivertLook = world.NewSignal[Diversion]()

// divertedLook is the look as a way to turn something else.
// Its angles are degrees, with the pitch in X and the yaw in Y.
type divertedLook struct {
	while      action.Buttons
	last, turn geom.Vec3
}

// Diverts reports whether the look would leave the character as it is, with some buttons down.
func (c *Controls) Diverts(down action.Buttons) bool { return c.diverted.while&down != 0 }

// Diverted returns the degrees by which a diverted look has moved in this tick.
func (c *Controls) Diverted() (yaw, pitch float32) { return c.diverted.turn.Y, c.diverted.turn.X }

// take notes a tick's look, and reports whether it is diverted.
func (d *divertedLook) take(down action.Buttons, yaw, pitch float32) bool {
	look := geom.V(pitch, yaw, 0)
	diverts := d.while&down != 0
	if diverts {
		d.turn = look.Sub(d.last)
	}
	d.last = look
	return diverts
}

func divertLook(f *world.Frame, d Diversion) {
	if controls := AllControls.Get(f, d.Character); controls != nil {
		controls.diverted.while = d.While
	}
}
