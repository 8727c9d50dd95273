package client

import (
	"errors"
	"io"
	"testing"
	"time"

	"tumbledown/netplay/internal/play"
	"tumbledown/tests/simtest"
)

func TestASuspectedCauseIsGivenOnlyOnceTheRoomHasNotBeenReached(t *testing.T) {
	began := time.Unix(1, 0)
	c := New(Options{Game: simtest.Tumbledown(), Address: "192.0.2.1:1"}, play.Hooks{}, &play.Scene{}, began)
	c.NoteDialError(io.ErrClosedPipe)
	c.Update(began.Add(goneAfter / 2))
	if len(c.Dials()) != 1 {
		t.Fatalf("it has given up early: %v", c.Status().Err)
	}
	c.Update(began.Add(2 * goneAfter))
	if !errors.Is(c.Status().Err, io.ErrClosedPipe) {
		t.Errorf("it ended with: %v", c.Status().Err)
	}
}
