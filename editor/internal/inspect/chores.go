//go:build cgo

package inspect

// outcome is what a chore has to say.
type outcome struct {
	text string
	err  error
}

// chore does slow work on the side, and then shows what it has to say.
func (in *Inspector) chore(work func() (string, error)) {
	in.chores.Go(func() {
		text, err := work()
		select {
		case in.outcomes <- outcome{text, err}:
		default: // Nobody has looked for a long time.
		}
	})
}

func (in *Inspector) hearChores() {
	for len(in.outcomes) > 0 {
		if done := <-in.outcomes; !in.notes.Warn(done.err) {
			in.notes.Tell(done.text)
		}
	}
}
