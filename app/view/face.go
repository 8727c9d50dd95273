//go:build cgo

package view

import (
	"tumbledown/app/view/internal/figure"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/geom"
)

// feature is a part of a model that goes with the head, and moves about its own origin.
type feature uint8

const (
	plain     feature = iota
	mouth             // is stretched open
	jaw               // drops open
	eyes              // blink, and widen
	dazedEyes         // take their place while it lies
)

var features = map[string]feature{"mouth": mouth, "jaw": jaw, "eyes": eyes, "dazed_eyes": dazedEyes}

// face is a character's expression.
type face struct {
	open   float32 // the mouth, from 0 to 1
	shout  float32 // that, but for speech
	lids   float32 // 1 with the eyes open
	fright float32
	dizzy  float32 // eases toward dazed
	dazed  bool
}

func (v *View) updateFace(e ecs.Entity, a *actor) {
	const blinkEvery, blink = 3.7, 0.07 // s
	f, fright := &a.face, a.Fright()
	if v.tumbles(e) {
		fright = 1
	}
	f.dazed = a.lies && fright == 0 && a.rig.has(dazedEyes)
	effort := figure.Ramp(0, 0.5, a.Blow()) * (1 - figure.Ramp(1.2, 1.9, a.Blow()))
	share := 1 - geom.Exp(-16*v.played)
	f.dizzy *= 1 - share
	if a.lies && fright == 0 {
		f.dizzy += share
	}
	f.fright = geom.Lerp(f.fright, fright, share)
	f.shout = geom.Lerp(f.shout, max(fright, effort, 0.7*a.Cheer(), v.snarl(e, a.Time)), share)
	f.open = f.shout
	if player.IsPlayer(v.Frame, e) {
		f.open = max(f.open, v.Mouths[player.Players.Get(v.Frame, e).Number()])
	}
	f.lids = geom.Clamp(geom.Abs(a.Time-blinkEvery*geom.Floor(a.Time/blinkEvery)-blinkEvery/2)/blink, 0.1, 1)
}

// shape returns how a feature is changed by the expression, and whether it shows at all.
func (f *face) shape(of feature) (geom.Mat3, bool) {
	whole := geom.V(1, 1, 1)
	switch of {
	case mouth:
		return geom.Diagonal(whole.Lerp(geom.V(0.8, 2.3, 0.7), f.open)), true
	case jaw:
		return geom.Euler(geom.V(-0.5*f.open, 0, 0)).Matrix(), true
	case eyes:
		return geom.Diagonal(geom.V(1, f.lids, 1).Lerp(geom.V(1.15, 1.35, 1.1), f.fright)), !f.dazed
	}
	return geom.Diagonal(whole), of != dazedEyes || f.dazed
}

func (r *rig) has(f feature) bool {
	for i := range r.parts {
		if r.parts[i].feature == f {
			return true
		}
	}
	return false
}
