//go:build cgo

package view

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// still is how an entity was last drawn. Most of a level never moves, and is drawn again by copying.
type still struct {
	of        stillKey // zero if it must be drawn afresh
	instances []gfx.Instance
	occluders []mgl32.Mat4
}

type stillKey struct {
	entity ecs.Entity
	node   world.Node
	pose   geom.Pose
}

func (v *View) addEntities() {
	count := world.Nodes.Len(v.Frame)
	v.stills = slices.Grow(v.stills, max(count-len(v.stills), 0))[:count]
	rest := v.stills
	for e, node := range world.Nodes.All(v.Frame) {
		s, key := &rest[0], stillKey{e, *node, v.Frame.Pose(e)}
		marked := e == v.target || e == v.Selected || v.flashOf(e) > 0 ||
			len(v.loads) > 0 && v.loadOf(v.mover(e)) != nil
		rest = rest[1:]
		if v.addStyled(e, node) {
			s.of = stillKey{}
			continue
		}
		if s.of == key && !marked {
			v.scene.Instances = append(v.scene.Instances, s.instances...)
			v.scene.Occluders = append(v.scene.Occluders, s.occluders...)
			continue
		}
		first, firstOccluder := len(v.scene.Instances), len(v.scene.Occluders)
		v.addOccluder(e, node)
		s.of = (stillKey{})
		if v.addEntity(e, node) && !marked && v.pose(e) == key.pose {
			s.of = key
			s.instances = append(s.instances[:0], v.scene.Instances[first:]...)
			s.occluders = append(s.occluders[:0], v.scene.Occluders[firstOccluder:]...)
		}
	}
}

// forgetStills keeps their memory.
func (v *View) forgetStills() {
	all := v.stills[:cap(v.stills)]
	for i := range all {
		all[i].of = stillKey{}
	}
}
