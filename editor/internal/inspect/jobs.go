//go:build cgo

package inspect

// outcome is what a job has to say.
type outcome struct {
	text string
	err  error
}

// background does slow work on the side, and then shows what it has to say.
func (in *Inspector) background(work func() (string, error)) {
	in.jobs.Go(func() {
		text, err := work()
		select {
		case in.outcomes <- outcome{text, err}:
		default: // Nobody has looked for a long time.
		}
	})
}

func (in *Inspector) reportJobs() {
	for len(in.outcomes) > 0 {
		if done := <-in.outcomes; !in.notes.Warn(done.err) {
			in.notes.Tell(done.text)
		}
	}
}
