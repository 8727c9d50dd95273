//go:build !cgo

package app

import (
	"errors"

	"tumbledown/app/internal/session"
)

func show(*console, *windowFlags, session.Stage, func() error) error {
	return errors.New("this build has no window, because it was made with CGO_ENABLED=0; " +
		"for the full build, run scripts/play, or install a C++ compiler and build with CGO_ENABLED=1")
}
