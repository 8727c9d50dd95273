package history

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"tumbledown/assets"
	"tumbledown/sim"
	"tumbledown/sim/replay"
	"tumbledown/sim/world"
)

// Replay is a recording that is being read into a history, on a goroutine of its own.
type Replay struct {
	// Recorded is what happened. It is simulated for as long as every checksum agrees, and from then on posed from the track.
	Recorded *History
	// Again is what this build makes of the same inputs, if that was asked for.
	Again *History

	stop     context.CancelFunc
	guard    sync.Mutex
	findings Findings
}

// Findings is what reading a replay has turned up so far.
type Findings struct {
	Version int   // the sim.Version of the build that made it
	Posed   *Mark // where this build first could not simulate it
	Parted  *Mark // where Again first differs, as exactly as the recording can tell
	Moved   *Mark // where Again first has something in another place
	End     error // why it ends early
}

// Mark is a difference from a recording. Its entity and field are empty if the builds lay their state out differently.
type Mark struct {
	world.Difference
	At Moment
}

// Open begins to read a replay, and returns once there is a first frame.
func Open(name string, again bool, extensions []world.System) (*Replay, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, errors.Unwrap(err))
	}
	ctx, stop := context.WithCancel(context.Background())
	r := &Replay{Recorded: New(0), stop: stop}
	if again {
		r.Again = New(0)
		r.Again.budget, r.Recorded.budget = keyframeBudget/2, keyframeBudget/2
	}
	l := &loader{Replay: r, extensions: extensions}
	if l.reader, err = replay.NewReader(file); err == nil {
		r.findings.Version, err = l.reader.Version, l.next()
	}
	if errors.Is(err, replay.ErrCut) || errors.Is(err, io.EOF) {
		err = errors.New("the replay ends before its first tick")
	}
	if err != nil {
		stop()
		return nil, errors.Join(fmt.Errorf("%s: %w", name, err), file.Close())
	}
	go func() {
		defer file.Close()
		l.readRest(ctx)
	}()
	return r, nil
}

// Stop gives up on the rest.
func (r *Replay) Stop() { r.stop() }

// Findings returns what is known so far.
func (r *Replay) Findings() Findings {
	r.guard.Lock()
	defer r.guard.Unlock()
	return r.findings
}

// loader reads a replay tick by tick.
type loader struct {
	*Replay
	reader     *replay.Reader
	extensions []world.System

	level           *assets.Level
	start           *world.Frame // of the level, with no players
	frame, previous *world.Frame
	track           tracker // nil while it simulates
	again           *world.Frame
}

func (l *loader) readRest(ctx context.Context) {
	var err error
	for err == nil {
		err = cmp.Or(l.next(), ctx.Err())
	}
	if l.guard.Lock(); !errors.Is(err, io.EOF) {
		l.findings.End = err
	}
	l.guard.Unlock()
	if l.Again != nil {
		l.Again.finish()
	}
	l.Recorded.finish()
}

func (l *loader) next() error {
	tick, err := l.reader.Next()
	if err != nil {
		return err
	}
	if tick.Segment != nil {
		err = l.begin(tick)
	} else {
		l.step(tick)
	}
	if err == nil && l.Again != nil {
		l.compare(tick)
	}
	return err
}

func (l *loader) begin(tick *replay.Tick) (err error) {
	segment := tick.Segment
	if !segment.SameLevel {
		l.level = assets.FromFiles(segment.Level, segment.Files)
		if l.start, err = sim.Load(segment.Level, l.level, 0, l.extensions...); err != nil {
			return err
		}
	}
	l.frame, l.track = l.firstFrame(segment), nil
	l.frame.Tick, l.previous = tick.Tick, l.frame.Clone()
	if l.again = l.frame.Clone(); tick.Check(l.frame) != nil {
		l.track = newTracker(l.frame)
		l.track.next(tick.Poses).pose(l.frame)
	}
	if segment.Snapshot != nil {
		l.again.CopyFrom(l.frame) // The poses are the nearest that there is to a snapshot from another build.
	}
	stretch := Stretch{Level: l.level, Start: l.start, Segment: *segment}
	if l.Recorded.Begin(stretch, l.frame); l.track != nil {
		l.mark(&l.findings.Posed, world.Difference{Tick: tick.Tick})
	}
	if l.Again != nil {
		l.Again.Begin(stretch, l.again)
	}
	return nil
}

// firstFrame returns a segment's, or the level at its start if this build cannot read the snapshot.
func (l *loader) firstFrame(segment *replay.Segment) *world.Frame {
	if segment.Snapshot != nil {
		if f, err := l.start.Library().Restore(segment.Snapshot); err == nil {
			return f
		}
	}
	f := l.start.Clone()
	for number := range segment.Players {
		world.Joining.Raise(f, number)
	}
	return f
}

func (l *loader) step(tick *replay.Tick) {
	if l.Again != nil {
		l.Again.Add(l.again, &tick.Input, l.again.Step(&tick.Input))
	}
	if l.track == nil {
		l.previous.CopyFrom(l.frame)
		refused := l.frame.Step(&tick.Input)
		difference, differs := errors.AsType[world.Difference](tick.Check(l.frame))
		if !differs {
			l.Recorded.Add(l.frame, &tick.Input, refused)
			return
		}
		l.frame.CopyFrom(l.previous)
		l.track = newTracker(l.frame)
		defer l.mark(&l.findings.Posed, difference)
		if l.Again != nil {
			defer l.mark(&l.findings.Parted, difference)
		}
	}
	s := step{tick.Input, l.track.next(tick.Poses)}
	s.advance(l.frame)
	l.Recorded.add(l.frame, s, trackedEvents(l.frame, tick.Events))
}

// mark notes a difference at the last moment read, unless there has been one before.
func (l *loader) mark(first **Mark, difference world.Difference) {
	_, now := l.Recorded.Span()
	l.guard.Lock()
	defer l.guard.Unlock()
	if *first == nil {
		*first = &Mark{difference, now}
	}
}
