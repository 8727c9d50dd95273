//go:build cgo

package gfx_test

import (
	"bytes"
	"image/color"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx"
	"tumbledown/tests/gltest"
)

var (
	white, red, green, blue = mgl32.Vec3{1, 1, 1}, mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}

	chalk    = gfx.Material{Color: white, Roughness: 1}
	frontSun = gfx.Sun{Direction: mgl32.Vec3{0, 0, -1}, Color: white}
	at       = mgl32.Translate3D
	backdrop = mgl32.Scale3D(6, 6, 1)
)

func glowing(c mgl32.Vec3) gfx.Material { return gfx.Material{Emissive: c.Mul(0.8), Roughness: 1} }

func TestThingsAppearWhereTheyAreAndHideWhatIsBehind(t *testing.T) {
	for _, quality := range []gfx.Quality{gfx.Low, gfx.Medium, gfx.High} {
		s := newStage(t)
		renderer.Quality = quality
		s.add(glowing(red), at(-3, 3, 0))
		s.add(glowing(green), at(3, -3, 0))
		s.add(glowing(blue), at(0, 0, -1).Mul4(mgl32.Scale3D(20, 20, 1)))
		p := s.draw()
		p.want(-3, 3, "r")
		p.want(3, -3, "g")
		p.want(3, 3, "b")
	}
}

func TestTheCameraTurnsAndStaysExactFarFromTheOrigin(t *testing.T) {
	s := newStage(t)
	s.Camera.Position = mgl32.Vec3{9005, 0, 9000}
	s.Camera.Orientation = mgl32.QuatRotate(mgl32.DegToRad(90), green)
	s.add(glowing(red), at(9000, 0, 8997).Mul4(mgl32.HomogRotate3DY(mgl32.DegToRad(90))))
	p := s.draw()
	p.want(2.2, 0, "r")
	p.want(1.8, 0, "")
}

func TestInstancesOfOneMeshKeepTheirOwnPlacesAndTints(t *testing.T) {
	s := newStage(t)
	s.Sun = frontSun
	mesh, tintable := square(), chalk
	tintable.Tintable = true
	s.Instances = []gfx.Instance{
		{Mesh: mesh, Material: &tintable, Transform: at(-3, 0, 0), Tint: red},
		{Mesh: mesh, Material: &chalk, Transform: at(0, 3, 0), Tint: red},
		{Mesh: mesh, Material: &tintable, Transform: at(0, 0, 0), Tint: green},
		{Mesh: mesh, Material: &tintable, Transform: at(3, 0, 0)},
	}
	p := s.draw()
	p.want(-3, 0, "r")
	p.want(0, 3, "rgb")
	p.want(0, 0, "g")
	p.want(3, 0, "rgb")
}

func TestAFrontIsLitHoweverItIsMirroredAndABackOnlyIfDoubleSided(t *testing.T) {
	s := newStage(t)
	s.Sun = frontSun
	doubleSided, turned := chalk, mgl32.HomogRotate3DY(mgl32.DegToRad(180))
	doubleSided.DoubleSided = true
	s.add(chalk, at(-3, 0, 0).Mul4(mgl32.Scale3D(-1, 1, 1)))
	s.add(chalk, at(0, 0, 0).Mul4(turned))
	s.add(doubleSided, at(3, 0, 0).Mul4(turned))
	s.add(chalk, at(0, 3, 0).Mul4(turned).Mul4(mgl32.Scale3D(1, 1, -1)))
	p := s.draw()
	p.want(-3, 0, "rgb")
	p.want(0, 0, "")
	p.want(3, 0, "rgb")
	p.want(0, 3, "rgb")
}

func TestShadowsFallFromWhatTheCameraDoesNotSee(t *testing.T) {
	s := newStage(t)
	s.Sun = gfx.Sun{Direction: mgl32.Vec3{1, 0, -1}, Color: white}
	s.add(chalk, backdrop)
	s.add(glowing(red), at(0, 0, 2)).ShadowOnly = true
	s.add(chalk, at(-103, 3, 100)) // far behind the camera, and outside the shadow map's depth
	p := s.draw()
	p.want(0, 0, "rgb")
	p.want(2, 0, "")
	p.want(-3, 3, "")
	p.want(-3, -3, "rgb")
}

func TestACutOutHasHolesAndSoHasItsShadow(t *testing.T) {
	s := newStage(t)
	s.Sun = gfx.Sun{Direction: mgl32.Vec3{1, 0, -1}, Color: white}
	s.add(chalk, backdrop)
	s.add(gfx.Material{Emissive: red, AlphaCutoff: 0.5, Roughness: 1,
		ColorMap: texture(false, []color.NRGBA{{}}, []color.NRGBA{{A: 255}})}, at(0, 0, 3))
	p := s.draw()
	p.want(0, 1, "rgb")
	p.want(0, -1, "r")
	p.want(3, 0.5, "rgb")
	p.want(3, -0.5, "")
}

