package feature

import (
	"cmp"
	"math"

	"tumbledown/app/present"
	"tumbledown/app/present/figure"
	"tumbledown/app/present/particle"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/breakable"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

var breakablePresenter = present.Presenter{Place: dwindlePieces, Event: answerBreak}

func crashCue(material string, reach float32) *present.Cue {
	return &present.Cue{Clips: clips("crash_" + material), Level: 1, Range: reach, Vary: 1.5, Rest: 0.5}
}

var (
	crashCues = map[string]*present.Cue{
		"stone": crashCue("stone", 80), "wood": crashCue("wood", 55), "metal": crashCue("metal", 65),
		"flesh": crashCue("flesh", 40), "rubber": crashCue("rubber", 45), "ice": crashCue("ice", 55),
	}
	// potteryCue is for what is of stone, and light.
	potteryCue = crashCue("pottery", 50)

	crashDust = []particle.Spray{{
		Count: 3, Speed: 0.8, Scatter: 1.8, Gravity: -0.15, Drag: 2.2, Life: 1.3,
		Radius: 0.2, Growth: 1.4, Colors: particle.Dust, Opacity: 0.35, Hardness: 0.3,
	}}
)

// answerBreak raises dust from every piece, so that it takes the whole's shape and size.
func answerBreak(v *present.View, event *world.Event) {
	const heavy = 100 // kg
	if event.Kind != breakable.Broke {
		return
	}
	var mass float32
	for e, piece := range breakable.Pieces.All(v.Frame) {
		if piece.Whole() != event.Entity {
			continue
		}
		mass += v.Frame.Mass(e)
		force := geom.Clamp(2*sizeOfPiece(v, e), 0.2, 1.6)
		v.Emit(crashDust, v.Center(e), up, force)
		v.Emit(particle.Debris[event.Text], v.Center(e), up, force)
	}
	cue := cmp.Or(crashCues[event.Text], crashCues["stone"])
	if mass > heavy {
		v.ShakeAt(event.Position, min(0.5+mass/2000, 1.5))
	} else if event.Text == "stone" {
		cue = potteryCue
	}
	v.PlayAt(cue, event.Entity, event.Position)
}

// sizeOfPiece returns the side of a cube of the same volume.
func sizeOfPiece(v *present.View, e ecs.Entity) float32 {
	if model := v.Model(e); model != nil && model.Fragment != nil {
		return float32(math.Cbrt(float64(model.Fragment.Volume)))
	}
	return 0
}

// dwindling is how far a piece has shrunk, from 0 to 1.
type dwindling struct{ share float32 }

// dwindlePieces shrinks each piece onto the ground as its life ends. One that is picked up in time grows back.
func dwindlePieces(v *present.View) {
	const regrowth = 5 // a second
	for e, piece := range breakable.Pieces.All(v.Frame) {
		if !piece.Ends().Set {
			continue
		}
		d := present.State[dwindling](v, e)
		due := figure.Ramp(-breakable.Fade, 0, v.Since(piece.Ends().Value-1))
		d.share = max(due, d.share-regrowth*v.Played)
		if d.share > 0 {
			center := v.Frame.Center(e)
			v.Restyle(e).Shrink = d.share
			v.Displace(e, center,
				present.Offset{Shift: geom.Up(d.share * (v.Frame.Bottom(e) - center.Y)), Turn: geom.NoTurn()})
		}
	}
}
