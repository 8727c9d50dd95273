// Package hints decides what a new player should be told, and when. It only reads frames, and imports only sim.
package hints

import (
	"tumbledown/sim/ecs"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Control is something that a player presses or moves.
type Control uint8

// The controls.
const (
	None Control = iota
	Move
	Look
	Jump
	Sprint
	Grab
	Kick
)

// A Lesson is a line of advice, and the control that it is about.
type Lesson struct {
	Control Control
	Words   string

	due   func(*pupil) bool
	doing func(*pupil) bool // nil for advice that is given whenever it is due
	takes float32           // s of doing until it is learned
}

// A Card is a lesson on show.
type Card struct {
	*Lesson         // or nil
	Opacity float32 // from 0 to 1
	Passed  bool    // the player has just done it
}

// patience is the seconds for which a lesson is shown in all, before it would be nagging.
const patience = 14

// Coach follows one player. The zero value has taught nothing.
type Coach struct {
	pupil
	tick     world.Tick
	practice [len(lessons)]float32 // s
	told     [len(lessons)]float32 // s
	card     Card
	shown    int     // the card's index in lessons
	linger   float32 // s until it starts to go
}

// Update follows the player to a frame, and returns what to show.
func (c *Coach) Update(f *world.Frame, avatar ecs.Entity) Card {
	const lingering, fade = 0.8, 0.2 // s
	seconds := geom.Clamp(float32(f.Tick-c.tick)*world.Dt, 0, 1)
	c.tick = f.Tick
	if !c.follow(f, avatar, seconds) {
		c.card = Card{}
		return c.card
	}
	wanted := c.practise(seconds)
	if c.card.Lesson == nil && wanted >= 0 {
		c.card = Card{Lesson: &lessons[wanted]}
		c.shown = wanted
	}
	if c.card.Lesson == nil {
		return c.card
	}
	// A card outstays its moment a little, so that it can be read, and two cannot flicker.
	c.linger -= seconds
	if wanted == c.shown {
		c.linger = lingering
		c.told[wanted] = c.told[wanted] + seconds
	}
	c.card.Passed = c.learned(c.shown)
	if c.linger > 0 {
		c.card.Opacity = min(c.card.Opacity+seconds/fade, 1)
	} else if c.card.Opacity -= seconds / fade; c.card.Opacity <= 0 {
		c.card = Card{}
	}
	return c.card
}

// practise credits what the player does, and returns the first lesson that is due, or -1.
func (c *Coach) practise(seconds float32) (wanted int) {
	wanted = -1
	for i := range lessons {
		lesson := &lessons[i]
		if !c.learned(i) && lesson.doing != nil && lesson.doing(&c.pupil) {
			c.practice[i] += seconds
		}
		if wanted < 0 && !c.learned(i) && c.told[i] < patience && !c.down && lesson.due(&c.pupil) {
			wanted = i
		}
	}
	return wanted
}

func (c *Coach) learned(lesson int) bool { return c.practice[lesson] > lessons[lesson].takes }