func TestMapsHaveTheirFirstPixelTopLeft(t *testing.T) {
	s := newStage(t)
	s.Sun = frontSun
	quarters := texture(false, []color.NRGBA{{R: 255}, {G: 255}}, []color.NRGBA{{B: 255}, {}})
	s.add(gfx.Material{Color: white, Roughness: 1, ColorMap: quarters}, at(-2, 0, 0))
	s.add(gfx.Material{Emissive: white.Mul(0.8), Roughness: 1, EmissiveMap: quarters}, at(2, 0, 0))
	p := s.draw()
	for _, x := range []float32{-2, 2} {
		p.want(x-0.5, 0.5, "r")
		p.want(x+0.5, 0.5, "g")
		p.want(x-0.5, -0.5, "b")
	}
}

func TestANormalMapsRedPointsRightAndItsGreenUp(t *testing.T) {
	bumpy := func() gfx.Material {
		right := color.NRGBA{240, 128, 180, 255}
		left := color.NRGBA{15, 128, 180, 255}
		up := color.NRGBA{128, 240, 180, 255}
		down := color.NRGBA{128, 15, 180, 255}
		return gfx.Material{
			Color: white, Roughness: 1, NormalScale: 1,
			NormalMap: texture(true, []color.NRGBA{right, left}, []color.NRGBA{up, down}),
		}
	}
	s := newStage(t)
	s.Sun = gfx.Sun{Direction: mgl32.Vec3{-1, -1, -1}, Color: white}
	s.add(bumpy(), backdrop)
	p := s.draw()
	p.want(-2, 2, "rgb")
	p.want(2, 2, "")
	p.want(-2, -2, "rgb")
	p.want(2, -2, "")
}

func TestTheLightsThatMatterMostShineAsFarAsTheirRange(t *testing.T) {
	s := newStage(t)
	s.add(chalk, backdrop)
	for i := range 100 {
		s.Lights = append(s.Lights, gfx.Light{Position: mgl32.Vec3{0, 0, -50}, Color: white, Range: 3})
		if i == 50 {
			s.Lights = append(s.Lights, gfx.Light{Position: mgl32.Vec3{-2, 0, 1}, Color: green.Mul(2), Range: 3})
		}
	}
	p := s.draw()
	p.want(-2, 0, "g")
	p.want(1, 0, "")
}

func TestAHighlightOutlinesOnlyItsOwnInstance(t *testing.T) {
	s := newStage(t)
	s.add(glowing(blue), at(-2.5, 0, 0)).Highlight = true
	s.add(glowing(blue), at(2.5, 0, 0))
	p := s.draw()
	for _, edge := range [][2]float32{{-3.55, 0}, {-1.45, 0}, {-2.5, 1.05}, {-2.5, -1.05}} {
		if c := p.at(edge[0], edge[1]); c.R < 150 || c.G < 150 {
			t.Errorf("at %v: got %v, want the outline", edge, c)
		}
		if c := p.at(edge[0]+5, edge[1]); c.R > 70 {
			t.Errorf("at %v: got %v beside the other square", edge, c)
		}
	}
	if c := p.at(-2.5, 0); c.R > c.B/2 {
		t.Errorf("the outline covers the inside: %v", c)
	}
}

func TestFogHidesWhatIsFarAndWhatIsDeep(t *testing.T) {
	s := newStage(t)
	s.Fog = gfx.Fog{Color: blue, Density: 0.01}
	s.add(glowing(red), at(-2, 0, 0))
	s.add(glowing(red), at(200, 0, -495).Mul4(mgl32.Scale3D(100, 100, 1)))
	s.add(glowing(red), at(0, -56, -65).Mul4(mgl32.Scale3D(8, 8, 1)))
	p := s.draw()
	if near, far, deep := p.at(-2, 0), p.at(2, 0), p.at(0, -4); near.R < 150 || far.R > 30 || deep.R > 30 {
		t.Errorf("got near %v, far %v and deep %v; only the first should be red", near, far, deep)
	}
	s.Fog.Floor = -100
	if c := s.draw().at(0, -4); c.R < 130 {
		t.Errorf("got %v above the fog's floor, want red", c)
	}
}

func TestTheSkyFollowsTheScene(t *testing.T) {
	s := newStage(t)
	s.Camera.Orientation = mgl32.QuatRotate(mgl32.DegToRad(90), red)
	s.Sky = blue
	s.draw().want(0, 0, "b")
	s.Sky = green
	s.draw().want(0, 0, "g")
}

func TestAmbientLightIsDimmerInACorner(t *testing.T) {
	s := newStage(t)
	s.Ambient = white.Mul(0.3)
	s.add(chalk, backdrop)
	open := s.draw().at(0, -0.75).R
	s.add(chalk, at(0, -1, 0).Mul4(mgl32.HomogRotate3DX(mgl32.DegToRad(-90))).Mul4(backdrop))
	if corner := s.draw().at(0, -0.75).R; corner > open-10 {
		t.Errorf("a wall is %d by a floor and %d without one", corner, open)
	}
}

