//go:build cgo

package gfx_test

import (
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx"
)

func TestWhatTheGPURefusesIsToldOnceAndWhatItCannotTakeIsNotAskedFor(t *testing.T) {
	s := newStage(t)
	s.add(gfx.Material{Color: mgl32.Vec3{1, 0, 0}, Unlit: true}, mgl32.Ident4())
	largest, samples := renderer.Limit(1<<30, 4)
	defer renderer.Limit(largest, samples)
	tooWide := int(largest) + 1
	for _, told := range []bool{true, false} {
		renderer.Draw(&s.Scene, tooWide, 1)
		if fault := renderer.TakeFault(); fault != nil != told || renderer.Quality != gfx.Low {
			t.Errorf("it is at %v, and says %v", renderer.Quality, fault)
		}
	}
	for gl.GetError() != gl.NO_ERROR { //nolint:revive // The driver has its own words for the refusal.
	}

	renderer.Limit(largest, 1)
	renderer.Quality = gfx.High
	renderer.Draw(&s.Scene, tooWide, 1)
	s.draw().want(0, 0, "r")
	if fault := renderer.TakeFault(); fault != nil || renderer.Quality != gfx.High {
		t.Errorf("within the limits it is at %v, and says %v", renderer.Quality, fault)
	}
}
