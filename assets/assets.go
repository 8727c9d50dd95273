// Package assets opens levels, with the files that they use: the built-in ones, which are
// embedded, and users' own. It hands the simulation raw data and does none of its arithmetic.
package assets

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tumbledown/sim/level"
)

//go:embed levels prefabs sounds
var embedded embed.FS

// Embedded returns the built-in files.
func Embedded() fs.FS { return embedded }

// Levels returns the names of the built-in levels.
func Levels() []string { return embeddedNames("levels/*.json") }

func embeddedNames(pattern string) []string {
	files, _ := fs.Glob(embedded, pattern) // Only a malformed pattern fails.
	return stems(files)
}

func stems(files []string) []string {
	for i, file := range files {
		files[i] = strings.TrimSuffix(path.Base(file), path.Ext(file))
	}
	return files
}

// ReadText reads a level or a script as UTF-8, whatever byte order mark and line ends it was saved with.
func ReadText(name string) ([]byte, error) {
	data, err := readFile(name, level.MaxBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))), nil
}

// readFile refuses a file past the limit without reading it all. Its errors leave the naming to the caller.
func readFile(name string, limit int64) (data []byte, err error) {
	defer func() {
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathError.Err
		}
	}()
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err = io.ReadAll(io.LimitReader(file, limit+1))
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("the file is past the limit of %d MiB", limit>>20)
	}
	return data, err
}
