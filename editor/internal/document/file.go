package document

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"tumbledown/internal/problem"
	"tumbledown/internal/safefile"
	"tumbledown/sim/level"
)

// ErrChangedOutside refuses to save over what another program wrote.
var ErrChangedOutside = errors.New("another program has changed this file")

// Endings are those of a level file's name, the usual one first.
var Endings = []string{".json", ".jsonc"}

// IsLevel reports whether a file is named as a level is.
func IsLevel(name string) bool { return slices.Contains(Endings, strings.ToLower(filepath.Ext(name))) }

// Stem returns a file's name without its folder and ending.
func Stem(file string) string { return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) }

// File is a document and its place on disk.
type File struct {
	*Document
	Path string

	spelling spelling
	onDisk   []byte // as it was last read or written; nil for a file that is yet to be made
	base     uint64 // the hash of the text that unsaved work began from
	saved    Version
	seen     Stamp
}

// Stamp changes when a file does.
type Stamp struct {
	size     int64
	modified int64
}

// StampOf returns a file's stamp, which is zero if it is missing.
func StampOf(path string) Stamp {
	info, err := os.Stat(path)
	if err != nil {
		return Stamp{}
	}
	return Stamp{info.Size(), info.ModTime().UnixNano()}
}

func read(path string) (data []byte, file level.File, s spelling, err error) {
	if data, err = safefile.Read(path, level.MaxBytes); err != nil {
		return nil, file, s, problem.In(path).Wrap(err)
	}
	text, s, err := decode(data)
	return data, level.File{Name: path, Text: text}, s, err
}

// Open reads a level file. If there is none yet, the document begins as starter, unless that is nil.
// Links are as for [Parse].
func Open(path string, starter []byte, links []string) (*File, error) {
	seen := StampOf(path)
	data, file, s, err := read(path)
	if errors.Is(err, fs.ErrNotExist) && starter != nil {
		file = level.File{Name: path, Text: starter}
		s = plain
		err = nil
	}
	if err != nil {
		return nil, err
	}
	d, err := Parse(file, links)
	if err != nil {
		return nil, err
	}
	return &File{Document: d, Path: path, spelling: s, onDisk: data, base: xxh3.Hash(d.Text()), seen: seen}, nil
}

// Changed reports whether there is work that has not been saved.
func (f *File) Changed() bool { return f.saved != f.Version() }

// Save writes the file, unless another program has. If it fails, both the file and the document are as they were.
func (f *File) Save() error {
	if data, err := os.ReadFile(f.Path); err == nil && !bytes.Equal(data, f.onDisk) {
		return fmt.Errorf("%s: %w", f.Path, ErrChangedOutside)
	}
	return f.Overwrite()
}

// Overwrite saves over whatever is there.
func (f *File) Overwrite() error {
	f.EndDrag()
	if err := f.write(f.Path); err != nil {
		return err
	}
	f.saved = f.Version()
	return nil
}

func (f *File) write(path string) error {
	data, err := f.spelling.encode(f.Text())
	if err == nil {
		err = safefile.Write(path, data)
	}
	if err == nil {
		f.Path = path
		f.seen = StampOf(path)
		f.agree(data)
	}
	return err
}

// agree notes that the document is what its file holds.
func (f *File) agree(onDisk []byte) {
	f.onDisk = onDisk
	f.base = xxh3.Hash(f.Text())
}

// SaveAs moves the work to another file, from which its models and sounds are still found.
// If that rewrites their paths, history ends: every earlier version has the old ones.
func (f *File) SaveAs(path string) error {
	before := f.Version()
	from := filepath.Dir(f.Path)
	to := filepath.Dir(path)
	err := f.Edit("Save as", func(e *Edit) error {
		e.Refile(func(file string) string {
			if filepath.IsAbs(file) || from == to {
				return file
			}
			return Relative(to, Absolute(from, file))
		})
		return f.write(path)
	})
	if err != nil {
		return err
	}
	f.saved = f.Version()
	if f.saved != before {
		f.done = nil
		f.undone = nil
	}
	return nil
}

// Absolute returns the whole path of a file that a level in folder names.
func Absolute(folder, file string) string {
	file = filepath.FromSlash(strings.ReplaceAll(file, `\`, "/"))
	if !filepath.IsAbs(file) {
		file = filepath.Join(folder, file)
	}
	if whole, err := filepath.Abs(file); err == nil {
		file = whole
	}
	return filepath.ToSlash(file)
}

// Relative returns how a level in folder names a file. One on another drive keeps its whole path.
func Relative(folder, file string) string {
	if relative, err := filepath.Rel(Absolute(folder, "."), Absolute(folder, file)); err == nil {
		return filepath.ToSlash(relative)
	}
	return file
}

// ChangedOutside reports, once for each time, that another program has written something else to the file.
func (f *File) ChangedOutside() bool {
	now := StampOf(f.Path)
	if now == f.seen {
		return false
	}
	f.seen = now
	data, _, _, err := read(f.Path)
	return err == nil && !bytes.Equal(data, f.onDisk)
}

// Reload takes what is in the file now, as a step that can be undone.
func (f *File) Reload() error {
	data, file, s, err := read(f.Path)
	if err == nil {
		err = f.Edit("Reload", func(e *Edit) error { return e.Replace(file) })
	}
	if err == nil {
		f.spelling = s
		f.saved = f.Version()
		f.agree(data)
	}
	return err
}
