// Package saves keeps a player's unfinished climbs, each in a file of its own, and what their climbs have earned them.
// It may import jsonfile, assets and sim.
package saves

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tumbledown/app/internal/jsonfile"
	"tumbledown/assets"
	"tumbledown/internal/problem"
	"tumbledown/internal/safefile"
)

// format is the version of both kinds of file.
const format = 1

// Book is the files of a folder. It is for one goroutine, which it never holds up with a write.
// Other games may be using the same folder.
type Book struct {
	Progress Progress // change it by [Book.Change]
	Climbs   []*Slot  // as of the last [Book.Read], the latest first

	folder  string
	climbs  jsonfile.Kind[Climb]
	written chan struct{} // closed when the last write has ended
	faults  chan error
}

// NewBook returns that of a folder, which need not exist. It has read nothing yet.
func NewBook(folder string, game *assets.Game) *Book {
	b := &Book{
		Progress: newProgress(), folder: folder, climbs: climbKind(game),
		written: make(chan struct{}), faults: make(chan error, 8),
	}
	close(b.written)
	return b
}

// Read takes in the files as they are now. Its error names those that are of no use, which it leaves alone.
func (b *Book) Read() error {
	b.Wait()
	read, err := load(progressKind, b.progressPath())
	if err == nil {
		b.Progress = read.Value
	}
	problems := []error{leftAlone(err), read.Unknown, unknownHats(b.progressPath(), read.Text)}

	b.Climbs = nil
	entries, _ := os.ReadDir(b.folder) // If it cannot be read, the progress has said so.
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if !strings.HasPrefix(name, "climb") || filepath.Ext(name) != ".json" {
			continue
		}
		slot, err := b.readSlot(filepath.Join(b.folder, entry.Name()))
		if slot != nil {
			b.Climbs = append(b.Climbs, slot)
		}
		problems = append(problems, err)
	}
	slices.SortStableFunc(b.Climbs, func(x, y *Slot) int { return y.Saved.Compare(x.Saved) })
	return errors.Join(problems...)
}

// load reads a file. One that is missing has the defaults.
func load[T any](kind jsonfile.Kind[T], path string) (read jsonfile.Contents[T], err error) {
	text, err := safefile.ReadText(path, jsonfile.MaxBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return read, err
	}
	return kind.Parse(path, text)
}

func leftAlone(err error) error {
	if err == nil {
		return nil
	}
	return problem.Append(err, ". The file is left as it is")
}

// later runs a write after those before it, on another goroutine.
func (b *Book) later(write func() error) {
	before, done := b.written, make(chan struct{})
	b.written = done
	go func() {
		defer close(done)
		<-before
		defer lock(b.folder)()
		if err := write(); err != nil {
			select {
			case b.faults <- err:
			default: // The player has enough of them to read.
			}
		}
	}()
}

// lock keeps other games from writing in a folder. Where it cannot, the write will say why.
func lock(folder string) (unlock func()) {
	const stale, retry = 3 * time.Second, 5 * time.Millisecond // An older lock is that of a game that was killed.
	path := filepath.Join(folder, ".lock")
	_ = os.MkdirAll(folder, 0o777)
	for began := time.Now(); errors.Is(os.Mkdir(path, 0o777), fs.ErrExist); time.Sleep(retry) {
		if info, err := os.Stat(path); time.Since(began) > stale || err == nil && time.Since(info.ModTime()) > stale {
			break
		}
	}
	return func() { _ = os.Remove(path) }
}

// Wait returns when all has been written.
func (b *Book) Wait() { <-b.written }

// TakeFault returns why a write has failed, once, or nil.
func (b *Book) TakeFault() error {
	select {
	case err := <-b.faults:
		return err
	default:
		return nil
	}
}
