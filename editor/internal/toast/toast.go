// Package toast keeps the messages that show over the world for long enough to be read.
// It imports nothing of the project.
package toast

import "slices"

// Toast is one message.
type Toast struct {
	Text  string
	Error bool

	left float32 // s
}

// List is the messages on show, oldest first.
type List []Toast

// Post shows a message. An error takes the place of the last, as a drag may raise one in every frame.
func (l *List) Post(text string, isError bool) {
	const most = 4
	kept := slices.DeleteFunc(*l, func(old Toast) bool { return old.Text == text || old.Error && isError })
	*l = kept[max(0, len(kept)+1-most):]
	*l = append(*l, Toast{text, isError, 4 + float32(len(text))/15})
}

// Tell shows a message that is no error.
func (l *List) Tell(text string) { l.Post(text, false) }

// Warn shows an error, and reports whether there is one.
func (l *List) Warn(err error) bool {
	if err != nil {
		l.Post(err.Error(), true)
	}
	return err != nil
}

// Age removes those that have been shown for long enough, after a drawn frame of some seconds.
func (l *List) Age(seconds float32) {
	for i := range *l {
		(*l)[i].left -= min(seconds, 0.25) // A stall does not count as reading.
	}
	*l = slices.DeleteFunc(*l, func(old Toast) bool { return old.left <= 0 })
}
