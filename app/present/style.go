package present

import (
	"slices"

	"tumbledown/app/present/particle"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Style is how an entity is drawn otherwise than as its model alone. It lasts for one update.
type Style struct {
	Tint        world.Color // of its materials that are named "tint"; zero is none
	Highlighted bool
	Hidden      bool
	Dark        bool       // it gives no light of its own, and has no flame
	Flash       float32    // from 0 to 1: how far it is washed toward white
	Shrink      float32    // from 0 to 1: how far it has dwindled toward its middle
	Carried     bool       // indoors, the walls then throw some of its light back
	LimbOf      ecs.Entity // it is drawn in that one's style, and with no model as that one's part of the same name
	Moved       []MovedPart
	Parts       []Part // if there are any, they are drawn in place of its model, and in this style

	entity    ecs.Entity
	displaced bool
	pivot     geom.Vec3
	offset    Offset
}

// MovedPart is a part of a model, such as a lever's arm, that is posed in its own space.
type MovedPart struct {
	Node string // as the model names it
	Pose geom.Pose
}

// styles is looked up for every entity in every drawn frame, so it is an array and no map.
type styles struct {
	byIndex      []*Style // kept from update to update, to be used again
	used         []*Style
	anyDisplaced bool
}

func (s *styles) reset() {
	for _, style := range s.used {
		*style = Style{Moved: style.Moved[:0], Parts: style.Parts[:0]}
	}
	s.used = s.used[:0]
	s.anyDisplaced = false
}

// Style returns an entity's style in this update, or nil if it has none.
func (v *View) Style(e ecs.Entity) *Style {
	if index := int(uint32(e)); e != 0 && index < len(v.styles.byIndex) {
		if style := v.styles.byIndex[index]; style != nil && style.entity == e {
			return style
		}
	}
	return nil
}

// Restyle returns an entity's style, to be changed. Call it in any stage before Draw.
func (v *View) Restyle(e ecs.Entity) *Style {
	if style := v.Style(e); style != nil {
		return style
	}
	if !v.Frame.Stores().Alive(e) { // Another may have its index by now.
		return &Style{}
	}
	s, index := &v.styles, int(uint32(e))
	for len(s.byIndex) <= index {
		s.byIndex = append(s.byIndex, nil)
	}
	if s.byIndex[index] == nil {
		s.byIndex[index] = &Style{}
	}
	style := s.byIndex[index]
	style.entity = e
	s.used = append(s.used, style)
	return style
}

type flash struct {
	entity ecs.Entity
	left   float32 // from 1 to 0
}

// Flash washes an entity toward white for a moment, as when it is hit.
func (v *View) Flash(e ecs.Entity) { v.flashes = append(v.flashes, flash{e, 1}) }

func (v *View) fadeFlashes() {
	const seconds = 0.14
	for i := range v.flashes {
		v.flashes[i].left -= v.Played / seconds
	}
	v.flashes = slices.DeleteFunc(v.flashes, func(f flash) bool { return f.left <= 0 })
}

func (v *View) showFlashes() {
	const strength = 0.13
	for _, f := range v.flashes {
		style := v.Restyle(f.entity)
		style.Flash = max(style.Flash, strength*f.left)
	}
}

// Near reports whether a place is near enough to the camera for particles there to be worth making.
func (v *View) Near(at geom.Vec3) bool {
	const reach = 45 // m
	return at.Distance(v.Camera.Position) < reach
}

// Emit throws particles along a unit vector, if the place is near. A force of 1 is as the sprays are given.
func (v *View) Emit(sprays []particle.Spray, at, direction geom.Vec3, force float32) {
	if v.Near(at) {
		v.particles.Emit(sprays, at, direction, force)
	}
}
