// Package crashlog sees to it that a crash leaves a log, and a replay that leads to it.
//
// A fault in a driver or on a stray goroutine ends the program with no chance to save anything. So both files are
// open from the start, each input is written before it is simulated, and a run that ends well deletes them.
// It imports netplay and replay, and knows nothing of the window.
package crashlog

import (
	"cmp"
	"errors"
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

// Log is the files of the present run. A disk that fails ends them, and never the game. Any goroutine may use it.
type Log struct {
	folder, heading string

	lock        sync.Mutex
	log, replay *os.File       // nil if they could not be made
	journal     *replay.Writer // nil before the first level, and after a failure
}

// Open starts a run's files in a folder. The log begins with a heading. It can be used even if there is an error.
func Open(folder, heading string) (*Log, error) {
	l := &Log{folder: folder, heading: heading}
	prune(folder)
	if err := l.open(); err != nil {
		return l, fmt.Errorf("a crash would leave no log: %w", err)
	}
	return l, nil
}

func (l *Log) open() error {
	if err := os.MkdirAll(l.folder, 0o700); err != nil {
		return err
	}
	base := filepath.Join(l.folder, fmt.Sprintf("%s-%d", time.Now().UTC().Format("20060102-150405.000"), os.Getpid()))
	log, err := os.Create(base + logEnding)
	if err != nil {
		return err
	}
	if l.replay, err = os.Create(base + replayEnding); err != nil {
		return cmp.Or(err, log.Close(), os.Remove(log.Name()))
	}
	l.log = log
	_, err = fmt.Fprintf(log, "%s\n\n", l.heading)
	return cmp.Or(err, debug.SetCrashOutput(log, debug.CrashOptions{}))
}

// Verified takes every verified tick, and notes those that begin an epoch. A new level empties the replay.
func (l *Log) Verified(tick netplay.Tick) {
	l.lock.Lock()
	defer l.lock.Unlock()
	if tick.Segment == nil || l.replay == nil {
		return
	}
	if err := l.begin(*tick.Segment, tick.Frame); err != nil {
		l.journal = nil
	}
}

func (l *Log) begin(segment replay.Segment, f *world.Frame) error {
	segment.SameLevel = segment.SameLevel && l.journal != nil
	if !segment.SameLevel {
		_, err := l.replay.Seek(0, io.SeekStart)
		if err = cmp.Or(err, l.replay.Truncate(0)); err != nil {
			return err
		}
		if l.journal, err = replay.NewWriter(l.replay); err != nil {
			return err
		}
	}
	return l.journal.Begin(&segment, f)
}

// Stepping serves as [netplay.Options.Stepping].
func (l *Log) Stepping(input *world.Input) {
	l.lock.Lock()
	defer l.lock.Unlock()
	if l.journal != nil && l.journal.AddInput(input) != nil {
		l.journal = nil
	}
}

// Keep returns any other error as it is. For one that holds a panic, it leaves the files for
// good, and returns an error that says where they are. A game that follows gets new ones.
func (l *Log) Keep(fault error) error {
	l.lock.Lock()
	defer l.lock.Unlock()
	stack := crash.Stack(fault)
	if stack == "" || l.log == nil {
		return fault
	}
	log := l.log.Name()
	_, err := fmt.Fprintf(l.log, "%v\n\n%s", fault, stack)
	l.close()
	if err != nil {
		return fault // The stack is then printed, and the replay stays.
	}
	_ = l.open() // The same has just worked.

	// It does not wrap the panic, which is dealt with, and must not be kept twice.
	return errors.New(fault.Error() + "\n" + whereItIs(log))
}

// Discard ends a run that has not crashed.
func (l *Log) Discard() {
	l.lock.Lock()
	defer l.lock.Unlock()
	if log := l.log; log != nil {
		l.close()
		remove(log.Name())
	}
}

func (l *Log) close() {
	_ = debug.SetCrashOutput(nil, debug.CrashOptions{}) // Only a new file can be refused.
	_, _ = l.log.Close(), l.replay.Close()              // Nothing is buffered.
	l.log = nil
	l.replay = nil
	l.journal = nil
}
