package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"tumbledown/app/internal/jsonfile"
	"tumbledown/internal/jsontree"
	"tumbledown/internal/problem"
	"tumbledown/internal/safefile"
)

var kind = jsonfile.Kind[Settings]{Format: format, Defaults: Defaults, Check: (*Settings).check}

// File is the settings of a folder.
type File struct {
	Settings

	path   string // or "", if it must not be written
	stored []byte // the settings as they were last read or saved, to tell a change by
}

// Open reads the settings in a folder. It always returns some. Its error is for the player: an unknown key is passed
// over, a broken file is set aside, and one that is a later version's or cannot be read is left alone.
func Open(folder string) (*File, error) {
	f := &File{Settings: Defaults(), path: filepath.Join(folder, "settings.json")}
	defer func() { f.stored = f.encoded() }()
	read, err := f.read()
	switch {
	case err == nil:
		f.Settings = read.Value
		f.Format = format
		return f, read.Unknown
	case f.path == "":
		return f, problem.Append(err, ". The defaults are in use, and changes will not be saved")
	}
	return f, problem.Append(err, ", and the defaults are in use")
}

// read returns what the file holds now. After an error, either that has been set aside, or the path is cleared.
func (f *File) read() (read jsonfile.Contents[Settings], err error) {
	text, err := safefile.ReadText(f.path, jsonfile.MaxBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		f.path = ""
		return read, err
	}
	read, err = kind.Parse(f.path, text)
	if err == nil {
		return read, nil
	}
	if !errors.Is(err, jsonfile.ErrNewer) {
		if aside, unmoved := jsonfile.SetAside(f.path); unmoved == nil {
			return read, problem.Append(err, ". It was set aside as %s", filepath.Base(aside))
		}
	}
	f.path = ""
	return read, err
}

func (f *File) encoded() []byte {
	text, _ := json.MarshalIndent(&f.Settings, "", "\t") // What cannot be encoded fails in Save.
	return text
}

// Save writes the settings that have changed. It reads the file again first,
// since a text editor or another game may have written it.
func (f *File) Save() error {
	now := f.encoded()
	if f.path == "" || bytes.Equal(now, f.stored) {
		return nil
	}
	if now == nil {
		return errors.New("the settings were not saved: one of them is not a number")
	}
	read, unread := f.read()
	if f.path == "" {
		return fmt.Errorf("the settings were not saved: %w", unread)
	}
	text := jsontree.Merge(read.Text, string(f.stored), string(now))
	if err := safefile.Write(f.path, []byte(text)); err != nil {
		return errors.Join(unread, fmt.Errorf("the settings were not saved: %w", err))
	}
	f.stored = now
	return unread
}
