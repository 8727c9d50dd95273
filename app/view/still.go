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
		marked := e == v.Avatar || e == v.Selected || v.Style(e) != nil || v.Displaced(e)
		rest = rest[1:]
		if v.addFiltered(e, node) {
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
		s.of = stillKey{}
		if v.addEntity(e, node) && !marked && v.Pose(e) == key.pose {
			s.of = key
			s.instances = append(s.instances[:0], v.scene.Instances[first:]...)
			s.occluders = append(s.occluders[:0], v.scene.Occluders[firstOccluder:]...)
		}
	}
}

// addFiltered draws an entity that the editor hides or highlights, or may reshape, and reports whether it is one.
func (v *View) addFiltered(e ecs.Entity, node *world.Node) bool {
	if v.Filter == nil {
		return false
	}
	hidden, highlighted := v.Filter(e)
	if hidden || !highlighted && node.Model != 0 {
		return hidden
	}
	first := len(v.scene.Instances)
	v.addEntity(e, node)
	for i := first; highlighted && i < len(v.scene.Instances); i++ {
		v.scene.Instances[i].Highlight = true
	}
	return true
}

// forgetStills keeps their memory.
func (v *View) forgetStills() {
	all := v.stills[:cap(v.stills)]
	for i := range all {
		all[i].of = stillKey{}
	}
}
