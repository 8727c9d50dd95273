package record

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"tumbledown/internal/safefile"
	"tumbledown/netplay"
	"tumbledown/sim/replay"
	"tumbledown/sim/world"
)

var replays = safefile.Kind{Name: "a replay", Is: safefile.HasAt(0, replay.Magic)}

// Options says where a replay is to go.
type Options struct {
	File   string
	Inputs []string // the files that the command reads
	// KeepOld has a replay of that name moved aside, and not replaced: a server starts again with nobody there.
	KeepOld bool
	// Failed is told when the recording cannot go on, and the game then does. If it is nil, the game ends.
	Failed func(error)
}

// Recorder is a replay being written. A new file is written in place, so that a crash leaves it playable.
// An old one must stay whole, so its successor grows beside it as NAME.partial and takes its name at the end.
type Recorder struct {
	Options
	file       *os.File
	ours       bool   // the file is not a device or a pipe
	aside      string // where the old one has gone
	writer     *replay.Writer
	begun      bool
	unfinished []world.Input // whose ticks have not come, as after a crash
	fault      error
}

// Check says whether the recording would cost a file that it must not.
func (o Options) Check() error { return replays.Check(o.File, o.Inputs...) }

// Start opens the replay, to be handed ticks from a segment's first on.
func (o Options) Start() (*Recorder, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	recorder := &Recorder{Options: o}
	if err := recorder.create(); err != nil {
		return nil, o.explain(cmp.Or(err, recorder.putBack()))
	}
	var err error
	if recorder.writer, err = replay.NewWriter(recorder.file); err != nil {
		return nil, cmp.Or(o.explain(err), recorder.Close())
	}
	return recorder, nil
}

func (r *Recorder) create() (err error) {
	name := r.File
	old, missing := os.Stat(name)
	r.ours = missing != nil || old.Mode().IsRegular()
	switch {
	case missing != nil || !r.ours || old.Size() == 0:
	case r.KeepOld:
		ending := filepath.Ext(name)
		aside := safefile.FreeName(strings.TrimSuffix(name, ending)+old.ModTime().UTC().Format(".20060102-150405"),
			ending)
		if err := safefile.Rename(name, aside); err != nil {
			return err
		}
		r.aside = aside
	default:
		name = safefile.FreeName(name, ".partial") // One that is there is all that a crash left of its run.
	}
	r.file, err = os.Create(name)
	return err
}

func (r *Recorder) putBack() error {
	if r.aside == "" {
		return nil
	}
	return safefile.Rename(r.aside, r.File)
}

// Stepping serves as [netplay.Options.Stepping].
func (r *Recorder) Stepping(input *world.Input) { r.unfinished = append(r.unfinished, *input) }

// Add records a tick. It serves as [netplay.Options.Verified].
func (r *Recorder) Add(tick netplay.Tick) error {
	r.unfinished = r.unfinished[:0]
	switch {
	case r.fault != nil: // It has been told.
		return nil //nolint:nilerr // Close returns it.
	case tick.Segment != nil:
		r.fault = r.explain(r.begin(tick))
	default:
		r.fault = r.explain(r.writer.Add(tick.Frame, tick.Input))
	}
	if r.fault != nil && r.Failed != nil {
		r.Failed(r.fault)
		return nil
	}
	return r.fault
}

func (r *Recorder) begin(tick netplay.Tick) error {
	if err := tick.Level.Shareable(); err != nil {
		return err
	}
	r.begun = true
	return r.writer.Begin(tick.Segment, tick.Frame)
}

// Close ends the replay, and returns what went wrong with it at any time. One that failed replaces no file.
// One with no tick in it, as of a join that was refused, leaves none either.
func (r *Recorder) Close() error {
	if !r.begun && r.ours {
		return cmp.Or(r.fault, r.explain(cmp.Or(r.file.Close(), os.Remove(r.file.Name()), r.putBack())))
	}
	if r.fault != nil || !r.begun {
		return cmp.Or(r.fault, r.explain(r.file.Close()))
	}
	var err error
	for i := range r.unfinished {
		err = cmp.Or(err, r.writer.AddInput(&r.unfinished[i]))
	}
	err = cmp.Or(err, r.writer.Close())
	if r.file.Name() == r.File {
		return r.explain(cmp.Or(err, r.file.Close()))
	}
	if err = cmp.Or(err, r.file.Sync(), r.file.Close(), r.Check()); err != nil {
		return r.explain(err)
	}
	return r.explain(safefile.Rename(r.file.Name(), r.File))
}

func (o Options) explain(err error) error {
	if err != nil {
		return fmt.Errorf("%s: cannot record: %w", o.File, err)
	}
	return nil
}
