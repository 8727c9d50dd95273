// Package crashlog sees to it that a crash leaves a log, and a replay that leads to it.
//
// A fault in a driver or on a stray goroutine ends the program with no chance to save anything. So both files are
// open from the start, each input is written before it is simulated, and a run that ends well deletes them.
// It imports netplay and replay, and knows nothing of the window.
package crashlog

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"
	"time"

	"tumbledown/internal/crash"
	"tumbledown/netplay"
	"tumbledown/sim/replay"
	"tumbledown/sim/world"
)

const logEnding, replayEnding, toldEnding = ".log", ".replay", ".told"

// Box is the files of the present run. A disk that fails ends them, and never the game. Any goroutine may use it.
type Box struct {
	folder, heading string

	lock        sync.Mutex
	log, replay *os.File       // nil if they could not be made
	journal     *replay.Writer // nil before the first level, and after a failure
}

// Open starts a run's files in a folder. The log begins with a heading. The box can be used even if there is an error.
func Open(folder, heading string) (*Box, error) {
	b := &Box{folder: folder, heading: heading}
	prune(folder)
	if err := b.open(); err != nil {
		return b, fmt.Errorf("a crash would leave no log: %w", err)
	}
	return b, nil
}

func (b *Box) open() error {
	if err := os.MkdirAll(b.folder, 0o700); err != nil {
		return err
	}
	base := filepath.Join(b.folder, fmt.Sprintf("%s-%d", time.Now().UTC().Format("20060102-150405.000"), os.Getpid()))
	log, err := os.Create(base + logEnding)
	if err != nil {
		return err
	}
	if b.replay, err = os.Create(base + replayEnding); err != nil {
		return cmp.Or(err, log.Close(), os.Remove(log.Name()))
	}
	b.log = log
	_, err = fmt.Fprintf(log, "%s\n\n", b.heading)
	return cmp.Or(err, debug.SetCrashOutput(log, debug.CrashOptions{}))
}

// Verified takes every verified tick, and notes those that begin an epoch. A new level empties the replay.
func (b *Box) Verified(tick netplay.Tick) {
	b.lock.Lock()
	defer b.lock.Unlock()
	if tick.Segment == nil || b.replay == nil {
		return
	}
	if err := b.begin(*tick.Segment, tick.Frame); err != nil {
		b.journal = nil
	}
}

func (b *Box) begin(segment replay.Segment, f *world.Frame) error {
	segment.SameLevel = segment.SameLevel && b.journal != nil
	if !segment.SameLevel {
		_, err := b.replay.Seek(0, io.SeekStart)
		if err = cmp.Or(err, b.replay.Truncate(0)); err != nil {
			return err
		}
		if b.journal, err = replay.NewWriter(b.replay); err != nil {
			return err
		}
	}
	return b.journal.Begin(&segment, f)
}

// Stepping serves as [netplay.Options.Stepping].
func (b *Box) Stepping(input *world.Input) {
	b.lock.Lock()
	defer b.lock.Unlock()
	if b.journal != nil && b.journal.AddInput(input) != nil {
		b.journal = nil
	}
}

// Keep returns any other error as it is. For one that holds a panic, it leaves the files for
// good, and returns an error that says where they are. A game that follows gets new ones.
func (b *Box) Keep(fault error) error {
	b.lock.Lock()
	defer b.lock.Unlock()
	stack := crash.Stack(fault)
	if stack == "" || b.log == nil {
		return fault
	}
	log := b.log.Name()
	_, err := fmt.Fprintf(b.log, "%v\n\n%s", fault, stack)
	b.close()
	if err != nil {
		return fault // The stack is then printed, and the replay stays.
	}
	_ = b.open() // The same has just worked.

	return fmt.Errorf("%v\n%s", fault, whereabouts(log)) //nolint:errorlint // The panic is dealt with, and must not be kept twice.
}

// Discard ends a run that has not crashed.
func (b *Box) Discard() {
	b.lock.Lock()
	defer b.lock.Unlock()
	if log := b.log; log != nil {
		b.close()
		remove(log.Name())
	}
}

func (b *Box) close() {
	_ = debug.SetCrashOutput(nil, debug.CrashOptions{}) // Only a new file can be refused.
	_, _ = b.log.Close(), b.replay.Close()              // Nothing is buffered.
	b.log = nil
	b.replay = nil
	b.journal = nil
}
