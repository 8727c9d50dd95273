//go:build cgo

package gfx_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx"
	"tumbledown/tests/gltest"
)

// side is the size of the tests' pictures, in pixels.
const side = 100

var (
	renderer *gfx.Renderer
	store    gfx.Store
)

func TestMain(m *testing.M) { gltest.Main(m) }

// A stage is a scene seen from 5 m along +Z, in which one metre at z = 0 is ten pixels.
type stage struct {
	gfx.Scene
	tb testing.TB
}

// newStage returns a black, empty stage, and takes the context for the test.
func newStage(tb testing.TB) *stage {
	tb.Helper()
	renderer = gltest.Renderer(tb, gfx.Medium)
	tb.Cleanup(store.Clear)
	camera := gfx.Camera{Position: mgl32.Vec3{0, 0, 5}, Orientation: mgl32.QuatIdent(), FieldOfView: 90}
	return &stage{gfx.Scene{Camera: camera}, tb}
}

// square returns a mesh 2 m wide that faces +Z.
func square() *gfx.Mesh { return store.NewMesh(corners()) }

func corners() (vertices []gfx.Vertex, indices []uint32) {
	for _, p := range []mgl32.Vec3{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}} {
		uv := mgl32.Vec2{(1 + p.X()) / 2, (1 - p.Y()) / 2}
		vertices = append(vertices, gfx.Vertex{
			Position: p, Normal: mgl32.Vec3{0, 0, 1}, UV: uv, Color: mgl32.Vec4{1, 1, 1, 1},
		})
	}
	return vertices, []uint32{0, 1, 2, 0, 2, 3}
}

// add puts a square on the stage. The result is good until the next one is added.
func (s *stage) add(m gfx.Material, transform mgl32.Mat4) *gfx.Instance {
	s.Instances = append(s.Instances, gfx.Instance{Mesh: square(), Material: &m, Transform: transform})
	return &s.Instances[len(s.Instances)-1]
}

// texture returns an unsmoothed texture of the given rows of pixels.
func texture(linear bool, rows ...[]color.NRGBA) *gfx.Texture {
	pixels := image.NewNRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x, c := range row {
			pixels.SetNRGBA(x, y, c)
		}
	}
	return store.NewTexture(pixels, gfx.Sampling{Nearest: true, Linear: linear})
}

type picture struct {
	*image.RGBA
	tb testing.TB
}

func (s *stage) draw() picture {
	s.tb.Helper()
	renderer.Draw(&s.Scene, side, side)
	p := picture{renderer.Screenshot(side, side), s.tb}
	if code := gl.GetError(); code != gl.NO_ERROR {
		s.tb.Fatalf("OpenGL error %#x", code)
	}
	return p
}

// at returns the colour seen at a point of the plane z = 0.
func (p picture) at(x, y float32) color.RGBA { return p.RGBAAt(int(side/2+10*x), int(side/2-10*y)) }

// want checks which of red, green and blue are bright at a point, and that the others are dark.
func (p picture) want(x, y float32, channels string) {
	p.tb.Helper()
	c, got := p.at(x, y), ""
	for i, level := range []uint8{c.R, c.G, c.B} {
		if level > 130 {
			got += "rgb"[i : i+1]
		} else if level > 70 {
			got += "?"
		}
	}
	if got != channels || c.A != 255 {
		p.tb.Errorf("at (%v, %v): got %v, want %q bright", x, y, c, channels)
	}
}
