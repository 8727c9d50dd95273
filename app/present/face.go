package present

import (
	"slices"

	"tumbledown/app/present/figure"
	"tumbledown/sim/geom"
)

// facial is a part of a model that goes with the head, and moves about its own origin.
type facial uint8

const (
	plain     facial = iota
	mouth            // is stretched open
	jaw              // drops open
	eyes             // blink, and widen
	dazedEyes        // take their place while it lies
	helmet           // makes way for a hat
)

var facials = map[string]facial{"mouth": mouth, "jaw": jaw, "eyes": eyes, "dazed_eyes": dazedEyes, "helmet": helmet}

// Face is a character's expression, which follows from its [Acting].
type Face struct {
	Open  float32 // the mouth, from 0 to 1
	Dizzy float32 // eases to 1 while it lies still

	shout  float32 // Open, but for speech
	lids   float32 // 1 with the eyes open
	fright float32
	dazed  bool
}

func (c *Character) updateFace(seconds float32) {
	const blinkEvery, blink = 3.7, 0.07 // s
	f, fright := &c.Face, c.Fright()
	if c.Scared {
		fright = 1
	}
	share, stunned := 1-geom.Exp(-16*seconds), (c.Lies && !c.Stirs || c.Motion.Reels) && fright == 0
	f.dazed = stunned && slices.ContainsFunc(c.rig.parts, func(p riggedPart) bool { return p.facial == dazedEyes })
	f.Dizzy *= 1 - share
	if stunned {
		f.Dizzy += share
	}
	effort := figure.Ramp(0, 0.5, c.Blow()) * (1 - figure.Ramp(1.2, 1.9, c.Blow()))
	f.fright = geom.Lerp(f.fright, fright, share)
	f.shout = geom.Lerp(f.shout, max(fright, effort, 0.7*c.Cheer(), 0.45*c.Strain(), c.Snarl), share)
	f.Open = max(f.shout, c.Speech)
	f.lids = geom.Clamp(geom.Abs(c.Time-blinkEvery*geom.Floor(c.Time/blinkEvery)-blinkEvery/2)/blink, 0.1,
		1-0.7*c.Strain())
}

// shape returns how a part is changed by the expression, and whether it shows at all.
func (f *Face) shape(of facial) (geom.Mat3, bool) {
	whole := geom.V(1, 1, 1)
	switch of {
	case mouth:
		return geom.Diagonal(whole.Lerp(geom.V(0.8, 2.3, 0.7), f.Open)), true
	case jaw:
		return geom.Euler(geom.V(-0.5*f.Open, 0, 0)).Matrix(), true
	case eyes:
		return geom.Diagonal(geom.V(1, f.lids, 1).Lerp(geom.V(1.15, 1.35, 1.1), f.fright)), !f.dazed
	}
	return geom.Diagonal(whole), of != dazedEyes || f.dazed
}
