package grab

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/physics"
	"tumbledown/sim/world"
)

// LeashSystem ties a load to its carrier once it has reached the hands, so that a knock or a snag tugs at the
// carrier. A leash that stays taut gives way, and then the carrier can walk on until the hold breaks.
var LeashSystem = world.System{
	Name: "leash", Help: "Ties each load to its carrier, and takes the leash away again.",
	Run: leash,
}

func leash(f *world.Frame) {
	const inHands, taut, longestStrain = 0.3, -0.02, 15 // m, m, ticks
	for e, grabber := range Grabbers.All(f) {
		switch {
		// A load that weighs holds its carrier back in other ways.
		case grabber.manner != Carried || grabber.burden > 0:
		case grabber.leash == 0:
			if toHands(f, e, grabber).Length() < inHands {
				grabber.leash = f.Physics.AddJoint(physics.JointDef{
					Kind: physics.Distance, Max: leashLength(f, grabber),
					A: f.Body(e), FrameA: geom.At(f.Pose(e).Unapply(shoulders(f, e))),
					B: f.Body(grabber.held), FrameB: geom.At(grabber.grip),
				})
			}
		case leashExcess(f, e, grabber) < taut:
			grabber.strainTicks = 0
		default:
			grabber.strainTicks++
			if grabber.strainTicks > longestStrain {
				unleash(f, grabber)
			}
		}
	}
}

func leashLength(f *world.Frame, grabber *Grabber) float32 {
	config := Configs.Of(f, grabber.Config)
	return config.HoldDistance + config.LeashSlack
}

// leashExcess returns how far the load is past the end of its leash, in metres.
func leashExcess(f *world.Frame, e ecs.Entity, grabber *Grabber) float32 {
	return shoulders(f, e).Distance(gripPoint(f, grabber)) - leashLength(f, grabber)
}

func unleash(f *world.Frame, grabber *Grabber) {
	f.Physics.RemoveJoint(grabber.leash)
	grabber.leash = 0
	grabber.strainTicks = 0
}
