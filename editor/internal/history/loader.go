package history

import (
	"cmp"
	"context"
	"errors"
	"io"

	"tumbledown/assets"
	"tumbledown/internal/crash"
	"tumbledown/sim/diff"
	"tumbledown/sim/replay"
	"tumbledown/sim/snapshot"
	"tumbledown/sim/world"
)

// loader reads a replay tick by tick.
type loader struct {
	*Replay
	reader *replay.Reader
	game   *assets.Game

	level           *assets.Level
	start           *world.Frame // of the level, with no players
	frame, previous *world.Frame
	track           tracker // nil while it simulates
	again           *world.Frame
}

func (l *loader) readRest(ctx context.Context) {
	var err error
	for err == nil {
		err = cmp.Or(crash.Guard(l.next), ctx.Err()) // A crash's replay ends in a panic.
	}
	l.guard.Lock()
	if !errors.Is(err, io.EOF) {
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
	if err == nil && l.Again != nil && !tick.Bare {
		l.compare(tick)
	}
	return err
}

func (l *loader) begin(tick *replay.Tick) (err error) {
	segment := tick.Segment
	if !segment.SameLevel {
		l.level = l.game.FromFiles(segment.Level, segment.Files)
		if l.start, err = l.level.Load(0); err != nil {
			return err
		}
	}
	l.frame = l.firstFrame(segment)
	l.track = nil
	l.previous = l.frame.Clone()
	l.frame.Tick = tick.Tick
	l.again = l.frame.Clone()
	if tick.Check(l.frame) != nil {
		l.track = newTracker(l.frame)
		l.track.next(tick.Poses()).pose(l.frame)
	}
	if segment.Snapshot != nil {
		l.again.CopyFrom(l.frame) // The poses are the nearest that there is to a snapshot from another build.
	}
	epoch := Epoch{Level: l.level, Start: l.start, Segment: *segment}
	l.Recorded.Begin(epoch, l.frame)
	if l.track != nil {
		l.mark(&l.findings.Posed, diff.Difference{Tick: tick.Tick})
	}
	if l.Again != nil {
		l.Again.Begin(epoch, l.again)
	}
	return nil
}

// firstFrame returns a segment's, or the level at its start if this build cannot read the snapshot.
func (l *loader) firstFrame(segment *replay.Segment) *world.Frame {
	if segment.Snapshot != nil {
		if f, err := snapshot.Restore(l.start.Library(), segment.Snapshot); err == nil {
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
	if tick.Bare {
		l.track = nil // There is none.
	}
	if l.track == nil {
		l.previous.CopyFrom(l.frame)
		refused := l.frame.Step(&tick.Input)
		difference, differs := errors.AsType[diff.Difference](tick.Check(l.frame))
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
	s := step{tick.Input, l.track.follow(l.frame, tick)}
	s.advance(l.frame)
	l.Recorded.add(l.frame, s, trackedEvents(l.frame, tick.Events))
}

// mark notes a difference at the last moment read, unless there has been one before.
func (l *loader) mark(first **Mark, difference diff.Difference) {
	_, now := l.Recorded.Span()
	l.guard.Lock()
	defer l.guard.Unlock()
	if *first == nil {
		*first = &Mark{difference, now}
	}
}

// compare looks for the first thing that this build has elsewhere than the track does.
func (l *loader) compare(tick *replay.Tick) {
	if l.Findings().Moved != nil {
		return
	}
	if difference := strayed(l.again, tick.Poses()); difference.Field != "" {
		l.mark(&l.findings.Parted, difference)
		l.mark(&l.findings.Moved, difference)
	}
}

func strayed(f *world.Frame, track []replay.Placed) diff.Difference {
	const slack = 0.002 // m, and radians: the track is rounded
	poses := newTracker(f)
	for _, placed := range track {
		difference := diff.Difference{Tick: f.Tick, Entity: placed.Name}
		ours, exists := poses[placed.Name]
		switch pose := ours.Pose; {
		case !exists:
			difference.Field = "existence"
		case pose.Position.Distance(placed.Pose.Position) > slack+1e-6*pose.Position.Length():
			difference.Field = "position"
		case pose.Orientation.Mul(placed.Pose.Orientation.Inverse()).Vector().Length() > slack/2:
			difference.Field = "orientation"
		default:
			delete(poses, placed.Name)
			continue
		}
		return difference
	}
	for e := range f.Stores().All() {
		if _, extra := poses[f.Name(e)]; extra {
			return diff.Difference{Tick: f.Tick, Entity: f.Name(e), Field: "existence"}
		}
	}
	return diff.Difference{}
}
