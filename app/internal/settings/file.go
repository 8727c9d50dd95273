package settings

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"tumbledown/internal/safefile"
)

const maxBytes = 1 << 20

// File is the settings of a folder.
type File struct {
	Settings

	path   string // or "", if it must not be written
	text   []byte // as it was read
	stored []byte // the settings as they were then, to tell a change by
}

// Open reads the settings in a folder. It always returns some. Its error is for the player,
// and says why they are the defaults: a broken file is set aside, and a later version's is left alone.
func Open(folder string) (*File, error) {
	f := &File{Settings: Defaults(), path: filepath.Join(folder, "settings.json")}
	defer func() { f.stored = f.encoded() }()
	text, err := safefile.ReadText(f.path, maxBytes)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(bytes.TrimSpace(text)) == 0 {
		return f, nil
	}
	if err == nil {
		var read Settings
		if read, err = parse(text); err == nil {
			f.Settings, f.text = read, text
			return f, nil
		}
		err = fmt.Errorf("%s: %w", f.path, err)
		if aside := freeName(folder); !errors.Is(err, errNewer) && os.Rename(f.path, aside) == nil {
			return f, fmt.Errorf("%w. It was set aside as %s, and the defaults are in use", err, filepath.Base(aside))
		}
	}
	f.path = ""
	return f, fmt.Errorf("%w. The defaults are in use, and changes will not be saved", err)
}

func freeName(folder string) string {
	for n := 1; ; n++ {
		name := filepath.Join(folder, fmt.Sprintf("settings.broken-%d.json", n))
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}

func (f *File) encoded() []byte {
	text, _ := json.Marshal(&f.Settings) // What cannot be encoded fails again in Save.
	return text
}

// Save writes the settings if they have changed.
func (f *File) Save() error {
	if f.path == "" || bytes.Equal(f.encoded(), f.stored) {
		return nil
	}
	text, err := rewrite(f.text, &f.Settings)
	if err == nil {
		err = replace(f.path, text)
	}
	if err != nil {
		return fmt.Errorf("the settings were not saved: %w", err)
	}
	f.text, f.stored = text, f.encoded()
	return nil
}

// replace writes by rename, so that a crash leaves the old file whole. Only its owner may read the new one.
func replace(path string, text []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".saving-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(text)
	if err = cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// Identity returns the secret by which a game that is started again gets its avatar back.
// It has a file of its own, because people pass their settings round.
func Identity(folder string) string {
	path := filepath.Join(folder, "identity")
	kept, _ := os.ReadFile(path)
	identity := strings.TrimSpace(string(kept))
	if identity == "" {
		identity = rand.Text()
		_ = replace(path, []byte(identity)) // Unsaved, it still serves until the program ends.
	}
	return identity
}
