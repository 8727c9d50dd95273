// Package feed keeps the short lines that the HUD shows in its corner. It imports only present.
package feed

import "slices"

// Seconds is how long a line stays on show.
const Seconds = 6

const mostLines = 5

// Feed is the latest lines. The zero value is empty.
type Feed struct {
	lines   []Line
	waiting []string
}

// Line is one of a feed.
type Line struct {
	Text   string
	Posted float32 // s
}

// Post adds a line that must not be missed, such as who has joined. Its time begins when the feed is next shown.
func (f *Feed) Post(text string) { f.waiting = latest(append(f.waiting, text)) }

// PostAt adds lines whose time begins at once, even behind a menu. One that is on show already is only renewed.
func (f *Feed) PostAt(now float32, texts ...string) {
	for _, text := range texts {
		f.lines = slices.DeleteFunc(f.lines, func(l Line) bool { return l.Text == text })
		f.lines = latest(append(f.lines, Line{text, now}))
	}
}

// Lines returns what to show at a time, oldest first.
func (f *Feed) Lines(now float32) []Line {
	f.PostAt(now, f.waiting...)
	f.waiting = f.waiting[:0]
	f.lines = slices.DeleteFunc(f.lines, func(l Line) bool { return now > l.Posted+Seconds })
	return f.lines
}

func latest[T Line | string](all []T) []T { return slices.Delete(all, 0, max(len(all)-mostLines, 0)) }
