// Package presenttest runs presenters beside a test's game, with no window and no sound device.
// It imports present and simtest.
package presenttest

import (
	"image/color"
	"slices"

	"tumbledown/app/present"
	"tumbledown/app/present/canvas"
	"tumbledown/sim/world"
	"tumbledown/tests/simtest"
)

// Viewer is a [present.View], or something that is built on one.
type Viewer interface{ Update(present.Context) }

// Follow updates a view after each of a game's ticks, as player 0 sees it, and fails the test if that changes the
// frame. It returns the context of those updates, in which a test may set the look and the like.
func Follow(g *simtest.Game, v Viewer) *present.Context {
	previous, latest := g.Frame().Clone(), g.Frame().Clone()
	c := &present.Context{
		Level: g.Assets(), Previous: previous, Frame: g.Frame(), Avatar: g.Frame().Avatar(0), Blend: 1,
		Elapsed: world.Dt,
	}
	g.Watch(func() {
		previous.CopyFrom(latest)
		latest.CopyFrom(g.Frame())
		c.Avatar = g.Frame().Avatar(0)
		now := *c
		now.Events = g.Frame().Events()
		v.Update(now)
		g.Want(g.Frame().Checksum() == latest.Checksum(), "the view changed the frame")
	})
	return c
}

// Screen is a [canvas.Painter] that keeps the texts that are drawn on it, and counts the shapes.
type Screen struct {
	Texts  []string // each once, in their order
	Shapes int
}

// DrawHUD runs the presenters' Marks and HUD stages on a new screen. An action's key is labelled with its name.
func DrawHUD(v *present.View, chat ...present.ChatLine) *Screen {
	s := &Screen{}
	h := &present.HUD{
		View: v, Lens: canvas.New(s, 1280, 720, 1).Through(v.Camera.Pose, v.Camera.FieldOfView),
		Label: func(action string) string { return action }, Chat: chat,
	}
	h.DrawMarks()
	h.DrawItems()
	return s
}

// Measure gives every letter the same width.
func (s *Screen) Measure(text string, size float32) float32 { return float32(len(text)) * size / 2 }

// Text keeps a text.
func (s *Screen) Text(_ canvas.Point, _ float32, _ color.NRGBA, text string) {
	if !slices.Contains(s.Texts, text) {
		s.Texts = append(s.Texts, text)
	}
}

// Box counts a shape.
func (s *Screen) Box(_, _ canvas.Point, _ float32, _ color.NRGBA) { s.Shapes++ }

// Gradient counts a shape.
func (s *Screen) Gradient(_, _ canvas.Point, _, _ color.NRGBA) { s.Shapes++ }

// Disc counts a shape.
func (s *Screen) Disc(canvas.Point, float32, color.NRGBA) { s.Shapes++ }

// Line counts a shape.
func (s *Screen) Line(_, _ canvas.Point, _ float32, _ color.NRGBA) { s.Shapes++ }

// Arc counts a shape.
func (s *Screen) Arc(_ canvas.Point, _, _, _, _ float32, _ color.NRGBA) { s.Shapes++ }

// Triangle counts a shape.
func (s *Screen) Triangle(_, _, _ canvas.Point, _ color.NRGBA) { s.Shapes++ }
