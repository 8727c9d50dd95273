package match

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"tumbledown/netplay"
	"tumbledown/sim/replay"
	"tumbledown/sim/world"
)

// Recorder is a replay being written. A new file is written in place, so that a crash leaves it playable.
// An old one must stay whole, so its successor grows beside it as NAME.partial and takes its name at the end.
type Recorder struct {
	name       string
	file       *os.File
	ours       bool // the file is not a device or a pipe
	writer     *replay.Writer
	begun      bool
	unfinished []world.Input // whose ticks have not come, as after a crash
}

// NewRecorder opens a replay, to be handed ticks from a segment's first on.
func NewRecorder(name string) (*Recorder, error) {
	old, err := os.Stat(name)
	r := &Recorder{name: name, ours: err != nil || old.Mode().IsRegular()}
	switch {
	case errors.Is(err, fs.ErrNotExist) || !r.ours:
		r.file, err = os.Create(name)
	case err == nil:
		r.file, err = os.Create(name + ".partial")
	}
	if err != nil {
		return nil, r.explain(err)
	}
	if r.writer, err = replay.NewWriter(r.file); err != nil {
		return nil, r.explain(cmp.Or(err, r.file.Close()))
	}
	return r, nil
}

// Stepping serves as [netplay.Options.Stepping].
func (r *Recorder) Stepping(input *world.Input) { r.unfinished = append(r.unfinished, *input) }

// Add records a tick. It serves as [netplay.Options.Verified].
func (r *Recorder) Add(tick netplay.Tick) error {
	if r.unfinished = r.unfinished[:0]; tick.Segment != nil {
		r.begun = true
		return r.explain(r.writer.Begin(tick.Segment, tick.Frame))
	}
	return r.explain(r.writer.Add(tick.Frame, tick.Input))
}

// Close ends the replay. One with no tick in it, as of a join that was refused, leaves no file and replaces none.
func (r *Recorder) Close() error {
	if !r.begun && r.ours {
		return r.explain(cmp.Or(r.file.Close(), os.Remove(r.file.Name())))
	}
	replaces := r.file.Name() != r.name
	var err error
	for i := range r.unfinished {
		err = cmp.Or(err, r.writer.AddInput(&r.unfinished[i]))
	}
	if err = cmp.Or(err, r.writer.Close()); replaces {
		err = cmp.Or(err, r.file.Sync())
	}
	if err = cmp.Or(err, r.file.Close()); err == nil && replaces {
		err = os.Rename(r.file.Name(), r.name)
	}
	return r.explain(err)
}

func (r *Recorder) explain(err error) error {
	if err != nil {
		return fmt.Errorf("%s: cannot record: %w", r.name, err)
	}
	return nil
}
