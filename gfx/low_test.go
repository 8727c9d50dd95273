//go:build cgo

package gfx_test

import (
	"bytes"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx"
)

func newLowStage(t *testing.T) *stage {
	t.Helper()
	s := newStage(t)
	renderer.Quality = gfx.Low
	return s
}

func TestAtLowALampLightsTheMiddleOfALargeTriangleAndASmallOneAlike(t *testing.T) {
	s := newLowStage(t)
	s.Lights = []gfx.Light{{Position: mgl32.Vec3{0, 0, 1}, Color: green, Range: 3}}
	s.add(chalk, backdrop)
	large := s.draw().at(0, 0).G
	s.Instances[0].Transform = mgl32.Scale3D(0.2, 0.2, 1)
	if small := s.draw().at(0, 0).G; large < 130 || max(large, small)-min(large, small) > 8 {
		t.Errorf("the large is %d, and the small %d", large, small)
	}
}

func TestAtLowAGrainKeepsItsToneFarOffAndAPatternKeepsItsColours(t *testing.T) {
	s := newLowStage(t)
	s.Sun = frontSun
	grainy, patterned := chalk, chalk
	grainy.ColorMap = texture(false, []color.NRGBA{{120, 120, 120, 255}, {124, 124, 124, 255}})
	patterned.ColorMap = texture(false, []color.NRGBA{{R: 255}, {G: 255}})
	s.add(grainy, at(0, 3, 0))
	far := at(0, 0, -45).Mul4(mgl32.Scale3D(10, 10, 1)) // looks as large as it would at the origin
	s.add(grainy, far.Mul4(at(0, -3, 0)).Mul4(mgl32.Scale3D(0.5, 0.5, 1)))
	s.add(patterned, far.Mul4(mgl32.Scale3D(0.5, 0.5, 1)))
	p := s.draw()
	if near, far := p.at(0, 3).G, p.at(0, -3).G; max(near, far)-min(near, far) > 8 {
		t.Errorf("the grain is %d near, and %d far", near, far)
	}
	p.want(-0.3, 0, "r")
	p.want(0.2, 0, "g")
}

func TestAtLowACliffIsLeftOutOnlyWhileTheFloorHidesIt(t *testing.T) {
	s := newLowStage(t)
	s.add(glowing(red), at(0, -4, -5).Mul4(mgl32.Scale3D(2, 2, 1)))
	s.Occluders = []mgl32.Mat4{at(0, -1.7, 0).Mul4(mgl32.Scale3D(20, 0.1, 20))}
	s.draw().want(0, -2, "")
	s.Occluders[0] = at(-20, -1.7, 0).Mul4(mgl32.Scale3D(20, 0.1, 20))
	s.draw().want(0.5, -2, "r")
}

func TestTheSkyIsPaintedWhereverTheCameraTurns(t *testing.T) {
	s := newLowStage(t)
	for i := float32(0); i < 14; i++ {
		s.Camera.Orientation = mgl32.AnglesToQuat(2.4*i, 0.22*(i-6.5), 0, mgl32.YXZ)
		s.Sky = green
		s.Fog.Color = green
		p := s.draw()
		for pixel := 0; pixel < len(p.Pix); pixel += 4 {
			if p.Pix[pixel+1] < 30 {
				t.Fatalf("view %g has a hole at pixel %d", i, pixel/4)
			}
		}
		s.Sky = mgl32.Vec3{}
		s.Fog.Color = mgl32.Vec3{}
		s.draw() // so that a tile which is wrongly skipped next is black
	}
}

