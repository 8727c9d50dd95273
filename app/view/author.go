//go:build cgo

package view

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/world"
)

// addStyled draws an entity that the editor hides or highlights, or may reshape, and reports whether it is such a one.
func (v *View) addStyled(e ecs.Entity, node *world.Node) bool {
	if v.Style == nil {
		return false
	}
	hidden, highlighted := v.Style(e)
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
