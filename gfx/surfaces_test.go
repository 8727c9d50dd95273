//go:build cgo

package gfx_test

import (
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx"
)

func atEachQuality(t *testing.T, test func(s *stage)) {
	t.Helper()
	for _, quality := range []gfx.Quality{gfx.Low, gfx.Medium, gfx.High} {
		t.Run(quality.String(), func(t *testing.T) {
			s := newStage(t)
			renderer.Quality = quality
			test(s)
		})
	}
}

func TestASpotShinesOnlyInItsCone(t *testing.T) {
	atEachQuality(t, func(s *stage) {
		s.add(chalk, backdrop)
		s.Lights = []gfx.Light{
			{
				Position: mgl32.Vec3{0, 0, 3}, Color: green.Mul(10), Range: 30,
				Direction: mgl32.Vec3{0, 0, -1}, Inner: 15, Outer: 20,
			},
		}
		p := s.draw()
		p.want(0.6, 0, "g")
		p.want(1.4, 0, "")
	})
}

func TestALampCastsShadowsUnlessToldNotTo(t *testing.T) {
	s := newStage(t)
	s.add(chalk, backdrop)
	s.add(chalk, at(1, 0, 1.5).Mul4(mgl32.Scale3D(0.4, 0.4, 1))).ShadowOnly = true
	s.Lights = []gfx.Light{{Position: mgl32.Vec3{0, 0, 3}, Color: green.Mul(15), Range: 30}}
	p := s.draw()
	p.want(2, 0, "")
	p.want(-2, 0, "g")
	s.Lights[0].NoShadow = true
	s.draw().want(2, 0, "g")
}

func TestWhatIsUnlitShowsInTheDark(t *testing.T) {
	atEachQuality(t, func(s *stage) {
		s.add(gfx.Material{Color: blue.Mul(0.8), Unlit: true}, at(-2, 0, 0))
		s.add(gfx.Material{Color: blue.Mul(0.8)}, at(2, 0, 0))
		p := s.draw()
		p.want(-2, 0, "b")
		p.want(2, 0, "")
	})
}

func TestBlendedThingsAreDrawnFromTheBack(t *testing.T) {
	atEachQuality(t, func(s *stage) {
		glass := func(c mgl32.Vec3, transparency float32) gfx.Material {
			return gfx.Material{Color: c, Unlit: true, Blend: true, Transparency: transparency}
		}
		s.add(glass(red, 0.5), at(0, 0, 0.1).Mul4(mgl32.Scale3D(3, 1, 1)))
		s.add(glass(blue, 0), at(2, 0, -0.1))
		s.add(glowing(green), at(-2, 0, -0.1))
		p := s.draw()
		// Low has one pass, so it blends after tone mapping, and half of a colour is darker there.
		if right, left := p.at(2, 0), p.at(-2, 0); min(right.R, right.B, left.R, left.G) < 100 ||
			max(right.G, left.B) > 70 {
			s.tb.Errorf("got %v and %v, want red over blue, and over green", right, left)
		}
	})
}

func TestAnOcclusionMapDimsTheAmbientLightAndMetalScattersLittle(t *testing.T) {
	s := newStage(t)
	s.Ambient = green.Mul(1.5)
	occluded := chalk
	occluded.OcclusionMap = texture(true, []color.NRGBA{{A: 255}, {R: 255, A: 255}})
	occluded.OcclusionStrength = 1
	s.add(occluded, backdrop)
	p := s.draw()
	p.want(-2, 0, "")
	p.want(2, 0, "g")

	s = newStage(t)
	s.Sun = gfx.Sun{Direction: mgl32.Vec3{0, -1, -1}.Normalize(), Color: red}
	s.add(gfx.Material{Color: white, Metallic: 1, Roughness: 1,
		RoughMetalMap: texture(true, []color.NRGBA{{G: 30, B: 255, A: 255}, {G: 255, A: 255}})}, backdrop)
	p = s.draw()
	if int(p.at(-2, 0).R) > int(p.at(2, 0).R)-60 {
		t.Errorf("away from its glint, polished metal is %v, and chalk %v", p.at(-2, 0), p.at(2, 0))
	}
}

func TestJointsAndMorphsMoveAMeshEvenIntoView(t *testing.T) {
	atEachQuality(t, func(s *stage) {
		var rig gfx.Rig
		var rise []gfx.Shift
		for range 4 {
			rig.Skin = append(rig.Skin, gfx.Influence{Joints: [4]uint16{0, 1}, Weights: [4]float32{0.5, 0.5}})
			rise = append(rise, gfx.Shift{Position: mgl32.Vec3{0, 6, 0}})
		}
		rig.Morphs = [][]gfx.Shift{rise}
		vertices, indices := corners()
		bent := s.add(glowing(red), at(-50, 0, 0))
		bent.Mesh = store.NewRiggedMesh(vertices, indices, rig)
		bent.Joints = []mgl32.Mat4{at(50, 0, 0), at(56, 0, 0)}
		bent.Morphs = []float32{0.5}
		p := s.draw()
		p.want(3, 3, "r")
		p.want(3, 0, "")
		p.want(0, 3, "")
	})
}

func TestASparkAddsLightAndAWallHidesIt(t *testing.T) {
	atEachQuality(t, func(s *stage) {
		s.add(glowing(blue), at(0, 0, -1).Mul4(backdrop))
		s.add(glowing(green), at(2, 0, 0.5))
		for _, x := range []float32{-2, 2} {
			s.Particles = append(s.Particles, gfx.Particle{
				Position: mgl32.Vec3{x, 0, 0}, Radius: 0.5, Hardness: 1, Color: red.Mul(0.8), Opacity: 1, Glow: true,
			})
		}
		p := s.draw()
		p.want(-2, 0, "rb")
		p.want(-3, 0, "b")
		p.want(2, 0, "g")
	})
}
