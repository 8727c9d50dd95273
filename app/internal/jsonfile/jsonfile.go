// Package jsonfile reads the small JSON files of a player's config folder into structs, as people save them: with
// comments and trailing commas, and with keys in any letter case. It may import only the project's internal packages.
package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"tumbledown/internal/jsontree"
	"tumbledown/internal/problem"
)

// MaxBytes is the limit of such a file.
const MaxBytes = 1 << 20

// ErrNewer is the cause for a file whose format is a later one.
var ErrNewer = errors.New("a later version of the game wrote it")

// Kind is a sort of file.
type Kind[T any] struct {
	Format   int // the latest that can be read
	Defaults func() T
	// Check finds a value that cannot be. To find its line, it is also given the defaults with one key changed.
	Check func(*T) error
}

// Contents is a file that is fit to use.
type Contents[T any] struct {
	Value   T
	Text    string
	Unknown error // a warning of the first key that means nothing
}

// Parse reads a file's text. What is left out keeps its default.
func (k Kind[T]) Parse(name string, text []byte) (read Contents[T], err error) {
	if jsontree.Blank(text) {
		return Contents[T]{Value: k.Defaults(), Text: string(text)}, nil
	}
	source := jsontree.Source{File: name, Line: 1, Text: text}
	if _, err := jsontree.Skim(source); err != nil {
		return read, err
	}
	plain, err := jsontree.Decodable(source)
	if err != nil {
		return read, err
	}
	var header struct{ Format int }
	if json.Unmarshal(plain, &header) == nil && header.Format > k.Format {
		return read, problem.Place{File: name, Line: formatLine(plain, k.Format)}.Wrap(ErrNewer)
	}
	value, err := k.decode(plain, lenient)
	if err != nil {
		return read, k.blame(name, plain, lenient)
	}
	read = Contents[T]{Value: value, Text: string(text)}
	if _, err := k.decode(plain, strict); err != nil {
		unknown := k.blame(name, plain, strict)
		unknown.Warning = true
		read.Unknown = problem.Append(unknown, ". It is kept, and has no effect")
	}
	return read, nil
}

// formatLine returns the line on which a text gives a format after the latest.
func formatLine(plain []byte, latest int) int {
	return jsontree.FindFault(plain, func(part []byte) error {
		var header struct{ Format int }
		if json.Unmarshal(part, &header) == nil && header.Format > latest {
			return ErrNewer
		}
		return nil
	}).Line
}

// strictness says whether unknown keys are refused.
type strictness bool

const lenient, strict strictness = false, true

func (k Kind[T]) decode(plain []byte, how strictness) (T, error) {
	value := k.Defaults()
	reader := json.NewDecoder(bytes.NewReader(plain))
	if how == strict {
		reader.DisallowUnknownFields()
	}
	if err := reader.Decode(&value); err != nil {
		return value, jsontree.Explain(err)
	}
	return value, k.Check(&value)
}

// blame names the line and the keys of what is refused.
func (k Kind[T]) blame(name string, plain []byte, how strictness) problem.Problem {
	fault := jsontree.FindFault(plain, func(part []byte) error {
		_, err := k.decode(part, how)
		return err
	})
	cause := fault.Err
	for _, step := range slices.Backward(fault.Steps) {
		if step.Index < 0 {
			cause = fmt.Errorf("%q: %w", step.Key, cause)
		}
	}
	return problem.Problem{Place: problem.Place{File: name, Line: fault.Line}, Cause: cause}
}

// SetAside renames a broken NAME.json to the first free NAME.broken-N.json, and returns that path.
func SetAside(path string) (string, error) {
	for n := 1; ; n++ {
		aside := fmt.Sprintf("%s.broken-%d.json", strings.TrimSuffix(path, ".json"), n)
		if _, err := os.Lstat(aside); err != nil {
			return aside, os.Rename(path, aside)
		}
	}
}
