//go:build cgo

package view

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/app/view/internal/figure"
	"tumbledown/app/view/internal/particles"
	"tumbledown/assets/gltf"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// addGlow gives a light's model a halo, and embers if it has a flame. The colour is the light's, as it flickers.
func (v *View) addGlow(e ecs.Entity, color mgl32.Vec3) {
	m, pose := v.modelOf(e), v.pose(e)
	if m == nil || pose.Position.Distance(v.camera.Position) > effectRange {
		return
	}
	switch flame := v.flameOf(m); {
	case flame != geom.Box{}:
		at, height := pose.Apply(flame.Center()), flame.Size().Y
		v.scene.Particles = particles.Fire(v.scene.Particles, at, height, v.time+quirk(e))
		v.scene.Particles = particles.Halo(v.scene.Particles, at, 0.3+0.8*height, color.Mul(0.014))
	case world.Bodies.Has(v.Frame, e):
		at := v.middle(e) // In hand, it must not dazzle.
		v.scene.Particles = particles.Halo(v.scene.Particles, at, 0.42,
			color.Mul(0.03*figure.Ramp(0.8, 4, at.Distance(v.camera.Position))))
	}
}

// flameOf returns the bounds of a model's materials whose names start with "flame", or zero.
func (v *View) flameOf(m *world.Model) geom.Box {
	bounds, found := v.flames[m]
	if found {
		return bounds
	}
	for _, part := range m.Parts {
		if part.Hidden() {
			continue
		}
		file := gltf.Of(v.Level, part.File)
		for _, primitive := range file.Meshes[part.Mesh].Primitives {
			if primitive.Material == gltf.None || !strings.HasPrefix(file.Materials[primitive.Material].Name, "flame") {
				continue
			}
			for _, p := range primitive.Positions {
				point := part.Transform.Apply(geom.V(p[0], p[1], p[2]))
				if !found {
					bounds, found = geom.Box{Min: point, Max: point}, true
				}
				bounds = bounds.Include(point)
			}
		}
	}
	v.flames[m] = bounds
	return bounds
}
