package feature

import (
	"cmp"
	"image/color"
	"slices"

	"tumbledown/app/present"
	"tumbledown/app/present/canvas"
	"tumbledown/app/present/figure"
	"tumbledown/sim/ecs"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
)

// nameplatePresenter is the player feature's too. It comes late in the list, so that names are over other marks.
var nameplatePresenter = present.Presenter{Marks: drawNameplates}

// nameplate is what is written over a player.
type nameplate struct {
	present.Player
	color color.NRGBA

	x, y, size, width, distance float32 // of one in sight; x and y are its top left
}

// drawNameplates names the other players who are in sight. One who talks from out of sight is listed at the left.
func drawNameplates(h *present.HUD) {
	const farthest = 35 // m
	var buffer [len(playerColors)]nameplate
	inSight, listed := buffer[:0], h.Height-96
	for e, p := range player.Players.All(h.Frame) {
		if e == h.Avatar || p.Number() < 0 {
			continue
		}
		plate := nameplate{Player: h.Players[p.Number()], color: playerTone(p.Number())}
		plate.Name = playerName(h.View, e)
		plate.distance = overhead(h.View, e).Distance(h.Camera.Position)
		if at, shown := overheadOnScreen(h, e); shown && plate.distance < farthest {
			// Each size costs a font's worth of glyphs.
			plate.size = geom.Floor(geom.Clamp(21-plate.distance/2, 13, 19))
			plate.width = plate.measure(h.Canvas, plate.size)
			plate.x, plate.y = at.X-plate.width/2, at.Y-1.6*plate.size
			inSight = append(inSight, plate)
		} else if plate.Talking && !plate.Muted && plate.Audible {
			plate.draw(h.Canvas, 20, listed, 16)
			listed -= 32
		}
	}
	// From the lowest up, each climbs clear of those that it would cover.
	// It does so by degrees, as they slide together.
	slices.SortStableFunc(inSight, func(a, b nameplate) int { return cmp.Compare(b.y, a.y) })
	for i := range inSight {
		plate := &inSight[i]
		for _, lower := range inSight[:i] {
			overlap := min(plate.x+plate.width-lower.x, lower.x+lower.width-plate.x)
			plate.y -= max(plate.y+1.7*plate.size-lower.y, 0) * geom.Clamp(1+overlap/plate.size, 0, 1)
		}
		plate.draw(h.Faded((farthest-plate.distance)/5), plate.x, plate.y, plate.size)
	}
}

// overhead returns where a mark over a character hangs.
func overhead(v *present.View, e ecs.Entity) geom.Vec3 {
	const overHips, overEyes = 0.9, 0.5 // m
	origin := v.Pose(e).Position
	if c := v.Character(e); c != nil { // It sinks and rises with the head, but does not bob with their step.
		neck := c.Skeleton[figure.Head].Y
		height := max(c.Places[figure.Head].Position.Y, c.Pose.Hips.Y) - origin.Y
		if !c.Lies {
			height = min(neck, height*1.2)
		}
		return origin.Add(geom.Up(height + max(0.55*neck, c.HeadSize()+0.35)))
	}
	if ragdoll.Owners.Has(v.Frame, e) {
		return origin.Add(geom.Up(overHips))
	}
	return origin.Add(player.Gaze(v.Frame, e).Position.Sub(v.Frame.Pose(e).Position)).Add(geom.Up(overEyes))
}

// overheadOnScreen reports false if the place is off the screen, or the level hides both the character's top and
// its middle.
func overheadOnScreen(h *present.HUD, e ecs.Entity) (at canvas.Point, shown bool) {
	eye, top, middle := h.Camera.Position, overhead(h.View, e), ragdoll.Center(h.Frame, e)
	at, shown = h.OnScreen(top)
	return at, shown && (!h.Frame.Blocked(eye, top.Lerp(middle, 0.4)) || !h.Frame.Blocked(eye, middle))
}

func (p *nameplate) measure(c canvas.Canvas, size float32) float32 {
	if p.Talking || p.Muted {
		return c.Measure(p.Name, size) + 3.1*size
	}
	return c.Measure(p.Name, size) + 1.9*size
}

// draw draws a spot of the player's colour, the name, and bars that dance to the voice.
func (p *nameplate) draw(c canvas.Canvas, x, y, size float32) {
	width := p.measure(c, size)
	middle := y + 0.8*size
	tone := canvas.Parchment
	c.Faded(0.65).Box(x, y, width, 1.6*size, 0.8*size, canvas.Ink)
	c.Disc(x+0.75*size, middle, 0.34*size, p.color)
	switch left := x + width - 1.4*size; {
	case p.Muted:
		c.Microphone(left+0.4*size, middle, 0.5*size, canvas.Red, true)
	case p.Talking:
		tone = canvas.Green
		for i, share := range [...]float32{0.55, 1, 0.7} {
			height := size * (0.2 + 0.8*share*p.Mouth)
			c.Box(left+0.32*size*float32(i), middle-height/2, 0.2*size, height, 0.1*size, tone)
		}
	}
	c.Text(x+1.35*size, y+0.27*size, size, tone, p.Name)
}
