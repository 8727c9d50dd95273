//go:build cgo

package view

import (
	"strings"

	"tumbledown/app/present"
	"tumbledown/app/present/figure"
	"tumbledown/app/present/particle"
	"tumbledown/assets/gltf"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// addGlow gives a light's model a halo, and embers if it has a flame. The colour is the light's, as it flickers.
func (v *View) addGlow(sprites *particle.Sprites, e ecs.Entity, light particle.Color) {
	m, pose := v.Model(e), v.Pose(e)
	if m == nil || !v.Near(pose.Position) {
		return
	}
	switch flame := v.flameOf(m); {
	case flame != geom.Box{}:
		at, height := pose.Apply(flame.Center()), flame.Size().Y
		sprites.Fire(at, height, v.Time+present.Phase(e))
		sprites.Halo(at, 0.3+0.8*height, light.Scale(0.014))
	case world.Bodies.Has(v.Frame, e):
		at := v.Center(e) // In hand, it must not dazzle.
		sprites.Halo(at, 0.42, light.Scale(0.03*figure.Ramp(0.8, 4, at.Distance(v.Camera.Position))))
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
					bounds = geom.Box{Min: point, Max: point}
					found = true
				}
				bounds = bounds.Include(point)
			}
		}
	}
	v.flames[m] = bounds
	return bounds
}
