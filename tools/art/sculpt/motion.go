package sculpt

import (
	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"
)

// A Motion turns a node about an axis, over and over. All of one prefab's must take the same time.
type Motion struct {
	Axis    Vec
	Seconds float64
	Keys    int
	Angle   func(share float64) float64 // degrees, at a share of the time
}

func (w *writer) motion(node int, m *Motion) {
	const grid = 1 << 22
	times, turns := make([]float32, m.Keys+1), make([][4]float32, m.Keys+1)
	for i := range times {
		share := float64(i) / float64(m.Keys)
		turn := mgl64.QuatRotate(mgl64.DegToRad(m.Angle(share)), m.Axis)
		axis := snap(turn.V, grid)
		times[i] = snapped(m.Seconds*share, 1<<10)
		turns[i] = [4]float32{axis[0], axis[1], axis[2], snapped(turn.W, grid)}
	}
	input := modeler.WriteAccessor(w.doc, gltf.TargetNone, times)
	w.doc.Accessors[input].Min = []float64{0}
	w.doc.Accessors[input].Max = []float64{float64(times[m.Keys])}
	if w.doc.Animations == nil {
		w.doc.Animations = []*gltf.Animation{{Name: "loop"}}
	}
	loop := w.doc.Animations[0]
	loop.Channels = append(loop.Channels, &gltf.AnimationChannel{
		Sampler: len(loop.Samplers), Target: gltf.AnimationChannelTarget{Node: &node, Path: gltf.TRSRotation},
	})
	loop.Samplers = append(loop.Samplers, &gltf.AnimationSampler{
		Input: input, Output: modeler.WriteAccessor(w.doc, gltf.TargetNone, turns),
	})
}
