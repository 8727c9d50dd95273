// Package problem says what is wrong with a user's file as a value, with the file, the place and the cause apart.
// So a command can print it and an editor can point at it, and neither reads it back out of its text.
// It imports nothing from the project.
package problem

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Place is where something stands in a file.
type Place struct {
	File string // empty for text that comes from no file
	Line int    // from 1; 0 if the file has no lines, or all of it is meant
}

// In returns the place that is the whole of a file.
func In(file string) Place { return Place{File: file} }

// String returns FILE:LINE, or as much of that as is known.
func (p Place) String() string {
	if p.File == "" || p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Problem is one thing that is wrong with a file. Several travel as one error by [errors.Join].
type Problem struct {
	Place   Place
	Cause   error  // may be a problem itself, in a file that this one names
	Entity  string // the name of the entity that has it, if one does
	Warning bool   // the file is used all the same
}

// Error returns FILE:LINE: CAUSE.
func (p Problem) Error() string {
	if p.Place.File == "" {
		return p.Cause.Error()
	}
	return p.Place.String() + ": " + p.Cause.Error()
}

// Unwrap returns the cause.
func (p Problem) Unwrap() error { return p.Cause }

// Errorf returns a problem at p. If it wraps several, it wraps the first, and the others follow as they are.
func (p Place) Errorf(format string, args ...any) error {
	all := make([]Problem, 1)
	for i, arg := range args {
		if err, ok := arg.(error); ok {
			all = List(err)
			args = slices.Concat(args[:i], []any{all[0]}, args[i+1:])
		}
	}
	all[0].Place = p
	all[0].Cause = fmt.Errorf(format, args...)
	return join(all)
}

// Wrap returns err as a problem at p, or nil for nil. If p is in no file, err keeps what place it has.
func (p Place) Wrap(err error) error {
	if err == nil || p.File == "" {
		return err
	}
	return p.Errorf("%w", err)
}

// Append adds to the end of an error's text. To wrap it with [fmt.Errorf] would hide its place.
func Append(err error, format string, args ...any) error {
	all := List(err)
	last := &all[len(all)-1]
	last.Cause = fmt.Errorf("%w%s", last.Cause, fmt.Sprintf(format, args...))
	return join(all)
}

// OfEntity says which entity an error is about, in its text too.
func OfEntity(err error, name string) error {
	all := List(Append(err, "%s", mention(name)))
	all[len(all)-1].Entity = name
	return join(all)
}

func mention(entity string) string { return fmt.Sprintf(" (entity %.200q)", entity) }

// Brief returns the cause without what [OfEntity] added, for a list that shows the entity apart.
func (p Problem) Brief() string { return strings.Replace(p.Cause.Error(), mention(p.Entity), "", 1) }

// List returns the problems in an error, in order. One that is no [Problem] has only a cause.
func List(err error) []Problem {
	switch e := err.(type) { //nolint:errorlint // What wraps a problem has more to say than the problem does.
	case nil:
		return nil
	case Problem:
		return []Problem{e}
	case interface{ Unwrap() []error }:
		if fmt.Sprint(errors.Join(e.Unwrap()...)) != err.Error() { // It is one sentence about several causes.
			break
		}
		var all []Problem
		for _, part := range e.Unwrap() {
			all = append(all, List(part)...)
		}
		return all
	}
	return []Problem{{Cause: err}}
}

func join(problems []Problem) error {
	if len(problems) == 1 {
		return problems[0]
	}
	errs := make([]error, len(problems))
	for i, p := range problems {
		errs[i] = p
	}
	return errors.Join(errs...)
}
