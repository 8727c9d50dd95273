package inspect

import (
	"path/filepath"
	"strings"
	"time"

	"tumbledown/editor/internal/document"
	"tumbledown/editor/internal/history"
)

// SaveLastMinute saves the minute before the tick on show, as a replay.
func (in *Inspector) SaveLastMinute() {
	in.saveReplay(in.Playback.At()-history.Minute, in.Playback.At())
}

// SaveReplay saves the whole timeline as a replay.
func (in *Inspector) SaveReplay() { in.saveReplay(0, history.Never) }

// SaveScript saves the whole timeline as a script.
func (in *Inspector) SaveScript() {
	clip := in.Playback.History().Clip(0, history.Never)
	name := in.newFile(".jsonl")
	in.background(func() (string, error) {
		directions, err := clip.Export(name)
		return strings.Join(directions, "\n"), err
	})
}

func (in *Inspector) saveReplay(from, to history.Moment) {
	clip := in.Playback.History().Clip(from, to)
	name := in.newFile(".replay")
	in.Toasts.Tell("Saving…")
	in.background(func() (string, error) { return "Saved " + name, clip.Save(name) })
}

// newFile returns a name in the folder of replays, from the level and the time.
func (in *Inspector) newFile(extension string) string {
	stem := safeStem(in.epoch.Level.Name)
	return filepath.Join(in.options.Replays, stem+time.Now().Format("-2006-01-02-150405")+extension)
}

// safeStem returns a level's name, as one that any system allows a file. It may come from a host or a replay.
func safeStem(level string) string {
	return strings.Map(func(letter rune) rune {
		if letter < ' ' || strings.ContainsRune(`<>:"/\|?*.`, letter) {
			return '_'
		}
		return letter
	}, document.Stem(level))
}

// result is what a job has to say.
type result struct {
	text string
	err  error
}

// background does slow work on another goroutine. A later frame shows what it has to say.
func (in *Inspector) background(work func() (string, error)) {
	in.jobs.Go(func() {
		text, err := work()
		select {
		case in.results <- result{text, err}:
		default: // Nobody has looked for a long time.
		}
	})
}

func (in *Inspector) reportJobs() {
	for len(in.results) > 0 {
		if done := <-in.results; !in.Toasts.Warn(done.err) {
			in.Toasts.Tell(done.text)
		}
	}
}
