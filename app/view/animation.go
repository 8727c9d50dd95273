//go:build cgo

package view

import (
	"slices"
	"strings"

	"tumbledown/app/present/skin"
	"tumbledown/assets/gltf"
	"tumbledown/gfx"
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/presentation"
	"tumbledown/sim/world"
)

// A performance is one way to play a model. Its clock is the frame's, so that it pauses and rewinds with
// the game, looks the same to every player, and is posed once for all the entities that give it.
type performance struct {
	model *gltf.Model
	presentation.Animation
}

type performer struct {
	skin.Posed
	clips   []int
	seconds float64 // at which it is posed
}

// animator keeps the poses of the models that have a skin, morph targets or animations.
type animator struct {
	moves      map[*gltf.Model]bool
	performers map[performance]*performer
}

func newAnimator() animator {
	return animator{map[*gltf.Model]bool{}, map[performance]*performer{}}
}

func (a *animator) canMove(m *gltf.Model) bool {
	moves, known := a.moves[m]
	if !known {
		moves = m.Clips != nil || slices.ContainsFunc(m.Nodes, func(n gltf.Node) bool {
			return n.Skin != nil || n.Weights != nil
		})
		a.moves[m] = moves
	}
	return moves
}

// addAnimated draws an entity whose model can move by itself, and reports false for any other.
func (v *View) addAnimated(e ecs.Entity, whole *world.Model, style gfx.Instance) bool {
	moves := func(part world.Part) bool { return !part.Hidden() && v.animator.canMove(gltf.Of(v.Level, part.File)) }
	if !slices.ContainsFunc(whole.Parts, moves) {
		return false
	}
	place := v.Pose(e).Affine()
	for i := range whole.Parts {
		if part := &whole.Parts[i]; moves(*part) {
			v.addPosed(e, part, place, style)
		} else {
			v.addPart(part, place.Mul(part.Transform), style)
		}
	}
	return true
}

func (v *View) addPosed(e ecs.Entity, part *world.Part, place geom.Affine, style gfx.Instance) {
	p := v.performer(e, gltf.Of(v.Level, part.File))
	v.addNode(&p.Posed, part.Index, part.Mesh, matrix(place.Mul(part.Scene)), style)
}

// performer returns a model as the nearest animation at or above an entity poses it.
func (v *View) performer(e ecs.Entity, m *gltf.Model) *performer {
	for e != 0 && !presentation.Animations.Has(v.Frame, e) {
		node := world.Nodes.Get(v.Frame, e)
		e = node.Parent
		if node.Apart {
			e = 0
		}
	}
	key := performance{m, presentation.Animation{Speed: 1}}
	if e != 0 {
		key.Animation = *presentation.Animations.Get(v.Frame, e)
	}
	p, known := v.animator.performers[key]
	if !known {
		const most = 1000 // Dragging a speed in the inspector makes a new one at every frame.
		if len(v.animator.performers) == most {
			clear(v.animator.performers)
		}
		p = newPerformer(m, v.Frame.Library().String(key.Clip))
		v.animator.performers[key] = p
	}
	if seconds := max(float64(v.Frame.Tick)-1+float64(v.Blend), 0) * world.Dt * float64(key.Speed); !known ||
		seconds != p.seconds {
		p.seconds = seconds
		p.Play(p.clips, seconds)
		p.Bind()
	}
	return p
}

func newPerformer(m *gltf.Model, clip string) *performer {
	p := &performer{Posed: skin.NewPosed(m)}
	if clip == "" {
		p.clips = m.Together()
	} else if index := slices.IndexFunc(m.Clips,
		func(c gltf.Clip) bool { return strings.EqualFold(c.Name, clip) }); index >= 0 {
		p.clips = []int{index}
	}
	return p
}
