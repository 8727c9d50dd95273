//go:build !cgo

package app

import (
	"errors"

	"tumbledown/app/present"
)

func giveVoices(_ []*botClient, _ present.List, say, hear string) (release func(), err error) {
	if say != "" || hear != "" {
		return nil, errors.New("this build has no --say or --hear, because it was made with CGO_ENABLED=0; " +
			"for the full build, run scripts/play, or install a C++ compiler and build with CGO_ENABLED=1")
	}
	return func() {}, nil
}
