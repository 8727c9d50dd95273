//go:build !cgo

package device

import "errors"

// Names returns those of the devices of a kind, of which this build finds none.
func Names(Kind) []string { return nil }

func open(Kind, string, func([]float32)) (*stream, error) {
	return nil, errors.New("this build was made with CGO_ENABLED=0")
}
