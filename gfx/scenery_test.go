//go:build cgo

package gfx_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx"
)

func TestAShadeKeepsOutDaylightAndEveryLightButItsOwn(t *testing.T) {
	s := newStage(t)
	s.add(chalk, backdrop)
	s.Sun = gfx.Sun{Direction: frontSun.Direction, Color: red}
	s.Ambient = red
	// It is turned, so that it covers all that is left of the middle.
	s.Shades = []gfx.Shade{{
		Position: mgl32.Vec3{-3, 0, 0}, Size: mgl32.Vec3{12, 6, 4},
		Orientation: mgl32.QuatRotate(mgl32.DegToRad(90), blue), Darkness: 1, Edge: 0.5,
	}}
	s.Lights = []gfx.Light{
		{Position: mgl32.Vec3{-3, 3, 1}, Color: green.Mul(2), Range: 2.5},
		{Position: mgl32.Vec3{-3, -3, 2.1}, Color: blue.Mul(8), Range: 4},
	}
	p := s.draw()
	p.want(2, 0, "r")
	p.want(-3, 3, "g")
	p.want(-3, -3, "")
}

func TestALightFadesBeforeItLosesItsPlace(t *testing.T) {
	s := newStage(t)
	s.add(chalk, backdrop)
	for range 15 {
		s.Lights = append(s.Lights, gfx.Light{Position: mgl32.Vec3{3, 3, 1}, Color: red.Mul(20), Range: 1})
	}
	s.Lights = append(s.Lights, gfx.Light{Position: mgl32.Vec3{-2, 0, 1}, Color: green.Mul(0.3), Range: 2},
		gfx.Light{Position: mgl32.Vec3{2, 0, 1}, Range: 2})
	levels := make([]int, 0, 4)
	for _, rival := range []float32{0.1, 0.25, 0.298, 0.35} {
		s.Lights[16].Color = blue.Mul(rival)
		levels = append(levels, int(s.draw().at(-2, 0).G))
	}
	if levels[1] > levels[0]-20 || levels[1] < levels[2]+20 || levels[2] > levels[3]+12 {
		t.Errorf("as a rival brightens, its levels are %v", levels)
	}
}

func TestAnOccluderHidesOnlyWhatIsWhollyBehindIt(t *testing.T) {
	s := newStage(t)
	s.Occluders = []mgl32.Mat4{at(0, 0, 1).Mul4(mgl32.Scale3D(2, 2, 0.1))}
	small := mgl32.Scale3D(0.5, 0.5, 1)
	s.add(glowing(red), at(-1, 0, 0).Mul4(small))
	s.add(glowing(green), at(2.3, 0, 0).Mul4(small))
	s.add(glowing(blue), at(0, 1, 1.2).Mul4(small))
	p := s.draw()
	p.want(-1, 0, "")
	p.want(2.3, 0, "g")
	p.want(0, 1.3, "b")
}