func TestSlantedEdgesAreSmoothed(t *testing.T) {
	for i, quality := range []gfx.Quality{gfx.Medium, gfx.High, gfx.High} {
		s := newStage(t)
		renderer.Quality = quality
		renderer.RealTime = i == 2
		s.add(glowing(green), mgl32.HomogRotate3DZ(0.3).Mul4(mgl32.Scale3D(3, 3, 1)))
		p, between := s.draw(), 0
		for i := 1; i < len(p.Pix); i += 4 {
			if p.Pix[i] > 30 && p.Pix[i] < 190 {
				between++
			}
		}
		if between < 100 {
			t.Errorf("%v: %d pixels of a 240-pixel edge are partly covered", quality, between)
		}
	}
}

func TestAnySizeDrawsAndLeavesTheStateClean(t *testing.T) {
	s := newStage(t)
	s.add(glowing(red), backdrop).Highlight = true
	for _, size := range [][2]int{{0, 0}, {1, 1}, {3, 77}, {201, 2}} {
		renderer.Draw(&s.Scene, size[0], size[1])
	}
	s.draw().want(0, 0, "r")
	for _, capability := range []uint32{gl.DEPTH_TEST, gl.STENCIL_TEST, gl.CULL_FACE, gl.BLEND} {
		if gl.IsEnabled(capability) {
			t.Errorf("capability %#x is left on", capability)
		}
	}
}

func crowd(s *stage, count int) {
	s.Sun = frontSun
	s.Ambient = white.Mul(0.2)
	s.Sky = blue
	s.Lights = []gfx.Light{{Color: white, Range: 5}}
	mesh := square()
	for i := range count {
		place := at(float32(i%100)/10-5, float32(i/100)/10-5, 0).Mul4(mgl32.Scale3D(0.04, 0.04, 1))
		s.Instances = append(s.Instances, gfx.Instance{
			Mesh: mesh, Material: &chalk, Transform: place, Highlight: i == 0,
		})
	}
}

func TestDrawingAgainAllocatesNothing(t *testing.T) {
	s := newStage(t)
	crowd(s, 300)
	if allocations := testing.AllocsPerRun(5, func() { renderer.Draw(&s.Scene, side, side) }); allocations != 0 {
		t.Errorf("got %v allocations a frame", allocations)
	}
}

func BenchmarkTenThousandInstances(b *testing.B) {
	s := newStage(b)
	crowd(s, 10_000)
	renderer.Draw(&s.Scene, 640, 360)
	gl.Finish()
	for b.Loop() {
		renderer.Draw(&s.Scene, 640, 360)
		gl.Finish()
	}
}

func BenchmarkList(b *testing.B) {
	s := newStage(b)
	crowd(s, 10_000)
	renderer.Draw(&s.Scene, 640, 360)
	for b.Loop() {
		renderer.List(&s.Scene)
	}
}

func TestManyMeshesOfOneMaterialTakeNoMoreCallsThanOneAndLookTheSameWithout(t *testing.T) {
	s := newStage(t)
	crowd(s, 300)
	for i := range s.Instances {
		s.Instances[i].Transform = at(float32(i%20)/2-4.8, float32(i/20)/2-4, 0).Mul4(mgl32.Scale3D(0.2, 0.2, 1))
	}
	calls := func() int {
		s.draw() // which paints the sky, and casts the lamp's shadows
		s.draw()
		return renderer.Stats().DrawCalls
	}
	ofOne := calls()
	for i := range s.Instances {
		vertices, indices := corners()
		vertices[0].Color = mgl32.Vec4{float32(i % 2), float32(i%3) / 2, 0, 1}
		s.Instances[i].Mesh = store.NewMesh(vertices, indices)
	}
	ofMany, together := calls(), s.draw()
	if !renderer.MultiDraw(false) {
		t.Skip("this driver draws one mesh at a time")
	}
	defer renderer.MultiDraw(true)
	if ofMany != ofOne || calls() < 300 || !bytes.Equal(s.draw().Pix, together.Pix) {
		t.Errorf("one mesh takes %d calls, many %d, and %d one at a time, or the picture differs", ofOne, ofMany,
			calls())
	}
}

func TestClearingAStoreFreesItsOwnMemoryAndDrawingGoesOn(t *testing.T) {
	s := newStage(t)
	var other gfx.Store
	defer other.Clear()
	kept := gfx.Instance{Mesh: other.NewMesh(corners()), Material: &chalk, Transform: at(3, 0, 0)}
	s.add(glowing(red), at(0, 0, 0))
	s.draw()
	before := gltest.Buffers()
	store.Clear()
	if freed := before - gltest.Buffers(); freed != 2 {
		t.Errorf("%d buffers were freed, want a square's two", freed)
	}
	s.Instances = []gfx.Instance{kept}
	s.Sun = frontSun
	s.add(chalk, at(0, 0, 0))
	p := s.draw()
	p.want(0, 0, "rgb")
	p.want(3, 0, "rgb")
}

func TestALineShowsWhereNothingIsBeforeIt(t *testing.T) {
	s := newStage(t)
	s.add(glowing(red), at(-2, 0, 1))
	s.Lines = []gfx.Line{{From: mgl32.Vec3{-4, -0.05, 0}, To: mgl32.Vec3{4, -0.05, 0}, Color: green.Vec4(1)}}
	p := s.draw()
	p.want(2, 0, "g")
	p.want(-2.5, 0, "r")
}
