package gltf

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"
)

// A Layer is a clip at one moment, and how much it counts.
type Layer struct {
	Clip    int
	Seconds float32 // past its end, it holds still
	Weight  float32
}

// Blend puts the pose at the mean of some layers. If their weights add up to less than 1, the rest is the model at
// rest.
func (p *Pose) Blend(layers []Layer) {
	p.reset()
	for _, layer := range layers {
		channels := p.model.Clips[layer.Clip].channels
		for i := range channels {
			c := &channels[i]
			rest, mean := p.model.Nodes[c.node].property(c.path, p.model.Nodes[c.node].Weights), p.property(c)
			p.sampled = append(p.sampled[:0], rest...)
			c.sample(layer.Seconds, p.sampled)
			weight := layer.Weight
			if c.path == gltf.TRSRotation && mgl32.Vec4(p.sampled).Dot(mgl32.Vec4(rest)) < 0 { // It is the same turn.
				weight = -weight
			}
			for j := range mean {
				mean[j] += weight*p.sampled[j] - layer.Weight*rest[j]
			}
		}
	}
	p.place()
}
