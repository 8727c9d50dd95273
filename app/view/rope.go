//go:build cgo

package view

import (
	"slices"
	"strings"

	"tumbledown/app/present"
	"tumbledown/app/view/internal/meshes"
	"tumbledown/gfx"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

const ropeRadius = 0.03 // m, of a joint's

// addSprings draws the springs and distance joints of an entity that has no model to explain them.
func (v *View) addSprings(e ecs.Entity) {
	joints := world.Joints.Of(v.Frame, e)
	for i := range joints {
		if own, other, apart := joints[i].Ends(v.Frame, e); apart && joints[i].Type.Value != world.Pulley {
			v.addRope(present.Rope{
				From: v.Pose(e).Apply(own), To: v.Pose(joints[i].To).Apply(other), Radius: ropeRadius,
			})
		}
	}
}

// addRopes ties each knot of an entity's model to the knot of the same name on whatever it is joined to.
func (v *View) addRopes(e ecs.Entity, model *world.Model) {
	joints := world.Joints.Of(v.Frame, e)
	for i := range joints {
		to := joints[i].To
		tied := slices.ContainsFunc(joints[:i], func(j world.Joint) bool { return j.To == to })
		if _, holds := joints[i].State(v.Frame); tied || !holds || v.Model(to) == nil {
			continue
		}
		here := v.Pose(e)
		there := v.Pose(to)
		others := v.Model(to).Parts
		for j := range model.Parts {
			name := knot(model.Parts[j].Node)
			for k := range others {
				if name != "" && name == knot(others[k].Node) {
					from, to := here.Apply(model.Parts[j].Transform.Offset), there.Apply(others[k].Transform.Offset)
					v.addRope(present.Rope{From: from, To: to, Radius: ropeRadius})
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

func (v *View) addRope(r present.Rope) {
	const mostLengths = 40
	lengths := geom.Clamp(geom.Floor(r.From.Distance(r.To)/meshes.RopeLength+0.5), 1, mostLengths)
	for i := float32(0); i < lengths; i++ {
		v.addAlong(v.meshes.Rope(), r.From.Lerp(r.To, i/lengths), r.From.Lerp(r.To, (i+1)/lengths), r.Radius)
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
