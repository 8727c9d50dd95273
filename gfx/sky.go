//go:build cgo

package gfx

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"tumbledown/gfx/internal/cull"
)

// skyTiles is how many tiles lie along the edge of a face of the sky's cube map.
const skyTiles = 8

// skyParams is all that the painting of the sky depends on.
type skyParams struct{ sunward, sunColor, ambient, skyColor, fogColor mgl32.Vec4 }

// A painting is what the sky's cube map shows so far.
type painting struct {
	of    skyParams
	tiles [faces][skyTiles * skyTiles]bool
}

// paintSky paints clouds and mountains into a cube map, each tile when it first comes into view.
// To paint the whole would hold up a level's first frame five times as long.
func (r *Renderer) paintSky() {
	t, f := &r.targets, &r.frame[0]
	if t.painting.of != f.skyParams {
		t.painting = painting{of: f.skyParams}
	}
	view, side := cull.NewFrustum(f.toClip), t.sky.Width/skyTiles
	gl.Enable(gl.SCISSOR_TEST)
	gl.Enable(gl.BLEND) // This changes no pixel. Without it, llvmpipe would compile the shader twice.
	gl.BlendFunc(gl.ONE, gl.ZERO)
	for face := range t.painting.tiles {
		for tile, painted := range t.painting.tiles[face] {
			column, row := int32(tile%skyTiles), int32(tile/skyTiles)
			if painted || !view.Intersects(skyTile(face, column, row)) {
				continue
			}
			t.painting.tiles[face][tile] = true
			t.sky.UseFace(uint32(face))
			gl.Scissor(column*side, row*side, side, side)
			r.drawFullscreen(paintSkyPass, float32(face), 0)
		}
	}
	gl.Disable(gl.BLEND)
	gl.Disable(gl.SCISSOR_TEST)
	gl.ActiveTexture(gl.TEXTURE0 + skyUnit)
	gl.BindTexture(gl.TEXTURE_CUBE_MAP, t.sky.Color)
}

// skyTile returns a box around a tile, on a cube from -1 to 1. The faces lie as in shaders/paint_sky.frag.
func skyTile(face int, column, row int32) cull.Box {
	const half = 1.1 / skyTiles // A filter reads a little past the edge.
	u, v := float32(2*column+1)/skyTiles-1, float32(2*row+1)/skyTiles-1
	centres := [faces]mgl32.Vec3{{1, -v, -u}, {-1, -v, u}, {u, 1, v}, {u, -1, -v}, {u, -v, 1}, {-u, -v, -1}}
	box := cull.Box{Centre: centres[face], Half: mgl32.Vec3{half, half, half}}
	box.Half[face/2] = 0
	return box
}
