//go:build cgo

package view

import (
	"tumbledown/app/present"
	"tumbledown/gfx"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// addShard draws a piece of something that broke. What is light for its size, as an urn or a crate is, was hollow.
func (v *View) addShard(e ecs.Entity, fragment *world.Fragment, shrink float32, style gfx.Instance) {
	const lightestSolid = 250 // kg/m³
	mass := v.Frame.Mass(e)
	hollow := mass > 0 && mass < lightestSolid*fragment.Volume
	place := v.Pose(e).Affine()
	place.Linear = place.Linear.Scale(max(1-shrink, 0.001))
	place = place.Mul(geom.At(fragment.Center.Neg()).Affine())
	for _, piece := range v.meshes.Shard(v.Level, fragment, present.MaterialOf(v.Frame, e), hollow) {
		v.addPiece(piece, place, style)
	}
}
