package feature

import (
	"tumbledown/app/present"
	"tumbledown/app/present/particle"
	"tumbledown/sim/geom"
	"tumbledown/sim/kcc"
)

var kccPresenter = present.Presenter{Draw: drawProbes}

// drawProbes draws the selected KCC's probes, each as a line to a ring where the foot of the capsule stopped.
// One is green where it passed, and red where it hit.
func drawProbes(s *present.Scene) {
	const sides, radius = 16, 0.35
	controller := kcc.Controllers.Get(s.Frame, s.Selected)
	if controller == nil {
		return
	}
	rim := func(i int) geom.Vec3 { return geom.AxisAngle(up, 2*geom.Pi*float32(i)/sides).Forward().Scale(radius) }
	for _, probe := range controller.Probes() {
		glow := particle.Color{0.1, 1.2, 0.2}
		if probe.Hit {
			glow = particle.Color{1.6, 0.08, 0.05}
		}
		s.Rods = append(s.Rods, present.Rod{From: probe.From, To: probe.To, Radius: 0.012, Color: glow})
		for i := range sides {
			from, to := probe.To.Add(rim(i)), probe.To.Add(rim(i+1))
			s.Rods = append(s.Rods, present.Rod{From: from, To: to, Radius: 0.008, Color: glow})
		}
	}
}
