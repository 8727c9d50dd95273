package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tumbledown/internal/jsontree"
	"tumbledown/internal/problem"
)

var errNewer = errors.New("a later version of the game wrote it")

// contents is a file that is fit to use.
type contents struct {
	settings Settings
	text     string
	unknown  error // a warning of the first key that means nothing
}

// parse reads a file's text. What is left out keeps its default.
func parse(name string, text []byte) (contents, error) {
	if jsontree.Blank(text) {
		return contents{settings: Defaults(), text: string(text)}, nil
	}
	source := jsontree.Source{File: name, Line: 1, Text: text}
	if _, err := jsontree.Skim(source); err != nil {
		return contents{}, err
	}
	plain, err := jsontree.Decodable(source)
	if err != nil {
		return contents{}, err
	}
	var header struct{ Format int }
	if json.Unmarshal(plain, &header) == nil && header.Format > format {
		return contents{}, problem.In(name).Wrap(errNewer)
	}
	read := contents{text: string(text)}
	if read.settings, err = lenient.decode(plain); err != nil {
		return contents{}, lenient.blame(name, plain)
	}
	if _, err := strict.decode(plain); err != nil {
		unknown := strict.blame(name, plain)
		unknown.Warning = true
		read.unknown = problem.Append(unknown, ". It is kept, and has no effect")
	}
	read.settings.Format = format
	return read, nil
}

// A decoder is strict if it refuses unknown keys.
type decoder bool

const lenient, strict decoder = false, true

func (d decoder) decode(plain []byte) (Settings, error) {
	s := Defaults()
	reader := json.NewDecoder(bytes.NewReader(plain))
	if d == strict {
		reader.DisallowUnknownFields()
	}
	err := reader.Decode(&s)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return s, fmt.Errorf("this cannot be a JSON %s", mismatch.Value)
	}
	if err != nil {
		return s, errors.New(strings.TrimPrefix(err.Error(), "json: "))
	}
	return s, s.check()
}

// blame names the line and the keys of what d refuses.
func (d decoder) blame(name string, plain []byte) problem.Problem {
	fault := jsontree.FindFault(plain, func(part []byte) error {
		_, err := d.decode(part)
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
