//go:build cgo

package hud

import (
	"cmp"
	"image/color"
	"slices"

	"tumbledown/app/internal/hud/feed"
	"tumbledown/app/internal/hud/hints"
	"tumbledown/app/view"
	"tumbledown/sim/feature/door"
	"tumbledown/sim/feature/enemy"
	"tumbledown/sim/feature/grab"
	"tumbledown/sim/feature/player"
	"tumbledown/sim/feature/ragdoll"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// plate is what is written over a player.
type plate struct {
	name           string
	color          color.NRGBA
	talking, muted bool
	mouth          float32

	x, y, size, span, distance float32 // of one in sight; x and y are its top left
}

// drawNameplates names the other players who are in sight. One who talks from out of sight is listed at the left.
func drawNameplates(l lens, s *State) {
	const farthest = 35 // m
	var buffer [world.MaxPlayers]plate
	f := s.View.Frame
	listed := l.height - 96
	inSight := buffer[:0]
	for e, p := range player.Players.All(f) {
		if e == s.View.Avatar || !player.IsPlayer(f, e) {
			continue
		}
		worn := view.PlayerColor(p.Number())
		it := plate{
			name: feed.NameOf(f, &s.Names, e), color: color.NRGBA{
				uint8(255 * worn[0]), uint8(255 * worn[1]), uint8(255 * worn[2]), 255,
			},
		}
		heard := false
		if s.Sound != nil {
			voice := &s.Sound.Voices()[p.Number()]
			it.talking = voice.Talking
			it.mouth = voice.Mouth
			it.muted = voice.Muted
			heard = it.talking && !it.muted && voice.Place.Level > 0
		}
		overhead := s.View.Overhead(e)
		x, y, shown := l.findOnScreen(overhead)
		it.distance = overhead.Distance(l.camera.Position)
		if shown && it.distance < farthest && l.sees(f, overhead, ragdoll.Center(f, e)) {
			it.size = geom.Floor(geom.Clamp(21-it.distance/2, 13, 19)) // Each size costs a font's worth of glyphs.
			it.span = it.width(l.canvas, it.size)
			it.x, it.y = x-it.span/2, y-1.6*it.size
			inSight = append(inSight, it)
		} else if heard {
			it.draw(l.canvas, 20, listed, 16)
			listed -= 32
		}
	}
	// From the lowest up, each climbs clear of those that it would cover.
	// It does so by degrees, as they slide together.
	slices.SortStableFunc(inSight, func(a, b plate) int { return cmp.Compare(b.y, a.y) })
	for i := range inSight {
		it := &inSight[i]
		for _, lower := range inSight[:i] {
			overlap := min(it.x+it.span-lower.x, lower.x+lower.span-it.x)
			it.y -= max(it.y+1.7*it.size-lower.y, 0) * geom.Clamp(1+overlap/it.size, 0, 1)
		}
		it.draw(l.faded((farthest-it.distance)/5), it.x, it.y, it.size)
	}
}

// sees reports whether the level leaves the top or the middle of someone in sight.
func (l lens) sees(f *world.Frame, overhead, middle geom.Vec3) bool {
	return !f.Blocked(l.camera.Position, overhead.Lerp(middle, 0.4)) || !f.Blocked(l.camera.Position, middle)
}

func (p plate) width(c canvas, size float32) float32 {
	if p.talking || p.muted {
		return c.measure(p.name, size) + 3.1*size
	}
	return c.measure(p.name, size) + 1.9*size
}

// draw draws a spot of the player's colour, the name, and bars that dance to the voice.
func (p plate) draw(c canvas, x, y, size float32) {
	width := p.width(c, size)
	middle := y + 0.8*size
	tone := parchment
	c.faded(0.65).box(x, y, width, 1.6*size, 0.8*size, ink)
	c.disc(x+0.75*size, middle, 0.34*size, p.color)
	switch left := x + width - 1.4*size; {
	case p.muted:
		drawMicrophoneSign(c, left+0.4*size, middle, 0.5*size, red, true)
	case p.talking:
		tone = green
		for i, share := range [...]float32{0.55, 1, 0.7} {
			height := size * (0.2 + 0.8*share*p.mouth)
			c.box(left+0.32*size*float32(i), middle-height/2, 0.2*size, height, 0.1*size, green)
		}
	}
	c.plain(x+1.35*size, y+0.27*size, size, tone, p.name)
}

// drawMarks shows where the key in hand goes, that a monster has seen someone, and a blow that comes from out of sight.
func drawMarks(l lens, s *State) {
	const alarm, near = 0.9, 4 // s, m
	f := s.View.Frame
	if grabber := grab.Grabbers.Get(f, s.View.Avatar); grabber != nil &&
		door.Keys.Has(f, grabber.Held()) && !s.NoHints {
		if lock := hints.ShutLock(f, l.camera.Position); lock != 0 {
			bob, _ := geom.SinCos(5 * s.View.Time())
			l.point(f.Center(lock).Add(geom.Up(1.1+0.08*bob)), gold)
		}
	}
	for e, monster := range enemy.Enemies.All(f) {
		state, since := monster.State()
		age, overhead := float32(f.Tick-since)*world.Dt, s.View.Overhead(e)
		x, y, shown := l.findOnScreen(overhead)
		switch middle := ragdoll.Center(f, e); {
		case state == enemy.Chase && age < alarm && shown && l.sees(f, overhead, middle):
			c := l.faded(4 * (alarm - age))
			y -= 22 - 18*geom.Exp(-10*age)
			c.faded(0.8).disc(x, y, 19, ink)
			c.disc(x, y, 16, red)
			c.exclamation(x, y, 10, parchment)
		case state == enemy.Attack && middle.Distance(l.camera.Position) < near && !l.faces(middle):
			l.bearing(middle, red)
		}
	}
}
