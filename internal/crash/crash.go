// Package crash turns a panic into an error, so that it ends one game and what that leaves can be saved.
// It imports nothing of the project.
package crash

import (
	"errors"
	"fmt"
	"runtime/debug"
)

// Panic is one that was caught.
type Panic struct{ Cause, Stack string }

func (p *Panic) Error() string { return "the game has ended by a fault: " + p.Cause }

// Guard runs a call, and returns its error, or its panic as a [*Panic].
func Guard(call func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &Panic{fmt.Sprint(cause), string(debug.Stack())}
		}
	}()
	return call()
}

// Stack returns the stack of a panic that an error holds, or "".
func Stack(err error) string {
	if p, ok := errors.AsType[*Panic](err); ok {
		return p.Stack
	}
	return ""
}
