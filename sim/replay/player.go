package replay

import (
	"bytes"
	"fmt"

	"tumbledown/sim/diff"
	"tumbledown/sim/snapshot"
	"tumbledown/sim/world"
)

// Player simulates a replay again, and checks every tick against it.
type Player struct {
	reader *Reader
	load   func(*Segment) (*world.Frame, error)
	frame  *world.Frame
}

// NewPlayer returns a player that stands before the replay's first tick. load makes a segment's level at tick 0.
func NewPlayer(reader *Reader, load func(*Segment) (*world.Frame, error)) (*Player, error) {
	if reader.Version != world.Version {
		return nil, fmt.Errorf("this replay was made by simulation version %d, and this build has version %d, "+
			"so it cannot simulate it again", reader.Version, world.Version)
	}
	return &Player{reader: reader, load: load}, nil
}

// Frame returns the last tick played, or nil before the first.
func (p *Player) Frame() *world.Frame { return p.frame }

// Step plays the next tick. It ends as [Reader.Next] does, or with a [diff.Difference] from the recording.
func (p *Player) Step() error {
	tick, err := p.reader.Next()
	if err != nil {
		return err
	}
	if tick.Segment == nil {
		p.frame.Step(&tick.Input)
	} else if err := p.begin(tick.Segment); err != nil {
		return err
	}
	return tick.Check(p.frame)
}

// Check returns a [diff.Difference] if a frame is not the one that was recorded. It must have been
// handed each earlier frame of the segment, as a tick is known by what has changed in it.
func (t *Tick) Check(f *world.Frame) error {
	r := t.reader
	switch {
	case t.Bare:
		return nil
	case t.Segment != nil:
		r.digester = diff.NewDigester(f)
		if !bytes.Equal(checksumOf(f), t.digest) {
			return diff.Difference{Tick: f.Tick, Entity: "the match", Field: "checksum"}
		}
		return nil
	}
	r.digest = r.digester.Append(r.digest[:0], f)
	if !bytes.Equal(r.digest, t.digest) {
		return diff.Locate(f, r.digest, t.digest)
	}
	return nil
}

func (p *Player) begin(segment *Segment) (err error) {
	var f *world.Frame
	if segment.SameLevel && segment.Snapshot != nil {
		f = p.frame // Only its library is needed.
	} else if f, err = p.load(segment); err != nil {
		return err
	}
	if segment.Snapshot != nil {
		if f, err = snapshot.Restore(f.Library(), segment.Snapshot); err != nil {
			return err
		}
	}
	p.frame = f
	return nil
}
