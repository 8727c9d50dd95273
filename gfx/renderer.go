//go:build cgo

package gfx

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tumbledown/gfx/internal/cull"
	"tumbledown/gfx/internal/gpu"
)

// A Renderer draws scenes on the OpenGL context that it was made on.
type Renderer struct {
	// Multisample smooths edges with four samples to a pixel; without it a filter does, less well. It
	// starts true, except on the software rasteriser llvmpipe, where it triples the cost of a frame.
	Multisample bool

	programs programs
	targets  targets
	white    *Texture
	uploads  uploads

	frame       []frame // just one, allocated apart because cgo takes no memory that holds Go pointers
	frameBuffer uint32
	noVertices  uint32 // the vertex array of passes that cover the screen

	casters, visible, highlighted queue
	screen                        cull.Screen
}

// New returns a renderer on the current context, which must be OpenGL 4.1 core or later.
func New() (*Renderer, error) {
	if err := gl.Init(); err != nil {
		return nil, fmt.Errorf("OpenGL 4.1 is not available: it lacks %w", err)
	}
	programs, err := newPrograms()
	if err != nil {
		return nil, err
	}
	r := &Renderer{
		Multisample: !strings.Contains(gl.GoStr(gl.GetString(gl.RENDERER)), "llvmpipe"),
		programs:    programs, frame: make([]frame, 1), frameBuffer: gpu.NewBuffer(), noVertices: gpu.NewVertexArray(),
		casters: newQueue(), visible: newQueue(), highlighted: newQueue(),
	}
	white := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	white.Set(0, 0, color.White)
	r.white = r.NewTexture(white, Sampling{})
	r.uploads = uploads{} // That one is the renderer's own.
	return r, nil
}

// Draw draws a scene over the whole default framebuffer, whose size in pixels it is given. It leaves
// that framebuffer bound, with depth, stencil, culling and blending off, for an interface to draw on.
func (r *Renderer) Draw(scene *Scene, width, height int) {
	if width <= 0 || height <= 0 {
		return // the window is minimised
	}
	r.targets.fit(int32(width), int32(height), r.Multisample)
	r.frame[0].set(scene, float32(width)/float32(height), r.targets.shadow.Width)
	gpu.Fill(gl.UNIFORM_BUFFER, r.frameBuffer, r.frame, gl.STREAM_DRAW)
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, r.frameBuffer)
	gl.Disable(gl.BLEND)
	gl.Disable(gl.SCISSOR_TEST)

	r.paintSky()
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.LEQUAL)
	r.castShadows(scene)
	r.light(scene)
	r.outline(scene)
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.CULL_FACE)
	if r.Multisample {
		r.targets.samples.Resolve(&r.targets.scene)
	}
	r.occlude()
	r.bloom()
	r.composite()

	gl.BindVertexArray(0)
	gl.ActiveTexture(gl.TEXTURE0)
}

// Screenshot returns the back buffer, opaque, with its top row first.
func (r *Renderer) Screenshot(width, height int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	if picture.Rect.Empty() {
		return picture
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, 0)
	gl.ReadPixels(0, 0, int32(width), int32(height), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
	rows := slices.Collect(slices.Chunk(picture.Pix, picture.Stride))
	slices.Reverse(rows)
	picture.Pix = slices.Concat(rows...)
	for alpha := 3; alpha < len(picture.Pix); alpha += 4 {
		picture.Pix[alpha] = 255
	}
	return picture
}
