//go:build !cgo

package shell

import (
	"context"
	"errors"
)

// Run says how to get a window.
func Run(context.Context, Options) error {
	return errors.New("this build has no window, because it was made with CGO_ENABLED=0; " +
		"for the full build, run scripts/play, or install a C++ compiler and build with CGO_ENABLED=1")
}
