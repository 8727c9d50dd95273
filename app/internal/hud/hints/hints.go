// Package hints decides which of the presenters' hints a new player is shown, and when. It imports present and sim.
package hints

import (
	"cmp"
	"slices"

	"tumbledown/app/present"
	"tumbledown/sim/geom"
	"tumbledown/sim/world"
)

// Card is a hint on show.
type Card struct {
	*present.Hint         // or nil
	Opacity       float32 // from 0 to 1
	Learned       bool    // the player has just done it
}

const (
	patience = 14 // s for which a hint is shown in one launch, before it would be nagging
	reading  = 2  // s on show, after which advice that has nothing to practise counts as learned at the next launch
)

// Tutor follows one player.
type Tutor struct {
	lessons []lesson  // the most urgent first
	record  *[]string // the texts of what has been learned, in any launch
	tick    world.Tick
	shown   *lesson // or nil
	opacity float32
	linger  float32 // s until the one on show starts to go
}

// lesson is a hint, and how far the player is with it.
type lesson struct {
	present.Hint
	practised, told float32 // s
	known           bool    // from an earlier launch
}

func (l *lesson) learned() bool { return l.known || l.practised > l.Practice }

// NewTutor returns one that passes over the hints whose texts are in a record, and adds those that it teaches.
func NewTutor(hints []present.Hint, record *[]string) *Tutor {
	t := &Tutor{record: record}
	for _, hint := range hints {
		t.lessons = append(t.lessons, lesson{Hint: hint, known: slices.Contains(*record, hint.Text)})
	}
	slices.SortStableFunc(t.lessons, func(a, b lesson) int { return cmp.Compare(b.Priority, a.Priority) })
	return t
}

// Reset empties the record, and begins every lesson again.
func (t *Tutor) Reset() {
	*t.record = nil
	t.shown = nil
	for i, l := range t.lessons {
		t.lessons[i] = lesson{Hint: l.Hint}
	}
}

// Update follows the player to a view's last update, and returns what to show.
func (t *Tutor) Update(v *present.View) Card {
	const lingering, fade = 0.8, 0.2 // s
	seconds := geom.Clamp(float32(v.Frame.Tick-t.tick)*world.Dt, 0, 1)
	t.tick = v.Frame.Tick
	if v.Avatar == 0 {
		t.shown = nil
		return Card{}
	}
	wanted := t.practise(v, seconds)
	if t.shown == nil {
		t.shown = wanted
		t.opacity = 0
	}
	if t.shown == nil {
		return Card{}
	}
	// A card outstays its moment a little, so that it can be read, and two cannot flicker.
	t.linger -= seconds
	if wanted == t.shown {
		t.linger = lingering
		wanted.told += seconds
	}
	if t.linger > 0 {
		t.opacity = min(t.opacity+seconds/fade, 1)
	} else {
		t.opacity -= seconds / fade
	}
	if t.linger <= 0 && t.opacity <= 0 {
		t.shown = nil
		return Card{}
	}
	return Card{&t.shown.Hint, t.opacity, t.shown.learned()}
}

// practise credits what the player does, and returns the first lesson that is due, or nil.
func (t *Tutor) practise(v *present.View, seconds float32) (wanted *lesson) {
	for i := range t.lessons {
		l := &t.lessons[i]
		if !l.learned() && l.Doing != nil && l.Doing(v) {
			l.practised += seconds
		}
		if (l.learned() || l.Doing == nil && l.told > reading) && !slices.Contains(*t.record, l.Text) {
			*t.record = append(*t.record, l.Text)
		}
		if wanted == nil && !l.learned() && l.told < patience && !v.AvatarDown && l.Due(v) {
			wanted = l
		}
	}
	return wanted
}
