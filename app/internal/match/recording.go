package match

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"tumbledown/sim/replay"
	"tumbledown/sim/world"
)

// recording is a replay being written. A new file is written in place, so that a crash leaves it playable.
// An old one must stay whole, so its successor grows beside it as NAME.partial and takes its name at the end.
type recording struct {
	name   string
	file   *os.File
	writer *replay.Writer
}

func startRecording(name string, segment *replay.Segment, f *world.Frame) (*recording, error) {
	r := &recording{name: name}
	old, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist) || err == nil && !old.Mode().IsRegular():
		r.file, err = os.Create(name)
	case err == nil:
		r.file, err = os.Create(name + ".partial")
	}
	if err != nil {
		return nil, r.explain(err)
	}
	if r.writer, err = replay.NewWriter(r.file); err == nil {
		err = r.writer.Begin(segment, f)
	}
	if err != nil {
		return nil, r.explain(cmp.Or(err, r.file.Close()))
	}
	return r, nil
}

func (r *recording) add(f *world.Frame, input *world.Input) error {
	return r.explain(r.writer.Add(f, input))
}

func (r *recording) close() error {
	replaces := r.file.Name() != r.name
	err := r.writer.Close()
	if replaces {
		err = cmp.Or(err, r.file.Sync())
	}
	if err = cmp.Or(err, r.file.Close()); err == nil && replaces {
		err = os.Rename(r.file.Name(), r.name)
	}
	return r.explain(err)
}

func (r *recording) explain(err error) error {
	if err != nil {
		return fmt.Errorf("%s: cannot record: %w", r.name, err)
	}
	return nil
}
