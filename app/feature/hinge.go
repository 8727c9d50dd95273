package feature

import (
	"slices"

	"tumbledown/app/present"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// hingePresenter is for the physics' own hinges, which have no folder in sim/feature.
var hingePresenter = present.Presenter{Sound: playHinges}

// playHinges has whatever swings on a hinge creak as fast as it turns.
func playHinges(v *present.View) {
	const slowest, fastest = 0.15, 2.5 // radians a second
	f := v.Frame
	isHinge := func(j world.Joint) bool { return j.Type.Value == world.Hinge }
	for _, body := range f.Awake() {
		e, spin := f.Owner(body), min((f.Physics.AngularVelocity(body).Length()-slowest)/(fastest-slowest), 1)
		if spin > 0 && slices.ContainsFunc(world.Joints.Of(f, e), isHinge) && !ragdoll.Limbs.Has(f, e) {
			v.PlayLoop(present.Loop{
				Clip: "builtin:hinge", Entity: e,
				Level: 0.5 * geom.Sqrt(spin), Speed: geom.Lerp(0.7, 1.25, spin), Range: 25,
			})
		}
	}
}
