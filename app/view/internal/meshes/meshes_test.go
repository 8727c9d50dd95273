//go:build cgo

package meshes

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/assets/gltf"
	"tumbledown/gfx"
	"tumbledown/tests/gltest"
)

func TestMain(m *testing.M) { gltest.Main(m) }

// volume is right only for a closed mesh that is wound anticlockwise from outside.
func volume(vertices []gfx.Vertex, indices []uint32) (sum float64) {
	for i := 0; i < len(indices); i += 3 {
		corner := func(j int) mgl32.Vec3 { return vertices[indices[i+j]].Position.Add(mgl32.Vec3{1, 2, 3}) }
		sum += float64(corner(0).Dot(corner(1).Cross(corner(2)))) / 6
	}
	return sum
}

func TestShapesAreClosedAndFillTheirColliders(t *testing.T) {
	for name, c := range map[string]struct{ got, want float64 }{
		"box":     {volume(box(mgl32.Vec3{1, 2, 3})), 6},
		"block":   {volume(block(mgl32.Vec3{1, 2, 3}, mgl32.Vec3{})), 6},
		"sheet":   {volume(box(mgl32.Vec3{4, 0.05, 4})), 0.8},
		"sphere":  {volume(capsule(1, 2)), math.Pi * 4 / 3},
		"capsule": {volume(capsule(0.5, 3)), math.Pi/6 + math.Pi/2},
	} {
		if c.got > c.want || c.got < 0.96*c.want {
			t.Errorf("%s: got a volume of %v, want a little under %v", name, c.got, c.want)
		}
	}
}

var corner = gltf.Primitive{
	Positions: [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, Indices: []uint32{0, 1, 2, 0, 3, 1},
}

func TestAMeshWithoutNormalsIsFaceted(t *testing.T) {
	sources, indices := corners(corner)
	vertices := verticesOf(corner, sources)
	for i, index := range indices {
		if got, want := vertices[index].Normal, []mgl32.Vec3{{0, 0, 1}, {0, 1, 0}}[i/3]; got != want {
			t.Errorf("corner %d: got the normal %v, want %v", i, got, want)
		}
	}
}

func textured(name string, picture []byte) *gltf.Model {
	return &gltf.Model{
		Meshes:    []gltf.Mesh{{Primitives: []gltf.Primitive{corner}}},
		Materials: []gltf.Material{{Name: name, ColorMap: &gltf.Texture{}}},
		Images:    []gltf.Image{{File: name + ".glb", Data: picture}},
	}
}

func TestEverythingIsUploadedOnce(t *testing.T) {
	gltest.Renderer(t, gfx.Low)
	c := NewCache()
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 2, 2))); err != nil {
		t.Fatal(err)
	}
	piece := func(m *gltf.Model) gfx.Piece { return c.Model(m, 0)[0] }
	tunic, rock := textured("tint", file.Bytes()), textured("rock", bytes.Clone(file.Bytes()))
	if first := piece(tunic); first != piece(tunic) || first.Material.ColorMap != piece(rock).Material.ColorMap {
		t.Error("a mesh, or an image that two models have, was uploaded twice")
	}
	if !piece(tunic).Material.Tintable || piece(rock).Material.Tintable {
		t.Error("only the material named tint should be tintable")
	}
	wood, ice := c.Box(mgl32.Vec3{1, 2, 3}, "wood"), c.Box(mgl32.Vec3{1, 2, 3}, "ice")
	if wood.Mesh != ice.Mesh || wood.Material == ice.Material || c.Sphere(1, "wood").Material != wood.Material {
		t.Error("shapes should share meshes by size, and materials by name")
	}
	if err := c.TakeFaults(); err != nil {
		t.Error(err)
	}
}

func TestATornImageIsLeftOutAndToldOnce(t *testing.T) {
	gltest.Renderer(t, gfx.Low)
	c := NewCache()
	for _, want := range []bool{true, false} {
		pieces := c.Model(textured("torn", []byte("\x89PNG\r\n\x1a\n")), 0)
		if len(pieces) != 1 || pieces[0].Material.ColorMap != nil {
			t.Errorf("got the pieces %v, want a bare one", pieces)
		}
		if err := c.TakeFaults(); (err != nil && strings.Contains(err.Error(), "torn.glb: images[0]")) != want {
			t.Errorf("got %v; should it name the torn image: %v", err, want)
		}
	}
}

func TestThePatternRunsOnFromAWallToItsLintel(t *testing.T) {
	// uvAt returns the pattern's place at the top of the doorway's left side, on the front of a block.
	uvAt := func(corner, size mgl32.Vec3) mgl32.Vec2 {
		vertices, _ := block(size, inTile(corner))
		for _, v := range vertices {
			if v.Normal == (mgl32.Vec3{0, 0, 1}) &&
				v.Position.Add(size.Mul(0.5)).Add(corner) == (mgl32.Vec3{-1, 4, 0}) {
				return v.UV
			}
		}
		t.Fatalf("the block at %v has no corner there", corner)
		return mgl32.Vec2{}
	}
	wall := uvAt(mgl32.Vec3{-6.5, 0, -0.5}, mgl32.Vec3{5.5, 4, 0.5})
	lintel := uvAt(mgl32.Vec3{-1, 3, -0.5}, mgl32.Vec3{2, 1, 0.5})
	if apart := wall.Sub(lintel); apart != (mgl32.Vec2{float32(int(apart[0])), float32(int(apart[1]))}) {
		t.Errorf("the wall ends at %v, and the lintel begins at %v", wall, lintel)
	}
}