func TestWhatIsRehearsedIsNotSeenAndLeavesNothingToCompile(t *testing.T) {
	s := newLowStage(t)
	s.Sun = frontSun
	s.Fog = gfx.Fog{Density: 0.001}
	empty := s.draw()
	s.add(chalk, at(0, 0, 0))
	s.add(gfx.Material{Color: red, Blend: true, AlphaCutoff: 0.1}, at(0, 0, 0))
	s.Ahead = s.Instances
	s.Instances = nil
	if !bytes.Equal(s.draw().Pix, empty.Pix) {
		t.Error("it shows")
	}
	linked := renderer.Programs()
	s.Shades = []gfx.Shade{{Size: white, Orientation: mgl32.QuatIdent(), Darkness: 1, Edge: 0.1}}
	for _, place := range []mgl32.Mat4{
		at(0, 0, 0), at(3, 0, 0), at(0, 0, -60), at(0, -40, -60), at(0, -10, -8), mgl32.Scale3D(30, 30, 1),
	} {
		for _, instance := range s.Ahead {
			instance.Transform = place
			instance.Highlight = true
			s.Instances = append(s.Instances, instance)
		}
	}
	s.Ahead = nil
	s.Particles = []gfx.Particle{{Radius: 1, Opacity: 1}}
	s.draw()
	if more := renderer.Programs() - linked; more > 0 {
		t.Errorf("%d more programs were linked", more)
	}
}

func TestAtLowAShadesEdgeCrossesATriangleAndALampShinesOnBothSides(t *testing.T) {
	s := newLowStage(t)
	s.add(chalk, mgl32.Scale3D(0.8, 0.8, 1))
	s.Sun = gfx.Sun{Direction: frontSun.Direction, Color: red}
	s.Shades = []gfx.Shade{{
		Position: mgl32.Vec3{-3, 0, 0}, Size: mgl32.Vec3{6, 6, 6},
		Orientation: mgl32.QuatIdent(), Darkness: 1, Edge: 0.1,
	}}
	s.Lights = []gfx.Light{{Position: mgl32.Vec3{-0.5, 0, 2}, Color: green.Mul(6), Range: 9}}
	p := s.draw()
	p.want(-0.3, 0, "g")
	p.want(0.1, 0, "rg")
}

func TestAtLowAnOccluderCastsTheShadowOfOnlyWhatItFills(t *testing.T) {
	s := newLowStage(t)
	s.Sun = gfx.Sun{Direction: mgl32.Vec3{1, 0, -0.5}, Color: white.Mul(2)}
	s.add(chalk, backdrop)
	// The wall faces away from the sun, so any shadow is the occluder's.
	wall := at(-10, 0, 5).Mul4(mgl32.HomogRotate3DY(math.Pi / 2)).Mul4(mgl32.Scale3D(1, 2, 0.1))
	s.add(chalk, wall)
	s.Occluders = []mgl32.Mat4{wall}
	p := s.draw()
	p.want(0, 0, "")
	p.want(0, 3, "rgb")
	s.Occluders[0] = wall.Mul4(mgl32.Scale3D(1, 0.6, 1))
	s.draw().want(0, 0, "rgb")
}

func TestAtLowAMapIsAsBrightWithADriverThatAlwaysDecodesIt(t *testing.T) {
	s := newLowStage(t)
	s.Sun = frontSun
	level := func() uint8 {
		grey := chalk
		grey.ColorMap = texture(false, []color.NRGBA{{128, 128, 128, 255}})
		s.Instances = nil
		s.add(grey, at(0, 0, 0))
		return s.draw().at(0, 0).G
	}
	usual := level()
	defer renderer.SkipDecode(renderer.SkipDecode(false))
	if decoded := level(); decoded < 100 || max(usual, decoded)-min(usual, decoded) > 4 {
		t.Errorf("it is %d, and usually %d", decoded, usual)
	}
}

func TestAtLowASmallThingLiesInTheShadowOfALargeOne(t *testing.T) {
	s := newLowStage(t)
	s.Sun = gfx.Sun{Direction: mgl32.Vec3{1, 0, -1}, Color: white.Mul(2)}
	s.add(chalk, mgl32.Scale3D(0.05, 0.05, 1))
	s.Camera.Position[2] = 1
	s.draw().want(0, 0, "rgb")
	s.add(chalk, at(-3, 0, 3))
	s.draw().want(0, 0, "")
}
