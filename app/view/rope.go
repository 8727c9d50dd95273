//go:build cgo

package view

import (
	"slices"
	"strings"

	"tumbledown/app/view/internal/meshes"
	"tumbledown/gfx"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// addSprings draws the springs and distance joints of an entity that has no model to explain them.
func (v *View) addSprings(e ecs.Entity) {
	joints := world.Joints.Of(v.Frame, e)
	for i := range joints {
		if own, other, apart := joints[i].Ends(v.Frame, e); apart {
			v.addRope(v.pose(e).Apply(own), v.pose(joints[i].To).Apply(other))
		}
	}
}

// addRopes ties each knot of an entity's model to the knot of the same name on whatever it is joined to.
func (v *View) addRopes(e ecs.Entity, model *world.Model) {
	joints := world.Joints.Of(v.Frame, e)
	for i := range joints {
		to := joints[i].To
		if to == 0 || v.modelOf(to) == nil || slices.ContainsFunc(joints[:i], func(j world.Joint) bool {
			return j.To == to
		}) {
			continue
		}
		here := v.pose(e)
		there := v.pose(to)
		others := v.modelOf(to).Parts
		for j := range model.Parts {
			name := knot(model.Parts[j].Node)
			for k := range others {
				if name != "" && name == knot(others[k].Node) {
					v.addRope(here.Apply(model.Parts[j].Transform.Offset), there.Apply(others[k].Transform.Offset))
				}
			}
		}
	}
}

// knot returns a knot's name, less the number that Blender would add to a copy. For any other part it returns nothing.
func knot(part string) string {
	if name, _, _ := strings.Cut(part, "."); strings.HasPrefix(name, "knot") {
		return name
	}
	return ""
}

func (v *View) addRope(from, to geom.Vec3) {
	const radius, mostLengths = 0.03, 40
	lengths := geom.Clamp(geom.Floor(from.Distance(to)/meshes.RopeLength+0.5), 1, mostLengths)
	for i := float32(0); i < lengths; i++ {
		v.addAlong(v.meshes.Rope(), from.Lerp(to, i/lengths), from.Lerp(to, (i+1)/lengths), radius)
	}
}

// addAlong stretches a piece that is 1 m along Y between two points, and scales its girth.
func (v *View) addAlong(piece gfx.Piece, from, to geom.Vec3, girth float32) {
	if along := to.Sub(from); along.Unit() != (geom.Vec3{}) {
		across := along.Unit().Perpendicular().Scale(girth)
		stretch := geom.Mat3{X: across, Y: along, Z: across.Cross(along.Unit())}
		v.addPiece(piece, geom.Affine{Linear: stretch, Offset: from.Lerp(to, 0.5)}, gfx.Instance{})
	}
}
